//! Timing with no tempo given.

use bachi_audio::Cancelled;
use rayon::prelude::*;

use super::barring::rival_barring;
use super::pulse::Pulse;
use super::readings::{self, ScaledReading};
use super::search::GridSearch;
use super::tick_unit::TickUnit;
use super::tuning::candidates::*;
use super::{Candidate, GridDoubt, GridSummary, octave};

/// The pulse that the encoder hears, and the ways to count the song around it.
pub struct SongReadings {
    pub main: Pulse,
    /// The likeliest first. Never empty.
    pub ranked: Vec<ScaledReading>,
}

/// `None` if there is no pulse.
pub fn readings(search: &GridSearch) -> Result<Option<SongReadings>, Cancelled> {
    let Some(strongest) = search.pulses.first() else { return Ok(None) };
    let main = search.over_whole_song(&octave::likeliest(strongest, search.unit, search.features));
    let ranked = readings::ranked(search, &main, &search.segments(&main)?);
    search.progress.check()?;
    Ok(Some(SongReadings { main, ranked }))
}

pub fn best(search: &GridSearch, song: &SongReadings) -> Candidate {
    search.candidate(&song.ranked[0].reading)
}

/// The best grid, then its likeliest rivals: another way to count the song, and the best one
/// held steady, tracked throughout or with its bars elsewhere.
pub fn candidates(search: &GridSearch, song: &SongReadings) -> Result<Vec<Candidate>, Cancelled> {
    let candidate = |scaled: &ScaledReading| search.candidate(&scaled.reading);
    let mut candidates: Vec<_> = song.ranked.par_iter().take(2).map(candidate).collect();
    let (best, ScaledReading { recount, reading, .. }) = (&candidates[0], &song.ranked[0]);
    let main = || match reading.ticks.longest_steady() {
        Some(steady) => Pulse {
            period: steady.period,
            anchor: reading.ticks.times[steady.times.start],
            span: 0.0..search.features.seconds,
        },
        None => search.over_whole_song(&song.main.rescaled(recount.ratio, search.features)),
    };
    let drifts = best.review.unsure.iter().any(|bars| bars.doubt == GridDoubt::Drift);
    let variant = if drifts && !best.followed && best.review.fit < OFFER_TRACKED_BELOW_FIT {
        search.tracked_candidate(&main())?
    } else if !best.grid.tempos.is_empty() {
        let meter = search.unit.meter.or(Some(GridSummary::of(&best.grid).meter));
        Some(GridSearch { unit: TickUnit { meter }, ..*search }.steady_candidate(main()))
    } else {
        let rival = rival_barring(search, &reading.ticks, reading.heard(search.features));
        rival.map(|barring| search.barred(reading, &barring))
    };
    candidates.extend(variant.or_else(|| song.ranked.get(2).map(candidate)));
    Ok(candidates)
}
