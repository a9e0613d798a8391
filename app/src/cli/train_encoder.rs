//! `bachi train-encoder`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bachi_assist::{Compute, DeviceChoice};
use bachi_train::EncoderRecipe;

use super::values::one_of;
use super::{Output, watch};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder of MIDI files, charted songs and labelled recordings
    corpus: PathBuf,
    #[command(flatten)]
    output: Output,
    /// The General MIDI SoundFont that plays the MIDI files
    #[arg(long, value_name = "FILE", default_value = "/usr/share/sounds/sf2/FluidR3_GM.sf2")]
    soundfont: PathBuf,
    /// Where rendered audio and checkpoints are kept; a run carries on from them [default: beside the output]
    #[arg(long, value_name = "FOLDER")]
    work: Option<PathBuf>,
    /// Leave out the recordings whose path contains this (repeatable)
    #[arg(long, value_name = "TEXT")]
    leave_out: Vec<String>,
    /// How many clips of 20 seconds to render
    #[arg(long, value_name = "N", default_value_t = 2000)]
    clips: usize,
    /// Training steps on rendered clips alone
    #[arg(long, value_name = "N", default_value_t = 7000)]
    rendered_steps: usize,
    /// Training steps with recordings mixed in
    #[arg(long, value_name = "N", default_value_t = 1000)]
    recorded_steps: usize,
    /// Where the network is trained
    #[arg(long, default_value_t, value_parser = one_of::<DeviceChoice>())]
    device: DeviceChoice,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.output.check()?;
    let recipe = EncoderRecipe {
        corpus: args.corpus,
        soundfont: args.soundfont,
        work: args.work.unwrap_or(args.output.path.with_extension("work")),
        leave_out: args.leave_out,
        clips: args.clips,
        rendered_steps: args.rendered_steps,
        recorded_steps: args.recorded_steps,
    };
    let compute = Compute::new(args.device);
    let weights = watch::follow(|progress| recipe.train(&compute, progress))?;
    args.output.write(&weights)?;
    Ok(ExitCode::SUCCESS)
}
