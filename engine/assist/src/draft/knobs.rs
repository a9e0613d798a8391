//! The settings that steer a draft, and their ranges.

use std::ops::RangeInclusive;

use bachi_chart::check::Limits;
use bachi_chart::{AssistantSettings, Difficulty};

use strum::VariantArray;

use super::DraftError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Knob {
    /// Hits a second, from the first to the last.
    Density,
    /// The share of hits that are big.
    Big,
    /// Rolls and balloons a minute.
    Spans,
    /// From evenly spaced hits to runs with rests between.
    Stream,
    /// From hits on the beat to hits off it.
    Syncopation,
}

impl Knob {
    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Density => 0.2..=14.0,
            Self::Big => 0.0..=1.0,
            Self::Spans => 0.0..=20.0,
            Self::Stream | Self::Syncopation => -1.0..=1.0,
        }
    }

    /// This knob's place in `settings`, where `None` means its default.
    pub fn of(self, settings: &mut AssistantSettings) -> &mut Option<f64> {
        match self {
            Self::Density => &mut settings.density,
            Self::Big => &mut settings.big_share,
            Self::Spans => &mut settings.spans_per_minute,
            Self::Stream => &mut settings.stream,
            Self::Syncopation => &mut settings.syncopation,
        }
    }

    pub fn any_turned(settings: &AssistantSettings) -> bool {
        Self::turned(settings).next().is_some()
    }

    fn turned(settings: &AssistantSettings) -> impl Iterator<Item = (Self, f64)> {
        let mut settings = settings.clone();
        Self::VARIANTS.iter().filter_map(move |&knob| Some((knob, (*knob.of(&mut settings))?)))
    }

    /// Fails for the first knob that is out of its range.
    pub fn check_all(settings: &AssistantSettings) -> Result<(), DraftError> {
        let wrong = Self::turned(settings).find(|(knob, value)| !knob.range().contains(value));
        wrong.map_or(Ok(()), |(knob, value)| Err(DraftError::OutOfRange { knob, value }))
    }
}

/// The whole stars at which authored courses come closest to `density` hits a second.
pub fn stars_for_density(difficulty: Difficulty, density: f64) -> f64 {
    let distance = |stars: &f64| (Limits::new(difficulty, *stars, 120.0).pace / density).ln().abs();
    (1..=13).map(f64::from).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1.0)
}
