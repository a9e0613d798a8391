//! The text a chart was read from, kept so that writing changes only what was edited.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::row::Rows;
use super::{Encoding, line};
use crate::Route;

/// Remembered text. It is spelling, not meaning, so it never makes two charts differ.
#[derive(Clone)]
pub(crate) struct Source<T>(pub Option<T>);

impl<T> Default for Source<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> PartialEq for Source<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Source<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// A stretch of a file: a bar with the lines before it, a marker such as `#START`, or loose lines before a marker.
#[derive(Clone)]
pub(crate) struct Piece {
    pub file: Arc<str>,
    pub bytes: Range<u32>,
    pub line: u32,
    /// Whether its first symbol repeats the head of a span from an earlier bar.
    pub continues_span: bool,
}

pub(crate) struct FileText {
    pub encoding: Encoding,
    pub newline: &'static str,
    /// What follows the last course.
    pub trailer: Box<str>,
    /// The file itself, if encoding its text again would not give it back.
    pub irregular: Option<Box<[u8]>>,
}

pub(crate) struct CourseText {
    pub start: Piece,
    pub tail: Piece,
    pub end: Option<Piece>,
    /// Whether it has any, even ones that branch nothing.
    pub has_branch_commands: bool,
}

#[derive(Clone, Default)]
pub(crate) struct SectionText {
    pub before: Option<Piece>,
    pub start: Option<Piece>,
    /// Between `#BRANCHSTART` and the first route.
    pub lead: Option<Piece>,
    /// In the order written. A file may leave routes out.
    pub routes: Vec<RouteText>,
    pub end: Option<Piece>,
}

#[derive(Clone)]
pub(crate) struct RouteText {
    pub route: Route,
    pub marker: Option<Piece>,
    pub tail: Option<Piece>,
}

impl SectionText {
    /// The same with all three routes, in the usual order.
    pub fn in_order(&self) -> Self {
        let written = |route| self.routes.iter().find(|text| text.route == route).cloned();
        let routes = Route::ALL
            .map(|route| written(route).unwrap_or(RouteText { route, marker: None, tail: None }));
        Self { routes: routes.into(), ..self.clone() }
    }
}

impl Piece {
    pub fn text(&self) -> &str {
        &self.file[self.bytes.start as usize..self.bytes.end as usize]
    }

    /// Whether it shares its first line with the piece before it.
    pub fn starts_mid_line(&self) -> bool {
        line::is_open(&self.file[..self.bytes.start as usize])
    }
}

impl Source<Piece> {
    fn comments(&self) -> impl Iterator<Item = &str> {
        let rows = self.0.iter().flat_map(|piece| Rows::new(piece.text()));
        rows.map(|row| row.comment).filter(|comment| !comment.is_empty())
    }

    pub fn has_comment(&self) -> bool {
        self.comments().next().is_some()
    }

    /// The text for one bar that takes the place of two: the first's, with the comments of both.
    pub fn joined(&self, other: &Self) -> Self {
        let Some(piece) = &self.0 else {
            return other.clone();
        };
        let newline = line::newline_of(&piece.file);
        let text: String =
            other.comments().flat_map(|comment| [comment, newline]).chain([piece.text()]).collect();
        Self(Some(Piece { bytes: 0..text.len() as u32, file: text.into(), ..*piece }))
    }
}
