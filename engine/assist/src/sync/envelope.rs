//! One number a frame for how strongly the music calls for a hit.

use std::ops::Range;

use bachi_audio::Mel;
use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;

use crate::{Analysis, Head};

/// Mel bands whose rises count alike, from the bass drum up to cymbals.
const REGISTERS: [Range<usize>; 5] = [0..6, 6..16, 16..40, 40..80, 80..Mel::BANDS];
/// The weight of each head, beside 1 for each register.
const HEADS: [(Head, f32); 6] = [
    (Head::Onset, 2.0),
    (Head::Kick, 0.5),
    (Head::Snare, 0.5),
    (Head::Cymbal, 0.5),
    (Head::Melody, 0.5),
    (Head::Downbeat, 0.5),
];
/// The envelope peaks this long before the moment that charters call the attack.
const LEAD_SECONDS: f64 = 0.0025;
/// Strength is relative to this many frames on either side, about a second.
const NEIGHBOURHOOD: usize = 86;
/// How far [`Envelope::sharpened`] flattens the spectrum: 0 is not at all, and 0.5 completely.
const WHITENING: f32 = 0.4;
/// It measures the spectrum over this many hertz on either side, which keeps its filter some seconds long.
const WHITENING_HZ: f64 = 0.027;

/// In standard deviations from its surroundings, and 0 outside the song.
pub struct Envelope(Vec<f32>);

impl Envelope {
    pub fn attacks(analysis: &Analysis) -> Self {
        let mel = analysis.mel();
        let rises = REGISTERS.map(|bands| {
            let rise = |frame: usize| {
                let (now, before) = (mel.frame(frame), mel.frame(frame.saturating_sub(1)));
                bands.clone().map(|band| (now[band] - before[band]).max(0.0)).sum()
            };
            (standardised(&(0..mel.frames()).map(rise).collect::<Vec<_>>()), 1.0)
        });
        let heads = HEADS.map(|(head, weight)| (standardised(analysis.activation(head)), weight));
        let sum = |frame: usize| {
            rises.iter().chain(&heads).map(|(values, weight)| weight * values[frame]).sum()
        };
        let sums: Vec<f32> = (0..mel.frames()).map(sum).collect();
        let deviation = mean_square(&sums).sqrt().max(f32::EPSILON);
        Self(sums.iter().map(|sum| sum / deviation).collect())
    }

    pub fn downbeats(analysis: &Analysis) -> Self {
        Self(standardised(analysis.activation(Head::Downbeat)))
    }

    /// The mean under `times` if they are `late` seconds late.
    pub fn mean(&self, times: &[f64], late: f64) -> f32 {
        let at = |&seconds: &f64| {
            let (frame, part) = frame_of(seconds - late);
            self.value(frame) * (1.0 - part) + self.value(frame + 1) * part
        };
        times.iter().map(at).sum::<f32>() / times.len().max(1) as f32
    }

    /// Adds the value under `seconds` to `row`, which has an entry for each frame of lateness, with none in the middle.
    pub fn add_under(&self, seconds: f64, row: &mut [f32]) {
        let (frame, part) = frame_of(seconds);
        let (latest, last) = (frame + (row.len() / 2) as isize, self.0.len() as isize - 2);
        let beyond = ((latest - last).max(0) as usize).min(row.len());
        let values = &self.0[..(latest.min(last) + 2).max(0) as usize];
        for (sum, [before, after]) in row[beyond..].iter_mut().zip(values.array_windows().rev()) {
            *sum += before + (after - before) * part;
        }
    }

    /// This envelope with most of the pulse that it shares with `hits` filtered out.
    ///
    /// Notes fit the plain envelope almost as well a beat early or late. What is left after filtering is
    /// what is particular to each moment, such as fills and breaks, which fits at one shift only. It is
    /// scaled so that its sum under unrelated hits has a standard deviation of 1.
    pub fn sharpened(&self, hits: &[f64]) -> Self {
        let size = (self.0.len() + 8 * NEIGHBOURHOOD).next_power_of_two();
        let mut pulses = vec![0.0; size];
        for (frame, part) in hits.iter().map(|&seconds| frame_of(seconds)) {
            if let Some(frame) = usize::try_from(frame).ok().filter(|&frame| frame < self.0.len()) {
                pulses[frame] += 1.0 - part;
                pulses[frame + 1] += part;
            }
        }
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(size);
        let spectrum = |mut signal: Vec<f32>| {
            signal.resize(size, 0.0);
            let mut spectrum = forward.make_output_vec();
            forward.process(&mut signal, &mut spectrum).expect("the lengths are the plan's");
            spectrum
        };
        let (mut sound, notes) = (spectrum(self.0.clone()), spectrum(pulses));
        let reach = ((WHITENING_HZ / Mel::FRAME_RATE * size as f64) as usize).max(2);
        let power = |spectrum: &[Complex32]| {
            local_mean(&spectrum.iter().map(Complex32::norm_sqr).collect::<Vec<_>>(), reach)
        };
        let (sound_power, note_power, mut variance) = (power(&sound), power(&notes), 0.0);
        for (bin, value) in sound.iter_mut().enumerate() {
            let taper = (std::f32::consts::PI * bin as f32 / size as f32).cos().powi(2);
            *value *= taper / (sound_power[bin] * note_power[bin] + 1e-6).powf(WHITENING);
            variance += 2.0 * (*value * notes[bin]).norm_sqr();
        }
        let deviation =
            (variance * size as f32 / self.0.len().max(1) as f32).sqrt().max(f32::EPSILON);
        let mut sharpened = vec![0.0; size];
        let inverse = planner.plan_fft_inverse(size);
        inverse.process(&mut sound, &mut sharpened).expect("the spectrum is a real signal's");
        Self(sharpened[..self.0.len()].iter().map(|value| value / deviation).collect())
    }

    fn value(&self, frame: isize) -> f32 {
        self.0.get(frame as usize).copied().unwrap_or(0.0)
    }
}

/// The frame before the attack of a sound at `seconds`, and how far it is from there to the next.
fn frame_of(seconds: f64) -> (isize, f32) {
    let frames = (seconds - LEAD_SECONDS) * Mel::FRAME_RATE;
    (frames.floor() as isize, (frames - frames.floor()) as f32)
}

fn standardised(values: &[f32]) -> Vec<f32> {
    let means = local_mean(values, NEIGHBOURHOOD);
    let centred: Vec<f32> = values.iter().zip(means).map(|(value, mean)| value - mean).collect();
    let squares: Vec<f32> = centred.iter().map(|value| value * value).collect();
    // Without a floor, silence would be scaled up into noise.
    let floor = 0.1 * mean_square(&centred) + 1e-6;
    let variances = local_mean(&squares, NEIGHBOURHOOD);
    centred
        .iter()
        .zip(variances)
        .map(|(value, variance)| value / (variance + floor).sqrt())
        .collect()
}

fn mean_square(values: &[f32]) -> f32 {
    values.iter().map(|value| value * value).sum::<f32>() / values.len().max(1) as f32
}

/// The mean of each value and up to `reach` on either side.
fn local_mean(values: &[f32], reach: usize) -> Vec<f32> {
    let mut sums = vec![0.0; values.len() + 1];
    for (index, &value) in values.iter().enumerate() {
        sums[index + 1] = sums[index] + f64::from(value);
    }
    let mean = |index: usize| {
        let (from, to) = (index.saturating_sub(reach), (index + reach + 1).min(values.len()));
        ((sums[to] - sums[from]) / (to - from) as f64) as f32
    };
    (0..values.len()).map(mean).collect()
}
