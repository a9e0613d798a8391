//! The drafting networks.
//!
//! Charts are plentiful and charts with audio are scarce, so each stage is two networks. A large
//! *habit* learns from every chart what charters write at such a place, and a small *ear* learns
//! from the songs with audio how the sound changes that.

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor, TensorData};

use super::stage::{Inputs, Shape, Stage};
use super::table::Table;
use crate::Compute;
use crate::weights::Contract;

/// Covers the networks' shapes and everything in `stage`, `hearing`, `lattice` and `script`.
pub const CONTRACT: Contract = Contract { kind: "drafter", version: 1 };

/// Rows in one pass. A GPU always gets this many, so that it compiles each shader once.
const BATCH: usize = 2048;

/// Linear layers with ReLU between them.
#[derive(Module, Debug)]
pub struct Perceptron {
    layers: Vec<Linear>,
}

#[derive(Module, Debug)]
pub struct Expert {
    pub habit: Perceptron,
    pub ear: Option<Perceptron>,
}

/// One expert for each [`Stage`].
#[derive(Module, Debug)]
pub struct Network {
    experts: Vec<Expert>,
}

/// An expert's logits for some rows.
pub struct Scores {
    habit: Table,
    /// What the sound adds to the first outputs; empty without audio.
    heard: Table,
}

impl Perceptron {
    fn new(inputs: usize, hidden: &[usize], outputs: usize, device: &Device) -> Self {
        let widths = [&[inputs], hidden, &[outputs]].concat();
        let layer = |&[from, to]: &[usize; 2]| LinearConfig::new(from, to).init(device);
        Self { layers: widths.array_windows().map(layer).collect() }
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn forward(&self, rows: Tensor<2>) -> Tensor<2> {
        let layers = self.layers.iter().enumerate();
        layers.fold(rows, |rows, (depth, layer)| {
            layer.forward(if depth == 0 { rows } else { relu(rows) })
        })
    }

    pub fn run(&self, rows: &Table, compute: &Compute) -> Table {
        let outputs = self.layers.last().map_or(0, |layer| layer.weight.dims()[1]);
        let values = compute.run(|device| {
            let network = self.clone().to_device(device);
            let mut values = Vec::with_capacity(rows.len() * outputs);
            for batch in rows.values().chunks(BATCH * rows.width()) {
                let count = batch.len() / rows.width();
                let padded = if *device == Device::flex() { count } else { BATCH };
                let mut batch = batch.to_vec();
                batch.resize(padded * rows.width(), 0.0);
                let batch =
                    Tensor::from_data(TensorData::new(batch, [padded, rows.width()]), device);
                values.extend(&network.forward(batch).try_into_vec_as::<f32>()?[..count * outputs]);
            }
            Ok(values)
        });
        Table::from_values(outputs, values)
    }
}

impl Expert {
    fn new(shape: &Shape, device: &Device) -> Self {
        let ear =
            || Perceptron::new(shape.heard + 1, shape.ear_layers, shape.heard_outputs, device);
        Self {
            habit: Perceptron::new(shape.written, shape.habit_layers, shape.outputs, device),
            ear: (shape.heard > 0).then(ear),
        }
    }

    /// The habit's logits, and the ear's input: the sound beside the habit's main opinion.
    pub fn consult_habit(&self, inputs: &Inputs, compute: &Compute) -> (Table, Table) {
        let habit = self.habit.run(&inputs.written, compute);
        let mut ear_rows = Table::new(inputs.heard.width() + 1);
        for row in 0..inputs.heard.len() {
            let opinion = habit.row(row)[0] / 2.0;
            ear_rows.add_row().value(opinion).values(inputs.heard.row(row));
        }
        (habit, ear_rows)
    }

    pub fn score(&self, inputs: &Inputs, compute: &Compute) -> Scores {
        let (habit, ear_rows) = self.consult_habit(inputs, compute);
        let heard = self.ear.as_ref().map(|ear| ear.run(&ear_rows, compute));
        Scores { habit, heard: heard.unwrap_or_default() }
    }
}

impl Network {
    pub fn untrained() -> Self {
        let expert = |stage: Stage| Expert::new(stage.shape(), &Device::flex());
        Self { experts: Stage::ALL.map(expert).into() }
    }

    pub fn expert(&self, stage: Stage) -> &Expert {
        &self.experts[stage as usize]
    }

    pub fn expert_mut(&mut self, stage: Stage) -> &mut Expert {
        &mut self.experts[stage as usize]
    }
}

impl Scores {
    pub fn habit(&self, row: usize, output: usize) -> f32 {
        self.habit.row(row)[output]
    }

    pub fn heard(&self, row: usize, output: usize) -> f32 {
        if self.heard.is_empty() {
            return 0.0;
        }
        self.heard.row(row).get(output).copied().unwrap_or(0.0)
    }

    pub fn logit(&self, row: usize, output: usize) -> f32 {
        self.habit(row, output) + self.heard(row, output)
    }

    /// These scores moved `share` of the way to `other`.
    pub fn blend(self, other: &Self, share: f32) -> Self {
        let mix = |ours: Table, theirs: &Table| {
            let pairs = ours.values().iter().zip(theirs.values());
            Table::from_values(ours.width(), pairs.map(|(a, b)| a + share * (b - a)).collect())
        };
        Self { habit: mix(self.habit, &other.habit), heard: mix(self.heard, &other.heard) }
    }
}
