//! The TJA format.
//!
//! Reading keeps the text of every bar and marker. Writing puts that text back wherever it still
//! says what the chart holds, and rewrites it, comments and all, where it does not.

mod balloons;
pub(crate) mod command;
mod compare;
mod doubt;
mod encoding;
mod export;
pub(crate) mod header;
pub(crate) mod line;
pub mod number;
mod padding;
mod read;
mod row;
mod scan;
pub(crate) mod source;
mod write;

pub use command::is_known_command;
pub use compare::{Mismatch, compare};
pub(crate) use doubt::excerpt;
pub use doubt::{Doubt, DoubtKind};
pub use encoding::{Encoding, Unencodable};
pub use export::{Caveat, ExportError, Exported, Target, export};
pub use read::{Parsed, ReadError, parse, read};
pub(crate) use read::{parse_as, parse_track};
pub(crate) use write::write_track;
pub use write::{to_bytes, write};
