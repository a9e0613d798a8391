//! Real songs that the built-in encoder was not trained on.

use std::path::PathBuf;

use bachi_assist::grid::{self, GridHints};
use bachi_audio::{Mel, Progress};
use bachi_chart::{Difficulty, file};

use crate::analyse;

#[test]
#[ignore = "needs the corpus, in the folder that BACHI_CORPUS names"]
fn charters_notes_fall_on_the_found_grid() {
    let corpus = PathBuf::from(std::env::var_os("BACHI_CORPUS").expect("BACHI_CORPUS is not set"));
    let songs = std::fs::read_dir(corpus.join("taiko-valid")).unwrap();
    let files = songs.flat_map(|song| std::fs::read_dir(song.unwrap().path()).unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    let charts: Vec<_> = paths.filter(|path| file::is_chart(path)).collect();
    assert!(!charts.is_empty());

    for path in charts {
        let chart = file::open(&path).unwrap().chart;
        let audio = file::find_audio(&path, &chart).unwrap();
        let (mel, _) = Mel::from_file(&audio, &Progress::new()).unwrap();
        let timing = grid::estimate(
            &analyse(&mel),
            &GridHints::default(),
            grid::EstimateScope::WithRivals,
            &Progress::new(),
        )
        .unwrap();
        let (grid, easy) = (&timing.best().grid, chart.find(Difficulty::Easy).unwrap());
        let (map, timed) = (grid.map(), chart.timed(easy));
        let misses = timed.hits().filter(|hit| {
            let sixteenth = map.seconds(map.snap(hit.seconds, |_| 16));
            (sixteenth - hit.seconds).abs() > 0.01
        });
        let (misses, hits) = (misses.count(), timed.hits().count());
        assert!(misses * 20 <= hits, "{path:?}: {misses} of {hits} miss");
        assert_eq!(grid.tempos, [], "{path:?}");
    }
}
