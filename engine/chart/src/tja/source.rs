//! The text a chart was read from, kept so that writing changes only what was edited.

use std::fmt;
use std::sync::Arc;

/// Remembered text. It is spelling, not meaning, so it never makes two charts differ.
pub(crate) struct Source<T>(pub Option<Arc<T>>);

impl<T> Default for Source<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Source<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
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

pub(crate) struct Piece;
pub(crate) struct SectionText;
pub(crate) struct CourseText;
pub(crate) struct FileText;
