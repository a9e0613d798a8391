//! The options of `bachi draft`.

use std::path::PathBuf;

use bachi_assist::DeviceChoice;
use bachi_chart::{BarRange, Part, Steering, WantedCourse};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::cli::grid::TimingArgs;
use crate::cli::values::{decimal, one_of};
use crate::cli::{ChartInput, Output};

const TIMING_OPTIONS: [&str; 6] = ["bpm", "offset", "meter", "beat_unit", "barline", "tempo_at"];

#[derive(Debug, clap::Args)]
pub struct DraftArgs {
    /// The song. With several, or a folder of them, -o names a folder
    #[arg(required = true)]
    pub(super) audio: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) output: Output,
    /// A course to draft: easy, normal, hard, oni or edit; repeatable [default: the first four]
    #[arg(long = "course", value_name = "NAME[:STARS]")]
    pub(super) courses: Vec<WantedCourse>,
    /// Take the bars from this chart or osu! map; its notes are not read
    #[arg(long, value_name = "CHART", conflicts_with_all = TIMING_OPTIONS)]
    pub(super) grid: Option<PathBuf>,
    /// Keep this chart's courses, and derive the missing ones from them
    #[arg(long, value_name = "CHART", conflicts_with = "grid", conflicts_with_all = TIMING_OPTIONS)]
    pub(super) from: Option<PathBuf>,
    /// Redraft only these bars of each --course, learning from the others; 33- runs to the end
    #[arg(long, value_name = "FIRST-LAST", value_parser = bar_range, requires = "from", requires = "courses")]
    pub(super) bars: Option<BarRange>,
    #[command(flatten)]
    pub(super) input: ChartInput,
    #[command(flatten)]
    pub(super) timing: TimingArgs,
    #[command(flatten)]
    pub(super) knobs: KnobArgs,
    /// Name the audio as it is, even if simulators cannot play it, and write no Ogg Vorbis
    #[arg(long)]
    pub(super) keep_audio: bool,
    /// A model made by `bachi train`, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    pub(super) model: Option<PathBuf>,
    /// Where the networks run
    #[arg(long, default_value_t, value_parser = one_of::<DeviceChoice>())]
    pub(super) device: DeviceChoice,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct KnobArgs {
    /// The part of the music to put the hits on
    #[arg(long, value_name = "PART", default_value = "auto", value_parser = followed_part())]
    follow: Followed,
    /// Hits a second in the hardest course; the others follow in proportion
    #[arg(long, value_name = "NOTES_PER_SECOND", value_parser = decimal)]
    density: Option<f64>,
    /// The share of hits that are kas, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = decimal)]
    ka: Option<f64>,
    /// The share of big notes in the hardest course, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = decimal)]
    big: Option<f64>,
    /// Rolls and balloons a minute in the hardest course
    #[arg(long, value_name = "PER_MINUTE", value_parser = decimal)]
    spans: Option<f64>,
    /// From -1, evenly spaced hits, to 1, runs with rests between
    #[arg(long, value_name = "AMOUNT", value_parser = decimal, allow_hyphen_values = true)]
    stream: Option<f64>,
    /// From -1, on the beat, to 1, off it
    #[arg(long, value_name = "AMOUNT", value_parser = decimal, allow_hyphen_values = true)]
    syncopation: Option<f64>,
    /// 0 gives the likeliest draft, and each other number an alternative
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// `None` is `auto`. An alias, because clap takes a literal `Option` for an option left out.
type Followed = Option<Part>;

impl KnobArgs {
    pub(super) fn steering(self) -> Steering {
        let Self { follow, density, ka, big, spans, stream, syncopation, seed } = self;
        Steering {
            follow,
            density,
            ka_share: ka,
            big_share: big,
            spans_per_minute: spans,
            stream,
            syncopation,
            seed,
        }
    }
}

fn followed_part() -> impl TypedValueParser<Value = Followed> {
    PossibleValuesParser::new(["auto"].iter().chain(Part::VARIANTS)).map(|name| name.parse().ok())
}

/// Reads `9-16`, `33-` or `9`, which count from 1 and include both ends.
fn bar_range(text: &str) -> Result<BarRange, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| {
        let bar =
            text.trim().parse::<usize>().or(Err("give bars as 9-16, as 33- or as one number"))?;
        if bar == 0 { Err("bars count from 1") } else { Ok(bar) }
    };
    let (first, last) =
        (number(first)?, (!last.trim().is_empty()).then(|| number(last)).transpose()?);
    if last.is_some_and(|last| last < first) {
        return Err("the last bar comes before the first");
    }
    Ok(BarRange { start: first - 1, end: last })
}
