//! Don or ka for each hit, measure by measure.

use std::array::from_fn;

use bachi_chart::Hit;

use super::realization::Realization;
use super::task::Noise;
use super::tuning::colours::{
    AS_REPEATED, ASKED_KA_PRICE, EXPECTED_KA_PRICE, HISTORY_WEIGHT, PATTERN_MIX,
    PERSONAL_KA_DISCOUNT, SEED_NOISE,
};
use crate::draft::grammar::ColourChanges;
use crate::draft::lattice::Pattern;
use crate::draft::stage::colours::{HISTORIES, after};
use crate::draft::tokens::{Token, Tokens};
use crate::logit::sigmoid;

/// Patterns of four colours: a history and one more.
const PATTERNS: usize = 2 * HISTORIES;
type ByPattern = [f32; PATTERNS];

struct Stroke {
    slot: usize,
    measure: usize,
    /// The colour changes that its stream may have, if it continues one.
    most_changes: Option<usize>,
    /// Whether it is a ka, if it is kept and cannot change.
    kept_ka: Option<bool>,
    /// The chance of a ka.
    ka: f32,
    /// The same after each history.
    ka_after: [f32; HISTORIES],
}

/// The best way found to reach some history.
#[derive(Clone, Copy, Default)]
struct ColourPath {
    history: usize,
    changes: ColourChanges,
    /// One bit for each stroke of the measure.
    kas: Pattern,
    total: f32,
}

struct ColourSearch<'a> {
    realization: &'a Realization<'a>,
    strokes: Vec<Stroke>,
}

pub fn paint(realization: &Realization, tokens: &mut Tokens, noise: &mut Noise) {
    let search = ColourSearch::new(realization, tokens, noise);
    let kas = search.decode(&search.bonuses());
    for stroke in search.strokes.iter().filter(|stroke| stroke.kept_ka.is_none()) {
        tokens.by_slot[stroke.slot] = Token::Hit(Hit::new(kas[stroke.slot] == Some(true), false));
    }
}

impl<'a> ColourSearch<'a> {
    fn new(realization: &'a Realization, tokens: &Tokens, noise: &mut Noise) -> Self {
        let Realization { task, grammar, notes, scores, .. } = realization;
        let kas = realization.pooled(|score| sigmoid(score.ka));
        let mut before = None;
        let hits = notes.iter().zip(scores).filter(|&(&slot, _)| tokens.by_slot[slot].is_hit());
        let strokes = hits.map(|(&slot, score)| Stroke {
            slot,
            measure: task.lattice().slots[slot].measure,
            most_changes: grammar.most_colour_changes(before.replace(slot), slot),
            kept_ka: (!task.is_open(slot)).then(|| tokens.by_slot[slot].is_ka()),
            ka: kas[slot] + SEED_NOISE * noise.next(),
            ka_after: score.ka_after.map(sigmoid),
        });
        Self { realization, strokes: strokes.collect() }
    }

    /// Don is the safer guess for most hits of an easy course, but a chart of dons is dull. These
    /// bonuses give it as many kas, and as much of each pattern, as the scores expect.
    fn bonuses(&self) -> ByPattern {
        let expected = self.expected_patterns();
        let kas_at = |price, bonuses: &ByPattern| {
            count_kas(&self.count_patterns(&with_ka_price(bonuses, price)))
        };
        let targets = &self.realization.task.targets;
        let price = (1.0 - PERSONAL_KA_DISCOUNT * targets.personal)
            * EXPECTED_KA_PRICE
                .price(0.0, count_kas(&expected), |price| kas_at(price, &[0.0; PATTERNS]));
        let bonuses = PATTERN_MIX
            .relaxed(targets.personal)
            .bonuses(expected, |bonuses| self.count_patterns(&with_ka_price(bonuses, price)));
        let asked = targets.ka_share.map(|share| {
            let wanted = share * f64::from(expected.iter().sum::<f32>());
            ASKED_KA_PRICE.price(price, wanted, |price| kas_at(price, &bonuses))
        });
        with_ka_price(&bonuses, asked.unwrap_or(price))
    }

    /// How often the drafted strokes end each pattern under `bonuses`.
    fn count_patterns(&self, bonuses: &ByPattern) -> ByPattern {
        let kas = self.decode(bonuses);
        let (mut counts, mut history) = ([0.0; PATTERNS], 0);
        for stroke in &self.strokes {
            let ka = kas[stroke.slot] == Some(true);
            counts[pattern(history, ka)] += f32::from(stroke.kept_ka.is_none());
            history = after(history, ka);
        }
        counts
    }

    /// How often they would if each colour were drawn from its chance.
    fn expected_patterns(&self) -> ByPattern {
        let mut counts = [0.0; PATTERNS];
        let mut chances: [f32; HISTORIES] = from_fn(|history| f32::from(history == 0));
        for stroke in &self.strokes {
            let mut next = [0.0; HISTORIES];
            for (history, chance) in chances.into_iter().enumerate() {
                let of_ka = stroke.kept_ka.map_or(stroke.ka_after[history], f32::from);
                for (ka, odds) in [(false, 1.0 - of_ka), (true, of_ka)] {
                    counts[pattern(history, ka)] +=
                        chance * odds * f32::from(stroke.kept_ka.is_none());
                    next[after(history, ka)] += chance * odds;
                }
            }
            chances = next;
        }
        counts
    }

    /// By slot, whether its hit is a ka.
    fn decode(&self, bonuses: &ByPattern) -> Vec<Option<bool>> {
        let Realization { task, repeats, .. } = self.realization;
        let mut kas = vec![None; task.lattice().slots.len()];
        let mut last = ColourPath::default();
        for strokes in self.strokes.chunk_by(|a, b| a.measure == b.measure) {
            let mut paths = [None; HISTORIES];
            paths[last.history] = Some(ColourPath { kas: 0, total: 0.0, ..last });
            for (index, stroke) in strokes.iter().enumerate() {
                let leading = repeats.leading_slot(task.lattice(), stroke.slot);
                let repeated = kas[leading].filter(|_| task.is_open(leading));
                paths = stroke.extend(&paths, index, repeated, bonuses);
            }
            // Keeping the colour is always allowed, so some path survives.
            last = paths
                .into_iter()
                .flatten()
                .max_by(|a, b| a.total.total_cmp(&b.total))
                .unwrap_or(last);
            for (index, stroke) in strokes.iter().enumerate() {
                kas[stroke.slot] = Some(last.kas >> index & 1 == 1);
            }
        }
        kas
    }
}

impl Stroke {
    /// The best path to each history after this stroke, the `index`th of its measure.
    fn extend(
        &self,
        paths: &[Option<ColourPath>; HISTORIES],
        index: usize,
        repeated: Option<bool>,
        bonuses: &ByPattern,
    ) -> [Option<ColourPath>; HISTORIES] {
        let mut next: [Option<ColourPath>; HISTORIES] = [None; HISTORIES];
        for (path, ka) in paths.iter().flatten().flat_map(|path| [(path, false), (path, true)]) {
            let is_change = ka != (path.history % 2 == 1);
            let allowed = path.changes.after(is_change, self.most_changes);
            let changes = match self.kept_ka {
                Some(kept) => (kept == ka).then(|| allowed.unwrap_or(path.changes)),
                None => allowed,
            };
            let total = path.total
                + self.worth(path.history, ka)
                + bonuses[pattern(path.history, ka)]
                + if repeated == Some(ka) { AS_REPEATED } else { 0.0 };
            let history = after(path.history, ka);
            if let Some(changes) =
                changes.filter(|_| next[history].is_none_or(|best| total > best.total))
            {
                let kas = path.kas | Pattern::from(ka) << index;
                next[history] = Some(ColourPath { history, changes, kas, total });
            }
        }
        next
    }

    fn worth(&self, history: usize, ka: bool) -> f32 {
        let of_ka = self.ka + HISTORY_WEIGHT * (self.ka_after[history] - self.ka);
        if ka { of_ka } else { 1.0 - of_ka }
    }
}

fn pattern(history: usize, ka: bool) -> usize {
    history << 1 | usize::from(ka)
}

fn with_ka_price(bonuses: &ByPattern, price: f32) -> ByPattern {
    from_fn(|pattern| bonuses[pattern] - price * (pattern % 2) as f32)
}

fn count_kas(counts: &ByPattern) -> f64 {
    f64::from(counts.iter().skip(1).step_by(2).sum::<f32>())
}
