//! Songs that are easily miscounted, and how the fit tells their readings apart.

use bachi_assist::grid::{
    self, EstimateScope, GridDoubt, GridHints, GridReview, GridSummary, Miscount,
};
use bachi_audio::Progress;
use bachi_audio::demo::Bars;
use bachi_chart::{Grid, Meter, Pos};

use crate::analyse;
use crate::finding::{estimate, found, summary_of, time};
use crate::songs::{self, Case};

#[test]
fn quarter_note_triplets_are_not_taken_for_the_pulse() {
    // Each dotted beat of the band's is half a bar.
    let case = Case::of(&Bars::starting_at(0.3).add_compound(28, 2, 163.0 / 2.0));
    let timing = time(&case, GridHints::default());
    let (best, rivals) = (timing.best(), &timing.candidates[1..]);
    assert_eq!(GridSummary::of(&best.grid).to_string(), "163 BPM in 4/4");
    assert!((best.grid.start - 0.3).abs() < 0.005 && best.review.unsure.is_empty(), "{best:?}");
    assert!(!rivals.is_empty() && rivals.iter().all(|it| it.review.fit < best.review.fit - 0.1));
}

#[test]
fn a_long_mix_is_counted_rightly_from_excerpts() {
    let case = Case::of(&Bars::starting_at(0.3).add_compound(260, 2, 163.0 / 2.0));
    assert!(case.mel.seconds() > 370.0);
    let (analysis, hints) = (analyse(&case.mel), GridHints::default());
    let alone = grid::estimate(&analysis, &hints, EstimateScope::Best, &Progress::new()).unwrap();
    assert_eq!(GridSummary::of(&alone.best().grid).to_string(), "163 BPM in 4/4");
    assert_eq!(alone.candidates, estimate(&analysis, &hints).unwrap().candidates[..1]);
}

#[test]
fn the_backbeat_settles_the_octave() {
    assert_eq!(summary_of(&songs::steady(81.0, 4)), "81 BPM in 4/4");
    assert_eq!(summary_of(&songs::steady(290.0, 4)), "290 BPM in 4/4");
}

#[test]
fn a_producers_steps_are_whole_and_start_on_barlines() {
    let steps = [(10, 168.0), (2, 160.0), (2, 152.0), (8, 144.0), (2, 155.0), (6, 165.0)];
    let bars =
        steps.iter().fold(Bars::starting_at(0.4), |bars, &(count, bpm)| bars.add(count, 4, bpm));
    let grid = found(&Case::of(&bars), GridHints::default(), 0.008).grid;
    let changes = [(10, 160.0), (12, 152.0), (14, 144.0), (22, 155.0), (24, 165.0)];
    assert_eq!(grid.bpm, 168.0);
    assert_eq!(grid.tempos, changes.map(|(bar, bpm)| (Pos::bar_start(bar), bpm)));
}

#[test]
fn runs_of_other_meters_are_found() {
    let runs = [(16, 4), (8, 3), (8, 5), (8, 4)];
    let bars = runs
        .iter()
        .fold(Bars::starting_at(0.4), |bars, &(count, beats)| bars.add(count, beats, 156.0));
    assert_eq!(summary_of(&Case::of(&bars)), "156 BPM in 4/4, 3 meter changes");
}

#[test]
fn a_wrong_grid_does_not_claim_to_fit() {
    let analysis = analyse(&songs::steady(150.0, 4).mel);
    let steady = |bpm| Grid::steady(0.437, bpm, Meter::COMMON).covering(40.0);
    let review = |grid| GridReview::new(&analysis, &grid);
    let right = review(steady(150.0));
    assert!(right.fit > 0.95 && right.miscount.is_none(), "{right:?}");

    for (bpm, miscount) in
        [(300.0, Miscount::Doubled), (75.0, Miscount::Halved), (112.5, Miscount::OtherPulse)]
    {
        let wrong = review(steady(bpm));
        assert!(wrong.fit < 0.3 && wrong.miscount == Some(miscount), "{bpm}: {wrong:?}");
    }

    let mut shifted = steady(150.0);
    shifted.meters[8] = Meter::new(2, 4);
    let shifted = review(shifted);
    assert!(shifted.fit < 0.45 && shifted.unsure[0].doubt == GridDoubt::Barline, "{shifted:?}");
}
