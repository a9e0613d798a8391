//! One row a note: don or ka, small or big, roll or balloon.
//!
//! Beside the plain chance of a ka there is one for each history of three colours.

use super::{GAP_CLASSES, Inputs, Setting, Shape, gap_between, known_if};
use crate::draft::hearing::{Hearing, average, difference, mean};
use crate::draft::lattice::Lattice;
use crate::draft::script::{Mark, Script};
use crate::draft::table::{Row, Table};

pub const SHAPE: Shape = Shape {
    written: 112,
    habit_layers: &[128, 64],
    outputs: AFTER_COLOURS + HISTORIES,
    heard: 64,
    ear_layers: &[32],
    heard_outputs: 2,
};

pub const KA: usize = 0;
pub const BIG: usize = 1;
pub const BALLOON: usize = 2;
/// The first of the outputs for the histories.
pub const AFTER_COLOURS: usize = 3;
/// The last three colours as bits, newest lowest, with 1 for ka.
pub const HISTORIES: usize = 8;

/// The slots on which a note starts.
pub fn rows(script: &Script) -> Vec<usize> {
    let starts = |&slot: &usize| matches!(script.marks[slot], Mark::Hit(_) | Mark::Span { .. });
    (0..script.marks.len()).filter(starts).collect()
}

/// Only where `script`'s notes are is read, not what they are.
pub fn inputs(setting: &Setting, script: &Script, notes: &[usize]) -> Inputs {
    let mut inputs = Inputs::new(&SHAPE);
    let lattice = &setting.sheet.lattice;
    let harder_at = setting.harder_by_measure();
    for (index, &slot) in notes.iter().enumerate() {
        let note = |ahead: isize| notes.get(index.checked_add_signed(ahead)?).copied();
        let mut row = inputs.written.add_row();
        setting.write_place(&mut row, slot);
        write_rhythm(&mut row, script, lattice, slot, &note);
        if let Some(harder) = harder_at(lattice.slots[slot].measure) {
            write_harder(&mut row, harder, lattice, slot, &note);
        }
        if let Some(hearing) = &setting.sheet.hearing {
            let mut row = inputs.heard.add_row();
            setting.write_gist(&mut row, slot);
            write_sound(&mut row, hearing, lattice, slot, &note);
        }
    }
    inputs
}

/// The slot of the note so many notes ahead.
type Neighbour<'a> = &'a dyn Fn(isize) -> Option<usize>;

fn write_rhythm(row: &mut Row, script: &Script, lattice: &Lattice, slot: usize, note: Neighbour) {
    let gap_after = |ahead: isize| gap_between(lattice, note(ahead), note(ahead + 1));
    for ahead in -2..2 {
        row.one_hot(gap_after(ahead), GAP_CLASSES);
    }
    row.values(&[-4, -3, 2, 3].map(|ahead| gap_after(ahead) as f32 / 3.0 - 1.0));
    let span_seconds = match script.marks[slot] {
        Mark::Span { end, .. } => Some(lattice.slots[end].seconds - lattice.slots[slot].seconds),
        _ => None,
    };
    row.flag(span_seconds.is_some()).value(span_seconds.unwrap_or(0.0).min(4.0) as f32);
}

fn write_harder(row: &mut Row, harder: &Script, lattice: &Lattice, slot: usize, note: Neighbour) {
    let mark = |slot: Option<usize>| slot.map_or(Mark::Rest, |slot| harder.marks[slot]);
    let colour = |slot| mark(slot).hit().map_or(0.0, |hit| if hit.is_ka() { 1.0 } else { -1.0 });
    let pops = matches!(mark(Some(slot)), Mark::Span { kind, .. } if kind.takes_count());
    row.flag(true).flag(mark(Some(slot)).is_big()).flag(mark(Some(slot)).in_span()).flag(pops);
    row.values(&[-3, -2, -1, 0, 1, 2].map(|ahead| colour(note(ahead))));
    row.values(&[-12, -6, 6, 12].map(|ticks| colour(lattice.shifted(slot, ticks))));
}

/// Colour follows how a note sounds beside the notes around it.
fn write_sound(row: &mut Row, hearing: &Hearing, lattice: &Lattice, slot: usize, note: Neighbour) {
    let sound = &hearing.slots[slot];
    let around = (-3..=3).filter_map(note).map(|slot| &hearing.slots[slot]);
    row.values(&difference(sound.attack, mean(around.clone().map(|other| other.attack))))
        .values(&difference(sound.echo, mean(around.clone().map(|other| other.echo))))
        .values(&difference(sound.level, mean(around.clone().map(|other| other.level))))
        .values(&sound.step)
        .values(&[average(&sound.ring[..3]), average(&sound.ring[3..6]), average(&sound.ring[6..])])
        .values(&difference(sound.height, mean(around.map(|other| other.height))))
        .values(&[-1, 1].map(|ahead| {
            note(ahead).map_or(0.0, |other| sound.height[0] - hearing.slots[other].height[0])
        }));
    let place = &lattice.slots[slot];
    let measure = &hearing.measures[place.measure];
    row.values(&[average(&sound.level[..2]), average(&sound.level[2..]), measure.loudness()])
        .value(if place.tick == 0 { hearing.novelty(place.measure) } else { 0.0 });
}

pub fn targets(script: &Script, notes: &[usize]) -> Table {
    let mut targets = Table::new(SHAPE.outputs);
    let mut history = 0;
    for &slot in notes {
        let mark = script.marks[slot];
        let span = if let Mark::Span { kind, .. } = mark { Some(kind) } else { None };
        let mut row = targets.add_row();
        row.value(known_if(mark.is_hit(), mark.is_ka()))
            .flag(span.map_or(mark.is_big(), |kind| kind.is_big()))
            .value(known_if(span.is_some(), span.is_some_and(|kind| kind.takes_count())));
        for other in 0..HISTORIES {
            row.value(known_if(mark.is_hit() && other == history, mark.is_ka()));
        }
        if mark.is_hit() {
            history = after(history, mark.is_ka());
        }
    }
    targets
}

/// `history` with one more colour.
pub fn after(history: usize, ka: bool) -> usize {
    (history << 1 | usize::from(ka)) % HISTORIES
}
