//! Don or ka for each hit, measure by measure.

use std::array::from_fn;

use bachi_chart::Hit;

use super::prices::{bisect, match_mix};
use super::{Noise, Realization};
use crate::draft::grammar::Changes;
use crate::draft::lattice::Pattern;
use crate::draft::script::{Mark, Script};
use crate::draft::stage::realization::{AFTER_COLOURS, HISTORIES, KA, after};
use crate::logit::sigmoid;

// A colour is worth its chance of being right. These are in the same unit.
const IDIOM: f32 = 0.05;
const AS_REPEATED: f32 = 10.0;
const SEED_NOISE: f32 = 0.2;

const MIX_ROUNDS: usize = 16;
const MIX_STIFFNESS: f32 = 2.5;
/// Patterns of four colours: a history and one more.
const PATTERNS: usize = 2 * HISTORIES;

struct Stroke {
    slot: usize,
    measure: usize,
    /// The slot of the hit before.
    before: Option<usize>,
    /// The chance of a ka.
    ka: f32,
    /// The same after each history.
    ka_after: [f32; HISTORIES],
}

/// The best way found to reach some history.
#[derive(Clone, Copy, Default)]
struct Path {
    history: usize,
    changes: Changes,
    /// One bit for each stroke of the measure.
    kas: Pattern,
    total: f32,
}

pub fn paint(realization: &Realization, script: &mut Script, noise: &mut Noise) {
    let strokes = strokes(realization, script, noise);
    let count = |bonuses: &[f32; PATTERNS]| {
        let kas = decode(realization, script, &strokes, bonuses);
        let mut counts = [0.0; PATTERNS];
        strokes.iter().fold(0, |history, stroke| {
            let ka = kas[stroke.slot] == Some(true);
            counts[pattern(history, ka)] += 1.0;
            after(history, ka)
        });
        counts
    };
    let with_ka_price = |price: f32, bonuses: &[f32; PATTERNS]| {
        from_fn(|pattern| bonuses[pattern] - price * (pattern % 2) as f32)
    };
    let ka_count =
        |counts: [f32; PATTERNS]| f64::from(counts.iter().skip(1).step_by(2).sum::<f32>());

    // Don is the safer guess for most hits of an easy course, but a chart of dons is dull.
    let expected = expected_patterns(&strokes);
    let wanted = ka_count(expected);
    let price = bisect(-0.6..0.6, 6, wanted, |price| {
        ka_count(count(&with_ka_price(price, &[0.0; PATTERNS])))
    });
    let bonuses = match_mix(expected, MIX_ROUNDS, MIX_STIFFNESS, |bonuses| {
        count(&with_ka_price(price, bonuses))
    });
    let bonuses = with_ka_price(price, &bonuses);
    let kas = decode(realization, script, &strokes, &bonuses);
    for stroke in strokes.iter().filter(|stroke| realization.task.is_open(stroke.slot)) {
        script.marks[stroke.slot] = Mark::Hit(Hit::new(kas[stroke.slot] == Some(true), false));
    }
}

fn strokes(realization: &Realization, script: &Script, noise: &mut Noise) -> Vec<Stroke> {
    let Realization { scores, notes, task, .. } = realization;
    let kas = realization.shared(|row| sigmoid(scores.logit(row, KA)));
    let mut before = None;
    let hits = notes.iter().enumerate().filter(|&(_, &slot)| script.marks[slot].is_hit());
    let stroke = |(row, &slot): (usize, &usize)| Stroke {
        slot,
        measure: task.setting.sheet.lattice.slots[slot].measure,
        before: before.replace(slot),
        ka: kas[slot] + SEED_NOISE * noise.next(),
        ka_after: from_fn(|history| {
            sigmoid(scores.habit(row, AFTER_COLOURS + history) + scores.heard(row, KA))
        }),
    };
    hits.map(stroke).collect()
}

/// By slot, whether its hit is a ka.
fn decode(
    realization: &Realization,
    script: &Script,
    strokes: &[Stroke],
    bonuses: &[f32; PATTERNS],
) -> Vec<Option<bool>> {
    let Realization { task, repeats, grammar, .. } = realization;
    let measures = &task.setting.sheet.lattice.measures;
    let mut kas: Vec<_> =
        task.kept.script.marks.iter().map(|mark| mark.hit().map(Hit::is_ka)).collect();
    let mut last = Path::default();
    for strokes in strokes.chunk_by(|a, b| a.measure == b.measure) {
        let measure = strokes[0].measure;
        let source = repeats.source(measure).map(|source| measures[source].slots.start);
        let mut paths = [None; HISTORIES];
        paths[last.history] = Some(Path { kas: 0, total: 0.0, ..last });
        for (index, stroke) in strokes.iter().enumerate() {
            let repeated =
                source.and_then(|first| kas[first + stroke.slot - measures[measure].slots.start]);
            let fixed = (!task.kept.open[measure]).then(|| script.marks[stroke.slot].is_ka());
            let mut next: [Option<Path>; HISTORIES] = [None; HISTORIES];
            for (path, ka) in paths.iter().flatten().flat_map(|path| [(path, false), (path, true)])
            {
                let allowed = grammar.colour(
                    path.changes,
                    stroke.before,
                    stroke.slot,
                    ka != (path.history % 2 == 1),
                );
                let changes = match fixed {
                    Some(fixed) => (fixed == ka).then(|| allowed.unwrap_or(path.changes)),
                    None => allowed,
                };
                let total = path.total
                    + stroke.worth(path.history, ka)
                    + bonuses[pattern(path.history, ka)]
                    + if repeated == Some(ka) { AS_REPEATED } else { 0.0 };
                let history = after(path.history, ka);
                if let Some(changes) =
                    changes.filter(|_| next[history].is_none_or(|best| total > best.total))
                {
                    next[history] = Some(Path {
                        history,
                        changes,
                        kas: path.kas | Pattern::from(ka) << index,
                        total,
                    });
                }
            }
            paths = next;
        }
        // Keeping the colour is always allowed, so some path survives.
        last =
            paths.into_iter().flatten().max_by(|a, b| a.total.total_cmp(&b.total)).unwrap_or(last);
        for (index, stroke) in strokes.iter().enumerate() {
            kas[stroke.slot] = Some(last.kas >> index & 1 == 1);
        }
    }
    kas
}

impl Stroke {
    fn worth(&self, history: usize, ka: bool) -> f32 {
        let of_ka = self.ka + IDIOM * (self.ka_after[history] - self.ka);
        if ka { of_ka } else { 1.0 - of_ka }
    }
}

fn pattern(history: usize, ka: bool) -> usize {
    history << 1 | usize::from(ka)
}

/// How often the network's chain would write each pattern, on average.
fn expected_patterns(strokes: &[Stroke]) -> [f32; PATTERNS] {
    let mut counts = [0.0; PATTERNS];
    let mut chances: [f32; HISTORIES] = from_fn(|history| f32::from(history == 0));
    for stroke in strokes {
        let mut next = [0.0; HISTORIES];
        for (history, chance) in chances.into_iter().enumerate() {
            for (ka, odds) in
                [(false, 1.0 - stroke.ka_after[history]), (true, stroke.ka_after[history])]
            {
                counts[pattern(history, ka)] += chance * odds;
                next[after(history, ka)] += chance * odds;
            }
        }
        chances = next;
    }
    counts
}
