//! One row an eighth: whether a roll or balloon starts or runs there, and for how long.

use bachi_chart::SectionRole;
use bachi_chart::check::Limits;

use super::{Conditioning, CourseSpec, StageInputs, StageShape, known_if};
use crate::draft::audio_features::{
    AudioFeatures, KICK, ONSET, SNARE, SlotFeatures, WHOLE, average, mean,
};
use crate::draft::lattice::{BEAT, Lattice};
use crate::draft::matrix::{Matrix, RowWriter};
use crate::draft::search::argmax;
use crate::draft::song::SongFeatures;
use crate::draft::tokens::{Token, Tokens};

pub const SHAPE: StageShape = StageShape {
    chart: 82,
    prior_layers: &[64, 32],
    outputs: LENGTH + LENGTHS.len(),
    audio: 12,
    residual_layers: &[],
    residual_outputs: 2,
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

pub fn inputs(conditioning: &Conditioning, slots: &[usize]) -> StageInputs {
    // The rate stands for the stars and the density, so that a denser draft keeps its spans.
    let CourseSpec { difficulty, spans_per_minute, .. } = conditioning.spec;
    let stars = difficulty.usual_stars();
    let density = Limits::new(difficulty, stars, 120.0).pace;
    let spec = CourseSpec { stars, density, ..conditioning.spec };
    let conditioning = Conditioning { spec, ..*conditioning };

    let mut inputs = StageInputs::new(&SHAPE);
    let lattice = &conditioning.song.lattice;
    let harder_at = conditioning.harder_by_measure();
    for &slot in slots {
        let mut row = inputs.chart.add_row();
        conditioning.write_place(row.value((spans_per_minute + 0.1).ln() as f32), slot);
        if let Some(harder) = harder_at(lattice.slots[slot].measure) {
            write_harder(&mut row, harder, lattice, slot);
        }
        if let Some(audio) = &conditioning.song.audio {
            write_sound(&mut inputs.audio.add_row(), conditioning.song, audio, slot);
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

fn write_harder(row: &mut RowWriter, harder: &Tokens, lattice: &Lattice, slot: usize) {
    let token = harder.by_slot[slot];
    row.flag(true)
        .flag(matches!(token, Token::Span { .. }))
        .flag(token.is_hit())
        .flag(token.is_big());
    for beat in [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 6.0] {
        let by_slot = &harder.by_slot[beats(lattice, slot, beat, beat + 1.0)];
        let count = |wanted: fn(Token) -> bool| {
            by_slot.iter().filter(|&&token| wanted(token)).count() as f32
        };
        row.values(&[
            count(Token::is_hit) / 3.0,
            count(Token::in_span) / 12.0,
            count(Token::is_ka) / 3.0,
        ]);
    }
}

/// A span lies on a sustained sound, a fast roll or a riser, and leads into a change.
fn write_sound(row: &mut RowWriter, song: &SongFeatures, audio: &AudioFeatures, slot: usize) {
    let around = |sixteenths| audio.around(&song.lattice, slot, sixteenths);
    let level = |sound: &SlotFeatures| average(&sound.level);
    let treble = |sound: &SlotFeatures| average(&sound.level[5..]);
    let drum = |sound: &SlotFeatures| sound.attack[KICK].max(sound.attack[SNARE]);
    let between = audio.slots[beats(&song.lattice, slot, 0.0, 2.0)].iter().skip(1).step_by(3);
    row.value(3.0 * around(-1..7).deviation(level))
        .value(around(1..7).highest(drum))
        .value(around(1..7).highest(drum) - around(-16..-8).highest(drum))
        .value(around(1..7).highest(|sound| sound.attack[WHOLE]))
        .value(2.0 * mean(between.map(|sound| [sound.attack[ONSET]]))[0])
        .value(2.0 * (around(2..8).mean(treble) - around(-4..2).mean(treble)))
        .value(around(0..6).mean(level));

    let measure = song.lattice.slots[slot].measure;
    let role = song.form.section_of(measure).role;
    row.values(&[audio.novelty[measure], audio.novelty[measure + 1]].map(|novelty| 2.0 * novelty))
        .flag(song.form.ends_section(measure))
        .flag(role == SectionRole::Break)
        .flag(role == SectionRole::BuildUp);
}

pub fn targets(tokens: &Tokens, lattice: &Lattice, slots: &[usize]) -> Matrix {
    let mut targets = Matrix::new(SHAPE.outputs);
    for &slot in slots {
        let ticks = match tokens.by_slot[slot] {
            Token::Span { end, .. } => {
                Some(lattice.slots[end].song_tick - lattice.slots[slot].song_tick)
            }
            _ => None,
        };
        let nearest = ticks
            .map(|ticks| argmax(LENGTHS.iter().map(|length| -(length.abs_diff(ticks) as f32))).0);
        let mut row = targets.add_row();
        row.flag(ticks.is_some()).flag(tokens.by_slot[slot].in_span());
        for length in 0..LENGTHS.len() {
            row.value(known_if(nearest.is_some(), nearest == Some(length)));
        }
    }
    targets
}
