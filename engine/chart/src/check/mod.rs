//! Finds what would spoil a chart in play, and says how to fix it.

mod limits;

pub use limits::*;
