//! `bachi train`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bachi_assist::{Compute, DeviceChoice};
use bachi_train::{Accuracy, Comparison, DrafterRecipe, Estimate, ShapeFigure, TrainingEvent};
use strum::VariantArray;

use super::values::{decimal, one_of};
use super::{ChartInput, Output, report, watch};

const FIGURES: &str = "onset F1                 colour accuracy          work saved";

#[derive(Debug, clap::Args)]
pub struct TrainArgs {
    /// Folders of TJA charts, osu! sets and .osz files, at any depth, with their audio
    #[arg(required = true, value_name = "SONGS_FOLDER")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: ChartInput,
    /// The share of songs to leave out of training, for the closing comparison
    #[arg(long, value_name = "SHARE", default_value_t = DrafterRecipe::USUAL_HOLD_OUT, value_parser = decimal)]
    hold_out: f64,
    /// Compare on the songs in this folder instead, and train on none of them
    #[arg(long, value_name = "FOLDER", conflicts_with = "hold_out")]
    test: Vec<PathBuf>,
    /// Train on every song, and compare by cross-validation: N more models, each without an Nth
    #[arg(long, value_name = "N", conflicts_with_all = ["hold_out", "test"], value_parser = clap::value_parser!(u8).range(2..))]
    folds: Option<u8>,
    /// Start from nothing instead of the built-in model; this needs a hundred charts or more
    #[arg(long)]
    from_scratch: bool,
    /// Picks the songs to leave out, the first weights and the order of the examples
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Keep the songs' analyses here, instead of in the user's cache folder
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Where the networks run
    #[arg(long, default_value_t = DeviceChoice::Cpu, value_parser = one_of::<DeviceChoice>())]
    device: DeviceChoice,
}

pub fn run(args: TrainArgs) -> Result<ExitCode> {
    let TrainArgs {
        folders,
        output,
        input,
        hold_out,
        test,
        folds,
        from_scratch,
        seed,
        cache,
        device,
    } = args;
    ensure!((0.0..1.0).contains(&hold_out), "--hold-out must be at least 0 and less than 1");
    output.check()?;
    let (hold_out, folds) = folds.map_or((hold_out, 0), |folds| (0.0, folds.into()));
    let recipe = DrafterRecipe {
        folders,
        test_folders: test,
        encoding: input.encoding,
        hold_out,
        folds,
        from_scratch,
        seed,
        cache,
    };
    let comparison = watch::follow(|progress| {
        recipe.train(&output.path, &Compute::new(device), progress, &tell)
    })?;
    let mut out = std::io::stdout();
    writeln!(out, "Wrote {}", output.path.display())?;
    write_comparison(&mut out, &comparison)?;
    Ok(ExitCode::SUCCESS)
}

fn tell(event: TrainingEvent) {
    report(if event.is_warning() { "warning" } else { "note" }, event);
}

fn write_comparison(out: &mut impl Write, comparison: &Comparison) -> std::io::Result<()> {
    if comparison.songs == 0 {
        return writeln!(
            out,
            "No song with audio was left out, so there is nothing to compare on."
        );
    }
    writeln!(out, "Songs left out: {}. Means, with 95% intervals over songs:", comparison.songs)?;
    writeln!(out, "{:9}{FIGURES}", "model")?;
    for (model, accuracy) in &comparison.first_drafts {
        writeln!(out, "{model:9}{}", cells(accuracy))?;
    }
    write_shapes(out, comparison)?;
    writeln!(out, "\nThe trained model on each later quarter of a course:")?;
    writeln!(out, "{:9}{:14}{FIGURES}", "course", "written")?;
    for course in &comparison.continuations {
        let name = course.difficulty.to_string();
        writeln!(out, "{name:9}{:14}{}", "nothing", cells(&course.from_nothing))?;
        writeln!(out, "{name:9}{:14}{}", "earlier bars", cells(&course.from_earlier_bars))?;
    }
    Ok(())
}

fn write_shapes(out: &mut impl Write, comparison: &Comparison) -> std::io::Result<()> {
    writeln!(out, "\nFirst drafts by the trained model, and in brackets by the deaf one:")?;
    let names = comparison.shapes.iter().map(|(name, _)| format!("{:16}", name.to_string()));
    writeln!(out, "{:19}{}", "", names.collect::<String>().trim_end())?;
    for &figure in ShapeFigure::VARIANTS {
        let cells = comparison.shapes.iter().map(|(_, tallies)| {
            let [heard, deaf] = tallies
                .map(|tally| tally.figure(figure).map_or("none".into(), |it| format!("{it:.2}")));
            format!("{:16}", format!("{heard} ({deaf})"))
        });
        writeln!(out, "{:19}{}", figure.to_string(), cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

fn cells(accuracy: &Accuracy<Estimate>) -> String {
    let [f1, colour, work] = [accuracy.onset_f1, accuracy.colour_accuracy, accuracy.work_saved]
        .map(|Estimate { mean, low, high }| format!("{mean:.3} ({low:.3} to {high:.3})"));
    format!("{f1:25}{colour:25}{work}")
}
