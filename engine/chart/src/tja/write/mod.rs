//! Chart to text.

mod bar;
mod course;
mod headers;
mod output;
mod section;

use std::sync::Arc;

use self::headers::Block;
use self::output::Output;
use super::header::{DEFAULT_BPM, Settings};
use super::{Unencodable, balloons, line};
use crate::{Chart, Course, Difficulty, Grid, Meter, Track};

/// The chart as text: what it was read from, but for what has been edited since.
pub fn write(chart: &Chart) -> String {
    write_in(chart, Style::AsRead)
}

/// The chart as a file, in the encoding it was read in.
pub fn to_bytes(chart: &Chart) -> Result<Vec<u8>, Unencodable> {
    match chart.source.0.as_ref().and_then(|file| file.irregular.as_deref()) {
        Some(original) => chart.encoding().encode_like(&write(chart), original),
        None => chart.encoding().encode(&write(chart)),
    }
}

/// Bare bars, after a `BALLOON` line if they need one.
pub(crate) fn write_track(track: &Arc<Track>) -> String {
    let mut course =
        Course::new(Difficulty::Oni, 0.0, &Grid::steady(0.0, DEFAULT_BPM, Meter::COMMON));
    course.tracks.fill(track.clone());
    let mut out = Output { text: String::new(), newline: "\n", style: Style::AsRead };
    for (name, list) in
        balloons::headers(&course, false).into_iter().filter(|(_, list)| !list.is_empty())
    {
        out.line(&format!("{name}:{list}"));
    }
    course::write_bars(&mut out, &course);
    out.text
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    AsRead,
    /// In the spelling that every simulator reads, with the comments kept.
    Tidy {
        /// Whether a kusudama keeps the repeated 9 that marks its bonus deadline.
        bonus_marks: bool,
    },
}

impl Style {
    fn is_tidy(self) -> bool {
        self != Self::AsRead
    }
}

pub(super) fn write_in(chart: &Chart, style: Style) -> String {
    let newline = if style.is_tidy() { line::DEFAULT_NEWLINE } else { chart.newline() };
    let mut out = Output { text: String::new(), newline, style };
    let mut head = chart.headers.clone();
    let mut settings = Settings::default();
    let trailer = chart.source.0.as_ref().map_or("", |file| &file.trailer);
    let mut unended = false;
    for (index, course) in chart.courses.iter().enumerate() {
        let mut block = Block {
            head: (index == 0).then_some(&mut head),
            own: course.headers.clone(),
            before: &settings,
            newline,
        };
        block.describe(course, style);
        let (mut after, own) = (block.settings(), block.own);
        if index == 0 {
            out.lines(&head.text);
        }
        out.between_courses(&own.text, unended);
        unended = !course::write(&mut out, course);
        after.end_course();
        settings = after;
    }
    if chart.courses.is_empty() {
        out.lines(&head.text);
    }
    out.between_courses(trailer, unended);
    out.text
}
