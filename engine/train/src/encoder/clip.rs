use std::io;
use std::path::Path;

use bachi_assist::Head;
use bachi_audio::Mel;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

/// A byte holds a spectrogram value in steps of a quarter of a decibel.
pub const STEPS_PER_UNIT: f32 = 32.0;

/// Some audio to learn from, with whichever labels its source has.
pub struct Clip {
    /// The spectrogram, a byte to each value, so that hours of it fit in memory.
    pub spectra: Vec<u8>,
    pub labels: [Labels; Head::COUNT],
}

#[derive(Default, Serialize, Deserialize)]
pub struct Labels {
    /// How far to trust them: 0 where the source does not label this head.
    pub weight: f32,
    /// Frame and strength.
    pub events: Vec<(f32, f32)>,
}

impl Clip {
    pub fn new(mel: &Mel) -> Self {
        let byte = |value: &f32| (value * STEPS_PER_UNIT).round() as u8;
        Self { spectra: mel.values().iter().map(byte).collect(), labels: Default::default() }
    }

    /// Labels a head with seconds and strengths.
    pub fn with(
        mut self,
        head: Head,
        weight: f32,
        events: impl IntoIterator<Item = (f64, f32)>,
    ) -> Self {
        let in_frames = |(seconds, strength)| ((seconds * Mel::FRAME_RATE) as f32, strength);
        let events = events.into_iter().map(in_frames).collect();
        self.labels[head as usize] = Labels { weight, events };
        self
    }

    pub fn with_times(self, head: Head, weight: f32, times: impl Iterator<Item = f64>) -> Self {
        self.with(head, weight, times.map(|seconds| (seconds, 1.0)))
    }

    pub fn frames(&self) -> usize {
        self.spectra.len() / Mel::BANDS
    }

    /// The labels are written last, so a clip that has them is whole.
    pub fn save(&self, stem: &Path) -> io::Result<()> {
        std::fs::write(stem.with_extension("mel"), &self.spectra)?;
        let labels = ron::to_string(&self.labels).map_err(io::Error::other)?;
        std::fs::write(stem.with_extension("ron"), labels)
    }

    pub fn load(stem: &Path) -> Option<Self> {
        let labels = std::fs::read_to_string(stem.with_extension("ron")).ok()?;
        Some(Self {
            labels: ron::from_str(&labels).ok()?,
            spectra: std::fs::read(stem.with_extension("mel")).ok()?,
        })
    }
}
