//! What the user already knows about a song's timing.

use bachi_chart::Meter;
use serde::{Deserialize, Serialize};

use super::GridError;

/// The tempos that may be declared, in the user's own unit.
const DECLARED_BPM: std::ops::RangeInclusive<f64> = 20.0..=1000.0;
const MOST_BEATS: i64 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GridHints {
    /// Notes of `beat_unit` a minute.
    pub bpm: Option<f64>,
    /// With TJA's sign: the first bar starts at minus this many seconds.
    pub offset: Option<f64>,
    pub meter: Option<Meter>,
    /// If not given, the quarter note; in a compound meter, whichever note the audio bears out.
    pub beat_unit: Option<BeatUnit>,
}

/// The note that a declared tempo counts.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum BeatUnit {
    Quarter,
    DottedQuarter,
    Eighth,
    Half,
}

impl BeatUnit {
    /// As it is written in a sentence.
    pub fn name(self) -> String {
        self.to_string().replace('-', " ")
    }

    pub fn quarters(self) -> f64 {
        match self {
            Self::Quarter => 1.0,
            Self::DottedQuarter => 1.5,
            Self::Eighth => 0.5,
            Self::Half => 2.0,
        }
    }
}

impl GridHints {
    /// Refuses values that no song has, before any time is spent on the audio.
    pub fn check(&self, song_seconds: f64) -> Result<(), GridError> {
        let is_usable = |meter: &Meter| {
            (1..=MOST_BEATS).contains(&meter.beats) && matches!(meter.unit, 1 | 2 | 4 | 8 | 16)
        };
        if let Some(bpm) = self.bpm.filter(|bpm| !DECLARED_BPM.contains(bpm)) {
            Err(GridError::Tempo(bpm))
        } else if let Some(meter) = self.meter.filter(|meter| !is_usable(meter)) {
            Err(GridError::Meter(meter))
        } else if let Some(offset) = self.offset.filter(|o| !(-song_seconds..=60.0).contains(o)) {
            Err(GridError::Offset(offset))
        } else {
            Ok(())
        }
    }
}
