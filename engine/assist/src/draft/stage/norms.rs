//! What is usual for a course of some difficulty, stars and tempo.

use bachi_chart::Difficulty;

use super::{Inputs, Shape, tempo};
use crate::draft::lattice::Lattice;
use crate::draft::network::Scores;
use crate::draft::script::Script;
use crate::draft::table::Table;
use crate::logit::sigmoid;

pub const SHAPE: Shape = Shape {
    written: 8,
    habit_layers: &[24],
    outputs: 4,
    heard: 0,
    ear_layers: &[],
    heard_outputs: 0,
};

/// Each figure is learned as a share of these, the most that it can be.
const CEILINGS: [f64; 4] = [16.0, 1.0, 8.0, 1.0];

/// A course's overall habits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Norms {
    /// Hits a second, from the first to the last.
    pub density: f64,
    /// The share of hits that are big.
    pub big: f64,
    /// Rolls and balloons a minute.
    pub spans: f64,
    /// The share of bars that repeat an earlier one.
    pub reuse: f64,
}

pub fn inputs(difficulty: Difficulty, stars: f64, beat_seconds: f64) -> Inputs {
    let mut inputs = Inputs::new(&SHAPE);
    (inputs.written.add_row())
        .one_hot(difficulty as usize, Difficulty::LADDER.len())
        .value(stars as f32 / 2.5 - 2.5)
        .value(tempo(beat_seconds));
    inputs
}

impl Norms {
    pub fn of(script: &Script, lattice: &Lattice) -> Self {
        let big = script.marks.iter().filter(|mark| mark.is_big()).count();
        Self {
            density: script.density(lattice),
            big: big as f64 / script.hits().count().max(1) as f64,
            spans: script.spans().count() as f64 * 60.0 / script.seconds(lattice).max(1.0),
            reuse: script.reuse(lattice),
        }
    }

    pub fn predicted(scores: &Scores) -> Self {
        let [density, big, spans, reuse] = std::array::from_fn(|output| {
            f64::from(sigmoid(scores.logit(0, output))) * CEILINGS[output]
        });
        Self { density, big, spans, reuse }
    }

    pub fn targets(&self) -> Table {
        let figures = [self.density, self.big, self.spans, self.reuse];
        let shares = figures
            .iter()
            .zip(CEILINGS)
            .map(|(figure, ceiling)| (figure / ceiling).min(1.0) as f32);
        Table::from_values(SHAPE.outputs, shares.collect())
    }
}
