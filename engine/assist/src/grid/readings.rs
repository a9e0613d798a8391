//! Ranks the ways to count one song: at its octaves, and across its triplets and dotted notes.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::barring::best_barring;
use super::counting::{CountingVotes, Miscount};
use super::octave::log_prior;
use super::pulse::Pulse;
use super::ranking::{Ranked, highest, highest_first};
use super::reading::Reading;
use super::recount::{Recount, recounted};
use super::search::GridSearch;
use super::segments::TempoSegment;
use super::tuning::octave::{BPM_RANGE, OCTAVE_RATIOS};
use super::tuning::readings::*;

/// A reading, and how it counts the main pulse.
pub struct ScaledReading {
    pub recount: Recount,
    pub reading: Reading,
    votes: CountingVotes,
}

/// The likeliest first. `segments` were found around `main`.
pub fn ranked(search: &GridSearch, main: &Pulse, segments: &[TempoSegment]) -> Vec<ScaledReading> {
    let read = |recount| {
        let reading = Reading::new(search, &recounted(search, main, segments, recount));
        ScaledReading { recount, votes: reading.votes(search.features), reading }
    };
    if search.unit.note() != 8 || search.unit.is_compound() {
        return vec![read(Recount::AS_HEARD)];
    }
    let bpm = |ratio: f64| search.unit.bpm_times_period() / (ratio * main.period);
    let is_tried = |&ratio: &f64| ratio == 1.0 || BPM_RANGE.contains(&bpm(ratio));
    let is_whole = |scaled: &ScaledReading| {
        scaled
            .reading
            .ticks
            .longest_steady()
            .is_some_and(|steady| search.unit.is_whole(steady.period))
    };
    let steady = segments.iter().filter(|it| matches!(it, TempoSegment::Steady(_)));
    let Range { start, end } = WHOLE_TEMPO_SECONDS;
    let length = (steady.map(TempoSegment::seconds).sum::<f64>() - start) / (end - start);
    let whole_bonus = WHOLE_TEMPO_BONUS * length.clamp(0.0, 1.0);
    let score = |scaled: &ScaledReading| {
        let counted = f64::from(scaled.votes.counted());
        let odds = (counted + VOTE_SMOOTHING) / (1.0 - counted + VOTE_SMOOTHING);
        let prior = PRIOR_WEIGHT * log_prior(bpm(scaled.recount.ratio));
        let is_plausible =
            OCTAVE_RATIOS.contains(&scaled.recount.ratio) || counted > CROSSING_VOTE.into();
        odds.ln() + prior + whole_bonus * f64::from(is_plausible && is_whole(scaled))
    };
    let mut readings: Vec<_> =
        OCTAVE_RATIOS.into_par_iter().filter(is_tried).map(Recount::by).map(read).collect();

    let is_clear = |scaled: &&ScaledReading| {
        scaled.votes.counted() > CLEARLY_COUNTED
            && scaled.votes.share(Miscount::OtherPulse) < SUSPECTED
    };
    let clear = readings.iter().filter(is_clear).collect_vec();
    let would_be_whole = |ratio: f64| (bpm(ratio) - bpm(ratio).round()).abs() < NEARLY_WHOLE;
    // What is heard in three may be triplets or a shuffle.
    let is_in_three = |ScaledReading { reading, .. }: &ScaledReading| {
        let bars = best_barring(search, &reading.ticks, reading.heard(search.features)).bars;
        2 * bars.iter().filter(|bar| bar.len().is_multiple_of(3)).count() > bars.len()
    };
    let is_settled = clear.iter().any(|scaled| is_whole(scaled) && !is_in_three(scaled));
    let is_worth_trying = |&ratio: &f64| clear.is_empty() || would_be_whole(ratio) && !is_settled;
    let best_phase = |ratio: f64| {
        let phases = PHASED_RATIOS.iter().find(|phased| phased.0 == ratio);
        let phases = phases.map_or(vec![None], |phased| (0..phased.1).map(Some).collect());
        let tried = phases.into_iter().map(|phase| read(Recount { ratio, phase }));
        highest(tried.map(|scaled| Ranked::new(score(&scaled), scaled)))
    };
    let ratios = CROSS_RATIOS.into_par_iter().filter(is_tried).filter(is_worth_trying);
    let crossing: Vec<_> = ratios.filter_map(best_phase).collect();
    readings.extend(crossing.into_iter().filter(|scaled| scaled.votes.counted() > SUSPECTED));

    let ranked = readings.into_iter().map(|scaled| Ranked::new(score(&scaled), scaled));
    highest_first(ranked).map(|scaled| scaled.value).collect()
}
