//! The chart as plain data. Everything here is cheap to clone and compares by meaning, not by spelling.

mod chart;
mod course;
mod event;
mod headers;
mod note;
mod position;
mod track;

pub use chart::{Chart, Lane};
pub use course::{Course, Difficulty, Dismissal, Draft, Player, Route, Section};
pub use event::{Event, EventKind};
pub use headers::Headers;
pub use note::{Hit, Note, NoteKind, Span, SpanKind};
pub use position::{Frac, Meter, Pos};
pub use track::{Bar, Track};
