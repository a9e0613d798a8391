//! One row a slot: whether it is struck.
//!
//! Beside the plain chance there is one for each length of gap since the last hit. One pass thus
//! yields the whole chain, and decoding never has to call the network again.

use super::{GAP_CLASSES, Inputs, Setting, Shape, gap_between, known_if};
use crate::draft::hearing::{Hearing, MELODY, ONSET, WHOLE, average};
use crate::draft::lattice::Lattice;
use crate::draft::script::{Mark, Script};
use crate::draft::table::{Row, Table};

pub const SHAPE: Shape = Shape {
    written: 80,
    habit_layers: &[64, 48],
    outputs: AFTER_GAP + GAP_CLASSES,
    heard: 80,
    ear_layers: &[32],
    heard_outputs: 1,
};

pub const HIT: usize = 0;
/// The first of the outputs for the classes of gap.
pub const AFTER_GAP: usize = 1;

/// Ticks from a slot to the neighbours that it is compared with.
const NEIGHBOURS: [i32; 12] = [-48, -24, -18, -12, -8, -6, 6, 8, 12, 18, 24, 48];

pub fn inputs(setting: &Setting, slots: &[usize]) -> Inputs {
    let mut inputs = Inputs::new(&SHAPE);
    let lattice = &setting.sheet.lattice;
    let harder_at = setting.harder_by_measure();
    let harder_density = setting.harder.map_or(1.0, |harder| harder.density(lattice));
    for &slot in slots {
        let mut row = inputs.written.add_row();
        setting.write_place(&mut row, slot);
        if let Some(harder) = harder_at(lattice.slots[slot].measure) {
            row.flag(true).value((harder_density / setting.brief.density).ln() as f32);
            write_harder(&mut row, harder, lattice, slot, harder_density);
        }
        if let Some(hearing) = &setting.sheet.hearing {
            let mut row = inputs.heard.add_row();
            setting.write_gist(&mut row, slot);
            write_sound(&mut row, hearing, lattice, slot);
        }
    }
    inputs
}

fn write_harder(row: &mut Row, harder: &Script, lattice: &Lattice, slot: usize, density: f64) {
    let (mark, measure) = (harder.marks[slot], lattice.measure_of(slot));
    let usual_hits = density * (measure.seconds.end - measure.seconds.start);
    let hits = harder.pattern(measure, Mark::is_hit).count_ones();
    row.values(&[mark.is_hit(), mark.is_ka(), mark.is_big(), mark.in_span()].map(f32::from))
        .value((f64::from(hits) / usual_hits).min(3.0) as f32 - 1.0);
    for ticks in NEIGHBOURS {
        let other = lattice.shifted(slot, ticks).map_or(Mark::Rest, |other| harder.marks[other]);
        row.flag(other.is_hit()).flag(other.is_ka());
    }
}

fn write_sound(row: &mut Row, hearing: &Hearing, lattice: &Lattice, slot: usize) {
    let sound = &hearing.slots[slot];
    let measure = &hearing.measures[lattice.slots[slot].measure];
    let halves =
        |ranges: &[f32; 8]| [average(&ranges[..2]), average(&ranges[2..5]), average(&ranges[5..])];
    row.values(&sound.attack).values(&sound.local).values(&sound.echo);
    row.values(&halves(&sound.level)).values(&halves(&sound.step)).values(&halves(&sound.ring));
    row.values(&halves(&measure.level))
        .values(&[WHOLE, ONSET, MELODY].map(|attack| measure.attack[attack]));
    for ticks in [-24, -12, -6, 6, 12, 24] {
        let other = lattice.shifted(slot, ticks).map(|other| hearing.slots[other].local);
        row.values(&other.map_or([0.0; 3], |local| [local[WHOLE], local[ONSET], local[MELODY]]));
    }
    // An attack on a slot in between spills into this one.
    let spill = |other: Option<usize>| {
        other.and_then(|other| hearing.slots.get(other)).map_or(0.0, |other| other.local[WHOLE])
    };
    row.values(&[spill(slot.checked_sub(1)), spill(Some(slot + 1))]);
}

pub fn targets(script: &Script, lattice: &Lattice, slots: &[usize]) -> Table {
    let mut targets = Table::new(SHAPE.outputs);
    let mut last_hit = None;
    for &slot in slots {
        let (mark, gap) = (script.marks[slot], gap_between(lattice, last_hit, Some(slot)));
        let mut row = targets.add_row();
        row.flag(mark.is_hit());
        for class in 0..GAP_CLASSES {
            row.value(known_if(class == gap && !mark.in_span(), mark.is_hit()));
        }
        last_hit = mark.is_hit().then_some(slot).or(last_hit);
    }
    targets
}
