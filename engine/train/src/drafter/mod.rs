//! Training the drafter on a library of charts, from scratch or from the shipped model.

mod checkpoint;
mod compare;
mod fit;
mod library;
mod schedule;
mod syllabus;

use std::path::{Path, PathBuf};

use bachi_assist::Compute;
use bachi_assist::draft::Model;
use bachi_assist::draft::learning::Network;
use bachi_assist::weights::WeightsError;
use bachi_audio::{Cancelled, Progress};
use burn::tensor::Device;
use checkpoint::Checkpoint;
pub use compare::{Comparison, Estimate, Standing};
use library::Library;
use syllabus::Syllabus;

/// What to train on, and how.
#[derive(Clone, Debug)]
pub struct DrafterRecipe {
    /// Searched at any depth for TJA files. Charts without their audio teach patterns only.
    pub folders: Vec<PathBuf>,
    /// Songs to compare the result on. Without any, `hold_out` of the training songs serve.
    pub test_folders: Vec<PathBuf>,
    /// The share of songs with audio that is left out of training.
    pub hold_out: f64,
    pub from_scratch: bool,
    pub seed: u64,
}

/// Something that the user should hear about while training goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Skipped { path: PathBuf, reason: String },
    Learning { charts: usize, with_audio: usize, left_out: usize },
    Resumed,
}

#[derive(Debug, thiserror::Error)]
pub enum DrafterTrainingError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: walkdir::Error },
    #[error(
        "no chart with notes in an Easy, Normal, Hard, Oni or Edit course was found to train on"
    )]
    NoCharts,
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: WeightsError },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl DrafterRecipe {
    /// Trains a model, saves it at `output`, and compares it with others on the songs left out.
    ///
    /// A run that was interrupted carries on from its checkpoint, which lies beside `output`.
    pub fn train(
        &self,
        output: &Path,
        compute: &Compute,
        progress: &Progress,
        remark: &(dyn Fn(Remark) + Sync),
    ) -> Result<Comparison, DrafterTrainingError> {
        let library = Library::find(self, remark)?;
        let checkpoint = Checkpoint::beside(output, self, &library);
        let (mut model, done) = match checkpoint.load(compute) {
            Some(resumed) => {
                remark(Remark::Resumed);
                resumed
            }
            None if self.from_scratch => {
                Device::flex().seed(self.seed);
                (Model::new(Network::untrained(), compute), 0)
            }
            None => (Model::shipped(compute), 0),
        };
        // An unwritable path should not cost the user a whole run.
        checkpoint.save(&model, done)?;
        let syllabus =
            Syllabus::gather(&library, compute, progress, remark).inspect_err(|error| {
                if done == 0 && matches!(error, DrafterTrainingError::NoCharts) {
                    checkpoint.remove();
                }
            })?;
        for (index, round) in schedule::rounds(self.from_scratch).iter().enumerate().skip(done) {
            fit::run(
                &mut model.network,
                round,
                &syllabus,
                self.seed.wrapping_add(index as u64),
                compute,
                progress,
            )?;
            checkpoint.save(&model, index + 1)?;
        }
        model
            .save(output)
            .map_err(|cause| DrafterTrainingError::Unwritable { path: output.into(), cause })?;
        checkpoint.remove();
        Ok(Comparison::on(&library.left_out, &model, compute, progress, remark)?)
    }
}

impl Remark {
    fn skipped(path: &Path, reason: impl ToString) -> Self {
        Self::Skipped { path: path.into(), reason: reason.to_string() }
    }
}
