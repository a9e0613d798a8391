//! Which earlier measure each measure repeats, so that music that returns gets its pattern back.

use std::ops::Range;

use super::Task;
use crate::draft::lattice::Lattice;
use crate::draft::sheet::PHRASE;

/// Measures less alike than this never share a pattern.
const LEAST_COSINE: f32 = 0.3;
/// The last measure of a phrase is slower to repeat one from mid-phrase, which leaves it to vary.
const PHRASE_END: f32 = 0.15;
const SAME_PLACE_IN_PHRASE: f32 = 0.05;
/// Measures also coincide by chance, so fewer are tied than should end up alike.
const TIED_SHARE: f64 = 0.8;

pub struct Repeats {
    /// For each measure, the first of its group.
    leaders: Vec<usize>,
    /// For each leader, a measure of its group that the charter has already written.
    written: Vec<Option<usize>>,
}

impl Repeats {
    /// Ties together the measures that are closest in sound and in their `chances` of a hit.
    pub fn find(task: &Task, chances: &[f32], spans: &[Range<usize>]) -> Self {
        let sheet = task.setting.sheet;
        let count = sheet.lattice.measures.len();
        let mut plain = vec![true; count];
        for span in spans {
            plain[sheet.lattice.slots[span.start].measure..=sheet.lattice.slots[span.end].measure]
                .fill(false);
        }
        let first = task.focus().start;
        let mut ties: Vec<_> = (task.focus())
            .filter_map(|measure| closest_earlier(task, chances, &plain, first..measure))
            .collect();
        ties.sort_by(|a, b| b.closeness.total_cmp(&a.closeness));
        ties.truncate((task.focus().len() as f64 * task.aim.reuse * TIED_SHARE) as usize);
        ties.sort_by_key(|tie| tie.later);

        let mut leaders: Vec<_> = (0..count).collect();
        for tie in ties {
            leaders[tie.later] = leaders[tie.earlier];
        }
        let mut written = vec![None; count];
        // Another seed asks for something else than what the song already has.
        for (index, measure) in sheet.lattice.measures.iter().enumerate().filter(|_| task.seed == 0)
        {
            if task.kept.script.marks[measure.slots.clone()].iter().any(|mark| mark.is_hit()) {
                written[leaders[index]].get_or_insert(index);
            }
        }
        Self { leaders, written }
    }

    /// The earlier measure whose pattern this one takes.
    pub fn leader(&self, measure: usize) -> Option<usize> {
        Some(self.leaders[measure]).filter(|&leader| leader != measure)
    }

    /// The measure whose pattern this one takes when the charter's own measures count too.
    pub fn source(&self, measure: usize) -> Option<usize> {
        self.written[self.leaders[measure]].or(self.leader(measure))
    }

    /// The same slot in the first measure of the group.
    pub fn leading_slot(&self, lattice: &Lattice, slot: usize) -> usize {
        let leader = self.leaders[lattice.slots[slot].measure];
        lattice.measures[leader].slots.start + slot - lattice.measure_of(slot).slots.start
    }

    /// For every slot, the mean of the `values` given for it and its repeats.
    pub fn average(
        &self,
        lattice: &Lattice,
        values: impl Iterator<Item = (usize, f32)>,
    ) -> Vec<f32> {
        let mut sums = vec![(0.0, 0.0_f32); lattice.slots.len()];
        for (slot, value) in values {
            let (sum, count) = &mut sums[self.leading_slot(lattice, slot)];
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
        let mean = |(sum, count): (f32, f32)| sum / count.max(1.0);
        (0..sums.len()).map(|slot| mean(sums[self.leading_slot(lattice, slot)])).collect()
    }
}

struct Tie {
    earlier: usize,
    later: usize,
    closeness: f32,
}

/// The best tie between the measure just after `earlier` and one within it.
fn closest_earlier(
    task: &Task,
    chances: &[f32],
    plain: &[bool],
    earlier: Range<usize>,
) -> Option<Tie> {
    let later = earlier.end;
    let (sheet, divisions) = (task.setting.sheet, &task.setting.layout.divisions);
    let chances = |measure: usize| &chances[sheet.lattice.measures[measure].slots.clone()];
    let twins = sheet.hearing.as_ref()?.measures[later].alike.iter().filter(|twin| {
        earlier.contains(&twin.measure)
            && twin.cosine >= LEAST_COSINE
            && plain[twin.measure]
            && plain[later]
            && divisions[twin.measure] == divisions[later]
    });
    let ties = twins.map(|twin| {
        let pairs = chances(twin.measure).iter().zip(chances(later));
        let (apart, total) =
            pairs.fold((0.0, 1.0), |(apart, total), (a, b)| (apart + (a - b).abs(), total + a + b));
        let phrasing = match (sheet.phrase[twin.measure], sheet.phrase[later]) {
            (theirs, ours) if theirs == ours => SAME_PLACE_IN_PHRASE,
            (_, ours) if ours == PHRASE - 1 => -PHRASE_END,
            _ => 0.0,
        };
        Tie {
            earlier: twin.measure,
            later,
            closeness: twin.cosine - 2.0 * apart / total + phrasing,
        }
    });
    ties.max_by(|a, b| a.closeness.total_cmp(&b.closeness))
}
