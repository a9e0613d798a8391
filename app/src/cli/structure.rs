//! `bachi structure`.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bachi_assist::draft::{Drafter, Model, plainest_grid};
use bachi_assist::grid::EstimateScope;
use bachi_assist::structure::{self, Harmony, MusicalKey};
use bachi_assist::{Compute, DeviceChoice};
use bachi_audio::MAX_SECONDS;
use bachi_chart::{Chart, Course, Difficulty, Edit, SectionRole, SongSection, TempoMap};
use itertools::Itertools;
use serde_json::{Value, json};

use super::grid::TimingArgs;
use super::values::one_of;
use super::{ChartInput, listen, watch};
use crate::text::clock;

/// Chords are printed so many bars to a line.
const BARS_IN_LINE: usize = 8;

#[derive(Debug, clap::Args)]
pub struct StructureArgs {
    /// The song
    audio: PathBuf,
    /// Take the bars from this chart, and from a project any sections of your own
    #[arg(long, value_name = "CHART", conflicts_with_all = ["bpm", "offset", "meter"])]
    grid: Option<PathBuf>,
    #[command(flatten)]
    known: TimingArgs,
    #[command(flatten)]
    input: ChartInput,
    /// Print JSON, with the time and chord of every bar
    #[arg(long)]
    json: bool,
    /// Where the networks run
    #[arg(long, default_value_t, value_parser = one_of::<DeviceChoice>())]
    device: DeviceChoice,
}

pub fn run(args: StructureArgs) -> Result<ExitCode> {
    args.known.hints().check(MAX_SECONDS.into())?;
    let given = args.grid.as_ref().map(|path| -> Result<_> {
        let chart = args.input.open_timing(path)?;
        let lacking = || format!("{} has no course to take bars from", path.display());
        Ok((plainest_grid(&chart).with_context(lacking)?, chart))
    });
    let (given, compute) = (given.transpose()?, Compute::new(args.device));
    let analysis = watch::follow(|progress| listen(&args.audio, &compute, progress))?;
    let (grid, chart) = match given {
        Some(given) => given,
        None => (
            args.known.find(&analysis, &args.audio, EstimateScope::Best)?.best().grid.clone(),
            Chart::default(),
        ),
    };
    // A new course takes on the chart's own sections, in its bars.
    let course = Course::new(Difficulty::Oni, Difficulty::Oni.usual_stars(), &grid);
    let (lane, map) = (chart.courses.len(), grid.map());
    let chart = chart.edited(&Edit::AddCourse(course.into()))?;

    let harmony = structure::harmony(&analysis, &map);
    let sections =
        Drafter::new(Model::shipped(&compute), analysis.into()).sections(&chart, lane.into());
    let text = match args.json {
        true => to_json(&sections, &harmony, &map).to_string(),
        false => describe(&sections, &harmony, &map),
    };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

fn describe(sections: &[SongSection], Harmony { chords, key }: &Harmony, map: &TempoMap) -> String {
    let mut lines = vec![key.map_or("No key".into(), |key| format!("Key: {key}"))];
    for section in sections {
        let Range { start, end } = section.bars;
        let (time, title) = (clock(map.bar_start(start)), section.title());
        lines.push(format!("{time}  bars {}-{end}  {title}", start + 1));
        for line in chords[start.min(chords.len())..end.min(chords.len())].chunks(BARS_IN_LINE) {
            let symbols = line.iter().map(|chord| chord.map_or("-".into(), |it| it.symbol(*key)));
            let line = symbols.map(|symbol| format!("{symbol:5}")).join("");
            lines.push(format!("    {}", line.trim_end()));
        }
    }
    lines.join("\n")
}

fn to_json(sections: &[SongSection], Harmony { chords, key }: &Harmony, map: &TempoMap) -> Value {
    let barline = |bar| (map.bar_start(bar) * 1e4).round() / 1e4;
    let bars = chords.iter().enumerate().map(|(bar, chord)| {
        let chord = chord.map(|chord| chord.harte(*key));
        json!({"start": barline(bar), "end": barline(bar + 1), "chord": chord})
    });
    let sections = sections.iter().map(|SongSection { bars, label, name, role }| {
        json!({
            "label": label.to_string(),
            "start": barline(bars.start),
            "end": barline(bars.end),
            "chorus": *role == SectionRole::Chorus,
            "role": role.to_string().to_lowercase(),
            "name": name,
        })
    });
    let key = key.map(MusicalKey::harte);
    json!({"bars": bars.collect_vec(), "sections": sections.collect_vec(), "key": key})
}
