//! Which hits are big, and which spans are balloons or big rolls.

use bachi_chart::{Hit, SpanKind};

use super::Realization;
use crate::draft::script::{Mark, Script};
use crate::draft::stage::realization::{BALLOON, BIG};

/// The shares of spans that charters make balloons and big rolls.
const BALLOON_SHARE: f64 = 0.25;
const BIG_ROLL_SHARE: f64 = 0.1;
/// Seconds. A shorter balloon would pop after a hit or two.
const SHORTEST_BALLOON: f64 = 0.6;

pub fn place(realization: &Realization, script: &mut Script) {
    let Realization { task, grammar, scores, notes, .. } = realization;
    let big = realization.shared(|row| scores.logit(row, BIG));
    let balloon = realization.shared(|row| scores.logit(row, BALLOON));

    let hits: Vec<_> = notes.iter().copied().filter(|&slot| script.marks[slot].is_hit()).collect();
    let has_room = |&index: &usize| {
        let before = index.checked_sub(1).map(|before| hits[before]);
        grammar.allows_big(before, hits[index], hits.get(index + 1).copied())
    };
    let roomy = (0..hits.len()).filter(has_room).map(|index| hits[index]);
    for slot in
        likeliest(roomy, &big, task.aim.big * hits.len() as f64).filter(|&slot| task.is_open(slot))
    {
        script.marks[slot] = Mark::Hit(Hit::new(script.marks[slot].is_ka(), true));
    }

    let spans: Vec<_> =
        script.spans().filter(|span| notes.binary_search(&span.start).is_ok()).collect();
    let seconds = |slot: usize| task.setting.sheet.lattice.slots[slot].seconds;
    for (kind, odds, share, shortest) in [
        (SpanKind::BigRoll, &big, BIG_ROLL_SHARE, 0.0),
        (SpanKind::Balloon, &balloon, BALLOON_SHARE, SHORTEST_BALLOON),
    ] {
        let long_enough =
            spans.iter().filter(|span| seconds(span.end) - seconds(span.start) >= shortest);
        for slot in likeliest(long_enough.map(|span| span.start), odds, share * spans.len() as f64)
        {
            if let Mark::Span { end, .. } = script.marks[slot] {
                script.marks[slot] = Mark::Span { kind, end };
            }
        }
    }
}

/// The `count` of `slots` with the best `odds`.
fn likeliest(
    slots: impl Iterator<Item = usize>,
    odds: &[f32],
    count: f64,
) -> impl Iterator<Item = usize> {
    let mut slots: Vec<_> = slots.collect();
    slots.sort_by(|&a, &b| odds[b].total_cmp(&odds[a]));
    slots.into_iter().take(count.round() as usize)
}
