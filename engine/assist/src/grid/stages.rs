//! From a main pulse to segments, and from segments to a whole grid.

use std::ops::Range;

use bachi_audio::Cancelled;
use bachi_chart::Grid;
use itertools::Itertools;
use rayon::prelude::*;

use super::barring::best_barring;
use super::bars::Barring;
use super::beat_tracker::track_beats;
use super::features::BeatFeatures;
use super::pulse::Pulse;
use super::pulse_search::pulse_at;
use super::reading::Reading;
use super::search::{FixedStart, GridSearch};
use super::segments::{KnownPulse, TempoSegment, TrackedBeats, best_segments};
use super::tempo_lines::best_lines;
use super::ticks::TickSequence;
use super::tuning::features::FIRST_SOUND_TOLERANCE;
use super::tuning::segments::*;
use super::written::WrittenTicks;
use super::{Candidate, GridReview, octave};

impl GridSearch<'_> {
    /// The simplest segments that fit, with `main` on offer throughout.
    pub fn segments(&self, main: &Pulse) -> Result<Vec<TempoSegment>, Cancelled> {
        let like_main = |pulse| octave::matching(main, pulse, self.unit, self.features);
        let others = self.pulses.par_iter().map(|pulse| self.refine(&like_main(pulse)));
        let (beats, mut pulses): (_, Vec<_>) = rayon::join(
            || self.track_beats(main),
            || rayon::iter::once(main.clone()).chain(others).collect(),
        );
        let known = self.known_tempos().map(|(seconds, period)| {
            pulses.push(pulse_at(seconds, period, self.features));
            KnownPulse { index: pulses.len() - 1, seconds }
        });
        let (known, beats) = (known.collect_vec(), beats?);
        let at_cost = |cost| self.refined_segments(&pulses, &known, &beats, cost);
        let (sequenced, live) = rayon::join(
            || at_cost(TRACKED_BEAT_COST_SEQUENCED),
            || at_cost(TRACKED_BEAT_COST_LIVE),
        );
        let mut segments = sequenced?;
        if !self.is_sequenced(&segments) || self.has_steps(&segments) {
            segments = live?;
        }
        segments.extend(segments.is_empty().then(|| TempoSegment::Steady(main.clone())));
        Ok(segments)
    }

    /// The whole song tracked beat by beat, from about the tempo of `main`.
    pub fn tracked_candidate(&self, main: &Pulse) -> Result<Option<Candidate>, Cancelled> {
        let segments = self.refined_segments(&[], &[], &self.track_beats(main)?, 0.0)?;
        Ok((!segments.is_empty()).then(|| self.candidate(&Reading::new(self, &segments))))
    }

    pub fn steady_candidate(&self, pulse: Pulse) -> Candidate {
        self.candidate(&Reading::new(self, &[TempoSegment::Steady(pulse)]))
    }

    pub fn candidate(&self, reading: &Reading) -> Candidate {
        self.barred(reading, &best_barring(self, &reading.ticks, reading.heard(self.features)))
    }

    pub fn barred(&self, reading: &Reading, barring: &Barring) -> Candidate {
        self.reviewed(self.grid(&reading.ticks, barring), reading.followed)
    }

    pub fn reviewed(&self, grid: Grid, followed: bool) -> Candidate {
        let review = GridReview::within(self.features, &grid);
        Candidate { grid, followed, review }
    }

    fn refined_segments(
        &self,
        pulses: &[Pulse],
        known: &[KnownPulse],
        tracked_beats: &[f64],
        cost_per_beat: f32,
    ) -> Result<Vec<TempoSegment>, Cancelled> {
        let tracked = TrackedBeats { times: tracked_beats, cost_per_beat };
        let mut segments =
            best_segments(pulses, known, tracked, self.unit, self.features, self.progress)?;
        for segment in &mut segments {
            if let TempoSegment::Steady(pulse) = segment {
                *pulse = self.refine(pulse);
            }
        }
        Ok(segments)
    }

    /// Whether it has so many round tempos that others, too short to be found as pulses, are likely.
    fn has_steps(&self, segments: &[TempoSegment]) -> bool {
        let round = segments.iter().filter_map(|segment| match segment {
            TempoSegment::Steady(pulse) if self.unit.is_round(pulse.period) => Some(pulse.period),
            _ => None,
        });
        round.unique_by(|period| period.to_bits()).count() >= STEPPED_TEMPOS
    }

    /// Whether most of the song is at round tempos, or at one other that never wavers.
    fn is_sequenced(&self, segments: &[TempoSegment]) -> bool {
        let whole: f64 = segments.iter().map(TempoSegment::seconds).sum();
        let exact = segments.iter().filter(|segment| match segment {
            TempoSegment::Steady(pulse) => {
                self.unit.is_round(pulse.period) || segment.seconds() > UNWAVERING_SHARE * whole
            }
            TempoSegment::Tracked(_) => false,
        });
        exact.map(TempoSegment::seconds).sum::<f64>() > SEQUENCED_SHARE * whole
    }

    fn grid(&self, ticks: &TickSequence, barring: &Barring) -> Grid {
        let (BeatFeatures { origin, first_sound, .. }, bars) = (self.features, &barring.bars);
        let mut written = WrittenTicks::join(best_lines(self, ticks, barring));
        if let Some(FixedStart::Resumed(start)) = self.start {
            written.stretch_first_to(start - origin);
        }
        // The first bar is the one that holds the first sound, so a pickup ends a whole bar.
        let times = &ticks.times;
        let is_silent = |bar: &&Range<usize>| times[bar.end] < first_sound + FIRST_SOUND_TOLERANCE;
        let silent = bars[..bars.len() - 1].iter().take_while(is_silent).count();
        let skipped = if self.start.is_some() { 0 } else { silent };
        let grid = written.grid(&bars[skipped..], barring.unit);
        let found = ((origin + grid.start) * 1e3).round() / 1e3;
        Grid { start: self.start.map_or(found, FixedStart::seconds), ..grid }
    }

    fn track_beats(&self, main: &Pulse) -> Result<Vec<f64>, Cancelled> {
        track_beats(self.features, main.period * self.unit.ticks_per_beat() as f64, self.progress)
    }
}
