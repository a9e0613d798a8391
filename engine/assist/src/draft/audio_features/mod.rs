//! What each slot and measure sounds like, judged against the rest of its song.

mod activity;
mod frames;
mod similar;
mod statistics;
mod timbre;
mod window;

use std::ops::Range;

pub use activity::{Intensity, MeasureActivity};
use frames::FrameFeatures;
pub use frames::{ATTACKS, CRASH, KICK, MELODY, ONSET, RANGES, SNARE, WHOLE};
use itertools::izip;
use rayon::prelude::*;
pub use similar::SimilarMeasure;
use statistics::Standardiser;
pub use statistics::{average, difference, mean, weighted_mean};
pub use timbre::{GROUPS, Timbre};

use super::lattice::{BEAT, Lattice, Measure, Slot};
use crate::Analysis;

/// Authored grids sit up to this far from the sound.
const LARGEST_LAG_MS: i32 = 36;
/// A level below this is silence in any song, and so is this share of the song's mean level.
const SILENT_LEVEL: f32 = 0.01;
const SILENT_SHARE: f32 = 0.06;

pub struct AudioFeatures {
    pub slots: Vec<SlotFeatures>,
    pub measures: Vec<MeasureFeatures>,
    pub intensity: Intensity,
    /// Seconds by which the sound follows the grid.
    pub lag: f64,
    /// How much the sound changes at the start of each measure, and at the end of the last.
    pub novelty: Vec<f32>,
}

/// All in deviations from the song's mean, unless said otherwise.
#[derive(Clone, Copy, Default)]
pub struct SlotFeatures {
    pub attack: [f32; ATTACKS],
    /// `attack` against the neighbouring measures.
    pub local: [f32; ATTACKS],
    /// `local`, averaged over the same slot of the measures that sound alike.
    pub repeat_mean: [f32; ATTACKS],
    pub level: [f32; RANGES],
    /// How much louder it is just after the slot than just before.
    pub step: [f32; RANGES],
    /// The same over a third of a second: a crash rings, and a break falls away.
    pub sustain: [f32; RANGES],
    /// The pitch of the tune, and the brightness of the sound and of what is new in it.
    pub height: [f32; 3],
    pub audible: bool,
}

pub struct MeasureFeatures {
    pub level: [f32; RANGES],
    pub attack: [f32; ATTACKS],
    pub activity: MeasureActivity,
    /// The measures that sound most like it, closest first.
    pub similar: Vec<SimilarMeasure>,
}

impl SlotFeatures {
    /// How strong an attack of any kind is.
    pub fn strength(&self) -> f32 {
        self.attack[WHOLE].midpoint(self.attack[ONSET])
    }
}

impl MeasureFeatures {
    pub fn loudness(&self) -> f32 {
        average(&self.level)
    }
}

impl AudioFeatures {
    pub fn new(analysis: &Analysis, lattice: &Lattice) -> Self {
        let frames = FrameFeatures::new(analysis);
        let lag = lag(&frames, lattice, WHOLE);
        let mut slots = sample(&frames, lattice, lag, analysis.mel().seconds());
        standardise(&mut slots, lattice);
        let measure_sound = |(measure, similar, activity): (&Measure, _, _)| {
            let sounds = sixteenths(lattice, measure.slots.clone()).map(|slot| &slots[slot]);
            MeasureFeatures {
                level: mean(sounds.clone().map(|sound| sound.level)),
                attack: mean(sounds.map(|sound| sound.attack)),
                activity,
                similar,
            }
        };
        let (similar, (activities, intensity)) =
            rayon::join(|| similar::find(&slots, lattice), || activity::measure(analysis, lattice));
        let measures = izip!(&lattice.measures, similar, activities).map(measure_sound).collect();
        let mut audio = Self { slots, measures, intensity, lag, novelty: Vec::new() };
        audio.novelty = (0..=lattice.measures.len()).map(|at| audio.novelty_at(at)).collect();
        audio.add_repeat_means(lattice);
        audio
    }

    fn add_repeat_means(&mut self, lattice: &Lattice) {
        for (measure, sound) in lattice.measures.iter().zip(&self.measures) {
            for (step, slot) in measure.slots.clone().enumerate() {
                let others = sound.similar.iter().map(|other| {
                    let same_slot = lattice.measures[other.measure].slots.start + step;
                    (self.slots[same_slot].local, other.weight())
                });
                self.slots[slot].repeat_mean =
                    weighted_mean(others.chain([(self.slots[slot].local, 1.0)]));
            }
        }
    }

    /// The measures from the first sound to the last.
    pub fn extent(&self, lattice: &Lattice) -> Range<usize> {
        let audible = |sound: &SlotFeatures| sound.audible;
        match (self.slots.iter().position(audible), self.slots.iter().rposition(audible)) {
            (Some(first), Some(last)) => {
                lattice.slots[first].measure..lattice.slots[last].measure + 1
            }
            _ => 0..0,
        }
    }

    /// The mean level and attack of the measures in `measures` that exist.
    pub fn passage(&self, measures: Range<isize>) -> ([f32; RANGES], [f32; ATTACKS]) {
        let sounds = measures.filter_map(|index| self.measures.get(usize::try_from(index).ok()?));
        (mean(sounds.clone().map(|sound| sound.level)), mean(sounds.map(|sound| sound.attack)))
    }

    fn novelty_at(&self, measure: usize) -> f32 {
        let at = measure as isize;
        let distance = |reach: isize| {
            let (before, after) = (self.passage(at - reach..at), self.passage(at..at + reach));
            let (level, attack) = (difference(before.0, after.0), difference(before.1, after.1));
            average(&level.map(f32::abs)) + average(&attack.map(f32::abs))
        };
        (distance(1) + distance(2) + distance(4)) / 3.0
    }
}

/// The raw sound at each slot.
fn sample(
    frames: &FrameFeatures,
    lattice: &Lattice,
    rise_lag: f64,
    song_seconds: f64,
) -> Vec<SlotFeatures> {
    let head_lag = lag(frames, lattice, ONSET);
    let level = |seconds: f64, reach: f64| frames.level.around(seconds, reach);
    let sound = |slot: &Slot| {
        let now = slot.seconds + rise_lag;
        let mut attack = frames.attack.around(now, 0.02);
        attack[ONSET..]
            .copy_from_slice(&frames.attack.around(slot.seconds + head_lag, 0.02)[ONSET..]);
        let [rise, weighted] = frames.pitch.around(now + 0.01, 0.03);
        let (before, after) = (level(now - 0.05, 0.03), level(now + 0.04, 0.04));
        let new = difference(after.map(f32::exp), before.map(f32::exp));
        SlotFeatures {
            attack: attack.map(f32::sqrt),
            level: level(now + 0.03, 0.03),
            step: difference(after, before),
            sustain: difference(level(now + 0.2, 0.12), level(now - 0.15, 0.12)),
            height: [
                weighted / (rise + f32::EPSILON) / 8.0,
                brightness(after.map(f32::exp_m1)),
                brightness(new),
            ],
            audible: (0.0..song_seconds).contains(&slot.seconds),
            ..SlotFeatures::default()
        }
    };
    let mut sounds: Vec<_> = lattice.slots.par_iter().map(sound).collect();
    let usual = average(&mean(sounds.iter().map(|sound| sound.level)));
    for sound in &mut sounds {
        sound.audible &= average(&sound.level) > SILENT_LEVEL.max(SILENT_SHARE * usual);
    }
    sounds
}

/// The range around which the power of these magnitudes is centred.
fn brightness(magnitudes: [f32; RANGES]) -> f32 {
    let powers = (0..RANGES).map(|range| ([range as f32], magnitudes[range].max(0.0).powi(2)));
    weighted_mean(powers)[0]
}

/// How long after the grid's beats one kind of attack peaks.
fn lag(frames: &FrameFeatures, lattice: &Lattice, attack: usize) -> f64 {
    let beats: Vec<_> = lattice.slots.iter().filter(|slot| slot.step() == 0).collect();
    let strength = |lag: f64| -> f32 {
        beats.iter().map(|slot| frames.attack.around(slot.seconds + lag, 0.015)[attack]).sum()
    };
    let lags = (-LARGEST_LAG_MS..LARGEST_LAG_MS + 1).into_par_iter().step_by(3);
    let lags = lags.map(|ms| f64::from(ms) / 1000.0);
    let best = lags.map(|lag| (strength(lag), lag)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(0.0, |(_, lag)| lag)
}

fn standardise(sounds: &mut [SlotFeatures], lattice: &Lattice) {
    let heard: Vec<_> = sixteenths(lattice, 0..sounds.len())
        .map(|slot| sounds[slot])
        .filter(|sound| sound.audible)
        .collect();
    let attack = Standardiser::of(heard.iter().map(|sound| sound.attack), 0.02);
    let level = Standardiser::of(heard.iter().map(|sound| sound.level), 0.05);
    let step = Standardiser::of(heard.iter().map(|sound| sound.step), 0.02);
    let sustain = Standardiser::of(heard.iter().map(|sound| sound.sustain), 0.02);
    let height = Standardiser::of(heard.iter().map(|sound| sound.height), 0.1);
    for sound in sounds.iter_mut() {
        sound.attack = attack.score(sound.attack);
        sound.level = level.score(sound.level);
        sound.step = step.score(sound.step);
        sound.sustain = sustain.score(sound.sustain);
        sound.height = height.score(sound.height);
    }
    for Measure { slots, .. } in &lattice.measures {
        let nearby = slots.start.saturating_sub(slots.len() / 2)
            ..(slots.end + slots.len() / 2).min(sounds.len());
        let local =
            Standardiser::of(sixteenths(lattice, nearby).map(|slot| sounds[slot].attack), 0.2);
        for sound in &mut sounds[slots.clone()] {
            sound.local = local.score(sound.attack);
        }
    }
}

fn sixteenths(lattice: &Lattice, slots: Range<usize>) -> impl Iterator<Item = usize> + Clone {
    slots.filter(|&slot| lattice.slots[slot].tick.is_multiple_of(BEAT / 4))
}
