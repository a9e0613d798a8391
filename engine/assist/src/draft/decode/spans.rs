//! Where rolls and balloons go.

use std::ops::Range;

use itertools::Itertools;

use super::task::{DecodeTask, Noise, SpanTarget};
use super::tuning::spans::{COVERED_HIT, DOUBTFUL, LONGER, SEED_NOISE, SPACING, SURE};
use crate::draft::grammar::Grammar;
use crate::draft::scores::SlotScore;
use crate::draft::stage::spans::LENGTHS;
use crate::logit::sigmoid;

struct SpanCandidate {
    /// Its last slot is the range's end.
    slots: Range<usize>,
    score: f32,
}

/// The likeliest spans that `grammar` allows, each with its last slot as its end.
pub fn plan(
    task: &DecodeTask,
    hit_chances: &[f32],
    grammar: &mut Grammar,
    noise: &mut Noise,
) -> Vec<Range<usize>> {
    let (count, most, least_inside) = match task.targets.spans {
        SpanTarget::PerMinute(rate) => {
            let count = (rate * task.scored_seconds() / 60.0).round() as usize;
            (count, Some(count), f32::NEG_INFINITY)
        }
        SpanTarget::Expected(share) => {
            let starts = task.scorer.slots().iter().filter_map(|score| score.span_start);
            let expected = starts.map(|span| f64::from(sigmoid(span.start))).sum::<f64>();
            ((share * expected).round() as usize, None, DOUBTFUL)
        }
    };
    let mut planned = Vec::new();
    for span in sure_spans(task) {
        if most != Some(planned.len()) && grammar.try_span(span.clone()) {
            planned.push(span);
        }
    }

    let tick = |slot: usize| task.lattice().slots[slot].song_tick;
    let mut candidates = candidates(task, hit_chances, least_inside, noise);
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    for SpanCandidate { slots, .. } in candidates {
        if planned.len() >= count {
            break;
        }
        let is_apart = |other: &Range<usize>| {
            tick(other.end) + SPACING <= tick(slots.start)
                || tick(slots.end) + SPACING <= tick(other.start)
        };
        if planned.iter().all(is_apart) && grammar.try_span(slots.clone()) {
            planned.push(slots);
        }
    }
    planned
}

/// The runs of slots that are likelier to be in a span than not, as where a written one returns.
fn sure_spans(task: &DecodeTask) -> impl Iterator<Item = Range<usize>> {
    let is_sure = |score: &SlotScore| score.in_span > SURE;
    let beat = |score: &SlotScore| task.lattice().slots[score.slot].song_beat;
    let runs = task
        .scorer
        .slots()
        .chunk_by(move |a, b| is_sure(a) && is_sure(b) && beat(b) <= beat(a) + 1);
    runs.filter(|run| run.len() > 1).map(|run| run[0].slot..run[run.len() - 1].slot)
}

/// Every length from every eighth, if the mean logit that its eighths are in a span is high enough.
fn candidates(
    task: &DecodeTask,
    hit_chances: &[f32],
    least_inside: f32,
    noise: &mut Noise,
) -> Vec<SpanCandidate> {
    let eighths = task
        .scorer
        .slots()
        .iter()
        .filter_map(|score| Some((score, score.span_start?)))
        .collect_vec();
    let mut candidates = Vec::new();
    for (row, (first, span_start)) in eighths.iter().enumerate() {
        let start = span_start.start + SEED_NOISE * noise.next();
        for (ticks, length) in LENGTHS.into_iter().zip(span_start.lengths) {
            let Some(end) = task.lattice().shifted(first.slot, ticks as i32) else { continue };
            let within = eighths[row..].iter().take_while(|(score, _)| score.slot < end);
            let end_row = row + within.clone().count();
            let inside =
                within.map(|(score, _)| score.in_span).sum::<f32>() / (end_row - row) as f32;
            if inside < least_inside
                || eighths.get(end_row).is_none_or(|(last, _)| last.slot != end)
            {
                continue;
            }
            let slots = first.slot..end;
            let covered: f32 =
                hit_chances[slots.start + 1..slots.end].iter().map(|chance| chance * chance).sum();
            let lasts = sigmoid(length).ln() + LONGER * (ticks as f32).ln();
            candidates.push(SpanCandidate {
                slots,
                score: start + lasts + inside - COVERED_HIT * covered,
            });
        }
    }
    candidates
}
