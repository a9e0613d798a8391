//! Applies safe fixes, keeping only those that cure their finding and cause no other.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Check, Context, Finding, Fix, Severity, review};
use crate::{Chart, Edit, Lane, Pos};

#[derive(Clone, Debug)]
pub struct Repair {
    /// The chart with every fix applied.
    pub chart: Chart,
    /// Each finding that was cured and the fix that did it, in the order applied.
    pub fixed: Vec<(Finding, Fix)>,
}

/// Enough of a finding to know it again after notes in its bar have moved.
type Key = (Option<Lane>, Check, Severity, Option<usize>);

fn key(finding: &Finding) -> Key {
    (finding.lane, finding.check, finding.severity, finding.bar())
}

/// Gives each finding the first of its safe fixes that makes nothing else worse.
pub fn repair(chart: &Chart, context: &Context) -> Repair {
    let mut repairer = Repairer {
        context,
        findings: review(chart, context),
        repair: Repair { chart: chart.clone(), fixed: Vec::new() },
        refused: HashMap::new(),
    };
    // One check at a time, since two findings about one note have fixes that undo each other.
    while let Some(batch) = repairer.untried() {
        repairer.attempt(&batch);
    }
    repairer.repair
}

impl Repair {
    /// All of it as one edit of the chart that was given.
    pub fn edit(&self) -> Edit {
        Edit::Batch(self.fixed.iter().map(|(_, fix)| fix.edit.clone()).collect())
    }
}

struct Repairer<'a> {
    context: &'a Context<'a>,
    repair: Repair,
    /// Those of `repair.chart`.
    findings: Vec<Finding>,
    refused: HashMap<(Key, Option<Pos>), Vec<&'static str>>,
}

impl Repairer<'_> {
    fn untried(&self) -> Option<Vec<(Finding, Fix)>> {
        let offers = self.findings.iter().filter_map(|finding| {
            let refused = self.refused.get(&Self::identity(finding));
            let is_new = |fix: &Fix| refused.is_none_or(|refused| !refused.contains(&fix.action));
            Some((finding, finding.fixes.iter().find(|fix| fix.safe && is_new(fix))?))
        });
        let check = offers.clone().next()?.0.check;
        let batch = offers.filter(|(finding, _)| finding.check == check);
        Some(batch.map(|(finding, fix)| (finding.clone(), fix.clone())).collect())
    }

    /// Nearly all fixes are harmless, so they are tried together, and halved only when that fails.
    fn attempt(&mut self, batch: &[(Finding, Fix)]) {
        let edit = Edit::Batch(batch.iter().map(|(_, fix)| fix.edit.clone()).collect());
        if let Ok(chart) = self.repair.chart.edited(&edit) {
            let findings = review(&chart, self.context);
            if self.is_improved(&findings, batch) {
                (self.repair.chart, self.findings) = (chart, findings);
                return self.repair.fixed.extend_from_slice(batch);
            }
        }
        if let [(finding, fix)] = batch {
            return self.refused.entry(Self::identity(finding)).or_default().push(fix.action);
        }
        batch.chunks(batch.len().div_ceil(2)).for_each(|half| self.attempt(half));
    }

    fn is_improved(&self, after: &[Finding], batch: &[(Finding, Fix)]) -> bool {
        let before = self.findings.iter().counts_by(key);
        let cured = batch.iter().counts_by(|(finding, _)| key(finding));
        let count = |counts: &HashMap<Key, usize>, key: &Key| counts.get(key).copied().unwrap_or(0);
        let after = after.iter().counts_by(key);
        after
            .keys()
            .chain(cured.keys())
            .all(|key| count(&after, key) + count(&cured, key) <= count(&before, key))
    }

    fn identity(finding: &Finding) -> (Key, Option<Pos>) {
        (key(finding), finding.place.as_ref().map(|place| place.from))
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::*;
    use super::*;

    fn repaired(course: &str, body: &str) -> Repair {
        repair(&chart(course, 120.0, body), &Context::default())
    }

    #[test]
    fn each_finding_gets_its_best_harmless_fix() {
        let repair = repaired("Oni 8", "5800000000000000,5810000000000000,0080,");
        assert_eq!(notes(&repair.chart), "5080000000000000,1010000000000000,0000,");
        assert_eq!(repair.fixed.len(), 3);
    }

    #[test]
    fn a_fix_that_causes_another_finding_gives_way_to_the_next() {
        // A hit in the roll's place would make a burst on Easy.
        assert_eq!(notes(&repaired("Easy 1", "1581000000000000,").chart), "1001000000000000,");
    }

    #[test]
    fn findings_without_a_safe_fix_are_left_alone() {
        assert!(repaired("Easy 1", "1111111111111111,").fixed.is_empty());
    }

    #[test]
    fn random_charts_gain_no_finding_and_the_edit_repeats_the_repair() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..60 {
            let mut bar = || {
                let slots = random.choice([4, 12, 16, 48, 64]).unwrap();
                let symbol = |_| *random.choice(b"000000000000112234567888").unwrap() as char;
                (0..slots).map(symbol).chain([',']).collect::<String>()
            };
            let chart = chart("Hard 6", 170.0, &[bar(), bar(), bar(), bar()].concat());
            let repair = repair(&chart, &Context::default());
            let before = all(&chart).iter().map(key).collect_vec();
            assert!(all(&repair.chart).iter().all(|finding| before.contains(&key(finding))));
            assert_eq!(chart.edited(&repair.edit()).unwrap(), repair.chart);
        }
    }
}
