//! One row a measure: whether it belongs to a chorus.

use super::{Inputs, Shape};
use crate::draft::hearing::{WHOLE, average, weighted_mean};
use crate::draft::sheet::Sheet;

pub const SHAPE: Shape = Shape {
    written: 16,
    habit_layers: &[],
    outputs: 1,
    heard: 8,
    ear_layers: &[],
    heard_outputs: 1,
};

pub fn inputs(sheet: &Sheet) -> Inputs {
    let mut inputs = Inputs::new(&SHAPE);
    let measures = 0..sheet.lattice.measures.len();
    for measure in measures.clone() {
        let part = sheet.progress(measure) * SHAPE.written as f32;
        inputs.written.add_row().one_hot((part as usize).min(SHAPE.written - 1), SHAPE.written);
    }
    let Some(hearing) = &sheet.hearing else {
        return inputs;
    };
    let mut by_loudness: Vec<_> =
        hearing.measures[sheet.extent.clone()].iter().map(|sound| sound.loudness()).collect();
    by_loudness.sort_by(f32::total_cmp);
    let rank = |loudness: f32| {
        let quieter = by_loudness.partition_point(|&other| other < loudness);
        4.0 * quieter as f32 / by_loudness.len().max(1) as f32 - 2.0
    };
    for measure in measures {
        let sound = &hearing.measures[measure];
        let start = measure as isize - sheet.phrase[measure] as isize;
        let (level, attack) = hearing.passage(start..start + 4);
        let twins = sound
            .alike
            .iter()
            .map(|twin| ([hearing.measures[twin.measure].loudness()], twin.weight()));
        let [echo] = weighted_mean(twins.chain([([sound.loudness()], 1.0)]));
        (inputs.heard.add_row())
            .values(&[sound.loudness(), average(&level), echo].map(rank))
            .values(&[average(&level[..2]), average(&level[2..6]), average(&level[6..])])
            .value(attack[WHOLE]);
    }
    inputs
}
