//! The TJA format.

pub(crate) mod line;
pub(crate) mod source;
