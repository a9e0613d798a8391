//! The spectrogram boiled down to the few curves that the drafter listens to.

use std::array::from_fn;

use bachi_audio::Mel;
use itertools::izip;
use rayon::prelude::*;

use crate::{Analysis, Head};

/// Frequency ranges, from kick drum to cymbals.
pub const RANGES: usize = 8;
const RANGE_EDGES: [usize; RANGES + 1] = [0, 4, 10, 20, 36, 56, 78, 102, 128];
/// The mel bands that carry a tune.
const MELODY_BANDS: std::ops::Range<usize> = 8..64;
const HEADS: [Head; 5] = [Head::Onset, Head::Kick, Head::Snare, Head::Cymbal, Head::Melody];

/// Ways of measuring an attack: the rise of the whole spectrum, of each range, and the encoder's heads.
pub const ATTACKS: usize = 1 + RANGES + HEADS.len();
pub const WHOLE: usize = 0;
pub const ONSET: usize = 1 + RANGES;
pub const KICK: usize = ONSET + 1;
pub const SNARE: usize = ONSET + 2;
pub const CRASH: usize = ONSET + 3;
pub const MELODY: usize = ONSET + 4;

pub struct FrameFeatures {
    pub attack: Curves<ATTACKS>,
    pub level: Curves<RANGES>,
    /// The rise of the melody bands, and the same weighted by band: their ratio is a pitch.
    pub pitch: Curves<2>,
}

/// `N` values for each frame.
pub struct Curves<const N: usize>(Vec<[f32; N]>);

impl FrameFeatures {
    pub fn new(analysis: &Analysis) -> Self {
        let mel = analysis.mel();
        let heads = HEADS.map(|head| analysis.activation(head));
        let frames = (0..mel.frames()).into_par_iter().map(|frame| {
            let rise = rise(mel.frame(frame.saturating_sub(2)), mel.frame(frame));
            let rises = by_range(&rise);
            let mut attack = [rises.iter().sum::<f32>() / RANGES as f32; ATTACKS];
            attack[1..ONSET].copy_from_slice(&rises);
            attack[ONSET..].copy_from_slice(&heads.map(|head| head[frame]));
            let pitch = MELODY_BANDS.fold([0.0; 2], |[sum, weighted], band| {
                let weight = rise[band].powi(3);
                [sum + weight, weighted + weight * band as f32]
            });
            (attack, (by_range(mel.frame(frame)), pitch))
        });
        let (attacks, (levels, pitches)) = frames.unzip();
        Self { attack: Curves(attacks), level: Curves(levels), pitch: Curves(pitches) }
    }
}

/// How much louder each band is than it and its neighbours were, so that vibrato is no attack.
fn rise(before: &[f32], now: &[f32]) -> [f32; Mel::BANDS] {
    let mut padded = [before[0]; Mel::BANDS + 2];
    padded[1..=Mel::BANDS].copy_from_slice(before);
    padded[Mel::BANDS + 1] = before[Mel::BANDS - 1];
    let mut rises = [0.0; Mel::BANDS];
    for (rise, now, [below, own, above]) in izip!(&mut rises, now, padded.array_windows()) {
        *rise = (now - own.max(0.5 * (below + above))).max(0.0);
    }
    rises
}

fn by_range(bands: &[f32]) -> [f32; RANGES] {
    from_fn(|range| {
        let bands = &bands[RANGE_EDGES[range]..RANGE_EDGES[range + 1]];
        bands.iter().sum::<f32>() / bands.len() as f32
    })
}

impl<const N: usize> Curves<N> {
    pub fn around(&self, seconds: f64, reach: f64) -> [f32; N] {
        mean_around(seconds, reach, |frame| self.0.get(frame).copied())
    }
}

/// The mean of `values` under a triangle that reaches `reach` seconds either way. Outside the
/// audio is zero.
pub fn mean_around<const N: usize>(
    seconds: f64,
    reach: f64,
    values: impl Fn(usize) -> Option<[f32; N]>,
) -> [f32; N] {
    let (centre, reach) = (seconds * Mel::FRAME_RATE, reach * Mel::FRAME_RATE);
    let (mut sum, mut total) = ([0.0; N], f32::EPSILON);
    for frame in (centre - reach).ceil() as i64..=(centre + reach).floor() as i64 {
        // Rounding can put an end frame just outside.
        let weight = (1.0 - (frame as f64 - centre).abs() / reach).max(0.0) as f32;
        total += weight;
        if let Some(values) = usize::try_from(frame).ok().and_then(&values) {
            sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
        }
    }
    sum.map(|value| value / total)
}
