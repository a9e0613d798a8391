//! `bachi train`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bachi_assist::{Compute, DeviceChoice};
use bachi_train::{Comparison, DrafterRecipe, Estimate, Remark};

use super::values::{decimal, one_of};
use super::{Output, report, warn, watch};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Folders of TJA charts, at any depth, with their audio beside them
    #[arg(required = true, value_name = "SONGS_FOLDER")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// The share of songs to leave out of training, for the closing comparison
    #[arg(long, value_name = "SHARE", default_value = "0.2", value_parser = decimal)]
    hold_out: f64,
    /// Compare on the songs in this folder instead, and train on none of them
    #[arg(long, value_name = "FOLDER", conflicts_with = "hold_out")]
    test: Vec<PathBuf>,
    /// Start from nothing instead of the built-in model; this needs a hundred charts or more
    #[arg(long)]
    from_scratch: bool,
    /// Picks the songs to leave out, the first weights and the order of the examples
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Where the networks run
    #[arg(long, default_value_t = DeviceChoice::Cpu, value_parser = one_of::<DeviceChoice>())]
    device: DeviceChoice,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { folders, output, hold_out, test, from_scratch, seed, device } = args;
    ensure!((0.0..1.0).contains(&hold_out), "--hold-out must be at least 0 and less than 1");
    output.check()?;
    let recipe = DrafterRecipe { folders, test_folders: test, hold_out, from_scratch, seed };
    let comparison = watch::follow(|progress| {
        recipe.train(&output.path, &Compute::new(device), progress, &tell)
    })?;
    let mut out = std::io::stdout();
    writeln!(out, "Wrote {}", output.path.display())?;
    write_comparison(&mut out, &comparison)?;
    Ok(ExitCode::SUCCESS)
}

fn tell(remark: Remark) {
    match remark {
        Remark::Skipped { path, reason } => {
            warn(format_args!("skipped {}: {reason}", path.display()))
        }
        Remark::Resumed => report("note", "carrying on from the checkpoint"),
        Remark::Learning { charts, with_audio, left_out } => {
            report(
                "note",
                format_args!(
                    "charts to learn from: {charts}, with audio: {with_audio}; songs left out: {left_out}"
                ),
            );
        }
    }
}

fn write_comparison(out: &mut impl Write, comparison: &Comparison) -> std::io::Result<()> {
    if comparison.songs == 0 {
        return writeln!(
            out,
            "No song with audio was left out, so there is nothing to compare on."
        );
    }
    let cell =
        |Estimate { mean, low, high }: Estimate| format!("{mean:.3} ({low:.3} to {high:.3})");
    writeln!(out, "Songs left out: {}. Means, with 95% intervals over songs:", comparison.songs)?;
    writeln!(out, "{:9}{:25}colour accuracy", "model", "onset F1")?;
    for standing in &comparison.standings {
        writeln!(
            out,
            "{:9}{:25}{}",
            standing.name,
            cell(standing.onset_f1),
            cell(standing.colour_accuracy)
        )?;
    }
    Ok(())
}
