//! Edits that add, remove or resize whole bars.

use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::EditError;
use super::error::Result;
use super::ruler::relocate;
use crate::limits::MAX_BARS;
use crate::{Bar, Course, Dismissal, Event, EventKind, Meter, Pos, Route, Track};

pub(super) fn set_meter(track: &mut Track, bars: &Range<usize>, meter: Meter) -> Result {
    check_meter(meter)?;
    track.grow(if bars.end == usize::MAX { bars.start.saturating_add(1) } else { bars.end })?;
    let old = track.meter(bars.start);
    let following = track.bars.iter_mut().take(bars.end).skip(bars.start);
    following
        .take_while(|bar| bars.end < usize::MAX || bar.meter == old)
        .for_each(|bar| bar.meter = meter);
    Ok(())
}

pub(super) fn check_meter(meter: Meter) -> Result {
    EditError::unless(meter.unit > 0, "a meter", "needs a positive number below the line")
}

impl Course {
    pub(super) fn insert_bars(&mut self, at: usize, count: usize) -> Result {
        if at > self.bar_count() {
            return Ok(());
        }
        if count > MAX_BARS - self.bar_count() {
            return Err(EditError::TooLong);
        }
        // Commands that end one route must stay at the end of its section.
        let staying = if self.sections.iter().any(|section| section.bars.end == at) {
            self.own_events_at(at)
        } else {
            [0; 3]
        };
        for (track, staying) in self.tracks.iter_mut().zip(staying) {
            insert(Arc::make_mut(track), at, count, staying)?;
        }
        if let Some(draft) = self.draft.as_mut().filter(|draft| at <= draft.track.bars.len()) {
            insert(Arc::make_mut(&mut draft.track), at, count, 0)?;
        }
        let shifted = |bar: usize| if bar >= at { bar + count } else { bar };
        for section in &mut self.sections {
            section.bars = shifted(section.bars.start)..if section.bars.is_empty() {
                shifted(section.bars.end)
            } else {
                shifted(section.bars.end - 1) + 1
            };
        }
        self.renumber(|bar| Some(shifted(bar)));
        self.align(Route::Master)
    }

    pub(super) fn delete_bars(&mut self, bars: &Range<usize>) -> Result {
        for track in self.tracks.iter_mut().chain(self.draft.as_mut().map(|draft| &mut draft.track))
        {
            delete(Arc::make_mut(track), bars)?;
        }
        let shifted = |bar: usize| bar - (bar.min(bars.end).saturating_sub(bars.start));
        self.sections.retain_mut(|section| {
            let was_empty = section.bars.is_empty();
            section.bars = shifted(section.bars.start)..shifted(section.bars.end);
            was_empty || !section.bars.is_empty()
        });
        self.renumber(|bar| (!bars.contains(&bar)).then(|| shifted(bar)));
        self.align(Route::Master)
    }

    /// Makes locks, dismissals and pending bars follow their bars.
    pub(super) fn renumber(&mut self, moved: impl Fn(usize) -> Option<usize>) {
        self.locked = self.locked.iter().filter_map(|&bar| moved(bar)).collect();
        let follow = |dismissal: Dismissal| match dismissal.bar {
            Some(bar) => Some(Dismissal { bar: Some(moved(bar)?), ..dismissal }),
            None => Some(dismissal),
        };
        self.dismissed =
            std::mem::take(&mut self.dismissed).into_iter().filter_map(follow).collect();
        if let Some(draft) = &mut self.draft {
            draft.pending = draft.pending.iter().filter_map(|&bar| moved(bar)).collect();
        }
        self.draft.take_if(|draft| draft.pending.is_empty());
    }
}

fn insert(track: &mut Track, at: usize, count: usize, staying_events: usize) -> Result {
    let meter = track.meter(at.saturating_sub(1));
    track.bars.splice(at..at, std::iter::repeat_n(Bar::new(meter), count));
    let moving = track.events.partition_point(|event| event.at.bar < at) + staying_events;
    let shifted =
        |place: Pos| Ok(if place.bar >= at { place.in_bar(place.bar + count) } else { place });
    relocate(&mut track.notes, &mut track.events[moving..], shifted)?;
    track.settle()
}

fn delete(track: &mut Track, bars: &Range<usize>) -> Result {
    let bars = bars.start..bars.end.min(track.bars.len());
    if bars.is_empty() {
        return Ok(());
    }
    let (cut, resume) = (Pos::bar_start(bars.start), Pos::bar_start(bars.end));
    track.notes.retain(|note| !bars.contains(&note.at.bar) && !bars.contains(&note.end().bar));

    collapse_events(&mut track.events, cut..resume);
    track.bars.drain(bars.clone());
    let shifted =
        |place: Pos| Ok(if place >= resume { place.in_bar(place.bar - bars.len()) } else { place });
    relocate(&mut track.notes, &mut track.events, shifted)?;
    track.settle()
}

/// Replaces the events in `range` with those at its end that leave the same things in force.
fn collapse_events(events: &mut Vec<Event>, range: Range<Pos>) {
    let (first, end) = (
        events.partition_point(|event| event.at < range.start),
        events.partition_point(|event| event.at < range.end),
    );
    let lasts = |kind: &&EventKind| {
        matches!(
            kind,
            EventKind::Tempo(_)
                | EventKind::Scroll { .. }
                | EventKind::GoGo(_)
                | EventKind::Barlines(_)
        )
    };
    let matters = |kind: &&EventKind| {
        let same_kind = |other: &&Event| other.kind.replaces(kind);
        let overridden = events[end..]
            .iter()
            .take_while(|next| next.at == range.end)
            .any(|next| same_kind(&next));
        !overridden
            && events[..first]
                .iter()
                .rfind(same_kind)
                .map_or(!kind.is_initial(), |earlier| earlier.kind != **kind)
    };
    let latest = events[first..end]
        .iter()
        .rev()
        .map(|event| &event.kind)
        .filter(lasts)
        .unique_by(|kind| discriminant(*kind));
    let carried: Vec<_> =
        latest.filter(matters).map(|kind| Event::new(range.end, kind.clone())).collect();
    events.splice(first..end, carried.into_iter().rev());
}
