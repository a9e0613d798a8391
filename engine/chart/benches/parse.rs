//! Reading TJA, beside the `tja` crate: `cargo bench --workspace --bench parse [-- FOLDER]`.
//!
//! That crate gives each note its time as it parses, so Bachi's figure includes timing every route.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bachi_chart::{file, tja as ours};

const ROUNDS: usize = 20;

fn main() {
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let texts = folder.map_or_else(|| vec![generated(); 100], |folder| charts_in(&folder));
    let megabytes = texts.iter().map(String::len).sum::<usize>() as f64 / 1e6;
    println!("{} files, {megabytes:.2} MB, each the fastest of {ROUNDS} rounds", texts.len());
    let report = |name: &str, work: fn(&str)| {
        let seconds =
            texts.iter().map(|text| fastest(|| work(text))).sum::<Duration>().as_secs_f64();
        println!("{name:<24}{:8.2} ms{:8.1} MB/s", seconds * 1e3, megabytes / seconds);
    };
    report("tja crate", |text| {
        let mut parser = tja::TJAParser::new();
        black_box((parser.parse_str(text).ok(), &parser));
    });
    report("Bachi: parse", |text| drop(black_box(ours::parse(text))));
    report("Bachi: parse and time", |text| {
        let chart = ours::parse(text).expect("it opened before").chart;
        chart.lanes().for_each(|lane| drop(black_box(chart.timed(lane))));
    });
}

fn fastest(work: impl Fn()) -> Duration {
    let round = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..ROUNDS).map(round).min().unwrap_or_default()
}

/// The text of each chart that both parsers read to its end.
fn charts_in(folder: &str) -> Vec<String> {
    let paths =
        walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let charts =
        paths.filter(|path| file::is_chart(path)).filter_map(|path| file::open(&path).ok());
    let texts = charts.map(|opened| ours::write(&opened.chart));
    texts.filter(|text| tja::TJAParser::new().parse_str(text).is_ok()).collect()
}

/// Four courses of a hundred bars.
fn generated() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = "TITLE:Generated\nBPM:160\nWAVE:song.ogg\nOFFSET:-1\n".to_owned();
    for course in ["Oni", "Hard", "Normal", "Easy"] {
        text += &format!("COURSE:{course}\nLEVEL:5\n#START\n");
        for bar in 0..100 {
            text += ["#GOGOSTART\n", "", "#SCROLL 1.25\n", "", "#GOGOEND\n", "", "", ""][bar % 8];
            text.extend((0..16).map(|_| ['0', '0', '0', '1', '1', '2'][rng.usize(..6)]));
            text += ",\n";
        }
        text += "#END\n";
    }
    text
}
