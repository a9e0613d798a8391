//! The gradient descent, with checkpoints.

use std::path::Path;

use bachi_assist::Head;
use bachi_assist::encoder::{CONTRACT, Encoder, FEATURES, features};
use bachi_audio::Progress;
use burn::module::{Module, ParamGroup};
use burn::optim::decay::WeightDecayConfig;
use burn::optim::{AdamWConfig, AdjustLrFn, GradientsParams, ModuleOptimizer, MuonConfig};
use burn::tensor::activation::log_sigmoid;
use burn::tensor::{Device, Tensor, TensorData};
use fastrand::Rng;
use strum::EnumCount;

use super::EncoderTrainingError as Error;
use super::medley::{FRAMES, Medley};

const CHECKPOINT_STEPS: usize = 200;
const WARM_UP_STEPS: f64 = 40.0;

pub struct Stage<'a> {
    /// Shown as progress, and the start of each checkpoint's name.
    pub name: &'a str,
    pub steps: usize,
    pub learning_rate: f64,
    pub checkpoints: &'a Path,
}

impl Stage<'_> {
    /// Trains `encoder`, or carries on from this stage's latest checkpoint.
    pub fn run(
        &self,
        mut encoder: Encoder,
        medley: impl Fn(&mut Rng) -> Medley,
        device: &Device,
        progress: &Progress,
    ) -> Result<Encoder, Error> {
        let checkpoint = |step: usize| {
            let name = format!("{}-{step}-of-{}.bpk", self.name, self.steps);
            self.checkpoints.join(name)
        };
        let done = (1..=self.steps).rfind(|&step| checkpoint(step).exists());
        if let Some(step) = done {
            encoder = CONTRACT.load(encoder, &checkpoint(step))?;
        }
        let (mut optimiser, mut recent_loss) = (optimiser(), None);
        for step in done.unwrap_or(0) + 1..=self.steps {
            progress.check()?;
            let seed = (self.steps * 1_000_003 + step) as u64;
            let loss = loss(&encoder, medley(&mut Rng::with_seed(seed)), device);
            let gradients = GradientsParams::from_grads(loss.backward(), &encoder);
            encoder = optimiser.step(self.learning_rate_at(step), encoder, gradients);

            let loss = loss.into_scalar::<f32>();
            let recent = recent_loss.get_or_insert(loss);
            *recent += 0.03 * (loss - *recent);
            progress.set_stage(format!("Learning from {} (loss {recent:.3})", self.name));
            progress.set_fraction(step as f32 / self.steps as f32);
            if step.is_multiple_of(CHECKPOINT_STEPS) || step == self.steps {
                CONTRACT.save(encoder.valid(), &checkpoint(step))?;
            }
        }
        Ok(encoder)
    }

    /// A short ramp up, a plateau, and a ramp down over the last 60%.
    fn learning_rate_at(&self, step: usize) -> f64 {
        let left = 1.0 - step as f64 / self.steps as f64;
        self.learning_rate * (step as f64 / WARM_UP_STEPS).min(left / 0.6).min(1.0)
    }
}

/// Muon for the hidden layers' matrices, and AdamW for the rest.
fn optimiser() -> ModuleOptimizer {
    let hidden = ParamGroup::from_predicate("weight").exclude(ParamGroup::from_predicate("heads"));
    let muon = MuonConfig::new()
        .with_adjust_lr_fn(AdjustLrFn::MatchRmsAdamW)
        .with_weight_decay(Some(WeightDecayConfig::new(0.05)));
    let adam = AdamWConfig::new().init();
    adam.with_group(hidden, muon.build(), None)
}

/// Binary cross-entropy, weighted, per frame.
fn loss(encoder: &Encoder, medley: Medley, device: &Device) -> Tensor<1> {
    let tensor = |values: Vec<f32>, width| {
        Tensor::<2>::from_data(TensorData::new(values, [FRAMES, width]), device)
    };
    let features = features(&medley.mel, 0..FRAMES as isize, 1.0);
    let logits = encoder.forward(tensor(features, FEATURES));
    let absent = 1.0 - tensor(medley.targets, Head::COUNT);
    let losses: Tensor<2> = absent * logits.clone() - log_sigmoid(logits);
    (losses * tensor(medley.weights, Head::COUNT)).sum() / FRAMES as f32
}
