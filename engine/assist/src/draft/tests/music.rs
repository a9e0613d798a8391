use super::*;
use crate::DeviceChoice;
use crate::draft::audio_features::AudioFeatures;
use crate::draft::lattice::Lattice;
use crate::draft::song::SongFeatures;
use crate::draft::stage::{Stage, division};
use crate::draft::tokens::Tokens;

fn triplet_share(course: &Timed) -> f64 {
    share(course.hits(), |hit| hit.at.denominator() % 3 == 0)
}

fn oni_of(song: &Song, grid: Grid) -> Timed {
    let chart = empty(&grid.covering(song.seconds()), &[Difficulty::Oni]);
    fill(&drafter(&analyse(song)), &chart, &DraftRequest::whole(chart.lanes(), Default::default()))
        .timed(0)
}

#[test]
fn a_shuffle_gets_triplets_and_a_straight_song_none() {
    let shuffle = demo::render(&demo::Bars::starting_at(1.0).add_compound(24, 4, 130.0), 2);
    let course = oni_of(&shuffle, Grid::steady(1.0, 130.0, Meter::COMMON));
    assert!(triplet_share(&course) > 0.3, "{}", triplet_share(&course));
    assert_eq!(share(course.hits(), |hit| hit.at.denominator() % 16 == 0), 0.0);
    assert_eq!(triplet_share(&oni(Default::default())), 0.0);
}

#[test]
fn silence_gets_no_notes() {
    let song = demo::song();
    let (mut samples, rate) = (song.mono(), song.rate() as usize);
    samples[20 * rate..30 * rate].fill(0.0);
    let course = oni_of(&Song::from_mono(&samples, song.rate()), demo_grid());
    let notes_in = |from, to| {
        course.notes.iter().filter(|note| note.end_seconds > from && note.seconds < to).count()
    };
    assert_eq!(notes_in(20.05, 29.9), 0);
    assert!(notes_in(10.0, 20.0) > 20 && notes_in(30.0, 40.0) > 20);
}

#[test]
fn patterns_return_and_the_chorus_gets_gogo_and_the_preview() {
    let chart = family(&[Difficulty::Oni], Default::default());
    let course = chart.timed(0);
    let lattice = Lattice::new(&course.map, DEMO.mel().seconds());
    assert!((0.25..0.7).contains(&Tokens::of(&course, &lattice).reuse(&lattice)));
    assert!((0.2..0.7).contains(&share(course.hits(), |hit| hit.gogo)));
    let preview: f64 = chart.header("DEMOSTART").unwrap().parse().unwrap();
    assert!((preview - course.gogo[0].start).abs() < 0.001);
}

#[test]
fn wgpu_and_the_cpu_carry_on_alike() {
    let chart = written(Difficulty::Oni, &[(0..4, GROOVE)]);
    let gpu = Compute::new(DeviceChoice::Gpu);
    let lattice = Lattice::new(&demo_grid().map(), 20.0);
    let audio = AudioFeatures::new(&DEMO, &lattice);
    let inputs = division::inputs(&SongFeatures::with_audio(lattice, audio, &[]));
    let [on_gpu, on_cpu] = [&gpu, &Compute::cpu()].map(|compute| {
        let model = Model::shipped(compute);
        let logits = model.score(Stage::Division, &inputs);
        let drafted = fill(&Drafter::new(model, DEMO.clone()), &chart, &bars_of(0, 4..6));
        (logits, drafted.track(0).notes.clone())
    });
    assert_eq!(
        gpu.notice(),
        None,
        "this test needs a graphics driver; Mesa's software one will do"
    );
    for row in 0..inputs.chart.len() {
        assert!((on_gpu.0.logit(row, 0) - on_cpu.0.logit(row, 0)).abs() < 1e-3);
    }
    assert_eq!(on_gpu.1, on_cpu.1);
}
