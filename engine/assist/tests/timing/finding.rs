use bachi_assist::Analysis;
use bachi_assist::grid::{
    self, BeatUnit, Candidate, GridConstraint, GridDoubt, GridError, GridEstimate, GridHints,
    GridReview, GridSummary,
};
use bachi_audio::{Cancelled, Mel, Progress};
use bachi_chart::{Grid, Meter, Pos};

use crate::analyse;
use crate::songs::{self, Case};

const SIX_EIGHT: Meter = Meter::new(6, 8);

pub fn estimate(analysis: &Analysis, hints: &GridHints) -> Result<GridEstimate, GridError> {
    grid::estimate(analysis, hints, grid::EstimateScope::WithRivals, &Progress::new())
}

pub fn time(case: &Case, hints: GridHints) -> GridEstimate {
    estimate(&analyse(&case.mel), &hints).unwrap()
}

/// The best candidate, which must have every barline and beat within `tolerance` seconds.
#[track_caller]
pub fn found(case: &Case, hints: GridHints, tolerance: f64) -> Candidate {
    let best = time(case, hints).best().clone();
    let (map, summary) = (best.grid.map(), GridSummary::of(&best.grid));
    for (number, bar) in case.bars.iter().enumerate() {
        let meter = map.meter(number);
        let eighths = (2.0 * meter.quarters()) as u32;
        let per_beat = if meter.is_compound() && bar.compound { 3 } else { 2 };
        for (beat, played) in (0..).zip(&bar.beats) {
            let miss = map.seconds(Pos::new(number, beat * per_beat, eighths)) - played;
            assert!(miss.abs() < tolerance, "{summary}: bar {number} is {miss:.3} s off");
        }
    }
    best
}

#[track_caller]
pub fn summary_of(case: &Case) -> String {
    GridSummary::of(&found(case, GridHints::default(), 0.008).grid).to_string()
}

#[test]
fn a_steady_song_gets_one_round_tempo_and_no_doubts() {
    let best = found(&songs::steady(200.0, 4), GridHints::default(), 0.004);
    assert_eq!(GridSummary::of(&best.grid).to_string(), "200 BPM in 4/4");
    assert_eq!(best.review.unsure, []);
}

#[test]
fn a_tempo_that_is_not_round_stays_exact() {
    let grid = found(&songs::steady(183.42, 4), GridHints::default(), 0.004).grid;
    assert!((grid.bpm - 183.42).abs() < 0.021 && grid.tempos.is_empty(), "{grid:?}");
}

#[test]
fn the_slowest_and_fastest_tempos_are_among_the_candidates() {
    for bpm in [60.0, 320.0] {
        let timing = time(&songs::steady(bpm, 4), GridHints::default());
        let tempos: Vec<f64> = timing.candidates.iter().map(|c| c.grid.bpm).collect();
        assert!(tempos.contains(&bpm), "{bpm} is not in {tempos:?}");
    }
}

#[test]
fn a_pickup_ends_the_first_bar() {
    assert_eq!(summary_of(&songs::pickup()), "160 BPM in 4/4");
}

#[test]
fn other_meters() {
    assert_eq!(summary_of(&songs::steady(165.0, 3)), "165 BPM in 3/4");
    assert_eq!(summary_of(&songs::steady(155.0, 5)), "155 BPM in 5/4");
    assert_eq!(summary_of(&songs::seven_eight()), "160 BPM in 7/8");
}

#[test]
fn a_metronome_is_barred_by_its_accents() {
    assert_eq!(summary_of(&songs::metronome(144.0, 4)), "144 BPM in 4/4");
    assert_eq!(summary_of(&songs::metronome(150.0, 3)), "150 BPM in 3/4");
}

#[test]
fn six_eight_is_heard_unasked() {
    assert_eq!(summary_of(&songs::six_eight()), "90 BPM in 6/8");
}

#[test]
fn a_shuffle_keeps_its_tempo() {
    assert_eq!(summary_of(&songs::shuffle()), "128 BPM in 4/4");
}

#[test]
fn an_inserted_bar() {
    assert_eq!(summary_of(&songs::inserted_bar(13)), "170 BPM in 4/4, 1 odd bar");
}

#[test]
fn a_bar_inserted_where_a_section_starts_is_found_within_a_bar() {
    let timing = time(&songs::inserted_bar(16), GridHints::default());
    let meters = timing.best().grid.meters.iter().enumerate();
    let odd: Vec<_> = meters.filter(|&(_, &meter)| meter != Meter::COMMON).collect();
    assert!(matches!(odd[..], [(15..=17, Meter { beats: 2, unit: 4 })]), "{odd:?}");
}

#[test]
fn a_half_beat_shift() {
    assert_eq!(summary_of(&songs::half_beat_shift()), "150 BPM in 4/4, 1 odd bar");
}

#[test]
fn two_tempo_changes() {
    let grid = found(&songs::two_changes(), GridHints::default(), 0.008).grid;
    let changes = vec![(Pos::bar_start(16), 184.0), (Pos::bar_start(32), 132.0)];
    assert_eq!((grid.bpm, grid.tempos), (150.0, changes));
}

#[test]
fn a_ritardando_is_followed_after_the_steady_part() {
    let grid = found(&songs::ritardando(), GridHints::default(), 0.025).grid;
    assert_eq!(grid.bpm, 160.0);
    assert!(grid.tempos[0].0.bar >= 15, "{:?}", grid.tempos);
}

#[test]
fn a_drift_is_followed_with_few_changes() {
    let grid = found(&songs::drift(), GridHints::default(), 0.025).grid;
    assert!((1..=6).contains(&grid.tempos.len()), "{:?}", grid.tempos);
}

#[test]
fn a_long_quiet_intro_has_bars_too() {
    assert_eq!(summary_of(&songs::quiet_intro()), "174 BPM in 4/4");
}

#[test]
fn sixty_in_six_eight_counts_dotted_quarters() {
    let case = songs::six_eight();
    let declare = |bpm, beat_unit| GridHints {
        bpm: Some(bpm),
        meter: Some(SIX_EIGHT),
        beat_unit,
        ..GridHints::default()
    };
    for hints in [
        declare(60.0, None),
        declare(180.0, None),
        declare(90.0, Some(BeatUnit::Quarter)),
        GridHints { bpm: None, ..declare(0.0, None) },
    ] {
        let grid = found(&case, hints.clone(), 0.008).grid;
        assert_eq!(GridSummary::of(&grid).to_string(), "90 BPM in 6/8", "{hints:?}");
    }
    let told = "60 counts dotted quarter notes: a 6/8 bar lasts 2 s, written as BPM:90";
    assert_eq!(time(&case, declare(60.0, None)).notices, [told]);
}

#[test]
fn a_wrong_declared_tempo_is_kept_but_doubted() {
    let hints = GridHints { bpm: Some(147.0), ..GridHints::default() };
    let timing = time(&songs::steady(150.0, 4), hints);
    assert_eq!(GridSummary::of(&timing.best().grid).to_string(), "147 BPM in 4/4");
    assert!(timing.best().review.fit < 0.6);
    assert_eq!(timing.notices, ["the audio fits 150 BPM in 4/4 better"]);
}

#[test]
fn a_declared_offset_starts_the_first_bar() {
    let hints = GridHints { offset: Some(-2.04), ..GridHints::default() };
    let grid = &time(&songs::steady(150.0, 4), hints).candidates[0].grid;
    assert_eq!(grid.start, 2.04);
    assert_eq!(GridSummary::of(grid).to_string(), "150 BPM in 4/4");
}

#[test]
fn the_review_marks_where_a_grid_stops_fitting() {
    let case = songs::two_changes();
    let steady = Grid::steady(0.25, 150.0, Meter::COMMON).covering(case.mel.seconds());
    let unsure = GridReview::new(&analyse(&case.mel), &steady).unsure;
    assert_eq!(unsure[0].doubt, GridDoubt::Drift);
    assert!((15..=17).contains(&unsure[0].bars.start), "{unsure:?}");
}

#[test]
fn retiming_from_a_bar_mends_the_rest() {
    let case = songs::two_changes();
    let steady = Grid::steady(0.25, 150.0, Meter::COMMON).covering(case.mel.seconds());
    let (analysis, rest) = (analyse(&case.mel), 16..steady.meters.len());
    let mended =
        grid::estimate_bars(&analysis, &steady, rest, &GridHints::default(), &Progress::new());
    let changes = [(Pos::bar_start(16), 184.0), (Pos::bar_start(32), 132.0)];
    assert_eq!(mended.unwrap().tempos, changes);
}

#[test]
fn rough_taps_find_the_exact_tempo() {
    let analysis = analyse(&songs::steady(150.0, 4).mel);
    let found = [153.2, 73.9, 128.0]
        .map(|tapped| grid::refine_tapped_tempo(&analysis, tapped, &Progress::new()).unwrap());
    assert_eq!(found, [Some(150.0), Some(75.0), None]);
}

#[test]
fn every_search_can_be_cancelled() {
    let (analysis, hints) = (analyse(&songs::metronome(120.0, 4).mel), GridHints::default());
    let steady = Grid::steady(0.5, 120.0, Meter::COMMON).covering(20.0);
    let progress = Progress::new();
    progress.cancel();
    assert_eq!(
        grid::estimate(&analysis, &hints, grid::EstimateScope::Best, &progress),
        Err(Cancelled.into())
    );
    assert_eq!(
        grid::estimate_bars(&analysis, &steady, 2..8, &hints, &progress),
        Err(Cancelled.into())
    );
    assert_eq!(grid::refine_tapped_tempo(&analysis, 120.0, &progress), Err(Cancelled));
}

#[test]
fn a_song_whose_channels_are_in_opposite_phase_is_timed() {
    let best = found(&songs::opposite_phase(), GridHints::default(), 0.005);
    assert_eq!(GridSummary::of(&best.grid).to_string(), "150 BPM in 4/4");
}

#[test]
fn silence_and_noise_have_no_beat() {
    let nothing = Mel::from_values(Vec::new());
    for mel in [nothing, songs::noise(0.0), songs::noise(0.001), songs::noise(0.5)] {
        let analysis = analyse(&mel);
        assert_eq!(estimate(&analysis, &GridHints::default()), Err(GridError::NoBeat));

        let hints = GridHints { bpm: Some(120.0), ..GridHints::default() };
        let declared = estimate(&analysis, &hints).unwrap();
        assert_eq!((declared.best().grid.bpm, declared.notices.len()), (120.0, 1));
    }
}

#[test]
fn any_hints_on_any_clip_give_a_grid_or_a_reason() {
    let (song, mut rng) = (songs::two_changes().mel, fastrand::Rng::with_seed(4));
    for frames in [1, 30, 100, 300, 900] {
        let clip = song.values()[2000 * Mel::BANDS..][..frames * Mel::BANDS].to_vec();
        let analysis = analyse(&Mel::from_values(clip));
        for _ in 0..40 {
            let hints = GridHints {
                bpm: rng.bool().then(|| (2.5 + 4.6 * rng.f64()).exp()),
                offset: rng.bool().then(|| 16.0 * rng.f64() - 11.0),
                meter: rng.bool().then(|| Meter::new(rng.i64(0..34), 1 << rng.u8(0..6))),
                beat_unit: rng.bool().then_some(BeatUnit::Eighth),
                constraints: (0..rng.usize(..4))
                    .map(|_| GridConstraint {
                        seconds: rng.f64() * analysis.mel().seconds(),
                        bpm: rng.bool().then(|| (3.0 + 3.9 * rng.f64()).exp()),
                    })
                    .collect(),
            };
            for candidate in estimate(&analysis, &hints).iter().flat_map(|t| &t.candidates) {
                let end = candidate.grid.map().end();
                assert!(end >= analysis.mel().seconds() - 0.02, "{hints:?} ends at {end}");
            }
        }
    }
}
