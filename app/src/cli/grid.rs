//! `bachi grid`, and the timing options that `bachi draft` shares.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use bachi_assist::grid::{
    self, BeatUnit, Candidate, EstimateScope, GridConstraint, GridDifference, GridError,
    GridEstimate, GridHints, GridSummary, Miscount,
};
use bachi_assist::{Analysis, Compute, DeviceChoice};
use bachi_audio::{MAX_SECONDS, Progress};
use bachi_chart::{Meter, Pos};
use itertools::Itertools;
use serde_json::{Value, json};

use super::listen::listen;
use super::values::{decimal, one_of};
use super::{report, watch};

#[derive(Debug, clap::Args)]
pub struct GridArgs {
    /// The song
    audio: PathBuf,
    #[command(flatten)]
    known: TimingArgs,
    /// Print JSON, with the time of every bar
    #[arg(long)]
    json: bool,
    /// Where the network runs
    #[arg(long, default_value_t, value_parser = one_of::<DeviceChoice>())]
    device: DeviceChoice,
}

// What the user knows of the timing. The rest is found from the audio.
#[derive(Clone, Debug, clap::Args)]
pub struct TimingArgs {
    /// The tempo, if you know it
    #[arg(long, value_name = "N", value_parser = decimal)]
    bpm: Option<f64>,
    /// TJA's OFFSET: the first bar starts at minus this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = decimal, allow_hyphen_values = true)]
    offset: Option<f64>,
    /// The time signature, such as 3/4 or 6/8
    #[arg(long)]
    meter: Option<Meter>,
    /// The note that --bpm counts [default: quarter, or dotted-quarter in 6/8, 9/8 and 12/8]
    #[arg(long, value_name = "NOTE", requires = "bpm", value_parser = one_of::<BeatUnit>())]
    beat_unit: Option<BeatUnit>,
    /// A bar starts at this second of the song; the rest is timed around it (repeatable)
    #[arg(long, value_name = "SECONDS", value_parser = decimal)]
    barline: Vec<f64>,
    /// The tempo at this second of the song, such as 42=140; the rest is timed around it (repeatable)
    #[arg(long, value_name = "SECONDS=BPM", value_parser = tempo_at)]
    tempo_at: Vec<GridConstraint>,
}

fn tempo_at(text: &str) -> Result<GridConstraint, &'static str> {
    let (seconds, bpm) = text.split_once('=').ok_or("this is not of the form SECONDS=BPM")?;
    Ok(GridConstraint::tempo(decimal(seconds)?, decimal(bpm)?))
}

impl TimingArgs {
    pub fn hints(&self) -> GridHints {
        let barlines = self.barline.iter().copied().map(GridConstraint::barline);
        GridHints {
            bpm: self.bpm,
            offset: self.offset,
            meter: self.meter,
            beat_unit: self.beat_unit,
            constraints: barlines.chain(self.tempo_at.iter().copied()).collect(),
        }
    }

    /// Times the song, and tells the user how these options were taken.
    pub fn find(
        &self,
        analysis: &Analysis,
        audio: &Path,
        scope: EstimateScope,
    ) -> Result<GridEstimate> {
        let name = audio.display();
        let timing = grid::estimate(analysis, &self.hints(), scope, &Progress::new());
        let timing = timing.map_err(|error| match error {
            GridError::NoBeat => anyhow!("{name}: {error}; if there is one, give it with --bpm"),
            _ => anyhow!("{name}: {error}"),
        })?;
        for notice in &timing.notices {
            report("note", format_args!("{name}: {notice}"));
        }
        if let Some(miscount) =
            timing.best().review.miscount.filter(|_| self.bpm.is_none() && self.tempo_at.is_empty())
        {
            report(
                "note",
                format_args!(
                    "{name}: timed at {}, but {miscount}",
                    GridSummary::of(&timing.best().grid)
                ),
            );
        }
        Ok(timing)
    }
}

pub fn run(args: GridArgs) -> Result<ExitCode> {
    args.known.hints().check(MAX_SECONDS.into())?;
    let compute = Compute::new(args.device);
    let analysis = watch::follow(|progress| listen(&args.audio, &compute, progress))?;
    let timing = args.known.find(&analysis, &args.audio, EstimateScope::WithRivals)?;

    let text = if args.json {
        let candidates = timing.candidates.iter().map(to_json).collect_vec();
        json!({ "candidates": candidates, "notices": timing.notices }).to_string()
    } else {
        describe(&timing)
    };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

fn describe(timing: &GridEstimate) -> String {
    let headline = |Candidate { grid, review, followed }: &Candidate| {
        let how = if *followed { ", following the playing" } else { "" };
        let (summary, offset, fit) = (GridSummary::of(grid), 0.0 - grid.start, 100.0 * review.fit);
        format!("{summary}{how} (OFFSET:{offset}, {fit:.0}% fits)")
    };
    let best = timing.best();
    let map = best.grid.map();
    let line = |at: Pos, text: String| {
        let beat = 1.0 + map.quarters(at) - map.quarters(Pos::bar_start(at.bar));
        let (seconds, bar) = (map.seconds(at), at.bar + 1);
        (at, format!("  {seconds:8.3} s  bar {bar:3}, beat {beat:<3}  {text}"))
    };
    let opening = (Pos::ZERO, best.grid.bpm);
    let tempos = std::iter::once(&opening).chain(&best.grid.tempos);
    let tempos = tempos.map(|&(at, bpm)| line(at, format!("{bpm} BPM")));
    let meters = meter_changes(best).map(|(bar, m)| line(Pos::bar_start(bar), m.to_string()));
    let doubts = best.review.unsure.iter().map(|unsure| {
        let text = format!("unsure up to bar {}: {}", unsure.bars.end, unsure.doubt);
        line(Pos::bar_start(unsure.bars.start), text)
    });
    let events = tempos.chain(meters).chain(doubts).sorted_by_key(|&(at, _)| at);
    let rivals = timing.candidates[1..].iter();
    let rivals = rivals.map(|rival| {
        format!("or {}: {}", headline(rival), GridDifference::new(&rival.grid, &best.grid))
    });
    itertools::chain!([headline(best)], events.map(|(_, text)| text), rivals).join("\n")
}

/// The first bar, and each whose meter differs from the one before.
fn meter_changes(candidate: &Candidate) -> impl Iterator<Item = (usize, Meter)> {
    let meters = candidate.grid.meters.iter().copied().enumerate();
    meters.dedup_by(|a, b| a.1 == b.1)
}

fn to_json(candidate: &Candidate) -> Value {
    let Candidate { grid, review, followed } = candidate;
    let (map, summary) = (grid.map(), GridSummary::of(grid));
    let seconds = |at: Pos| (map.seconds(at) * 1e4).round() / 1e4;
    let barline = |bar| seconds(Pos::bar_start(bar));
    let tempos = std::iter::once((Pos::ZERO, grid.bpm)).chain(grid.tempos.iter().copied());
    let tempos =
        tempos.map(|(at, bpm)| json!({"bar": at.bar + 1, "seconds": seconds(at), "bpm": bpm}));
    let meters = meter_changes(candidate).map(
        |(bar, meter)| json!({"bar": bar + 1, "seconds": barline(bar), "meter": meter.to_string()}),
    );
    let unsure = review.unsure.iter().map(|unsure| {
        let (first, end) = (unsure.bars.start, unsure.bars.end);
        json!({"bars": [first + 1, end], "seconds": [barline(first), barline(end)], "doubt": unsure.doubt.name()})
    });
    json!({
        "bpm": summary.bpm,
        "offset": 0.0 - grid.start,
        "meter": summary.meter.to_string(),
        "followed": followed,
        "fit": (review.fit * 1e3).round() / 1e3,
        "miscount": review.miscount.map(Miscount::name),
        "tempos": tempos.collect_vec(),
        "meters": meters.collect_vec(),
        "unsure": unsure.collect_vec(),
        "barlines": (0..=map.bar_count()).map(barline).collect_vec(),
    })
}
