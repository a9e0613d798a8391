//! One way to count a song, and what the meter network makes of it.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::counting::{CountingVotes, HeardTicks};
use super::features::BeatFeatures;
use super::search::GridSearch;
use super::segments::TempoSegment;
use super::ticks::TickSequence;
use super::tuning::bars::MAX_BAR_TICKS;
use super::tuning::readings::{EXCERPT_SECONDS, EXCERPTS};
use super::tuning::segments::TRACKED_ONE_IN;

pub struct Reading {
    pub ticks: TickSequence,
    /// Whether most of it follows the playing beat by beat.
    pub followed: bool,
    heard: OnceLock<HeardTicks>,
}

impl Reading {
    pub fn new(search: &GridSearch, segments: &[TempoSegment]) -> Self {
        let BeatFeatures { origin, seconds, first_sound, .. } = *search.features;
        let lead_in = search.unit.ticks_per_bar().unwrap_or(MAX_BAR_TICKS) as f64;
        let earliest = first_sound - lead_in * segments[0].first_period();
        let from = search.start.map_or(earliest, |start| start.seconds() - origin);
        let tracked = segments.iter().filter(|it| matches!(it, TempoSegment::Tracked(_)));
        Self {
            ticks: TickSequence::new(segments, from..seconds.max(from)),
            followed: tracked.map(TempoSegment::seconds).sum::<f64>() > seconds / TRACKED_ONE_IN,
            heard: OnceLock::new(),
        }
    }

    pub fn heard(&self, features: &BeatFeatures) -> &HeardTicks {
        self.heard.get_or_init(|| HeardTicks::new(features, &self.ticks.times))
    }

    /// A long mix is judged on excerpts, since most of its readings are only tried and dropped.
    pub fn votes(&self, features: &BeatFeatures) -> CountingVotes {
        let spacing = features.seconds / f64::from(EXCERPTS);
        if spacing < 2.0 * EXCERPT_SECONDS {
            return self.heard(features).all_votes();
        }
        let times = &self.ticks.times;
        let votes = |excerpt: u32| {
            let middle = (f64::from(excerpt) + 0.5) * spacing;
            let [first, end] = [-0.5, 0.5]
                .map(|side| times.partition_point(|&at| at < middle + side * EXCERPT_SECONDS));
            HeardTicks::new(features, &times[first..end]).all_votes()
        };
        // Summed in order, so that the result does not depend on the threads.
        (0..EXCERPTS).into_par_iter().map(votes).collect::<Vec<_>>().into_iter().sum()
    }
}
