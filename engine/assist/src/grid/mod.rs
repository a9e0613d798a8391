//! Finds the simplest bar grid that fits a song.
//!
//! The search works on *ticks*, which are eighth notes. Its numbers are all in `tuning`.
//!
//! 1. `pulse_search` finds every steady pulse of ticks, and `beat_tracker` follows the playing.
//! 2. `segments` takes the best path through the pulses and the tracked beats.
//! 3. `recount` counts that path in other ticks, and `readings` has the meter network rank those.
//! 4. `barring` groups the ticks into bars, and `tempo_lines` chooses the tempos to write.
//! 5. `review` judges the result.
//!
//! `stages` runs these for one main pulse, which `automatic`, `declared` or `constrained` chooses.

mod automatic;
mod barring;
mod bars;
mod beat_tracker;
mod candidate;
mod constrained;
mod counting;
mod declared;
mod difference;
mod features;
mod hints;
mod octave;
mod pulse;
mod pulse_search;
mod ranking;
mod reading;
mod readings;
mod recount;
mod review;
mod search;
mod segments;
mod stages;
mod tempo_lines;
mod tick_unit;
mod ticks;
mod tuning;
mod written;

use std::ops::Range;

use bachi_audio::{Cancelled, Progress};
use bachi_chart::{Grid, GridEditor, Meter};
use bachi_text::tr;
use itertools::Itertools;

pub use self::candidate::{Candidate, GridSummary};
pub use self::counting::Miscount;
pub use self::difference::GridDifference;
use self::features::BeatFeatures;
pub(crate) use self::features::moving_mean;
pub use self::hints::{BeatUnit, DECLARED_BPM, GridConstraint, GridHints};
use self::pulse_search::find_pulses;
pub use self::review::{GridDoubt, GridReview, UnsureBars};
use self::search::{FixedStart, GridSearch};
use self::tick_unit::TickUnit;
use crate::Analysis;

#[derive(Clone, Debug, PartialEq)]
pub struct GridEstimate {
    /// The likeliest first. Never empty.
    pub candidates: Vec<Candidate>,
    /// What the user should be told about how their hints were taken.
    pub notices: Vec<String>,
}

impl GridEstimate {
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GridError {
    #[error("{}", tr!("grid-no-beat-was-found"))]
    NoBeat,
    #[error("{}", tr!("grid-tempo-must-from-20", value = .0))]
    Tempo(f64),
    #[error("{}", tr!("grid-meter-up-32-notes", value = .0))]
    Meter(Meter),
    #[error("{}", tr!("grid-offset-s-puts-first", value = .0))]
    Offset(f64),
    #[error("{}", tr!("grid-s-outside-song", value = .0))]
    Moment(f64),
    #[error("{}", tr!("grid-course-bars-or-tempos"))]
    Gimmick,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Which candidates a search works out. Each costs a pass of the meter network or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EstimateScope {
    Best,
    WithRivals,
}

/// Times a whole song.
pub fn estimate(
    analysis: &Analysis,
    hints: &GridHints,
    scope: EstimateScope,
    progress: &Progress,
) -> Result<GridEstimate, GridError> {
    hints.check(analysis.mel().seconds())?;
    let start = hints.offset.map(|offset| FixedStart::Declared(0.0 - offset));
    estimate_part(&BeatFeatures::of_song(analysis), start, hints, scope, progress)
}

/// `grid` with `bars` timed afresh. The first of them starts where it did, and so do later bars.
pub fn estimate_bars(
    analysis: &Analysis,
    grid: &Grid,
    bars: Range<usize>,
    hints: &GridHints,
    progress: &Progress,
) -> Result<Grid, GridError> {
    hints.check(analysis.mel().seconds())?;
    let map = grid.map();
    let from = map.bar_start(bars.start.min(map.bar_count()));
    let to = if bars.end < map.bar_count() { map.bar_start(bars.end) } else { f64::INFINITY };
    let features = BeatFeatures::of_part(analysis, from - tuning::features::PRE_ROLL..to);
    let start = Some(FixedStart::Resumed(from));
    let part = estimate_part(&features, start, hints, EstimateScope::Best, progress)?;
    let editor = |grid| GridEditor::new(grid).ok_or(GridError::Gimmick);
    let mut whole = editor(grid)?;
    whole.splice(bars, editor(&part.best().grid)?);
    Ok(whole.grid())
}

/// The exact tempo of the song that a roughly tapped one was aiming at, if there is one.
pub fn refine_tapped_tempo(
    analysis: &Analysis,
    tapped_bpm: f64,
    progress: &Progress,
) -> Result<Option<f64>, Cancelled> {
    let features = &BeatFeatures::of_song(analysis);
    let bpm_times_period = TickUnit::EIGHTH.bpm_times_period();
    for pulse in find_pulses(features, progress)? {
        let octaves = (bpm_times_period / tapped_bpm / pulse.period).log2();
        if (octaves - octaves.round()).abs() < tuning::octave::TAP_TOLERANCE {
            let pulse = pulse.rescaled(octaves.round().exp2(), features);
            let bpm = bpm_times_period / pulse.refined(bpm_times_period, features).period;
            return Ok(Some((bpm * 1e3).round() / 1e3));
        }
    }
    Ok(None)
}

fn estimate_part(
    features: &BeatFeatures,
    start: Option<FixedStart>,
    hints: &GridHints,
    scope: EstimateScope,
    progress: &Progress,
) -> Result<GridEstimate, GridError> {
    let pulses = &find_pulses(features, progress)?;
    let (unit, constraints) = (TickUnit { meter: hints.meter }, &hints.constraints);
    let search = GridSearch { features, pulses, unit, start, constraints, progress };
    let GridEstimate { candidates: mut all, mut notices } = match hints.bpm {
        Some(bpm) => declared::estimate(bpm, hints.beat_unit, &search)?,
        None => GridEstimate { candidates: Vec::new(), notices: Vec::new() },
    };
    let barlines = constraints.iter().copied().filter(|it| it.bpm.is_none()).collect_vec();
    let unaided = GridSearch { constraints: &barlines, ..search };
    if let Some(song) = automatic::readings(&unaided)? {
        if all.is_empty() && search.known_tempos().next().is_some() {
            all.push(constrained::candidate(&search, &song)?);
        }
        // A typed tempo is always judged against the rivals.
        if scope == EstimateScope::WithRivals || hints.bpm.is_some() {
            all.extend(automatic::candidates(&unaided, &song)?);
        } else if all.is_empty() {
            all.push(automatic::best(&unaided, &song));
        }
    }
    let distinct = all.iter().enumerate().filter(|(index, candidate)| {
        all[..*index]
            .iter()
            .all(|earlier| !GridDifference::new(&candidate.grid, &earlier.grid).is_slight())
    });
    let distinct = distinct.map(|(_, candidate)| candidate.clone());
    let candidates = distinct.take(tuning::candidates::MAX_COUNT).collect_vec();
    if candidates.is_empty() {
        return Err(GridError::NoBeat);
    }
    if let (Some(_), [typed, found, ..]) = (hints.bpm, &candidates[..])
        && found.review.fit > typed.review.fit + tuning::declared::BETTER_FIT_MARGIN
    {
        notices.push(tr!("grid-the-audio-fits-better", grid = GridSummary::of(&found.grid)));
    }
    Ok(GridEstimate { candidates, notices })
}
