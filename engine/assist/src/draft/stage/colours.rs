//! One row a note: don or ka.
//!
//! Beside the plain chance of a ka there is one for each history of three colours.

use super::notes::{self, NoteInCourse, write_note};
use super::{Conditioning, StageInputs, StageShape, known_if};
use crate::draft::audio_features::{AudioFeatures, average, difference, mean};
use crate::draft::lattice::Lattice;
use crate::draft::matrix::{Matrix, RowWriter};
use crate::draft::tokens::Tokens;

pub const SHAPE: StageShape = StageShape {
    chart: notes::COLUMNS,
    prior_layers: &[128, 64],
    outputs: AFTER_COLOURS + HISTORIES,
    audio: 64,
    residual_layers: &[32],
    residual_outputs: 1,
};

pub const KA: usize = 0;
/// The first of the outputs for the histories.
pub const AFTER_COLOURS: usize = 1;
/// The last three colours as bits, newest lowest, with 1 for ka.
pub const HISTORIES: usize = 8;

pub fn inputs(conditioning: &Conditioning, tokens: &Tokens, notes: &[usize]) -> StageInputs {
    let mut inputs = StageInputs::new(&SHAPE);
    let lattice = &conditioning.song.lattice;
    let harder_at = conditioning.harder_by_measure();
    for note in NoteInCourse::each_of(notes) {
        let harder = harder_at(lattice.slots[note.slot].measure);
        write_note(&mut inputs.chart.add_row(), conditioning, tokens, harder, note);
        if let Some(audio) = &conditioning.song.audio {
            let mut row = inputs.audio.add_row();
            conditioning.write_density_and_metre(&mut row, note.slot);
            write_sound(&mut row, audio, lattice, note);
        }
    }
    inputs
}

/// Colour follows how a note sounds beside the notes around it.
fn write_sound(row: &mut RowWriter, audio: &AudioFeatures, lattice: &Lattice, note: NoteInCourse) {
    let sound = &audio.slots[note.slot];
    let around = (-3..=3).filter_map(|ahead| note.neighbour(ahead)).map(|slot| &audio.slots[slot]);
    row.values(&difference(sound.attack, mean(around.clone().map(|other| other.attack))))
        .values(&difference(sound.repeat_mean, mean(around.clone().map(|other| other.repeat_mean))))
        .values(&difference(sound.level, mean(around.clone().map(|other| other.level))))
        .values(&sound.step)
        .values(&[
            average(&sound.sustain[..3]),
            average(&sound.sustain[3..6]),
            average(&sound.sustain[6..]),
        ])
        .values(&difference(sound.height, mean(around.map(|other| other.height))))
        .values(&[-1, 1].map(|ahead| {
            let other = note.neighbour(ahead);
            other.map_or(0.0, |other| sound.height[0] - audio.slots[other].height[0])
        }));
    let place = &lattice.slots[note.slot];
    let measure = &audio.measures[place.measure];
    row.values(&[average(&sound.level[..2]), average(&sound.level[2..]), measure.loudness()])
        .value(if place.tick == 0 { audio.novelty[place.measure] } else { 0.0 });
}

pub fn targets(tokens: &Tokens, notes: &[usize]) -> Matrix {
    let mut targets = Matrix::new(SHAPE.outputs);
    let mut history = 0;
    for token in notes.iter().map(|&slot| tokens.by_slot[slot]) {
        let mut row = targets.add_row();
        row.value(known_if(token.is_hit(), token.is_ka()));
        for other in 0..HISTORIES {
            row.value(known_if(token.is_hit() && other == history, token.is_ka()));
        }
        if token.is_hit() {
            history = after(history, token.is_ka());
        }
    }
    targets
}

/// `history` with one more colour.
pub fn after(history: usize, ka: bool) -> usize {
    (history << 1 | usize::from(ka)) % HISTORIES
}
