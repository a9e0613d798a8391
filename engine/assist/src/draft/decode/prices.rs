//! Setting prices so that a cold decoder writes as much of each thing as is wanted.

use std::array::from_fn;
use std::ops::Range;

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

/// Bonuses for `N` kinds of pattern that bring the mix that `count` yields close to `expected`.
///
/// `stiffness` is what a bonus costs: the higher it is, the less accuracy is traded for the mix.
pub fn match_mix<const N: usize>(
    expected: [f32; N],
    rounds: usize,
    stiffness: f32,
    mut count: impl FnMut(&[f32; N]) -> [f32; N],
) -> [f32; N] {
    /// Shares this small are not chased.
    const NEGLIGIBLE: f32 = 0.01;
    const FIRST_STEP: f32 = 0.12;
    let expected = shares(expected);
    let mut bonuses = [0.0; N];
    // Repeated bars change together, so the mix jumps about and the last round need not be the best.
    let mut best = (f32::INFINITY, bonuses);
    for round in 0..rounds {
        let found = shares(count(&bonuses));
        let weight: [f32; N] = from_fn(|kind| expected[kind] + found[kind] + NEGLIGIBLE);
        let shortfall: [f32; N] = from_fn(|kind| (expected[kind] - found[kind]) / weight[kind]);
        let imbalance = (0..N)
            .map(|kind| weight[kind] * (shortfall[kind] - stiffness * bonuses[kind]).powi(2))
            .sum();
        if imbalance < best.0 {
            best = (imbalance, bonuses);
        }
        let step = FIRST_STEP / (1.0 + 0.4 * round as f32);
        bonuses =
            from_fn(|kind| (bonuses[kind] + step * shortfall[kind]) / (1.0 + step * stiffness));
    }
    best.1
}

fn shares<const N: usize>(counts: [f32; N]) -> [f32; N] {
    let total = counts.iter().sum::<f32>() + f32::EPSILON;
    counts.map(|count| count / total)
}
