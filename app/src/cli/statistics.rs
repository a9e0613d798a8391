//! A course's statistics, as `bachi inspect` prints them.

use std::io::{self, Write};

use crate::text::{clock, percent, rolls, trimmed};
use bachi_chart::stats::{Stats, density_graph};
use bachi_chart::{Course, Route, Timed};

const GRAPH_WIDTH: usize = 60;
const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn describe(out: &mut impl Write, course: &Course) -> io::Result<()> {
    let timed = course.timed(Route::Master);
    let stats = Stats::new(course.difficulty, &timed);
    let estimate =
        stats.estimated_stars.map(|stars| format!(" (estimated {stars:.1})")).unwrap_or_default();
    let route = if course.is_branched() { ", Master route" } else { "" };
    writeln!(out, "\n{}, level {}{estimate}{route}", course.name(), course.level)?;
    let share = |count| percent(stats.share(count));
    let bpm = match stats.bpm.unwrap_or((course.bpm, course.bpm)) {
        (least, most) if least < most => format!("{} to {}", trimmed(least, 2), trimmed(most, 2)),
        (bpm, _) => trimmed(bpm, 2),
    };
    let lines = [
        (
            "Combo",
            format!(
                "{} in {}, {} bars at {bpm} BPM",
                stats.combo,
                clock(stats.seconds),
                course.bar_count()
            ),
        ),
        (
            "Notes",
            format!("{} don, {} ka, {} big", share(stats.don), share(stats.ka), share(stats.big)),
        ),
        (
            "Density",
            format!(
                "{:.2} hits a second, peak {:.1} at {}",
                stats.density,
                stats.peak_density,
                clock(stats.peak_at)
            ),
        ),
        ("", graph(&timed)),
        ("Drumrolls", rolls(&stats)),
        ("Go-go", format!("{:.1} s", stats.gogo_seconds)),
    ];
    let balloons = stats
        .balloons
        .iter()
        .map(|balloon| ("Balloon", format!("{}  {balloon}", clock(balloon.at))));
    lines
        .into_iter()
        .chain(balloons)
        .try_for_each(|(name, value)| writeln!(out, "  {name:<12} {value}"))
}

fn graph(timed: &Timed) -> String {
    let graph = density_graph(timed, timed.map.bar_start(0)..timed.map.end(), GRAPH_WIDTH);
    let peak = graph.iter().copied().fold(1.0, f32::max);
    graph.iter().map(|density| LEVELS[(density / peak * 8.0).ceil() as usize]).collect()
}
