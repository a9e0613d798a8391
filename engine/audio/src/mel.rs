//! The log-mel spectrogram that the models hear.
//!
//! It is defined at 22,050 Hz, but nothing is resampled: the window and hop are scaled to the
//! audio's own rate, and the bands read only the bins below 11 kHz.

use std::f64::consts::PI;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

use crate::decode::Source;
use crate::song::mono;
use crate::{AudioError, Damage, Progress, Song};

const LOWEST_HZ: f64 = 30.0;
const HIGHEST_HZ: f64 = 11_000.0;
/// Samples analysed at a time when the whole song is at hand.
const BLOCK: usize = 1 << 19;

/// `ln(1 + GAIN × magnitude)` in 128 bands, frame after frame. A full-scale sine has magnitude 1,
/// silence is 0, and frame `i` is centred on second `i / FRAME_RATE`.
#[derive(Clone, PartialEq)]
pub struct Mel {
    values: Vec<f32>,
    seconds: f64,
}

impl Mel {
    pub const BANDS: usize = 128;
    pub const RATE: u32 = 22_050;
    pub const HOP: usize = 256;
    pub const WINDOW: usize = 1024;
    pub const FRAME_RATE: f64 = Self::RATE as f64 / Self::HOP as f64;
    pub const GAIN: f32 = 1000.0;

    pub fn from_samples(mono: &[f32], rate: u32) -> Self {
        let mut analyser = Analyser::new(rate, mono.len());
        mono.chunks(BLOCK)
            .for_each(|block| analyser.push(block.iter().copied()));
        analyser.finish()
    }

    pub fn from_song(song: &Song) -> Self {
        let mut analyser = Analyser::new(song.rate(), song.frames().len());
        for block in song.frames().chunks(BLOCK) {
            analyser.push(block.iter().copied().map(mono));
        }
        analyser.finish()
    }

    /// Analyses a file while it is decoded, without keeping its samples.
    pub fn from_file(
        path: &Path,
        progress: &Progress,
    ) -> Result<(Self, Option<Damage>), AudioError> {
        let source = Source::open(path)?;
        let mut analyser = Analyser::new(source.rate(), source.stated_frames().unwrap_or(0));
        let damage = source.decode(progress, |block| {
            analyser.push(block.iter().copied().map(mono))
        })?;
        Ok((analyser.finish(), damage))
    }

    /// Wraps frames computed elsewhere, such as stretched copies for training.
    pub fn from_values(values: Vec<f32>) -> Self {
        assert!(values.len().is_multiple_of(Self::BANDS), "a partial frame");
        let seconds = (values.len() / Self::BANDS) as f64 / Self::FRAME_RATE;
        Self { values, seconds }
    }

    pub fn frames(&self) -> usize {
        self.values.len() / Self::BANDS
    }

    pub fn frame(&self, index: usize) -> &[f32] {
        &self.values[index * Self::BANDS..][..Self::BANDS]
    }

    /// Every frame, one after another.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The length of the audio.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The frequency at which a band is most sensitive.
    pub fn band_hz(band: usize) -> f64 {
        edge_hz(band + 1)
    }
}

impl fmt::Debug for Mel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Mel({} frames)", self.frames())
    }
}

/// The corners of the triangular bands on Slaney's scale: linear to 1 kHz, logarithmic above.
fn edge_hz(edge: usize) -> f64 {
    let log_step = 6.4_f64.ln() / 27.0;
    let lowest = 15.0 * LOWEST_HZ / 1000.0;
    let highest = 15.0 + (HIGHEST_HZ / 1000.0).ln() / log_step;
    let mel = lowest + (highest - lowest) * edge as f64 / (Mel::BANDS + 1) as f64;
    1000.0
        * if mel < 15.0 {
            mel / 15.0
        } else {
            ((mel - 15.0) * log_step).exp()
        }
}

struct Band {
    first_bin: usize,
    weights: Vec<f32>,
}

impl Band {
    fn new(band: usize, hz_per_bin: f64, bins: usize) -> Self {
        let [low, centre, high] = [0, 1, 2].map(|corner| edge_hz(band + corner) / hz_per_bin);
        let [first_bin, end] = [low, high].map(|bin| (bin.ceil() as usize).min(bins));
        let weight = |bin: f64| ((bin - low) / (centre - low)).min((high - bin) / (high - centre));
        Self {
            first_bin,
            weights: (first_bin..end)
                .map(|bin| weight(bin as f64) as f32)
                .collect(),
        }
    }
}

/// Turns one window of samples into one frame.
struct Transform {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    bands: Vec<Band>,
    bins_used: usize,
}

struct Buffers {
    windowed: Vec<f32>,
    spectrum: Vec<Complex32>,
    scratch: Vec<Complex32>,
    magnitudes: Vec<f32>,
}

impl Transform {
    fn new(rate: u32) -> Self {
        let width = Mel::WINDOW as f64 * f64::from(rate) / f64::from(Mel::RATE);
        // A multiple of 32 has small factors, and barely moves the bins.
        let size = (width.ceil() as usize).next_multiple_of(32);
        let hann = |i: usize| {
            let from_centre = (i as f64 - (size / 2) as f64) / width;
            (PI * from_centre.clamp(-0.5, 0.5)).cos().powi(2)
        };
        let gain = 4.0 * f64::from(Mel::GAIN) / size as f64;
        let hz_per_bin = f64::from(rate) / size as f64;
        let bins_used = ((HIGHEST_HZ / hz_per_bin) as usize).min(size / 2) + 1;
        Self {
            fft: RealFftPlanner::new().plan_fft_forward(size),
            window: (0..size).map(|i| (gain * hann(i)) as f32).collect(),
            bands: (0..Mel::BANDS)
                .map(|band| Band::new(band, hz_per_bin, bins_used))
                .collect(),
            bins_used,
        }
    }

    fn buffers(&self) -> Buffers {
        Buffers {
            windowed: self.fft.make_input_vec(),
            spectrum: self.fft.make_output_vec(),
            scratch: self.fft.make_scratch_vec(),
            magnitudes: vec![0.0; self.bins_used],
        }
    }

    fn apply(&self, samples: &[f32], buffers: &mut Buffers, frame: &mut [f32]) {
        let Buffers {
            windowed,
            spectrum,
            scratch,
            magnitudes,
        } = buffers;
        for ((out, sample), weight) in windowed.iter_mut().zip(samples).zip(&self.window) {
            *out = sample * weight;
        }
        self.fft
            .process_with_scratch(windowed, spectrum, scratch)
            .expect("the plan sized these");
        for (magnitude, bin) in magnitudes.iter_mut().zip(spectrum.iter()) {
            *magnitude = bin.norm_sqr().sqrt();
        }
        for (value, band) in frame.iter_mut().zip(&self.bands) {
            let bins = magnitudes[band.first_bin..].iter().zip(&band.weights);
            *value = bins.fold(1.0, |sum, (magnitude, weight)| sum + magnitude * weight);
        }
        frame.iter_mut().for_each(|value| *value = value.ln());
    }
}

/// Takes samples in blocks of any size, and keeps only those that a later frame needs.
struct Analyser {
    transform: Transform,
    rate: u32,
    /// The tail of the audio, which begins with half a window of silence.
    pending: Vec<f32>,
    dropped: usize,
    received: usize,
    values: Vec<f32>,
}

impl Analyser {
    fn new(rate: u32, expected_samples: usize) -> Self {
        let transform = Transform::new(rate);
        let pending = vec![0.0; transform.window.len() / 2];
        let values = Vec::with_capacity(frames_in(expected_samples, rate) * Mel::BANDS);
        Self {
            transform,
            rate,
            pending,
            dropped: 0,
            received: 0,
            values,
        }
    }

    fn push(&mut self, samples: impl ExactSizeIterator<Item = f32>) {
        self.received += samples.len();
        self.pending.extend(samples);
        if let Some(last_centre) = self.received.checked_sub(self.transform.window.len()) {
            self.analyse_until(frames_in(last_centre, self.rate));
        }
    }

    fn finish(mut self) -> Mel {
        self.pending
            .resize(self.pending.len() + self.transform.window.len(), 0.0);
        self.analyse_until(frames_in(self.received, self.rate));
        Mel {
            values: self.values,
            seconds: self.received as f64 / f64::from(self.rate),
        }
    }

    fn analyse_until(&mut self, frames: usize) {
        let Self {
            transform,
            pending,
            dropped,
            values,
            rate,
            ..
        } = self;
        let start =
            |frame: usize| (frame as f64 * f64::from(*rate) / Mel::FRAME_RATE).round() as usize;
        let done = values.len() / Mel::BANDS;
        values.resize(frames * Mel::BANDS, 0.0);
        let new_frames = values[done * Mel::BANDS..]
            .par_chunks_mut(Mel::BANDS)
            .enumerate();
        new_frames.with_min_len(64).for_each_init(
            || transform.buffers(),
            |buffers, (i, frame)| {
                transform.apply(&pending[start(done + i) - *dropped..], buffers, frame)
            },
        );
        pending.drain(..start(frames) - *dropped);
        *dropped = start(frames);
    }
}

/// How many frames are centred at or before this sample.
fn frames_in(samples: usize, rate: u32) -> usize {
    (samples as u64 * u64::from(Mel::RATE) / (Mel::HOP as u64 * u64::from(rate))) as usize + 1
}
