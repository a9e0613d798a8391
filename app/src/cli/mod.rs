//! The command line. Results go to standard output; progress and warnings go to standard error.

mod batch;
mod check;
mod draft;
mod export;
mod grid;
mod grid_accuracy;
mod image;
mod input;
mod inspect;
mod listen;
mod manual;
mod output;
mod statistics;
mod structure;
mod train;
mod train_chords;
mod train_encoder;
mod values;
mod watch;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::input::ChartInput;
use self::listen::listen;
use self::output::Output;
use crate::window::{self, Launch};

/// The exit status for bad input or usage.
const BAD_INPUT: u8 = 2;

#[derive(Debug, Parser)]
#[command(name = "bachi", version, about, args_conflicts_with_subcommands = true)]
pub struct Cli {
    /// Audio, a .tja chart, a .bachi project, or an .osu or .osz to open in the editor
    file: Option<PathBuf>,
    /// Open the editor on a generated song
    #[arg(long, conflicts_with = "file")]
    demo: bool,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Draft courses for a song
    Draft(Box<draft::DraftArgs>),
    /// Find a song's tempo, offset, meter and changes
    Grid(grid::GridArgs),
    /// Find a song's sections, chords and key
    Structure(structure::StructureArgs),
    /// Show a chart's headers and statistics
    Inspect(inspect::InspectArgs),
    /// Find what would spoil a chart in play, and how well it matches its audio
    Check(check::CheckArgs),
    /// Draw a whole course as a PNG picture
    Image(image::ImageArgs),
    /// Write a chart as TJA, as a song folder for one simulator, or as an osu!taiko set
    Export(export::ExportArgs),
    /// Teach the assistant the style of a folder of songs
    Train(train::TrainArgs),
    /// Measure the built-in timing on generated songs and on a corpus
    GridAccuracy(grid_accuracy::GridAccuracyArgs),
    /// Retrain the audio encoder, the part network or the meter network that is built into Bachi
    TrainEncoder(train_encoder::TrainEncoderArgs),
    /// Retrain the chord network that is built into Bachi, and print its accuracy
    TrainChords(train_chords::TrainChordsArgs),
    /// Print a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Write the manual pages
    #[command(hide = true)]
    Man(manual::ManArgs),
}

pub fn main() -> ExitCode {
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match Cli::parse().run() {
        Ok(status) => status,
        Err(error) if error.downcast_ref().is_some_and(closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

impl Cli {
    fn run(self) -> Result<ExitCode> {
        match self.command {
            Some(CliCommand::Grid(args)) => grid::run(args),
            Some(CliCommand::Structure(args)) => structure::run(args),
            Some(CliCommand::GridAccuracy(args)) => grid_accuracy::run(args),
            Some(CliCommand::TrainEncoder(args)) => train_encoder::run(args),
            Some(CliCommand::TrainChords(args)) => train_chords::run(args),
            Some(CliCommand::Draft(args)) => draft::run(*args),
            Some(CliCommand::Train(args)) => train::run(args),
            Some(CliCommand::Inspect(args)) => inspect::run(args),
            Some(CliCommand::Check(args)) => check::run(args),
            Some(CliCommand::Image(args)) => image::run(args),
            Some(CliCommand::Export(args)) => export::run(args),
            Some(CliCommand::Completions(args)) => manual::completions(args),
            Some(CliCommand::Man(args)) => manual::man(args),
            None => {
                let without_file = if self.demo { Launch::Demo } else { Launch::Empty };
                window::run(self.file.map_or(without_file, Launch::File))
                    .map(|()| ExitCode::SUCCESS)
            }
        }
    }
}

pub fn warn(message: impl Display) {
    report("warning", message);
}

fn report(level: &str, message: impl Display) {
    // With standard error closed there is nowhere left to complain.
    watch::above_bars(|| _ = writeln!(io::stderr(), "{level}: {message}"));
}
