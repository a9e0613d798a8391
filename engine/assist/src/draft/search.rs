//! Small searches that the plan and the decoder share.

use std::ops::Range;

/// Viterbi: the state at each step that makes the sum of `gain(step, previous state, state)` largest.
pub fn best_path(
    steps: usize,
    states: usize,
    gain: impl Fn(usize, Option<usize>, usize) -> f32,
) -> Vec<usize> {
    if steps == 0 {
        return Vec::new();
    }
    let mut totals: Vec<_> = (0..states).map(|state| gain(0, None, state)).collect();
    let (mut sources, mut reached) = (Vec::with_capacity(steps * states), totals.clone());
    for step in 1..steps {
        for (to, reached) in reached.iter_mut().enumerate() {
            let (from, total) =
                argmax((0..states).map(|from| totals[from] + gain(step, Some(from), to)));
            sources.push(from);
            *reached = total;
        }
        std::mem::swap(&mut totals, &mut reached);
    }
    let mut path = vec![argmax(totals.into_iter()).0];
    for from in sources.rchunks(states) {
        path.push(from[path[path.len() - 1]]);
    }
    path.reverse();
    path
}

/// The index and value of the first largest value.
pub fn argmax(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values.enumerate().fold(
        (0, f32::NEG_INFINITY),
        |best, next| {
            if next.1 > best.1 { next } else { best }
        },
    )
}

/// The price in `range` at which `amount`, which falls as the price rises, is closest to `wanted`.
pub fn bisect(
    mut range: Range<f32>,
    steps: usize,
    wanted: f64,
    mut amount: impl FnMut(f32) -> f64,
) -> f32 {
    let mut best = (f64::INFINITY, range.start);
    for _ in 0..steps {
        let price = range.start.midpoint(range.end);
        let excess = amount(price) - wanted;
        if excess.abs() < best.0 {
            best = (excess.abs(), price);
        }
        if excess > 0.0 {
            range.start = price;
        } else {
            range.end = price;
        }
    }
    best.1
}
