//! The encoder's activations, in the forms that the search asks questions of.

use std::ops::Range;

use bachi_audio::Mel;
use itertools::Itertools;

use crate::{Analysis, Head};

/// Frames each way over which a curve's usual level is taken.
const SURROUNDINGS: usize = 64;
/// How much notes on a grid's subdivisions count beside beats on its ticks.
const ONSET_WEIGHT: f32 = 0.4;
/// How much a beat counts if there is no other a whole number of beats from it.
const OUT_OF_STEP: f32 = 0.2;
/// How many seconds early the encoder hears a beat, measured on generated songs.
const EARLINESS: f64 = 0.001;
const FAINTEST_PEAK: f32 = 0.06;

/// A value for each frame, and zero outside them.
pub struct Curve(pub Vec<f32>);

impl Curve {
    pub fn at(&self, seconds: f64) -> f32 {
        let frame = seconds * Mel::FRAME_RATE;
        let index = frame as usize;
        match self.0.get(index..index.saturating_add(2)) {
            Some(&[a, b]) if frame >= 0.0 => a + (b - a) * (frame - index as f64) as f32,
            _ => 0.0,
        }
    }

    /// The highest value within a frame or so.
    pub fn near(&self, seconds: f64) -> f32 {
        let around = [-0.012, 0.0, 0.012].map(|by| self.at(seconds + by));
        around.into_iter().fold(f32::MIN, f32::max)
    }

    /// Less its usual level, so that times picked at random add up to nothing.
    fn contrast(values: &[f32]) -> Self {
        let levels = moving_mean(values, SURROUNDINGS);
        Self(values.iter().zip(levels).map(|(v, l)| v - l).collect())
    }
}

/// The mean of each value and the `reach` values on either side of it.
pub fn moving_mean(values: &[f32], reach: usize) -> Vec<f32> {
    let mut sums = vec![0.0];
    for &value in values {
        sums.push(sums[sums.len() - 1] + f64::from(value));
    }
    let mean = |index: usize| {
        let (from, to) = (index.saturating_sub(reach), index + reach + 1);
        let to = to.min(values.len());
        ((sums[to] - sums[from]) / (to - from) as f64) as f32
    };
    (0..values.len()).map(mean).collect()
}

/// A likely beat, timed more finely than a frame.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub seconds: f64,
    pub weight: f64,
}

/// Part of a song. Its times count from the start of that part.
pub struct Evidence {
    /// Where the part starts in the song.
    pub origin: f64,
    pub seconds: f64,
    pub first_sound: f64,
    pub beat: Curve,
    pub downbeat: Curve,
    pub kick: Curve,
    pub snare: Curve,
    pub cymbal: Curve,
    pub onset: Curve,
    /// The log magnitude of the loudest band.
    pub level: Curve,
    pub beat_contrast: Curve,
    pub onset_contrast: Curve,
    peaks: Vec<Peak>,
}

impl Evidence {
    pub fn new(analysis: &Analysis, part: Range<f64>) -> Self {
        let mel = analysis.mel();
        let frame = |seconds: f64| ((seconds * Mel::FRAME_RATE) as usize).min(mel.frames());
        let frames = frame(part.start)..frame(part.end.max(part.start));
        let head = |head| &analysis.activation(head)[frames.clone()];
        let beat = head(Head::Beat);
        let spectra = frames.clone().map(|frame| mel.frame(frame).iter().copied());
        let level = spectra.clone().map(|bands| bands.fold(0.0, f32::max)).collect();
        let loudness = spectra.map(Iterator::sum::<f32>);
        let audible = 0.05 * loudness.clone().fold(0.0, f32::max);
        let first_sound = loudness.take_while(|&level| level <= audible).count();
        Self {
            origin: frames.start as f64 / Mel::FRAME_RATE,
            seconds: frames.len() as f64 / Mel::FRAME_RATE,
            first_sound: first_sound as f64 / Mel::FRAME_RATE,
            beat: Curve(beat.to_vec()),
            downbeat: Curve(head(Head::Downbeat).to_vec()),
            kick: Curve(head(Head::Kick).to_vec()),
            snare: Curve(head(Head::Snare).to_vec()),
            cymbal: Curve(head(Head::Cymbal).to_vec()),
            onset: Curve(head(Head::Onset).to_vec()),
            level: Curve(level),
            // The root lets faint passages count for more, and forgives a few milliseconds.
            beat_contrast: Curve::contrast(&beat.iter().map(|p| p.sqrt()).collect_vec()),
            onset_contrast: Curve::contrast(head(Head::Onset)),
            peaks: peaks(beat),
        }
    }

    pub fn peaks(&self, within: &Range<f64>) -> &[Peak] {
        let index = |seconds| self.peaks.partition_point(|peak| peak.seconds < seconds);
        &self.peaks[index(within.start)..index(within.end.max(within.start))]
    }

    /// The support for a tick, whether it turns out to be a beat or to fall between two.
    pub fn tick(&self, seconds: f64, length: f64) -> f32 {
        let onsets = [0.0, 0.5].map(|part| self.onset_contrast.at(seconds + part * length));
        let beat = |ticks: f64| self.beat_contrast.at(seconds + ticks * length);
        // Beats three ticks apart are a shuffle counted at the wrong tempo.
        let in_step = beat(0.0).min(beat(2.0).max(beat(-4.0)).max(0.0));
        let beats = OUT_OF_STEP * beat(0.0) + (1.0 - OUT_OF_STEP) * in_step;
        beats + ONSET_WEIGHT * (onsets[0] + onsets[1])
    }
}

fn peaks(activation: &[f32]) -> Vec<Peak> {
    let triples = activation.iter().copied().tuple_windows().enumerate();
    let summits = triples.filter(|&(_, (a, b, c))| b > FAINTEST_PEAK && b > a && b >= c);
    let peak = |(index, (before, top, after)): (usize, (f32, f32, f32))| {
        let lean = 0.5 * (after - before) / ((top - before) + (top - after));
        Peak {
            seconds: (index as f64 + 1.0 + f64::from(lean)) / Mel::FRAME_RATE + EARLINESS,
            weight: f64::from(top * top),
        }
    };
    summits.map(peak).collect()
}
