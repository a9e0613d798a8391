//! The checks against authored charts, most of which should pass them.

use itertools::Itertools;
use strum::VariantArray;

use super::fixture::corpus;
use super::{Check, Context, Severity, repair, review, runs};
use crate::{Pos, tja};

#[test]
#[ignore = "needs BACHI_CORPUS"]
fn false_alarms_are_rare() {
    let mut courses = Vec::new();
    for opened in corpus() {
        let rows =
            runs(review(&opened.chart, &Context { doubts: &opened.doubts, ..Context::default() }));
        for course in 0..opened.chart.courses.len() {
            let own = rows
                .iter()
                .filter(|run| run.first().lane.is_some_and(|lane| lane.course == course));
            courses.push(
                own.flat_map(|run| run.findings())
                    .map(|found| (found.check, found.severity))
                    .collect_vec(),
            );
        }
    }
    let share = |wanted: &dyn Fn(Check, Severity) -> bool| {
        let having = courses
            .iter()
            .filter(|found| found.iter().any(|&(check, severity)| wanted(check, severity)));
        100.0 * having.count() as f64 / courses.len() as f64
    };
    println!("{} courses; % with an error, a warning, a hint:", courses.len());
    for &check in Check::VARIANTS {
        let shares = [Severity::Error, Severity::Warning, Severity::Hint]
            .map(|severity| share(&|c, s| (c, s) == (check, severity)));
        println!("{check:18} {shares:5.1?}");
    }
    let is_counted =
        |found: &&(Check, Severity)| found.0 != Check::MicroSpan && found.1 == Severity::Warning;
    let warnings =
        courses.iter().map(|found| found.iter().filter(is_counted).count()).sorted().collect_vec();
    let (errors, median) =
        (share(&|_, severity| severity == Severity::Error), warnings[warnings.len() / 2]);
    let ninetieth = warnings[warnings.len() * 9 / 10];
    println!(
        "{errors:.1}% have an error; warnings besides micro-spans: median {median}, 90th percentile {ninetieth}"
    );
    assert!(errors <= 5.0 && median <= 3);
}

#[test]
#[ignore = "needs BACHI_CORPUS"]
fn safe_fixes_add_no_finding_and_touch_only_their_own_bars() {
    let (mut fixed, mut left) = (0, 0);
    for opened in corpus() {
        let (chart, context) = (&opened.chart, Context::default());
        let repair = repair(chart, &context);
        let saved = tja::parse(&tja::write(&repair.chart)).unwrap().chart;
        let keys = |chart| {
            review(chart, &context)
                .iter()
                .map(|found| (found.lane, found.check, found.bar()))
                .collect_vec()
        };
        let (before, after) = (keys(chart), keys(&saved));
        assert!(after.iter().all(|key| before.contains(key)), "{}", chart.title());
        for lane in chart.lanes() {
            let own =
                repair.fixed.iter().filter(|(found, _)| found.lane.unwrap().course == lane.course);
            let places = own.filter_map(|(found, _)| found.place.as_ref()).collect_vec();
            let is_spared = |bar: &usize| {
                !places.iter().any(|place| (place.from.bar..=place.to.bar).contains(bar))
            };
            for bar in (0..chart.track(lane).bars.len()).filter(is_spared) {
                let content = |track: &crate::Track| {
                    let notes = track.notes_in(Pos::bar_start(bar)..Pos::bar_start(bar + 1)).iter();
                    (
                        track.bars[bar].denominator,
                        notes.map(|note| (note.at, note.symbol())).collect_vec(),
                    )
                };
                assert_eq!(
                    content(chart.track(lane)),
                    content(saved.track(lane)),
                    "{}",
                    chart.title()
                );
            }
        }
        (fixed, left) = (fixed + repair.fixed.len(), left + after.len());
    }
    println!("{fixed} findings fixed, {left} left");
    assert!(fixed > 0);
}
