//! Timing around tempos that the user has said are right.

use bachi_audio::Cancelled;
use itertools::Itertools;

use super::automatic::SongReadings;
use super::ranking::{Ranked, highest};
use super::reading::Reading;
use super::recount::{Recount, recounted};
use super::search::GridSearch;
use super::tuning::octave::{NEAR_TEMPO, OCTAVE_RATIOS};
use super::tuning::readings::CROSS_RATIOS;
use super::{Candidate, GridConstraint};

/// `song` is how it reads without them. A known tempo that recounts the main pulse, say at half
/// its rate, recounts the whole song.
pub fn candidate(search: &GridSearch, song: &SongReadings) -> Result<Candidate, Cancelled> {
    let best = &song.ranked[0];
    let (ticks, usual) = (&best.reading.ticks, best.recount.ratio * song.main.period);
    let is_near = |a: f64, b: f64| (a / b).ln().abs() < NEAR_TEMPO;
    let in_main_tempo = search.known_tempos().filter_map(|(seconds, period)| {
        let tick = ticks.nearest(seconds);
        let found = ticks.times[tick + 1] - ticks.times[tick];
        is_near(found, usual).then_some(period / found)
    });
    let changes = in_main_tempo.map(|ratio| if is_near(ratio, 1.0) { 1.0 } else { ratio });
    let least = changes.sorted_by(|a, b| a.ln().abs().total_cmp(&b.ln().abs())).next();
    let wanted = best.recount.ratio * least.unwrap_or(1.0);
    let ratios = OCTAVE_RATIOS.into_iter().chain(CROSS_RATIOS);
    let ratio = highest(ratios.map(|ratio| Ranked::new(-(ratio / wanted).ln().abs(), ratio)));
    let ratio = ratio.unwrap_or(1.0);
    let recount = if ratio == best.recount.ratio { best.recount } else { Recount::by(ratio) };

    // The segments are found in the ticks that the encoder hears, and recounted afterwards.
    let as_heard =
        |known: &GridConstraint| GridConstraint { bpm: known.bpm.map(|bpm| bpm * ratio), ..*known };
    let constraints = &search.constraints.iter().map(as_heard).collect_vec();
    let segments = GridSearch { constraints, ..*search }.segments(&song.main)?;
    Ok(search.candidate(&Reading::new(search, &recounted(search, &song.main, &segments, recount))))
}
