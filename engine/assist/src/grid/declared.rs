//! Timing from a tempo that the user typed.

use bachi_audio::Cancelled;
use bachi_chart::{Grid, Meter};
use bachi_text::tr;

use super::pulse::Pulse;
use super::ranking::{Ranked, highest};
use super::reading::Reading;
use super::recount::{Recount, recounted};
use super::search::{FixedStart, GridSearch};
use super::segments::TempoSegment;
use super::tuning::declared::*;
use super::{BeatUnit, Candidate, GridError, GridEstimate, GridSummary};

/// The one candidate at this tempo, and how the tempo was understood.
pub fn estimate(
    bpm: f64,
    unit: Option<BeatUnit>,
    search: &GridSearch,
) -> Result<GridEstimate, Cancelled> {
    let mut notices = Vec::new();
    let unit = unit.unwrap_or_else(|| likely_unit(bpm, search));
    if unit != BeatUnit::Quarter || search.unit.is_compound() {
        notices.push(explain(bpm, unit, search.unit.meter.unwrap_or_default()));
    }
    if search.pulses.is_empty() {
        notices.push(tr!("grid-tempo-unchecked", value = GridError::NoBeat));
    }
    let bpm = (bpm * unit.quarters() * 1e6).round() / 1e6;
    let is_fixed =
        search.pulses.is_empty() || matches!(search.start, Some(FixedStart::Declared(_)));
    let candidate = if is_fixed { exact(bpm, search) } else { at_tempo(bpm, search)? };
    Ok(GridEstimate { candidates: vec![candidate], notices })
}

/// The note that `bpm` counts: in a compound meter the dotted quarter, unless the audio objects.
fn likely_unit(bpm: f64, search: &GridSearch) -> BeatUnit {
    if !search.unit.is_compound() {
        return BeatUnit::Quarter;
    }
    let coverage = |unit: BeatUnit| {
        let period = search.unit.bpm_times_period() / (bpm * unit.quarters());
        let playable = PLAYABLE_EIGHTHS.contains(&(60.0 / period)) && !search.pulses.is_empty();
        let pulse = Pulse::with_period(period, 0.0..search.features.seconds, search.features);
        f32::from(playable) * pulse.onset_coverage(search.features).max(0.0)
    };
    let to_beat = f64::from(UNIT_MARGIN * coverage(BeatUnit::DottedQuarter));
    let others =
        [BeatUnit::Quarter, BeatUnit::Eighth].map(|unit| Ranked::new(coverage(unit), unit));
    highest(others.into_iter().filter(|other| other.score > to_beat))
        .unwrap_or(BeatUnit::DottedQuarter)
}

/// How a tempo in another unit than TJA's was understood.
fn explain(bpm: f64, unit: BeatUnit, meter: Meter) -> String {
    let written = (bpm * unit.quarters() * 1e3).round() / 1e3;
    let bar = (meter.quarters() * 60.0 / written * 1e3).round() / 1e3;
    let unit = unit.name();
    tr!("grid-counts-notes-bar-lasts", bpm, unit, meter, bar, written)
}

/// The grid for `bpm` quarter notes a minute. Changes and drift around that tempo are still found,
/// but another steady tempo never replaces it.
fn at_tempo(bpm: f64, search: &GridSearch) -> Result<Candidate, Cancelled> {
    let (period, features) = (search.unit.bpm_times_period() / bpm, search.features);
    let declared = Pulse::with_period(period, 0.0..features.seconds, features);
    let mut segments =
        recounted(search, &declared, &search.segments(&declared)?, Recount::AS_HEARD);
    let mut has_tempo = false;
    for segment in &mut segments {
        if let TempoSegment::Steady(pulse) = segment {
            has_tempo |= pulse.snap_to_period(declared.period);
        }
    }
    let found = search.candidate(&Reading::new(search, &segments));
    let summary = GridSummary::of(&found.grid);
    let tolerance = if found.followed { TRACKED_TOLERANCE } else { STEADY_TOLERANCE };
    let drifts = summary.tempo_changes > 0 && (summary.bpm / bpm - 1.0).abs() < tolerance;
    let mut candidate = if has_tempo || drifts { found } else { search.steady_candidate(declared) };
    if !candidate.grid.tempos.is_empty() {
        return Ok(candidate);
    }
    candidate.grid.bpm = bpm;
    Ok(match trusted_meter(&candidate) {
        Some(_) => candidate,
        None => steady(candidate.grid.start, bpm, None, search),
    })
}

/// The grid that needs no search: the tempo and the first bar are both known, or there is no beat.
fn exact(bpm: f64, search: &GridSearch) -> Candidate {
    let features = search.features;
    let start = search.start.map_or(features.origin, FixedStart::seconds);
    let pulse = Pulse {
        period: search.unit.bpm_times_period() / bpm,
        anchor: start - features.origin,
        span: 0.0..features.seconds,
    };
    steady(start, bpm, trusted_meter(&search.steady_candidate(pulse)), search)
}

fn trusted_meter(candidate: &Candidate) -> Option<Meter> {
    (candidate.review.fit_at_any_octave >= MIN_FIT_FOR_METER)
        .then(|| GridSummary::of(&candidate.grid).meter)
}

fn steady(start: f64, bpm: f64, found: Option<Meter>, search: &GridSearch) -> Candidate {
    let meter = search.unit.meter.or(found).unwrap_or_default();
    let end = search.features.origin + search.features.seconds;
    search.reviewed(Grid::steady(start, bpm, meter).covering(end), false)
}
