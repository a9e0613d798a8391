//! The rules that no draft can break, whatever the networks, knobs or seed say.
//!
//! Spans are placed first, each only on free slots, and claim the room around them. Hits are then
//! read in order by a small automaton, [`GrammarState`], that refuses whatever cannot be played.

use std::ops::Range;

use bachi_chart::TimedNote;
use bachi_chart::check::{BURST_SECONDS, COLOUR_WINDOW, Limits};

use super::lattice::{BEAT, Lattice};
use super::song::SongFeatures;

/// Keeps a length that is exactly at its limit clear of rounding.
const MARGIN: f64 = 0.001;
/// The share of a burst that may come at once; the rest must be spread evenly.
const BURST_RESERVE: f64 = 0.25;

#[derive(Clone)]
pub struct Grammar<'a> {
    lattice: &'a Lattice,
    /// By measure.
    limits: Vec<Limits>,
    /// Whether a note may touch each slot.
    free: Vec<bool>,
    /// Whether a hit, in particular, may fall on each slot.
    may_hit: Vec<bool>,
}

/// All that the rules remember of the hits so far.
#[derive(Clone, Copy, Debug)]
pub struct GrammarState {
    pub last_hit: Option<usize>,
    /// Hits in the stream that the last hit belongs to.
    stream: usize,
    /// A leaky bucket: each hit adds one, and time drains it.
    burst_load: f64,
    rested_at: f64,
}

/// The colour changes of the running stream, as bits with the newest lowest.
#[derive(Clone, Copy, Debug, Default)]
pub struct ColourChanges(u32);

impl GrammarState {
    pub const START: Self = Self { last_hit: None, stream: 0, burst_load: 0.0, rested_at: 0.0 };

    /// After a hit of the charter's own, which needs no permission.
    pub fn resumed(slot: usize, lattice: &Lattice) -> Self {
        Self {
            last_hit: Some(slot),
            stream: 1,
            burst_load: 1.0,
            rested_at: lattice.slots[slot].seconds,
        }
    }
}

impl ColourChanges {
    /// After a hit that keeps or changes colour, unless that is one change more than the `most`.
    pub fn after(self, changed: bool, most: Option<usize>) -> Option<Self> {
        let Some(most) = most else { return Some(Self::default()) };
        let window = (self.0 << 1 | u32::from(changed)) % (1 << (COLOUR_WINDOW - 1));
        (!changed || window.count_ones() as usize <= most).then_some(Self(window))
    }
}

impl<'a> Grammar<'a> {
    pub fn new(song: &'a SongFeatures, limits: &Limits) -> Self {
        let lattice = &song.lattice;
        Self {
            lattice,
            limits: lattice.measures.iter().map(|measure| limits.at(measure.bpm)).collect(),
            free: (0..lattice.slots.len()).map(|slot| song.audible(slot)).collect(),
            may_hit: vec![true; lattice.slots.len()],
        }
    }

    fn limits(&self, slot: usize) -> &Limits {
        &self.limits[self.lattice.slots[slot].measure]
    }

    fn seconds(&self, slot: usize) -> f64 {
        self.lattice.slots[slot].seconds
    }

    pub fn may_hit(&self, slot: usize) -> bool {
        self.free[slot] && self.may_hit[slot]
    }

    pub fn forbid_hit(&mut self, slot: usize) {
        self.may_hit[slot] = false;
    }

    pub fn close(&mut self, slots: Range<usize>) {
        self.free[slots].fill(false);
    }

    /// Keeps drafted notes clear of a note that is staying.
    pub fn respect(&mut self, note: &TimedNote) {
        let Some(limits) = self.limits.first() else {
            return;
        };
        let room = if note.as_span().is_some() {
            limits.recovery.max(limits.shortest_gap)
        } else {
            limits.shortest_gap
        };
        self.claim(note.seconds.min(note.end_seconds)..note.seconds.max(note.end_seconds), room);
    }

    fn claim(&mut self, seconds: Range<f64>, room: f64) {
        self.close(self.lattice.within(seconds.start - room - MARGIN..seconds.end + room + MARGIN));
    }

    /// Claims the slots of a span that ends on `slots.end`, if it and the room around it are free.
    pub fn try_span(&mut self, slots: Range<usize>) -> bool {
        let limits = *self.limits(slots.start);
        let seconds = self.seconds(slots.start)..self.seconds(slots.end);
        let room = limits.recovery.max(limits.shortest_gap);
        let with_recovery = self.lattice.within(seconds.start..seconds.end + room);
        let fits = (limits.shortest_span + MARGIN..limits.longest_span)
            .contains(&(seconds.end - seconds.start))
            && self.free[with_recovery].iter().all(|&free| free);
        if fits {
            self.claim(seconds, room);
        }
        fits
    }

    /// The state after a hit on `slot`, unless the rules forbid one.
    pub fn hit(&self, state: &GrammarState, slot: usize) -> Option<GrammarState> {
        let Some(last) = state.last_hit else {
            return self.may_hit(slot).then(|| GrammarState::resumed(slot, self.lattice));
        };
        let (limits, now) = (self.limits(slot), self.seconds(slot));
        let gap = now - self.seconds(last);
        let burst = limits.burst_hits as f64;
        let next = GrammarState {
            last_hit: Some(slot),
            stream: if self.streams(last, slot) { state.stream + 1 } else { 1 },
            burst_load: (state.burst_load - gap * burst * (1.0 - BURST_RESERVE) / BURST_SECONDS)
                .max(0.0)
                + 1.0,
            rested_at: if gap >= limits.rest_gap + MARGIN { now } else { state.rested_at },
        };
        let playable = self.may_hit(slot)
            && gap >= limits.shortest_gap + MARGIN
            && self.on_one_grid(last, slot)
            && next.stream <= limits.longest_stream
            && next.burst_load <= burst * BURST_RESERVE
            && now - next.rested_at < limits.longest_without_rest;
        playable.then_some(next)
    }

    /// A sixteenth next to a triplet makes a gap that no one can count.
    fn on_one_grid(&self, first: usize, second: usize) -> bool {
        let [first, second] = [first, second].map(|slot| &self.lattice.slots[slot]);
        second.song_tick - first.song_tick > BEAT
            || [3, 4]
                .iter()
                .any(|&step| first.tick.is_multiple_of(step) && second.tick.is_multiple_of(step))
    }

    pub fn streams(&self, first: usize, second: usize) -> bool {
        self.seconds(second) - self.seconds(first)
            <= self.limits(first).stream_gap.max(self.limits(second).stream_gap)
    }

    /// Whether the hit on `slot` may be big, between these neighbouring hits.
    pub fn allows_big(&self, before: Option<usize>, slot: usize, after: Option<usize>) -> bool {
        !after.is_some_and(|after| self.streams(slot, after))
            && (self.limits(slot).big_may_end_stream
                || !before.is_some_and(|before| self.streams(before, slot)))
    }

    /// The colour changes that the stream may have at the hit on `slot`, if that continues one.
    pub fn most_colour_changes(&self, before: Option<usize>, slot: usize) -> Option<usize> {
        self.streams(before?, slot).then(|| self.limits(slot).colour_changes)
    }
}
