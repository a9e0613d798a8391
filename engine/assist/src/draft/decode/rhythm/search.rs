//! The best pattern for each measure in turn, under the grammar and given prices.

use super::{IDIOM, Prices, Rhythm};
use crate::draft::grammar::{Flow, Grammar};
use crate::draft::lattice::{Measure, Pattern};
use crate::draft::stage::gap_between;

/// The best way found to end a measure's pattern on some hit.
#[derive(Clone, Copy)]
struct Path {
    flow: Flow,
    pattern: Pattern,
    total: f32,
}

impl Rhythm<'_> {
    /// The hits of the measures in focus.
    pub(super) fn decode(
        &self,
        grammar: &Grammar,
        prices: &Prices,
        choice: impl Fn(usize) -> Choice,
    ) -> Vec<usize> {
        let (mut flow, mut hits, mut paths) = (Flow::START, Vec::new(), Vec::new());
        let mut patterns: Vec<Pattern> = vec![0; self.lattice.measures.len()];
        for index in self.task.focus() {
            let measure = &self.lattice.measures[index];
            let path = match choice(index) {
                Choice::Free => self.best(grammar, prices, flow, index, &mut paths),
                Choice::Repeat(earlier) => follow(grammar, flow, measure, patterns[earlier]),
                Choice::Copy(pattern) => follow(grammar, flow, measure, pattern),
                Choice::Keep(pattern) => {
                    let resumed = measure
                        .picked(pattern)
                        .last()
                        .map(|slot| Flow::resumed(slot, self.lattice));
                    Path { flow: resumed.unwrap_or(flow), pattern, total: 0.0 }
                }
            };
            flow = path.flow;
            patterns[index] = path.pattern;
            hits.extend(measure.picked(path.pattern));
        }
        hits
    }

    /// The most valuable pattern that the grammar lets follow `flow`.
    fn best(
        &self,
        grammar: &Grammar,
        prices: &Prices,
        flow: Flow,
        index: usize,
        paths: &mut Vec<Path>,
    ) -> Path {
        let measure = &self.lattice.measures[index];
        let best_bonus = prices.gap_bonus.into_iter().fold(0.0, f32::max) + IDIOM;
        paths.clear();
        paths.push(Path { flow, pattern: 0, total: 0.0 });
        for &slot in &self.live[index] {
            let worth = self.worth[slot] - prices.hit
                + prices.weakness_bonus * self.lattice.slots[slot].weakness();
            if worth + 2.0 * best_bonus < 0.0 || !grammar.is_free(slot) {
                continue;
            }
            let mut best: Option<Path> = None;
            for path in paths.iter().rev() {
                let gap = gap_between(self.lattice, path.flow.last_hit, Some(slot));
                let total = path.total + worth + prices.gap_bonus[gap] + self.idiom[slot][gap];
                if best.is_none_or(|best| total > best.total)
                    && let Some(flow) = grammar.hit(&path.flow, slot)
                {
                    best = Some(Path {
                        flow,
                        pattern: path.pattern | 1 << (slot - measure.slots.start),
                        total,
                    });
                }
            }
            paths.extend(best);
        }
        // The next measure most likely starts with a hit, whose gap this one decides.
        let next = Some(measure.slots.end).filter(|&slot| slot < self.worth.len());
        let closed = |path: &Path| {
            let gap = gap_between(self.lattice, path.flow.last_hit, next);
            path.total + next.map_or(0.0, |next| prices.gap_bonus[gap] + self.idiom[next][gap])
        };
        *paths.iter().max_by(|a, b| closed(a).total_cmp(&closed(b))).unwrap_or(&paths[0])
    }
}

/// Where a measure's pattern comes from.
pub enum Choice {
    Free,
    /// An earlier measure of this draft.
    Repeat(usize),
    /// A measure that the charter wrote elsewhere.
    Copy(Pattern),
    /// The charter wrote this very measure.
    Keep(Pattern),
}

impl Choice {
    pub fn of(leader: Option<usize>) -> Self {
        leader.map_or(Self::Free, Self::Repeat)
    }
}

/// As much of `pattern` as the grammar allows here.
fn follow(grammar: &Grammar, flow: Flow, measure: &Measure, pattern: Pattern) -> Path {
    measure.picked(pattern).fold(Path { flow, pattern: 0, total: 0.0 }, |path, slot| match grammar
        .hit(&path.flow, slot)
    {
        Some(flow) => {
            Path { flow, pattern: path.pattern | 1 << (slot - measure.slots.start), ..path }
        }
        None => path,
    })
}
