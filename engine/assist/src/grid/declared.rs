//! Timing from a tempo that the user typed.

use bachi_chart::{Grid, Meter};

use super::count::clarity;
use super::path::Leg;
use super::pulse::Pulse;
use super::search::{Search, Start};
use super::{BeatUnit, Candidate, GridSummary};

/// How much clearer another reading must be to displace the dotted quarter.
const CLEARLY_BETTER: f32 = 1.25;
/// Eighth notes a minute that a compound meter can be played at.
const EIGHTHS: std::ops::RangeInclusive<f64> = 90.0..=720.0;

/// The note that `bpm` counts: in a compound meter the dotted quarter, unless the audio objects.
pub fn likely_unit(bpm: f64, search: &Search) -> BeatUnit {
    if !search.count.is_compound() {
        return BeatUnit::Quarter;
    }
    let heard = |unit: BeatUnit| {
        let tick = search.count.bpm_tick() / (bpm * unit.quarters());
        let playable = EIGHTHS.contains(&(60.0 / tick)) && !search.pulses.is_empty();
        let pulse = Pulse::with_tick(tick, search.evidence);
        f32::from(playable) * clarity(&pulse, search.evidence).max(0.0)
    };
    let to_beat = CLEARLY_BETTER * heard(BeatUnit::DottedQuarter);
    let others = [BeatUnit::Quarter, BeatUnit::Eighth].map(|unit| (heard(unit), unit));
    let better = others.into_iter().filter(|&(heard, _)| heard > to_beat);
    let best = better.max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(BeatUnit::DottedQuarter, |(_, unit)| unit)
}

/// How a tempo in another unit than TJA's was understood.
pub fn explain(bpm: f64, unit: BeatUnit, meter: Meter) -> String {
    let written = (bpm * unit.quarters() * 1e3).round() / 1e3;
    let bar = (meter.quarters() * 60.0 / written * 1e3).round() / 1e3;
    let unit = unit.name();
    format!("{bpm} counts {unit} notes: a {meter} bar lasts {bar} s, written as BPM:{written}")
}

/// The grid for `bpm` quarter notes a minute. Changes and drift around that tempo are still found,
/// but another steady tempo never replaces it.
pub fn at_tempo(bpm: f64, search: &Search) -> Candidate {
    let declared = Pulse::with_tick(search.count.bpm_tick() / bpm, search.evidence);
    let mut legs = search.legs(&declared);
    let mut has_tempo = false;
    for leg in &mut legs {
        if let Leg::Steady(pulse) = leg {
            has_tempo |= pulse.adopt(declared.tick);
        }
    }
    let found = search.candidate(&legs);
    let summary = GridSummary::of(&found.grid);
    let leeway = if found.followed { 0.1 } else { 0.02 };
    let wanders = summary.tempo_changes > 0 && (summary.bpm / bpm - 1.0).abs() < leeway;
    let mut candidate = match has_tempo || wanders {
        true => found,
        false => search.candidate(&[Leg::Steady(declared)]),
    };
    if !candidate.grid.tempos.is_empty() {
        return candidate;
    }
    candidate.grid.bpm = bpm;
    match trusted_meter(&candidate) {
        Some(_) => candidate,
        None => steady(candidate.grid.start, bpm, None, search),
    }
}

/// The grid that needs no listening: the tempo and the first bar are both known, or nothing is heard.
pub fn exact(bpm: f64, search: &Search) -> Candidate {
    let evidence = search.evidence;
    let start = search.start.map_or(evidence.origin, Start::seconds);
    let pulse = Pulse {
        tick: search.count.bpm_tick() / bpm,
        anchor: start - evidence.origin,
        heard: 0.0..evidence.seconds,
    };
    let heard = trusted_meter(&search.candidate(&[Leg::Steady(pulse)]));
    steady(start, bpm, heard, search)
}

/// Bars that are found on beats which do not fit the song are an accident.
fn trusted_meter(candidate: &Candidate) -> Option<Meter> {
    (candidate.review.fit >= 0.5).then(|| GridSummary::of(&candidate.grid).meter)
}

fn steady(start: f64, bpm: f64, heard: Option<Meter>, search: &Search) -> Candidate {
    let meter = search.count.meter.or(heard).unwrap_or_default();
    let end = search.evidence.origin + search.evidence.seconds;
    search.reviewed(Grid::steady(start, bpm, meter).covering(end), false)
}
