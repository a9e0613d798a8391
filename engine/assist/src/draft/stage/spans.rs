//! One row an eighth: whether a roll or balloon starts or runs there, and for how long.

use super::{Inputs, Setting, Shape, known_if};
use crate::draft::hearing::{Hearing, ONSET, WHOLE, average, mean};
use crate::draft::lattice::{BEAT, Lattice};
use crate::draft::script::{Mark, Script};
use crate::draft::table::{Row, Table};
use crate::draft::viterbi::argmax;

pub const SHAPE: Shape = Shape {
    written: 80,
    habit_layers: &[64, 32],
    outputs: LENGTH + LENGTHS.len(),
    heard: 32,
    ear_layers: &[16],
    heard_outputs: 2,
};

pub const STARTS: usize = 0;
pub const RUNS: usize = 1;
/// The first of the outputs for [`LENGTHS`].
pub const LENGTH: usize = 2;
/// The lengths a drafted span may have, in ticks.
pub const LENGTHS: [u32; 9] = [24, 36, 48, 60, 72, 84, 96, 144, 168];

/// The `live` slots that get a row.
pub fn rows(lattice: &Lattice, live: &[usize]) -> Vec<usize> {
    live.iter().copied().filter(|&slot| lattice.slots[slot].tick.is_multiple_of(BEAT / 2)).collect()
}

pub fn inputs(setting: &Setting, slots: &[usize]) -> Inputs {
    let mut inputs = Inputs::new(&SHAPE);
    let lattice = &setting.sheet.lattice;
    let harder_at = setting.harder_by_measure();
    for &slot in slots {
        let mut row = inputs.written.add_row();
        setting.write_place(&mut row, slot);
        if let Some(harder) = harder_at(lattice.slots[slot].measure) {
            write_harder(&mut row, harder, lattice, slot);
        }
        if let Some(hearing) = &setting.sheet.hearing {
            let mut row = inputs.heard.add_row();
            setting.write_gist(&mut row, slot);
            write_sound(&mut row, hearing, lattice, slot);
        }
    }
    inputs
}

/// The slots from `from` to `to` beats after `slot`.
fn beats(lattice: &Lattice, slot: usize, from: f64, to: f64) -> std::ops::Range<usize> {
    let (now, beat) =
        (lattice.slots[slot].seconds - 0.001, lattice.measure_of(slot).beat_seconds());
    lattice.within(now + from * beat..now + to * beat)
}

fn write_harder(row: &mut Row, harder: &Script, lattice: &Lattice, slot: usize) {
    let mark = harder.marks[slot];
    row.flag(true).flag(matches!(mark, Mark::Span { .. })).flag(mark.is_hit()).flag(mark.is_big());
    for beat in [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 6.0] {
        let marks = &harder.marks[beats(lattice, slot, beat, beat + 1.0)];
        let count =
            |wanted: fn(Mark) -> bool| marks.iter().filter(|&&mark| wanted(mark)).count() as f32;
        row.values(&[
            count(Mark::is_hit) / 3.0,
            count(Mark::in_span) / 12.0,
            count(Mark::is_ka) / 3.0,
        ]);
    }
}

/// Sustained sounds, fills and build-ups show in the attacks and levels of the beats around.
fn write_sound(row: &mut Row, hearing: &Hearing, lattice: &Lattice, slot: usize) {
    let sound = &hearing.slots[slot];
    row.values(&[sound.attack[WHOLE], sound.attack[ONSET], average(&sound.ring)]);
    for (from, to) in [(-4.0, 0.0), (0.2, 1.0), (1.0, 2.0), (2.0, 4.0), (4.0, 8.0)] {
        let sounds = &hearing.slots[beats(lattice, slot, from, to)];
        let [attack, bass, treble] = mean(
            sounds
                .iter()
                .map(|sound| [sound.attack[ONSET], sound.level[0], average(&sound.level[4..])]),
        );
        let strongest = sounds.iter().map(|sound| sound.attack[WHOLE]).fold(-1.0, f32::max);
        row.values(&[attack, strongest - 1.0, bass, treble]);
    }
    let measure = lattice.slots[slot].measure;
    let closest = hearing.measures[measure].alike.first().map_or(0.0, |twin| twin.cosine);
    row.values(&[hearing.novelty(measure), hearing.novelty(measure + 1), 2.0 * closest - 1.0]);
}

pub fn targets(script: &Script, lattice: &Lattice, slots: &[usize]) -> Table {
    let mut targets = Table::new(SHAPE.outputs);
    for &slot in slots {
        let ticks = match script.marks[slot] {
            Mark::Span { end, .. } => {
                Some(lattice.slots[end].song_tick - lattice.slots[slot].song_tick)
            }
            _ => None,
        };
        let nearest = ticks
            .map(|ticks| argmax(LENGTHS.iter().map(|length| -(length.abs_diff(ticks) as f32))).0);
        let mut row = targets.add_row();
        row.flag(ticks.is_some()).flag(script.marks[slot].in_span());
        for length in 0..LENGTHS.len() {
            row.value(known_if(nearest.is_some(), nearest == Some(length)));
        }
    }
    targets
}
