//! The skeleton: which slots are struck, measure by measure.

mod search;

use std::array::from_fn;

use self::search::Choice;
use super::prices::{bisect, match_mix};
use super::{Noise, Repeats, Task};
use crate::draft::grammar::Grammar;
use crate::draft::hearing::mean;
use crate::draft::lattice::{BEAT, Lattice};
use crate::draft::network::Scores;
use crate::draft::script::Mark;
use crate::draft::stage::skeleton::{AFTER_GAP, HIT};
use crate::draft::stage::{GAP_CLASSES, LONG_GAP, gap_between, gap_class};
use crate::logit::sigmoid;

// A hit is worth its chance of being right. These are in the same unit.
const IDIOM: f32 = 0.1;
const OUTSIDE_DRAFTED_HARDER: f32 = 0.12;
const OUTSIDE_AUTHORED_HARDER: f32 = 0.6;
const STREAM_KNOB: f32 = 0.45;
const SYNCOPATION_KNOB: f32 = 0.7;
const SEED_NOISE: f32 = 0.14;

/// From 0, which leaves quiet passages as sparse as they sound, to 1, which makes all alike.
const LEVELLING: f32 = 0.4;
const MIX_ROUNDS: usize = 8;
const MIX_STIFFNESS: f32 = 7.0;
/// A typical length of each class of gap, in ticks.
const GAP_TICKS: [f32; GAP_CLASSES] = [4.0, 6.0, 8.0, 12.0, 18.0, 24.0, 36.0, 48.0, 72.0, 96.0];

pub struct Rhythm<'a> {
    task: &'a Task<'a>,
    lattice: &'a Lattice,
    /// For each measure, the slots that its division holds.
    live: Vec<Vec<usize>>,
    /// By slot.
    worth: Vec<f32>,
    /// By slot: how much more or less natural a hit is after each class of gap.
    idiom: Vec<[f32; GAP_CLASSES]>,
    expected_gaps: [f32; GAP_CLASSES],
}

#[derive(Clone, Copy, Default)]
pub struct Prices {
    hit: f32,
    gap_bonus: [f32; GAP_CLASSES],
    weakness_bonus: f32,
}

impl Prices {
    fn with_hit(self, hit: f32) -> Self {
        Self { hit, ..self }
    }
}

impl<'a> Rhythm<'a> {
    pub fn new(task: &'a Task, live: &[usize], scores: &Scores) -> Self {
        let lattice = &task.setting.sheet.lattice;
        let after_gap = |row| {
            from_fn(|gap| sigmoid(scores.habit(row, AFTER_GAP + gap) + scores.heard(row, HIT)))
        };
        let hazards: Vec<[f32; GAP_CLASSES]> = (0..live.len()).map(after_gap).collect();
        let mut rhythm = Self {
            task,
            lattice,
            live: vec![Vec::new(); lattice.measures.len()],
            worth: vec![0.0; lattice.slots.len()],
            idiom: vec![[0.0; GAP_CLASSES]; lattice.slots.len()],
            expected_gaps: expected_gaps(lattice, live, &hazards),
        };
        for (row, &slot) in live.iter().enumerate() {
            let chance = sigmoid(scores.logit(row, HIT));
            rhythm.live[lattice.slots[slot].measure].push(slot);
            rhythm.worth[slot] = chance;
            rhythm.idiom[slot] = hazards[row].map(|hazard| IDIOM * (hazard - chance));
        }
        rhythm
    }

    /// By slot, until [`Rhythm::share`] changes them.
    pub fn chances(&self) -> &[f32] {
        &self.worth
    }

    /// Pools the evidence of measures that share a pattern, and leans towards the harder course.
    pub fn share(&mut self, repeats: &Repeats, noise: &mut Noise) {
        let setting = &self.task.setting;
        let harder_at = setting.harder_by_measure();
        let penalty = if self.task.harder_is_authored {
            OUTSIDE_AUTHORED_HARDER
        } else {
            OUTSIDE_DRAFTED_HARDER
        };
        let lifts = self.lifts();
        let worth = self.worth.iter().enumerate().map(|(slot, &chance)| {
            let outside = harder_at(self.lattice.slots[slot].measure)
                .is_some_and(|harder| !harder.marks[slot].is_hit());
            (
                slot,
                chance * lifts[self.lattice.slots[slot].measure]
                    - if outside { penalty } else { 0.0 },
            )
        });
        let shared = repeats.average(self.lattice, worth);
        for (worth, shared) in self.worth.iter_mut().zip(shared) {
            // Noise leaves alone what is nearly certain either way.
            let doubt = 2.0 * (*worth * (1.0 - *worth)).sqrt();
            *worth = shared + SEED_NOISE * doubt * noise.next();
        }
    }

    /// For each measure, a factor that evens out its passage's chances with the song's. Under one
    /// price for the whole song, a quiet passage would get no notes at all.
    fn lifts(&self) -> Vec<f32> {
        let expected = |measures: &[Vec<usize>]| {
            let sounding = measures.iter().filter(|live| !live.is_empty());
            let hits =
                sounding.map(|live| [live.iter().map(|&slot| self.worth[slot]).sum::<f32>()]);
            mean(hits)[0] + f32::EPSILON
        };
        let song = expected(&self.live);
        let passage =
            |index: usize| &self.live[index.saturating_sub(1)..(index + 2).min(self.live.len())];
        (0..self.live.len())
            .map(|index| (song / expected(passage(index))).min(4.0).powf(LEVELLING))
            .collect()
    }

    /// The prices at which the focus has the density asked for and the gaps expected.
    pub fn prices(&self, grammar: &Grammar, repeats: &Repeats) -> Prices {
        let hits = |prices: &Prices| {
            self.decode(grammar, prices, |measure| Choice::of(repeats.leader(measure)))
        };
        let at_density = |prices: Prices, range, steps| {
            let density = |price| self.density(&hits(&prices.with_hit(price)));
            prices.with_hit(bisect(range, steps, self.task.aim.density, density))
        };
        let mut prices = at_density(Prices::default(), -1.0..1.0, 7);
        prices.gap_bonus = match_mix(self.expected_gaps, MIX_ROUNDS, MIX_STIFFNESS, |&gap_bonus| {
            prices.gap_bonus = gap_bonus;
            prices = at_density(prices, prices.hit - 0.08..prices.hit + 0.08, 3);
            let mut counts = [0.0; GAP_CLASSES];
            for &[from, to] in hits(&prices).array_windows() {
                counts[gap_between(self.lattice, Some(from), Some(to))] += 1.0;
            }
            counts
        });

        // With the count fixed, a bonus that falls with the log of the gap gathers hits into runs.
        let mean_gap = f64::from(BEAT) / (self.task.aim.density * self.lattice.usual_beat());
        for (bonus, ticks) in prices.gap_bonus.iter_mut().zip(GAP_TICKS) {
            *bonus +=
                STREAM_KNOB * self.task.stream * (mean_gap as f32 / ticks).ln().clamp(0.0, 0.8);
        }
        prices.weakness_bonus = SYNCOPATION_KNOB * self.task.syncopation;
        at_density(prices, prices.hit - 1.2..prices.hit + 1.2, 12)
    }

    /// The hits of the open measures.
    pub fn write(&self, grammar: &Grammar, repeats: &Repeats, prices: &Prices) -> Vec<usize> {
        let Task { kept, .. } = self.task;
        let written =
            |measure: usize| kept.script.pattern(&self.lattice.measures[measure], Mark::is_hit);
        let mut hits = self.decode(grammar, prices, |measure| match repeats.source(measure) {
            _ if !kept.open[measure] => Choice::Keep(written(measure)),
            Some(source) if kept.open[source] => Choice::Repeat(source),
            Some(source) if written(source) != 0 => Choice::Copy(written(source)),
            _ => Choice::Free,
        });
        hits.retain(|&slot| self.task.is_open(slot));
        hits
    }

    fn density(&self, hits: &[usize]) -> f64 {
        let seconds =
            |slot: Option<&usize>| slot.map_or(0.0, |&slot| self.lattice.slots[slot].seconds);
        // A few hits close together must not pass for a dense chart.
        let song = seconds(self.live.iter().flatten().next_back())
            - seconds(self.live.iter().flatten().next());
        hits.len() as f64 / (seconds(hits.last()) - seconds(hits.first())).max(0.6 * song).max(1.0)
    }
}

/// How many gaps of each class the chain of `hazards` would write, on average.
fn expected_gaps(
    lattice: &Lattice,
    live: &[usize],
    hazards: &[[f32; GAP_CLASSES]],
) -> [f32; GAP_CLASSES] {
    let mut counts = [0.0; GAP_CLASSES];
    // The chance that the last hit was on each recent tick, and that it was longer ago.
    let (mut recent, mut long_ago) = (Vec::<(u32, f32)>::new(), 1.0);
    for (&slot, hazard) in live.iter().zip(hazards) {
        let now = lattice.slots[slot].song_tick;
        let old = recent.partition_point(|&(tick, _)| gap_class(now - tick) == LONG_GAP);
        long_ago += recent.drain(..old).map(|(_, chance)| chance).sum::<f32>();
        let mut struck = 0.0;
        let waiting = recent.iter_mut().map(|(tick, chance)| (gap_class(now - *tick), chance));
        for (gap, chance) in waiting.chain([(LONG_GAP, &mut long_ago)]) {
            let moved = *chance * hazard[gap];
            *chance -= moved;
            counts[gap] += moved;
            struck += moved;
        }
        recent.push((now, struck));
    }
    counts
}
