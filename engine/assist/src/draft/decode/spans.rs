//! Where rolls and balloons go.

use std::ops::Range;

use super::{Noise, Task};
use crate::draft::grammar::Grammar;
use crate::draft::hearing::average;
use crate::draft::lattice::BEAT;
use crate::draft::stage::Stage;
use crate::draft::stage::spans::{self, LENGTH, LENGTHS, RUNS, STARTS};
use crate::logit::sigmoid;

/// What each likely hit that a span would cover counts against it, in logits.
const COVERED_HIT: f32 = 1.2;
/// The shortest length is the commonest, and would otherwise always win.
const LONGER: f32 = 1.8;
const SEED_NOISE: f32 = 0.7;
/// Spans keep at least this far apart, so that they do not all gather in one passage.
const SPACING: u32 = 4 * BEAT;

/// The likeliest spans that `grammar` allows, as many as the task asks for, each with its last slot as its end.
pub fn plan(
    task: &Task,
    live: &[usize],
    hit_chances: &[f32],
    grammar: &mut Grammar,
    noise: &mut Noise,
) -> Vec<Range<usize>> {
    let lattice = &task.setting.sheet.lattice;
    let (Some(&first), Some(&last)) = (live.first(), live.last()) else {
        return Vec::new();
    };
    let minutes = (lattice.slots[last].seconds - lattice.slots[first].seconds) / 60.0;
    let wanted = (task.aim.spans * minutes).round() as usize;

    let eighths = spans::rows(lattice, live);
    let scores = task.score(Stage::Spans, |setting| spans::inputs(setting, &eighths));
    let runs: Vec<_> = (0..eighths.len()).map(|row| scores.logit(row, RUNS)).collect();
    let mut candidates = Vec::new();
    for (row, &start) in eighths.iter().enumerate() {
        let starts = scores.logit(row, STARTS) + SEED_NOISE * noise.next();
        for (length, ticks) in LENGTHS.into_iter().enumerate() {
            let end = lattice.shifted(start, ticks as i32);
            let Some(end_row) = end.and_then(|end| eighths.binary_search(&end).ok()) else {
                continue;
            };
            let slots = start..eighths[end_row];
            let covered: f32 =
                hit_chances[slots.start + 1..slots.end].iter().map(|chance| chance * chance).sum();
            let lasts =
                sigmoid(scores.logit(row, LENGTH + length)).ln() + LONGER * (ticks as f32).ln();
            candidates.push((
                starts + lasts + average(&runs[row..end_row]) - COVERED_HIT * covered,
                slots,
            ));
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));

    let tick = |slot: usize| lattice.slots[slot].song_tick;
    let mut planned: Vec<Range<usize>> = Vec::new();
    for (_, span) in candidates {
        if planned.len() == wanted {
            break;
        }
        let apart = |other: &Range<usize>| {
            tick(other.end) + SPACING <= tick(span.start)
                || tick(span.end) + SPACING <= tick(other.start)
        };
        if planned.iter().all(apart) && grammar.try_span(span.clone()) {
            planned.push(span);
        }
    }
    planned
}
