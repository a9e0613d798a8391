//! A set of drafting weights, and the processor that runs them.

use std::path::Path;

use bachi_chart::Difficulty;

use super::network::{CONTRACT, Network, Scores};
use super::stage::norms::{self, Norms};
use super::stage::{Inputs, Stage};
use crate::Compute;
use crate::weights::WeightsError;

const SHIPPED: &[u8] = include_bytes!("../../../../assets/drafter.bpk");

#[derive(Clone, Debug)]
pub struct Model {
    pub network: Network,
    compute: Compute,
}

impl Model {
    pub fn new(network: Network, compute: &Compute) -> Self {
        Self { network, compute: compute.clone() }
    }

    /// The built-in model.
    pub fn shipped(compute: &Compute) -> Self {
        let network = CONTRACT.decode(Network::untrained(), SHIPPED);
        Self::new(network.expect("the built-in weights match the built-in network"), compute)
    }

    pub fn load(path: &Path, compute: &Compute) -> Result<Self, WeightsError> {
        Ok(Self::new(CONTRACT.load(Network::untrained(), path)?, compute))
    }

    pub fn save(&self, path: &Path) -> Result<(), WeightsError> {
        CONTRACT.save(self.network.clone(), path)
    }

    /// What charters usually write for such a course.
    pub fn norms(&self, difficulty: Difficulty, stars: f64, beat_seconds: f64) -> Norms {
        // One row is not worth a trip to the GPU.
        let inputs = norms::inputs(difficulty, stars, beat_seconds);
        Norms::predicted(&self.network.expert(Stage::Norms).score(&inputs, &Compute::cpu()))
    }

    pub(super) fn score(&self, stage: Stage, inputs: &Inputs) -> Scores {
        self.network.expert(stage).score(inputs, &self.compute)
    }
}
