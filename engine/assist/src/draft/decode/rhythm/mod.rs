//! The skeleton: which slots are struck, measure by measure.

mod arc;
mod expected;
mod phrasing;
mod search;

use std::collections::BTreeMap;

use self::expected::expected_gaps;
use self::search::PatternSource;
use super::repeats::Repeats;
use super::task::{DecodeTask, HitTarget, Noise};
use super::tuning::Bisection;
use super::tuning::rhythm::{
    FINAL_PRICE, FIRST_PRICE, GAP_MIX, GAP_TICKS, GAP_WEIGHT, LEAST_EXTENT,
    OUTSIDE_AUTHORED_HARDER, OUTSIDE_DRAFTED_HARDER, PRICE_AFTER_MIX, SEED_NOISE, STREAM_KNOB,
    STREAM_REACH, SYNCOPATION_KNOB,
};
use crate::draft::grammar::Grammar;
use crate::draft::lattice::{BEAT, Lattice};
use crate::draft::stage::{GAP_CLASSES, gap_between};
use crate::draft::tokens::Token;
use crate::logit::sigmoid;

pub struct Rhythm<'a> {
    task: &'a DecodeTask<'a>,
    lattice: &'a Lattice,
    /// For each measure, its scored slots.
    live: Vec<Vec<usize>>,
    /// By slot.
    worth: Vec<f32>,
    /// By slot: how much more or less natural a hit is after each class of gap.
    after_gap: Vec<[f32; GAP_CLASSES]>,
    expected_gaps: [f32; GAP_CLASSES],
}

#[derive(Clone, Copy, Default)]
pub struct Prices {
    hit: f32,
    gap_bonus: [f32; GAP_CLASSES],
    weakness_bonus: f32,
}

impl Prices {
    fn with_hit(self, hit: f32) -> Self {
        Self { hit, ..self }
    }
}

impl<'a> Rhythm<'a> {
    pub fn new(task: &'a DecodeTask) -> Self {
        let (lattice, scores) = (task.lattice(), task.scorer.slots());
        let mut live = vec![Vec::new(); lattice.measures.len()];
        let mut worth = vec![0.0; lattice.slots.len()];
        let mut after_gap = vec![[0.0; GAP_CLASSES]; lattice.slots.len()];
        let read_scores = || {
            for score in scores {
                let (slot, chance) = (score.slot, sigmoid(score.hit));
                live[lattice.slots[slot].measure].push(slot);
                worth[slot] = chance;
                after_gap[slot] =
                    score.hit_after_gap.map(|logit| GAP_WEIGHT * (sigmoid(logit) - chance));
            }
        };
        let (expected_gaps, ()) = rayon::join(|| expected_gaps(lattice, scores), read_scores);
        Self { task, lattice, live, worth, after_gap, expected_gaps }
    }

    /// By slot, until [`Rhythm::pool`] changes them.
    pub fn chances(&self) -> &[f32] {
        &self.worth
    }

    /// Leans towards the harder course and the song's arc, and pools the evidence of measures that
    /// share a pattern.
    pub fn pool(&mut self, repeats: &Repeats, noise: &mut Noise) {
        let worth = self.worth.iter().zip(self.penalties_outside_harder());
        let mut worth: Vec<_> = worth.map(|(chance, penalty)| chance - penalty).collect();
        self.draw_towards_arc(&mut worth);
        let pooled = repeats.average(self.lattice, worth.into_iter().enumerate());
        for (worth, pooled) in self.worth.iter_mut().zip(pooled) {
            // Noise leaves alone what is nearly certain either way.
            let doubt = 2.0 * (*worth * (1.0 - *worth)).sqrt();
            *worth = pooled + SEED_NOISE * doubt * noise.next();
        }
    }

    /// By slot, what a hit costs because the harder course has none there.
    fn penalties_outside_harder(&self) -> Vec<f32> {
        let Some(harder) = self.task.harder else {
            return vec![0.0; self.worth.len()];
        };
        let penalty = if harder.is_draft {
            OUTSIDE_DRAFTED_HARDER
        } else {
            OUTSIDE_AUTHORED_HARDER * (1.0 - self.task.targets.personal)
        };
        let written = harder.tokens.extent(self.lattice);
        let slots = self.lattice.slots.iter().zip(&harder.tokens.by_slot);
        slots
            .map(|(slot, token)| {
                penalty * f32::from(written.contains(&slot.measure) && !token.is_hit())
            })
            .collect()
    }

    /// The prices at which the scored measures have the hits asked for and the gaps expected.
    pub fn prices(&self, grammar: &Grammar, repeats: &Repeats) -> Prices {
        let targets = &self.task.targets;
        let (HitTarget::Density(wanted) | HitTarget::Count(wanted)) = targets.hits;
        let hits = |prices: &Prices| self.unkept_hits(grammar, repeats, prices);
        let on_target = |prices: Prices, search: &Bisection| {
            let amount = |hit| self.amount(&hits(&prices.with_hit(hit)));
            prices.with_hit(search.price(prices.hit, wanted, amount))
        };
        let mut prices = on_target(Prices::default(), &FIRST_PRICE);
        prices.gap_bonus =
            GAP_MIX.relaxed(targets.personal).bonuses(self.expected_gaps, |&gap_bonus| {
                prices.gap_bonus = gap_bonus;
                prices = on_target(prices, &PRICE_AFTER_MIX);
                self.count_gaps(&hits(&prices))
            });

        // With the count fixed, a bonus that falls with the log of the gap gathers hits into runs.
        let mean_gap =
            (f64::from(BEAT) / (self.wanted_density() * self.lattice.usual_beat())) as f32;
        for (bonus, ticks) in prices.gap_bonus.iter_mut().zip(GAP_TICKS) {
            *bonus +=
                STREAM_KNOB * targets.stream * (mean_gap / ticks).ln().clamp(0.0, STREAM_REACH);
        }
        prices.weakness_bonus = SYNCOPATION_KNOB * targets.syncopation;
        on_target(prices, &FINAL_PRICE)
    }

    /// The hits of the open measures.
    pub fn write(
        &self,
        open_grammar: &Grammar,
        grammar: &Grammar,
        repeats: &Repeats,
        prices: &Prices,
    ) -> Vec<usize> {
        let kept = &self.task.kept;
        let mut endings = BTreeMap::new();
        // A charter's own groove goes on as they wrote it.
        if self.task.targets.personal == 0.0 {
            endings = self.phrase_endings(&self.unkept_hits(open_grammar, repeats, prices));
        }
        let mut hits = self.decode(grammar, prices, |measure| {
            if let Some(&ending) = endings.get(&measure).filter(|_| kept.open[measure]) {
                PatternSource::Ending(ending)
            } else if kept.open[measure] {
                PatternSource::of(repeats.leader(measure).filter(|&leader| kept.open[leader]))
            } else {
                PatternSource::Keep(
                    kept.tokens.pattern(&self.lattice.measures[measure], Token::is_hit),
                )
            }
        });
        hits.retain(|&slot| self.task.is_open(slot));
        hits
    }

    /// The hits of the scored measures, as if all were open.
    fn unkept_hits(&self, grammar: &Grammar, repeats: &Repeats, prices: &Prices) -> Vec<usize> {
        self.decode(grammar, prices, |measure| PatternSource::of(repeats.leader(measure)))
    }

    fn count_gaps(&self, hits: &[usize]) -> [f32; GAP_CLASSES] {
        let mut counts = [0.0; GAP_CLASSES];
        for &[from, to] in hits.array_windows() {
            counts[gap_between(self.lattice, Some(from), Some(to))] += 1.0;
        }
        counts
    }

    /// `hits` in the unit of the target.
    fn amount(&self, hits: &[usize]) -> f64 {
        let seconds =
            |slot: Option<&usize>| slot.map_or(0.0, |&slot| self.lattice.slots[slot].seconds);
        match self.task.targets.hits {
            HitTarget::Count(_) => hits.len() as f64,
            HitTarget::Density(_) => {
                let song = seconds(self.live.iter().flatten().next_back())
                    - seconds(self.live.iter().flatten().next());
                hits.len() as f64
                    / (seconds(hits.last()) - seconds(hits.first()))
                        .max(LEAST_EXTENT * song)
                        .max(1.0)
            }
        }
    }

    fn wanted_density(&self) -> f64 {
        match self.task.targets.hits {
            HitTarget::Density(density) => density,
            HitTarget::Count(count) => count.max(1.0) / self.task.scored_seconds().max(1.0),
        }
    }
}
