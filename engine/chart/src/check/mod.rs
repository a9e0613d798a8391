//! Finds what would spoil a chart in play, and says how to fix it.
//!
//! Each check is one module with a `find` function, its thresholds and every message it can give.

mod balloon_count;
mod big_in_stream;
mod broken_span;
mod burst;
mod colour_complexity;
mod degenerate_bar;
mod doubtful_line;
mod fine_denominator;
mod ladder;
mod long_span;
mod long_stream;
mod micro_span;
mod no_rest;
mod outside_audio;
mod scroll_jump;
mod span_recovery;
mod tight_gap;
mod unknown_command;
mod unusual;

#[cfg(test)]
mod authored;
mod finding;
#[cfg(test)]
pub(crate) mod fixture;
mod limits;
mod repair;
mod run;
mod subject;
mod thinning;

pub use finding::{Check, Finding, Fix, Place, Severity};
pub use limits::*;
pub use repair::{Repair, repair};
pub use run::{Run, runs};

use itertools::Itertools;

use crate::tja::Doubt;
use crate::{Chart, Lane, Route};
use subject::Subject;

const LANE_CHECKS: [fn(&Subject) -> Vec<Finding>; 17] = [
    balloon_count::find,
    big_in_stream::find,
    broken_span::find,
    burst::find,
    colour_complexity::find,
    degenerate_bar::find,
    fine_denominator::find,
    long_span::find,
    long_stream::find,
    micro_span::find,
    no_rest::find,
    outside_audio::find,
    scroll_jump::find,
    span_recovery::find,
    tight_gap::find,
    unknown_command::find,
    unusual::find,
];

/// What is known about a chart besides the chart itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    pub audio_seconds: Option<f64>,
    /// What the reader doubted when the file was opened.
    pub doubts: &'a [Doubt],
}

/// Every finding that has not been dismissed, by course and then by place.
pub fn review(chart: &Chart, context: &Context) -> Vec<Finding> {
    let subject = |lane: Lane| Subject::new(chart, lane, context.audio_seconds);
    let subjects: Vec<_> = chart.lanes().map(subject).collect();
    let mut findings = ladder::find(chart, &subjects);
    for subject in &subjects {
        let found = LANE_CHECKS.iter().flat_map(|find| find(subject));
        // Routes share the bars outside their sections, so only Master answers for those.
        let is_master = subject.lane.route == Route::Master;
        findings.extend(found.filter(|finding| is_master || finding.route(chart).is_some()));
    }
    doubtful_line::add(&mut findings, context.doubts, &subjects);
    findings.retain(|finding| !finding.is_dismissed(chart));
    findings.sort_by_key(|finding| {
        let course = finding.lane.map(|lane| lane.course);
        (course, finding.local_place().map(|place| place.from))
    });
    findings
}

/// Each error with its place, as an export lists them: "Oni, bar 3: …".
pub fn errors(chart: &Chart) -> impl Iterator<Item = String> {
    let findings = review(chart, &Context::default()).into_iter();
    findings.filter(|finding| finding.severity == Severity::Error).map(|finding| {
        let course = finding.lane.map(|lane| chart.courses[lane.course].name());
        let bar = finding.bar().map(|bar| format!("bar {}", bar + 1));
        format!("{}: {}", course.into_iter().chain(bar).format(", "), finding.message)
    })
}

#[cfg(test)]
mod tests {
    use super::fixture::*;
    use super::*;

    #[test]
    fn a_clean_chart_has_no_findings() {
        for course in ["Easy 3", "Normal 5", "Hard 6", "Oni 8"] {
            assert_eq!(all(&chart(course, 150.0, "1020,1120,5008,0,3040,")), []);
        }
    }

    #[test]
    fn shared_bars_are_reported_once_and_routes_separately() {
        let body = "8000,\n#BRANCHSTART p,50,80\n#N\n8000,\n#E\n1,\n#M\n0080,\n#BRANCHEND\n1,";
        let routes: Vec<_> = all(&chart("Oni 8", 120.0, body))
            .iter()
            .map(|finding| (finding.bar(), finding.lane.unwrap().route))
            .collect();
        let expected = [(0, Route::Master), (1, Route::Normal), (1, Route::Master)];
        assert_eq!(routes, expected.map(|(bar, route)| (Some(bar), route)));
    }

    #[test]
    fn every_fix_applies_however_odd_the_timing() {
        #[rustfmt::skip]
    const COMMANDS: [&str; 14] = [
        "#BPMCHANGE -150", "#BPMCHANGE 0.001", "#BPMCHANGE 1e9", "#BPMCHANGE 200", "#DELAY -3", "#DELAY 1e12", "#SCROLL 0",
        "#MEASURE 0/4", "#MEASURE -4/4", "#MEASURE 99999/1", "#MEASURE 1/9999", "#MEASURE 4/4", "#GOGOSTAR", "#é",
    ];
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let line = |_| {
                let symbols: String = (0..random.usize(..50))
                    .map(|_| *random.choice(b"0000011234567889CG,").unwrap() as char)
                    .collect();
                format!("{}\n{symbols}\n", random.choice(COMMANDS).unwrap())
            };
            let chart = chart("Normal 4", 160.0, &(0..6).map(line).collect::<String>());
            for fix in all(&chart).iter().flat_map(|finding| &finding.fixes) {
                assert_eq!(chart.edited(&fix.edit).err(), None, "{fix:?}");
            }
        }
    }

    #[test]
    fn a_dismissal_hides_one_bar_and_follows_it() {
        let chart = chart("Oni 8", 120.0, "8000,1,8000,");
        let chart = chart.edited(&all(&chart)[0].dismiss()).unwrap();
        assert_eq!(bars(&chart, Check::BrokenSpan), [2]);
        let chart = chart.edited(&crate::Edit::InsertBars { at: 0, count: 2 }).unwrap();
        assert_eq!(bars(&chart, Check::BrokenSpan), [4]);
    }
}
