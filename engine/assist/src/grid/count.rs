//! How a pulse is counted: which octave of it is the tempo, and what note its ticks are.

use bachi_chart::Meter;
use itertools::Itertools;

use super::evidence::{Curve, Evidence};
use super::pulse::Pulse;

/// The tempos that are found unasked.
pub const BPM_RANGE: std::ops::RangeInclusive<f64> = 58.0..=330.0;
/// The middle of the tempos that charters write, and their spread as a natural logarithm.
const USUAL_BPM: f64 = 168.0;
const USUAL_SPREAD: f64 = 0.27;
/// How much the encoder's opinion of the octave counts against charters' habits.
const OCTAVE_EVIDENCE: f64 = 1.15;

/// The cost of an octave in which the snare marks only every other bar.
const RARE_SNARE: f64 = 6.0;

/// Tempos within this ratio of each other are counted alike.
const NEAR: f64 = 0.08;

/// What the ticks are. They are eighth notes, unless a meter needs finer ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub meter: Option<Meter>,
}

impl Count {
    /// The note that a tick is: 8 for an eighth.
    pub fn note(self) -> i64 {
        self.meter.map_or(8, |meter| meter.unit.max(8))
    }

    pub fn is_compound(self) -> bool {
        self.meter.is_some_and(Meter::is_compound)
    }

    pub fn ticks_per_beat(self) -> usize {
        if self.is_compound() { 3 } else { self.note() as usize / 4 }
    }

    pub fn ticks_per_bar(self) -> Option<usize> {
        let ticks = |meter: Meter| (meter.beats * self.note() / meter.unit) as usize;
        self.meter.map(ticks)
    }

    /// A tempo in quarter notes a minute, times the length of its tick.
    pub fn bpm_tick(self) -> f64 {
        240.0 / self.note() as f64
    }

    /// Whether the tempo is a whole or half BPM, as nearly all produced music is.
    pub fn is_round(self, pulse: &Pulse) -> bool {
        let halves = 2.0 * self.bpm_tick() / pulse.tick;
        (halves - halves.round()).abs() < 1e-6
    }

    /// A bar of this many ticks, in the declared meter's own terms where it can be.
    pub fn meter_of(self, ticks: usize) -> Meter {
        let (ticks, unit) = (ticks as i64, self.meter.map_or(4, |meter| meter.unit));
        match (ticks * unit % self.note(), ticks % 2) {
            (0, _) => Meter::new(ticks * unit / self.note(), unit),
            (_, 0) => Meter::new(ticks / 2, self.note() / 2),
            _ => Meter::new(ticks, self.note()),
        }
    }

    /// `pulse`, counted as a charter would if nothing else were known.
    pub fn natural(self, pulse: &Pulse, evidence: &Evidence) -> Pulse {
        let octave = octaves(pulse, evidence).swap_remove(0);
        match self.is_compound() {
            true => in_threes(&octave, evidence),
            false => octave.recounted(8.0 / self.note() as f64, evidence),
        }
    }

    /// `pulse`, counted like `main` if it is only another way to count the same tempo.
    pub fn beside(self, main: &Pulse, pulse: &Pulse, evidence: &Evidence) -> Pulse {
        let thirds = if self.is_compound() { 3.0 } else { 1.0 };
        let ratios = [0.25, 0.5, 1.0, 2.0, 4.0].into_iter();
        let mut ratios = ratios.flat_map(|octave| [octave, octave / thirds]);
        match ratios.find(|ratio| (pulse.tick * ratio / main.tick - 1.0).abs() < NEAR) {
            Some(ratio) => pulse.recounted(ratio, evidence),
            None => self.natural(pulse, evidence),
        }
    }
}

pub fn differ(a: &Pulse, b: &Pulse) -> bool {
    (a.tick / b.tick - 1.0).abs() >= NEAR
}

/// The ways to count a pulse in half beats, the likeliest first.
pub fn octaves(pulse: &Pulse, evidence: &Evidence) -> Vec<Pulse> {
    let ratios = [4.0, 2.0, 1.0, 0.5, 0.25].into_iter();
    let ratios = ratios.filter(|ratio| BPM_RANGE.contains(&(30.0 / (pulse.tick * ratio))));
    let scored = ratios.scan(0.0, |heard, ratio| {
        let octave = pulse.recounted(ratio, evidence);
        let score =
            *heard + habit(30.0 / octave.tick) - RARE_SNARE * snare_rarity(&octave, evidence);
        // The encoder can imagine beats in the silence between slow clicks.
        let played = 2.0 * evenness(&octave, &evidence.onset);
        let faster = evenness(&octave, &evidence.beat).min(played);
        *heard += OCTAVE_EVIDENCE * ((faster + 0.01) / (1.01 - faster)).ln();
        Some((score, octave))
    });
    let ranked = scored.sorted_by(|a, b| b.0.total_cmp(&a.0));
    ranked.map(|(_, octave)| octave).collect()
}

/// The log of how often charters write this tempo, with tails that clear evidence can overcome.
fn habit(bpm: f64) -> f64 {
    let unusual = (bpm / USUAL_BPM).ln() / USUAL_SPREAD;
    -3.0 * (unusual.powi(2) / 5.0).ln_1p()
}

/// From 0 if the curve marks only every other tick, to 1 if it marks all alike.
fn evenness(pulse: &Pulse, curve: &Curve) -> f64 {
    let ticks = pulse.ticks(&pulse.heard);
    let heard = ticks.map(|at| curve.near(at)).collect_vec();
    let (mut weak, mut strong) = (0.0, 1e-6);
    // In short pieces, because an odd bar swaps the two.
    for piece in heard.chunks(16) {
        let [even, odd] = [0, 1].map(|first| piece.iter().skip(first).step_by(2).sum::<f32>());
        weak += even.min(odd);
        strong += even.max(odd);
    }
    f64::from(weak / strong)
}

/// From 0 if the snare's main hit comes in every bar of 4/4, to 1 if it skips alternate ones.
fn snare_rarity(pulse: &Pulse, evidence: &Evidence) -> f64 {
    let mut two_bars = [0.0_f32; 16];
    for (tick, at) in pulse.ticks(&pulse.heard).enumerate() {
        two_bars[tick % 16] += evidence.snare.near(at);
    }
    let main = two_bars.into_iter().position_max_by(f32::total_cmp).unwrap_or(0);
    // A third less in the other bar, or a couple of hits in all, can be chance.
    let surplus = two_bars[main] - 1.5 * two_bars[(main + 8) % 16];
    f64::from(surplus.max(0.0) / (two_bars[main] + 2.0))
}

/// Whether beats divide in three more clearly than in two.
pub fn has_triplets(pulse: &Pulse, evidence: &Evidence) -> bool {
    let ticks = pulse.ticks(&pulse.heard);
    let after_beats = |part: f64| -> f32 {
        let onset = |at: f64| evidence.onset_contrast.at(at + 2.0 * part * pulse.tick);
        let ticks = ticks.clone();
        ticks.map(|at| evidence.beat.at(at) * onset(at)).sum()
    };
    after_beats(2.0 / 3.0) > after_beats(0.5).max(0.0)
}

/// A pulse in half beats as the eighth notes of a compound meter.
fn in_threes(pulse: &Pulse, evidence: &Evidence) -> Pulse {
    // Either the beat is the dotted quarter, or half of it, or the eighth notes were heard as beats.
    let ratios = [2.0 / 3.0, 4.0 / 3.0, 2.0, 1.0];
    let readings = ratios.map(|ratio| pulse.recounted(ratio, evidence));
    let scored = readings.map(|reading| (clarity(&reading, evidence), reading));
    let best = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(|| pulse.clone(), |(_, reading)| reading)
}

/// Highest for the slowest pulse whose ticks take in most of the notes.
pub fn clarity(pulse: &Pulse, evidence: &Evidence) -> f32 {
    let ticks = pulse.ticks(&pulse.heard);
    let caught: f32 = ticks.map(|at| evidence.onset_contrast.at(at)).sum();
    caught * pulse.tick.sqrt() as f32
}
