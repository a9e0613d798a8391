//! Gradient descent on one network.

use std::f64::consts::PI;

use bachi_assist::Compute;
use bachi_assist::draft::learning::{Network, Perceptron, Table};
use bachi_audio::{Cancelled, Progress};
use burn::module::Module;
use burn::optim::{AdamWConfig, GradientsParams};
use burn::tensor::activation::log_sigmoid;
use burn::tensor::{Device, Tensor, TensorData};
use fastrand::Rng;

use super::schedule::{Part, Round};
use super::syllabus::Syllabus;

/// The share of the steps over which the learning rate rises.
const WARM_UP: f64 = 0.05;

/// Rows, the logits that the network's own are added to, and the right answers.
struct Problem<'a> {
    inputs: &'a Table,
    base: Option<&'a Table>,
    targets: &'a Table,
}

pub fn run(
    network: &mut Network,
    round: &Round,
    syllabus: &Syllabus,
    seed: u64,
    compute: &Compute,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let expert = network.expert_mut(round.stage);
    let mut descent =
        Descent { round, device: compute.device().autodiff(), rng: Rng::with_seed(seed), progress };
    match round.part {
        Part::Habit => {
            progress.set_stage(format!("Learning {} from the charts", round.stage));
            let examples = syllabus.habit(round.stage);
            let problem = Problem {
                inputs: &examples.inputs.written,
                base: None,
                targets: &examples.targets,
            };
            descent.fit(&mut expert.habit, &problem)
        }
        Part::Ear => {
            progress.set_stage(format!("Learning {} from the sound", round.stage));
            let examples = syllabus.ear(round.stage);
            let (habit, inputs) = expert.consult_habit(&examples.inputs, compute);
            let problem =
                Problem { inputs: &inputs, base: Some(&habit), targets: &examples.targets };
            expert.ear.as_mut().map_or(Ok(()), |ear| descent.fit(ear, &problem))
        }
    }
}

struct Descent<'a> {
    round: &'a Round,
    device: Device,
    rng: Rng,
    progress: &'a Progress,
}

impl Descent<'_> {
    fn fit(&mut self, network: &mut Perceptron, problem: &Problem) -> Result<(), Cancelled> {
        let Round { passes, batch, learning_rate, weight_decay, .. } = *self.round;
        let steps = (passes * problem.targets.len() as f64 / batch as f64).ceil() as usize;
        let mut optimiser = AdamWConfig::new().with_weight_decay(weight_decay).init();
        let mut learner = network.clone().fork(&self.device).train();
        for step in 0..steps {
            let done = (step as f64 + 0.5) / steps as f64;
            self.progress.check()?;
            self.progress.set_fraction(done as f32);
            let rows: Vec<_> =
                (0..batch).map(|_| self.rng.usize(..problem.targets.len())).collect();
            let gradients = GradientsParams::from_grads(
                self.loss(&learner, problem, &rows).backward(),
                &learner,
            );
            let rate = learning_rate * (done / WARM_UP).min(0.5 + 0.5 * (PI * done).cos());
            learner = optimiser.step(rate, learner, gradients);
        }
        *network = learner.valid().fork(&Device::flex());
        Ok(())
    }

    /// Binary cross-entropy over the targets that are known.
    fn loss(&mut self, network: &Perceptron, problem: &Problem, rows: &[usize]) -> Tensor<1> {
        let mut inputs = problem.inputs.select(rows);
        if self.round.part == Part::Ear {
            let (reach, width) = (self.round.noise * 12_f32.sqrt(), inputs.width());
            let sound = inputs
                .values_mut()
                .chunks_mut(width)
                .flat_map(|row| &mut row[self.round.stage.unheard()..]);
            sound.for_each(|value| *value += reach * (self.rng.f32() - 0.5));
        }
        let mut logits = network.forward(self.tensor(&inputs));
        let outputs = logits.dims()[1];
        let first_outputs = |table: &Table| self.tensor(&table.select(rows)).narrow(1, 0, outputs);
        if let Some(base) = problem.base {
            logits = logits + first_outputs(base);
        }
        let targets = first_outputs(problem.targets);
        let known = targets.clone().greater_equal_elem(0.0).float();
        let surprise = logits.clone() - targets * logits.clone() - log_sigmoid(logits);
        (surprise * known).sum() / rows.len() as f32
    }

    fn tensor(&self, table: &Table) -> Tensor<2> {
        Tensor::from_data(
            TensorData::new(table.values().to_vec(), [table.len(), table.width()]),
            &self.device,
        )
    }
}
