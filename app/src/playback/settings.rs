use bachi_audio::Volumes;
use serde::{Deserialize, Serialize};

/// Volumes are slider positions from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AudioSettings {
    pub master: f32,
    pub music: f32,
    pub drums: f32,
    pub metronome: f32,
    pub metronome_on: bool,
    /// The output's identifier, or `None` for the system's default.
    pub device: Option<String>,
    /// How much later sound arrives than the device reports.
    pub latency_ms: f32,
}

impl Default for AudioSettings {
    fn default() -> Self {
        Self {
            master: 1.0,
            music: 0.75,
            drums: 0.8,
            metronome: 0.7,
            metronome_on: false,
            device: None,
            latency_ms: 0.0,
        }
    }
}

impl AudioSettings {
    pub const MOST_LATENCY_MS: f32 = 500.0;

    pub(super) fn volumes(&self) -> Volumes {
        // Squaring makes a slider's travel sound even.
        let gain = |position: f32| within(self.master * position, 1.0).powi(2);
        Volumes {
            music: gain(self.music),
            drums: gain(self.drums),
            metronome: if self.metronome_on { gain(self.metronome) } else { 0.0 },
        }
    }

    pub(super) fn latency_seconds(&self) -> f64 {
        f64::from(within(self.latency_ms, Self::MOST_LATENCY_MS)) / 1000.0
    }
}

/// The settings file can be edited by hand.
fn within(value: f32, limit: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) }
}
