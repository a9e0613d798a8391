//! Chart to text.

mod bar;
mod course;
mod section;

use std::sync::Arc;

use super::header::{DEFAULT_BPM, Settings};
use super::line::{self, Header};
use super::source::Piece;
use super::{Unencodable, balloons};
use crate::{Chart, Course, Difficulty, Grid, Headers, Meter, Player, Track};

/// The chart as text: what it was read from, but for what has been edited since.
pub fn write(chart: &Chart) -> String {
    write_in(chart, Style::AsRead)
}

/// The chart as a file, in the encoding it was read in.
pub fn to_bytes(chart: &Chart) -> Result<Vec<u8>, Unencodable> {
    match chart
        .source
        .0
        .as_ref()
        .and_then(|file| file.irregular.as_deref())
    {
        Some(original) => chart.encoding().encode_like(&write(chart), original),
        None => chart.encoding().encode(&write(chart)),
    }
}

/// Bare bars, after a `BALLOON` line if they need one.
pub(crate) fn write_track(track: &Arc<Track>) -> String {
    let mut course = Course::new(
        Difficulty::Oni,
        0.0,
        &Grid::steady(0.0, DEFAULT_BPM, Meter::COMMON),
    );
    course.tracks.fill(track.clone());
    let mut out = Output {
        text: String::new(),
        newline: "\n",
        style: Style::AsRead,
    };
    for (name, list) in balloons::headers(&course, false)
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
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
    let newline = if style.is_tidy() {
        line::DEFAULT_NEWLINE
    } else {
        chart.newline()
    };
    let mut out = Output {
        text: String::new(),
        newline,
        style,
    };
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

/// The headers that lead up to one course.
struct Block<'a> {
    /// The song's, if this is its first course.
    head: Option<&'a mut Headers>,
    own: Headers,
    before: &'a Settings,
    newline: &'static str,
}

impl Block<'_> {
    fn settings(&self) -> Settings {
        self.head
            .as_deref()
            .into_iter()
            .chain([&self.own])
            .fold(self.before.clone(), Settings::after)
    }

    /// Rewrites the headers that no longer say what `course` holds.
    fn describe(&mut self, course: &Course, style: Style) {
        let said = self.settings();
        let fresh = course.source.0.is_none() || style.is_tidy();
        let first = self.head.is_some();
        if said.bpm.unwrap_or(DEFAULT_BPM) != course.bpm || (fresh && first) {
            self.set("BPM", &course.bpm.to_string(), true);
        }
        if said.offset != course.offset || (fresh && first) {
            self.set("OFFSET", &(course.offset + 0.0).to_string(), true);
        }
        let joins_course = !first && course.player.is_some();
        if said.difficulty != course.difficulty || (fresh && !joins_course) {
            if self.own.get("COURSE").is_none() {
                self.own.text =
                    format!("{0}COURSE:{0}{1}", self.newline, self.own.text.trim_start()).into();
            }
            self.own
                .set("COURSE", &course.difficulty.to_string(), self.newline);
        }
        if said.level != course.level || fresh {
            self.set("LEVEL", &course.level.to_string(), false);
        }
        // Some simulators forget STYLE at each COURSE, and others do not.
        let restyle = said.two_players != course.player.is_some()
            || (fresh && course.player == Some(Player::P1));
        if restyle && (fresh || course::start_line(course).is_none()) {
            self.own.set(
                "STYLE",
                if course.player.is_some() {
                    "Double"
                } else {
                    "Single"
                },
                self.newline,
            );
        }
        let lists = self.settings().balloons;
        if !lists.fit(course) || fresh {
            let per_route = lists.are_per_route() || (style.is_tidy() && course.is_branched());
            balloons::headers(course, per_route)
                .iter()
                .for_each(|(name, list)| self.set(name, list, false));
        }
    }

    /// Sets a header where it stands already, or else at the top if it is `song_wide`, or else before the course.
    fn set(&mut self, name: &str, value: &str, song_wide: bool) {
        let head = self
            .head
            .as_deref_mut()
            .filter(|head| self.own.get(name).is_none() && (song_wide || head.get(name).is_some()));
        head.unwrap_or(&mut self.own).set(name, value, self.newline);
    }
}

struct Output {
    text: String,
    newline: &'static str,
    style: Style,
}

impl Output {
    fn end_line(&mut self) {
        if line::is_open(&self.text) {
            self.text.push_str(self.newline);
        }
    }

    /// Ends the line with `comment`, if there is one.
    fn end_line_with(&mut self, comment: &str) {
        if !comment.is_empty() && line::is_open(&self.text) {
            self.text.push(' ');
        }
        self.text.push_str(comment);
        self.end_line();
    }

    fn line(&mut self, text: &str) {
        self.commented_line(text, "");
    }

    fn commented_line(&mut self, text: &str, comment: &str) {
        self.end_line();
        self.text.push_str(text);
        self.end_line_with(comment);
    }

    /// Whole lines, as they were read.
    fn lines(&mut self, text: &str) {
        if !text.is_empty() {
            self.end_line();
        }
        match self.style {
            Style::AsRead => self.text.push_str(text),
            Style::Tidy { .. } => self.text.extend(
                line::lines(text)
                    .flat_map(|text| [text.trim_matches(line::is_blank), self.newline]),
            ),
        }
    }

    /// Lines after a course, which if that is `unended` must not be taken for part of it.
    fn between_courses(&mut self, text: &str, unended: bool) {
        let names_course = |text| {
            Header::parse(text).is_some_and(|header| header.name.eq_ignore_ascii_case("COURSE"))
        };
        if unended && !line::lines(text).next().is_none_or(names_course) {
            self.line("#END");
        }
        self.lines(text);
    }

    fn line_as_read(&mut self, text: &str) {
        self.lines(text);
        self.end_line();
    }

    fn piece(&mut self, piece: &Piece) {
        if piece.starts_mid_line() {
            self.text.push_str(piece.text())
        } else {
            self.lines(piece.text())
        }
    }

    /// A marker as it was read if there is one, and else `text`.
    fn marker(&mut self, piece: Option<&Piece>, text: &str) {
        match piece {
            Some(piece) if self.style == Style::AsRead => self.piece(piece),
            _ => self.commented_line(
                text,
                piece.map_or("", |piece| line::split_comment(piece.text()).1),
            ),
        }
    }
}
