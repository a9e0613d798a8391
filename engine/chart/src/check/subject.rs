//! One lane as the checks see it, with the words and edits that several of them use.

use std::ops::Range;

use super::{Check, Finding, Fix, Limits, Place, Severity};
use crate::{
    Chart, Course, Difficulty, Edit, Hit, Lane, Note, NoteKind, Pos, Selection, Span, Timed,
    TimedNote, Track,
};

/// Times closer than this are equal, so that rounding never puts a note over a limit that it meets exactly.
pub const EPSILON: f64 = 1e-6;

pub struct Subject<'a> {
    pub lane: Lane,
    pub course: &'a Course,
    pub track: &'a Track,
    pub timed: Timed,
    pub limits: Limits,
    /// In time order.
    pub hits: Vec<Strike>,
    pub audio_seconds: Option<f64>,
    streams: Vec<Range<usize>>,
}

/// A hit, with only what the checks read.
#[derive(Clone, Copy)]
pub struct Strike {
    pub at: Pos,
    pub seconds: f64,
    pub bpm: f64,
    pub hit: Hit,
}

/// A span and what follows its start.
pub struct Held<'a> {
    pub note: &'a TimedNote,
    pub span: Span,
    /// The next note to play, which in a broken span may lie inside it.
    pub next: Option<&'a TimedNote>,
}

impl Held<'_> {
    pub fn seconds(&self) -> f64 {
        self.note.end_seconds - self.note.seconds
    }

    pub fn is_sound(&self) -> bool {
        self.span.closed && self.next.is_none_or(|next| next.at > self.span.end)
    }
}

impl<'a> Subject<'a> {
    pub fn new(chart: &'a Chart, lane: Lane, audio_seconds: Option<f64>) -> Self {
        let course = &chart.courses[lane.course];
        let timed = course.timed(lane.route);
        // The level of a Tower or Dan is a rank, not stars, and their songs may be the hardest there are.
        let is_ordinary = Difficulty::LADDER.contains(&course.difficulty);
        let stars = if is_ordinary { course.level } else { f64::INFINITY };
        let limits = Limits::new(course.difficulty, stars, course.bpm);
        let strike = |note: &TimedNote| {
            Some(Strike { at: note.at, seconds: note.seconds, bpm: note.bpm, hit: note.as_hit()? })
        };
        let mut hits = Vec::with_capacity(timed.notes.len());
        hits.extend(timed.notes.iter().filter_map(strike));
        hits.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let streams = chains(&hits, |a, b| b.seconds - a.seconds <= limits.at(a.bpm).stream_gap);
        let track = course.track(lane.route);
        Self { lane, course, track, timed, limits, hits, audio_seconds, streams }
    }

    pub fn streams(&self) -> impl Iterator<Item = &[Strike]> {
        self.streams.iter().map(|stream| &self.hits[stream.clone()])
    }

    pub fn spans(&self) -> impl Iterator<Item = Held<'_>> {
        let notes = &self.timed.notes;
        notes.iter().enumerate().filter_map(|(index, note)| {
            let span = note.as_span()?;
            let next =
                notes[index + 1..].iter().find(|next| !matches!(next.kind, NoteKind::Other(_)));
            Some(Held { note, span, next })
        })
    }

    /// The course as messages name it: "an 8-star Oni".
    pub fn rank(&self) -> String {
        let words = match self.course.level.floor() {
            0.0 => self.course.difficulty.to_string(),
            stars => format!("{stars}-star {}", self.course.difficulty),
        };
        let vowel = ["8", "11", "E", "O"].iter().any(|start| words.starts_with(start));
        format!("{} {words}", if vowel { "an" } else { "a" })
    }

    pub fn place(&self, from: Pos, to: Pos) -> Place {
        let (from, to) = (from.min(to), from.max(to));
        let (start, end) = (self.timed.map.seconds(from), self.timed.map.seconds(to));
        Place { from, to, seconds: start.min(end)..start.max(end) }
    }

    /// From the first of `hits` to the last.
    pub fn place_of(&self, hits: &[Strike]) -> Place {
        self.place(hits[0].at, hits[hits.len() - 1].at)
    }

    pub fn finding(
        &self,
        check: Check,
        severity: Severity,
        place: Place,
        message: String,
    ) -> Finding {
        let (lane, place) = (Some(self.lane), Some(place));
        Finding { check, severity, lane, place, line: None, message, fixes: Vec::new() }
    }

    /// How many sixteenth notes `bar` holds: the grid that fixes place things on.
    pub fn sixteenths(&self, bar: usize) -> u32 {
        (self.track.meter(bar).quarters().abs() * 4.0).round().clamp(1.0, 1024.0) as u32
    }

    /// The sixteenth that `round` takes `seconds` to.
    pub fn sixteenth(&self, seconds: f64, round: fn(f64) -> f64) -> Pos {
        let bar = self.timed.map.bar_at(seconds);
        let (fraction, slots) =
            (self.timed.map.bars_at(seconds) - bar as f64, self.sixteenths(bar));
        Pos::new(bar, round(fraction.clamp(0.0, 1.0) * f64::from(slots)) as u32, slots)
    }

    /// The latest end at or before `seconds` that leaves the span long enough to play.
    pub fn end_by(&self, held: &Held, seconds: f64) -> Option<Pos> {
        let end = self.sixteenth(seconds + EPSILON, f64::floor);
        let length = self.timed.map.seconds(end) - held.note.seconds;
        (held.note.at < end && end <= held.span.end && length > self.limits.shortest_span - EPSILON)
            .then_some(end)
    }

    pub fn resize(&self, held: &Held, end: Pos) -> Edit {
        Edit::Resize { lane: self.lane, at: held.note.at, to: held.note.at..end }
    }

    pub fn remove(&self, notes: impl IntoIterator<Item = Pos>) -> Edit {
        Edit::Remove { lane: self.lane, selection: Selection::of(notes) }
    }

    pub fn replace(&self, notes: impl IntoIterator<Item = Note>) -> Edit {
        Edit::Place { lane: self.lane, notes: notes.into_iter().collect() }
    }

    /// The two ways to be rid of a span.
    pub fn without(&self, held: &Held) -> [Fix; 2] {
        let (seconds, near) = (held.note.seconds, self.limits.at(held.note.bpm).stream_gap);
        let following = self.hits.partition_point(|hit| hit.seconds < seconds - near);
        let is_alone = self.hits.get(following).is_none_or(|hit| hit.seconds > seconds + near);
        let hit = Hit::new(false, held.span.kind.is_big() && is_alone);
        [
            Fix::new("Turn into a hit", self.replace([Note::hit(held.note.at, hit)])),
            Fix::new("Remove", self.remove([held.note.at])),
        ]
    }
}

/// Each longest range of two or more hits in which every neighbouring pair is `linked`.
pub fn chains(hits: &[Strike], linked: impl FnMut(&Strike, &Strike) -> bool) -> Vec<Range<usize>> {
    let ranges = hits.chunk_by(linked).scan(0, |start, chain| {
        *start += chain.len();
        Some(*start - chain.len()..*start)
    });
    ranges.filter(|range| range.len() > 1).collect()
}

/// Seconds from the first of `hits` to the last.
pub fn duration(hits: &[Strike]) -> f64 {
    hits[hits.len() - 1].seconds - hits[0].seconds
}

/// The least time between neighbouring `hits`.
pub fn shortest_gap(hits: &[Strike]) -> f64 {
    hits.windows(2).map(duration).fold(f64::INFINITY, f64::min)
}

/// "83 ms". Rounds down, so that a length just under a limit never reads as the limit.
pub fn millis(seconds: f64) -> String {
    format!("{} ms", ((seconds + EPSILON) * 1000.0).floor())
}
