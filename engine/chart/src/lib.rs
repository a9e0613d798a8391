//! Taiko charts: bars, notes, TJA, edits, checks and project files.

pub mod check;
pub mod limits;
mod model;
mod timing;
pub mod tja;

pub use model::*;
pub use timing::*;
