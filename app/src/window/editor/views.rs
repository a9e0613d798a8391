//! Each lane laid out in seconds, kept between frames and rebuilt only where the chart changed.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use bachi_chart::{Chart, Course, Draft, Edit, Lane, Timed, Track};

/// A timed track that can tell quickly which of its notes and events are on screen.
#[derive(Debug)]
pub struct Laid {
    pub timed: Timed,
    notes: Sweep,
    events: Sweep,
}

impl Laid {
    fn new(timed: Timed) -> Arc<Self> {
        let notes = Sweep::new(timed.notes.iter().map(|note| (note.seconds, note.end_seconds)));
        let events = Sweep::new(timed.events.iter().map(|event| (event.seconds, event.seconds)));
        Arc::new(Self { timed, notes, events })
    }

    /// Every note that touches `times`, and in gimmick charts perhaps some more.
    pub fn notes_near(&self, times: &Range<f64>) -> &[bachi_chart::TimedNote] {
        &self.timed.notes[self.notes.touching(times)]
    }

    pub fn events_near(&self, times: &Range<f64>) -> &[bachi_chart::TimedEvent] {
        &self.timed.events[self.events.touching(times)]
    }
}

/// Running extremes of a list of intervals. They are sorted even where time runs backwards.
#[derive(Debug)]
struct Sweep {
    latest_so_far: Vec<f64>,
    earliest_from_here: Vec<f64>,
}

impl Sweep {
    fn new(intervals: impl DoubleEndedIterator<Item = (f64, f64)> + Clone) -> Self {
        let latest = intervals.clone().scan(f64::MIN, |latest, (start, end)| {
            *latest = latest.max(start).max(end);
            Some(*latest)
        });
        let earliest = intervals.rev().scan(f64::MAX, |earliest, (start, end)| {
            *earliest = earliest.min(start).min(end);
            Some(*earliest)
        });
        let mut earliest_from_here: Vec<_> = earliest.collect();
        earliest_from_here.reverse();
        Self { latest_so_far: latest.collect(), earliest_from_here }
    }

    fn touching(&self, times: &Range<f64>) -> Range<usize> {
        let first = self.latest_so_far.partition_point(|&latest| latest < times.start);
        let end = self.earliest_from_here.partition_point(|&earliest| earliest <= times.end);
        first..end.max(first)
    }
}

#[derive(Clone, Debug)]
pub struct LaneView {
    pub lane: Lane,
    pub current: Arc<Laid>,
    /// The lane as it would be if its draft were accepted.
    pub drafted: Option<Proposal>,
    made_from: Inputs,
}

/// Another version of a lane, and the bars in which it differs.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub laid: Arc<Laid>,
    pub bars: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
struct Inputs {
    track: Arc<Track>,
    timing: [f64; 2],
    draft: Option<Draft>,
}

impl Inputs {
    fn of(course: &Course, lane: Lane) -> Self {
        let track = course.track(lane.route).clone();
        Self { track, timing: [course.bpm, course.offset], draft: course.draft.clone() }
    }

    fn same_notes(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.track, &other.track) && self.timing == other.timing
    }

    fn same_draft(&self, other: &Self) -> bool {
        match (&self.draft, &other.draft) {
            (Some(a), Some(b)) => Arc::ptr_eq(&a.track, &b.track) && a.pending == b.pending,
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

/// The lanes of `chart`, easiest course first, reusing whatever in `known` still holds.
pub fn lane_views(chart: &Chart, known: &[LaneView]) -> Vec<LaneView> {
    let view = |lane: Lane| {
        let course = &chart.courses[lane.course];
        let made_from = Inputs::of(course, lane);
        let old = known.iter().find(|old| old.lane == lane && old.made_from.same_notes(&made_from));
        let current =
            old.map_or_else(|| Laid::new(course.timed(lane.route)), |old| old.current.clone());
        let drafted = match old.filter(|old| old.made_from.same_draft(&made_from)) {
            Some(old) => old.drafted.clone(),
            None => drafted(chart, lane),
        };
        LaneView { lane, current, drafted, made_from }
    };
    let mut views: Vec<_> = chart.lanes().map(view).collect();
    views.sort_by_key(|view| {
        let course = &chart.courses[view.lane.course];
        (course.difficulty, course.player)
    });
    views
}

/// The lane as accepting its draft would leave it, so that what is heard is what is accepted.
fn drafted(chart: &Chart, lane: Lane) -> Option<Proposal> {
    let bars = chart.courses[lane.course].draft.as_ref()?.pending.clone();
    let accepted = chart.edited(&Edit::AcceptDraft { lane, bars: 0..usize::MAX }).ok()?;
    Some(Proposal { laid: Laid::new(accepted.timed(lane)), bars })
}

impl LaneView {
    /// `other`, a version of this lane, as a proposal. `None` if nothing in it differs.
    pub fn compared_with(&self, other: &Self) -> Option<Proposal> {
        if Arc::ptr_eq(&self.current, &other.current) {
            return None;
        }
        let placed = |view: &Self| -> std::collections::HashSet<_> {
            let notes = view.current.timed.notes.iter();
            notes.map(|note| (note.note, (note.seconds * 1e4).round() as i64)).collect()
        };
        let (before, after) = (placed(self), placed(other));
        let changed = before.symmetric_difference(&after);
        let bars = changed.flat_map(|(note, _)| note.at.bar..=note.end().bar).collect();
        Some(Proposal { laid: other.current.clone(), bars })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_finds_long_and_out_of_order_intervals() {
        let intervals =
            [(0.0, 0.0), (1.0, 9.0), (2.0, 2.0), (12.0, 12.0), (7.0, 7.0), (20.0, 20.0)];
        let sweep = Sweep::new(intervals.into_iter());
        assert_eq!(sweep.touching(&(6.0..8.0)), 1..5);
        assert_eq!(sweep.touching(&(19.0..30.0)), 5..6);
        assert!(sweep.touching(&(30.0..40.0)).is_empty());
    }
}
