//! Courses that share their timing keep sharing it, since they all have to fit one song.

use bachi_chart::{Chart, Course, Edit, Event, Lane, Route, Selection, Transform};
use itertools::Itertools;

/// `edit`, with any change of timing in it repeated in each course that is timed like its own.
pub fn spread(chart: &Chart, edit: Edit) -> Edit {
    let Some(own) = source(&edit) else {
        return edit;
    };
    let steps = match edit {
        Edit::Paste { .. } | Edit::Batch(_) => event_changes(chart, &edit, own),
        _ => vec![edit.clone()],
    };
    let others = (0..chart.courses.len()).filter(|&course| course != own.course);
    let repeats = others.cartesian_product(&steps).filter_map(|(course, step)| {
        repeated(step, course.into())
            .filter(|_| timed_alike(&chart.courses[own.course], &chart.courses[course]))
    });
    let repeats: Vec<_> = repeats.collect();
    // A batch reports where its last edit acted.
    if repeats.is_empty() { edit } else { Edit::Batch([repeats, vec![edit]].concat()) }
}

/// The lane whose timing `edit` may change. Of batches, only a paste over a selection counts.
fn source(edit: &Edit) -> Option<Lane> {
    match edit {
        Edit::SetMeter { course, .. } => Some((*course).into()),
        Edit::SetEvent { lane, .. }
        | Edit::Remove { lane, .. }
        | Edit::Transform { lane, .. }
        | Edit::Paste { lane, .. } => Some(*lane),
        Edit::Batch(edits) => {
            source(edits.last().filter(|last| matches!(last, Edit::Paste { .. }))?)
        }
        _ => None,
    }
}

/// What `edit` does to the timing events of `lane`, as edits of those events alone.
fn event_changes(chart: &Chart, edit: &Edit, lane: Lane) -> Vec<Edit> {
    let Ok(edited) = chart.edited(edit) else {
        return Vec::new();
    };
    let only_in = |a: &Chart, b: &Chart| {
        let timing = a.track(lane).events.iter().filter(|event| event.kind.is_timing());
        timing.filter(|event| !b.track(lane).events.contains(event)).cloned().collect_vec()
    };
    let selection = Selection { events: only_in(chart, &edited), ..Selection::default() };
    let added = only_in(&edited, chart).into_iter().map(|event| Edit::SetEvent { lane, event });
    [Edit::Remove { lane, selection }].into_iter().chain(added).collect()
}

/// The part of `edit` that changes timing, for another lane.
fn repeated(edit: &Edit, lane: Lane) -> Option<Edit> {
    let timing = |selection: &Selection| {
        let events: Vec<_> =
            selection.events.iter().filter(|event| event.kind.is_timing()).cloned().collect();
        (!events.is_empty()).then(|| Selection { events, ..Selection::default() })
    };
    Some(match *edit {
        Edit::SetMeter { ref bars, meter, .. } => {
            Edit::SetMeter { course: lane.course, bars: bars.clone(), meter }
        }
        Edit::SetEvent { ref event, .. } if event.kind.is_timing() => {
            Edit::SetEvent { lane, event: event.clone() }
        }
        Edit::Remove { ref selection, .. } => Edit::Remove { lane, selection: timing(selection)? },
        Edit::Transform { ref selection, how: how @ Transform::Move { .. }, .. } => {
            Edit::Transform { lane, selection: timing(selection)?, how }
        }
        _ => return None,
    })
}

/// Over the bars that both have.
fn timed_alike(a: &Course, b: &Course) -> bool {
    fn changes(course: &Course, bars: usize) -> impl Iterator<Item = &Event> {
        let events = course.track(Route::Master).events.iter();
        events.filter(move |event| event.kind.is_timing() && event.at.bar < bars)
    }
    let bars = a.bar_count().min(b.bar_count());
    let same_meter = |bar| a.track(Route::Master).meter(bar) == b.track(Route::Master).meter(bar);
    (a.bpm, a.offset) == (b.bpm, b.offset)
        && (0..bars).all(same_meter)
        && changes(a, bars).eq(changes(b, bars))
}
