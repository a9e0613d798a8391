//! Brings a course's notes within what the target plays.

use std::sync::Arc;

use super::Caveats;
use crate::{Course, EditError, EventKind, Hit, Note, NoteKind, Pos, Route, Span, SpanKind, Track};

pub(super) fn adapt(course: &mut Course, caveats: &mut Caveats) -> Result<(), EditError> {
    let target = caveats.target;
    for &route in course.routes() {
        let mut track = Track::clone(course.track(route));
        let mut tell = |text: String| caveats.add(Some(course), text);
        track.notes.retain_mut(|note| {
            let symbol = note.symbol();
            if symbol.is_ascii_digit() || target.letters().contains(symbol) {
                return symbol != Span::END;
            }
            let plain = stand_in(note.kind);
            note.kind = plain.unwrap_or(note.kind);
            let written = plain.map_or('0', |_| note.symbol());
            tell(format!(
                "{target} does not play {symbol}, written as {written}"
            ));
            plain.is_some()
        });
        mend_spans(&mut track, &mut tell);
        for event in track.events.iter_mut().filter(|_| target.is_plain()) {
            if let EventKind::Scroll { y, .. } = &mut event.kind
                && std::mem::take(y) != 0.0
            {
                tell(format!(
                    "{target} has no vertical scrolling, so that part of #SCROLL is left out"
                ));
            }
        }
        track.settle()?;
        course.tracks[route as usize] = Arc::new(track);
    }
    course.align(Route::Master)
}

/// The nearest note that every simulator has.
fn stand_in(kind: NoteKind) -> Option<NoteKind> {
    match kind {
        NoteKind::Hit(hit) => Some(NoteKind::Hit(Hit::new(hit.is_ka(), true))),
        NoteKind::Span(span) => Some(NoteKind::Span(Span {
            kind: match span.kind {
                SpanKind::Fuse => SpanKind::Balloon,
                SpanKind::KongaBigRoll => SpanKind::BigRoll,
                _ => SpanKind::Roll,
            },
            ..span
        })),
        NoteKind::Other(_) => None,
    }
}

/// Closes each span before the next note, and gives each balloon a count.
fn mend_spans(track: &mut Track, tell: &mut impl FnMut(String)) {
    for index in 0..track.notes.len() {
        let next = track
            .notes
            .get(index + 1)
            .map_or(track.end(), |next| next.at);
        let Note {
            at,
            kind: NoteKind::Span(span),
        } = &mut track.notes[index]
        else {
            continue;
        };
        if !span.closed || next < span.end {
            (span.end, span.closed) = (just_before(next, *at), true);
            tell(format!(
                "a {} that is unclosed or has a note inside now ends before the next note",
                span.kind.name()
            ));
        }
        if span.kind.takes_count() && span.count.is_none_or(|count| count == 0) {
            let count = *span
                .count
                .insert(span.count.map_or(Span::DEFAULT_COUNT, |_| 1));
            tell(format!(
                "a {} without a count is written with {count}",
                span.kind.name()
            ));
        }
    }
}

/// A thirty-second of a bar before `end`, or less if that is what it takes to stay after `start`.
fn just_before(end: Pos, start: Pos) -> Pos {
    let earlier =
        Pos::from_bars(end.bars() - crate::Frac::new(1, 32)).filter(|&earlier| earlier > start);
    earlier
        .or_else(|| Pos::from_bars((start.bars() + end.bars()) / 2))
        .unwrap_or(end)
}
