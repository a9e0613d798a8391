//! Timing with no tempo given.

use bachi_chart::{Grid, Meter, Pos};
use itertools::Itertools;

use super::count::{Count, differ, has_triplets, octaves};
use super::evidence::Evidence;
use super::path::Leg;
use super::pulse::Pulse;
use super::search::Search;
use super::{Candidate, GridSummary};

const WALTZ: Meter = Meter::new(3, 4);
/// How much better 6/8 must explain the downbeats, since charters mostly write 3/4 or triplets.
const CLEARLY_COMPOUND: f32 = 1.35;

/// The best grid, then its likeliest rivals.
pub fn candidates(search: Search) -> Vec<Candidate> {
    let Some(strongest) = search.pulses.first() else {
        return Vec::new();
    };
    let (evidence, count) = (search.evidence, search.count);
    let main = search.throughout(&count.natural(strongest, evidence));
    let best = search.candidate(&search.legs(&main));
    if count.meter.is_some() || !is_shuffle(&best.grid, evidence) {
        return with_rivals(search, &main, best);
    }
    let is_other = |pulse: &&Pulse| differ(&count.beside(&main, pulse, evidence), &main);
    let pulses = &search.pulses.iter().filter(is_other).cloned().collect_vec();
    let search = Search { pulses, ..search };
    let main = search.throughout(&main.recounted(1.5, evidence));
    let mut candidates = with_rivals(search, &main, search.candidate(&search.legs(&main)));
    candidates.insert(1, best);
    candidates
}

/// Whether what was heard as 3/4 has its snare in the middle of the bar, on a shuffle's backbeat.
fn is_shuffle(grid: &Grid, evidence: &Evidence) -> bool {
    let map = grid.map();
    let snare = |eighth| -> f32 {
        let places = (0..map.bar_count()).map(|bar| Pos::new(bar, eighth, 6));
        let times = places.map(|at| map.seconds(at) - evidence.origin);
        times.map(|at| evidence.snare.near(at)).sum::<f32>() / map.bar_count() as f32
    };
    GridSummary::of(grid).meter == WALTZ && snare(3) > 0.1 + snare(2).max(snare(4))
}

/// Adds the same music in 6/8, another octave, the same tempo held steady or followed, and
/// another tempo altogether.
fn with_rivals(search: Search, main: &Pulse, mut best: Candidate) -> Vec<Candidate> {
    let (evidence, count) = (search.evidence, search.count);
    let mut compound = in_six_eight(search, main, &best.grid);
    if let Some(compound) = &mut compound
        && is_clearly_better(&compound.grid, &best.grid, evidence)
    {
        std::mem::swap(compound, &mut best);
    }

    let steady = |pulse| search.candidate(&[Leg::Steady(search.throughout(&pulse))]);
    let octaves = octaves(main, evidence).into_iter();
    let octaves = octaves.filter(|pulse| differ(pulse, main));
    let octaves = octaves.filter(|_| count.note() == 8 && !count.is_compound());
    let mut octaves = octaves.map(|pulse| match best.grid.tempos[..] {
        [] => steady(pulse),
        _ => search.candidate(&search.legs(&search.throughout(&pulse))),
    });
    let octave = octaves.next();
    let held = (!best.grid.tempos.is_empty()).then(|| steady(main.clone()));
    let followed = (best.review.fit < 0.8).then(|| search.followed(main));
    let followed = followed.filter(|legs| !legs.is_empty());
    let followed = followed.map(|legs| search.candidate(&legs));
    let other = other_tempo(search, main).map(steady);
    let rivals = [compound, octave, held, followed, other];
    let mut rivals = rivals.into_iter().flatten().collect_vec();
    rivals.extend(octaves.next());
    rivals.insert(0, best);
    rivals
}

/// The best pulse that is no octave of `main`, if it is a serious rival.
fn other_tempo(search: Search, main: &Pulse) -> Option<Pulse> {
    let Search { evidence, count, pulses, .. } = search;
    let mut others = pulses.iter().map(|pulse| count.beside(main, pulse, evidence));
    let other = others.find(|pulse| differ(pulse, main))?;
    (other.support(evidence) > 0.6 * main.support(evidence)).then_some(other)
}

/// A song that was heard in 3/4, or with triplets, counted in 6/8.
fn in_six_eight(search: Search, main: &Pulse, heard: &Grid) -> Option<Candidate> {
    let ratio = match search.count.meter {
        Some(_) => return None,
        None if GridSummary::of(heard).meter == WALTZ => 2.0,
        None if has_triplets(main, search.evidence) => 2.0 / 3.0,
        None => return None,
    };
    let meter = Some(Meter::new(6, 8));
    let search = Search { count: Count { meter }, ..search };
    let eighths = search.throughout(&main.recounted(ratio, search.evidence));
    Some(search.candidate(&search.legs(&eighths)))
}

/// Barlines count for a grid where a downbeat is heard, and against it where none is.
fn is_clearly_better(compound: &Grid, simple: &Grid, evidence: &Evidence) -> bool {
    let heard = |grid: &Grid| {
        let map = grid.map();
        let barlines = (0..map.bar_count()).map(|bar| map.bar_start(bar) - evidence.origin);
        let sum: f32 = barlines.map(|at| evidence.downbeat.near(at)).sum();
        (sum / map.bar_count() as f32, map.bar_count() as f32)
    };
    let (compound, simple) = (heard(compound), heard(simple));
    let score = |(mean, bars): (f32, f32)| (mean - compound.0.max(simple.0) / 2.0) * bars;
    compound.0 > 0.55 && score(compound) > CLEARLY_COMPOUND * score(simple)
}
