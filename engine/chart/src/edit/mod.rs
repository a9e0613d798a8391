//! Changes to a chart, as values.

mod apply;
mod bars;
mod branches;
mod clip;
mod document;
mod drafts;
mod error;
mod events;
mod headers;
mod name;
mod notes;
mod place;
mod read_back;
mod regrid;
mod retime;
mod ruler;
mod sections;
mod selection;
mod settle;

use std::ops::Range;
use std::sync::Arc;

pub use clip::Clip;
pub use document::{Document, Gesture, Step};
pub use error::EditError;
pub use regrid::Regrid;
pub use selection::Selection;

use crate::{
    Course, Difficulty, Dismissal, Draft, Event, Frac, Grid, Hit, Lane, Meter, Note, Player, Pos,
    Route, SpanKind, Track,
};

/// One change. Notes that are put somewhere replace whatever they overlap, and a course grows to hold them.
///
/// Outside branched sections a change reaches all three routes. So does any change of timing.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Place {
        lane: Lane,
        notes: Vec<Note>,
    },
    Remove {
        lane: Lane,
        selection: Selection,
    },
    Transform {
        lane: Lane,
        selection: Selection,
        how: Transform,
    },
    /// Gives the span that starts at `at` new ends, and closes it.
    Resize {
        lane: Lane,
        at: Pos,
        to: Range<Pos>,
    },
    /// Hits from the start of `range` to its end inclusive, `step` whole notes apart: 1/16 gives sixteenths.
    Fill {
        lane: Lane,
        range: Range<Pos>,
        step: Frac,
        hit: Hit,
    },
    Paste {
        lane: Lane,
        at: Pos,
        clip: Clip,
    },
    /// Rewrites bars in `slots` slots, moving what does not fit. [`Regrid::preview`] tells what that is.
    SetDenominator {
        lane: Lane,
        bars: Range<usize>,
        slots: u32,
    },

    /// Replaces any event of the same kind at the same place.
    SetEvent {
        lane: Lane,
        event: Event,
    },
    /// Leaves what is in force after `range` as it was.
    SetGoGo {
        lane: Lane,
        range: Range<Pos>,
        on: bool,
    },
    /// Leaves what is in force after `range` as it was.
    SetBarlines {
        lane: Lane,
        range: Range<Pos>,
        on: bool,
    },
    /// Notes keep their fraction of the bar. An end of `usize::MAX` means up to the next change of meter.
    SetMeter {
        course: usize,
        bars: Range<usize>,
        meter: Meter,
    },
    /// Empty bars before bar `at`, in every course.
    InsertBars {
        at: usize,
        count: usize,
    },
    /// In every course. Later bars keep their tempo, scroll, go-go and bar lines.
    DeleteBars {
        bars: Range<usize>,
    },

    /// The opening tempo of every course. Notes keep their beats.
    SetBpm(f64),
    /// TJA's `OFFSET`, for every course.
    SetOffset(f64),
    /// Adds to the `OFFSET` of every course, which makes notes that much earlier.
    ShiftOffset(f64),
    /// Replaces the timing of every course.
    Retime {
        grid: Grid,
        keep: Keep,
    },

    /// Sets a header of the song or of one course; `None` removes it. `BPM`, `OFFSET`, `LEVEL` and `COURSE` act.
    SetHeader {
        course: Option<usize>,
        name: String,
        value: Option<String>,
    },
    /// Adds a course after the others: a [`Course::new`], or a clone of another to copy it.
    AddCourse(Box<Course>),
    DeleteCourse(usize),
    SetCourse {
        course: usize,
        difficulty: Difficulty,
        level: f64,
        player: Option<Player>,
    },

    /// Lets the routes differ in `bars`. They start out alike.
    AddSection {
        course: usize,
        bars: Range<usize>,
        condition: String,
    },
    SetCondition {
        course: usize,
        section: usize,
        condition: String,
    },
    RemoveSection {
        course: usize,
        section: usize,
        keep: Route,
    },

    /// Takes the notes, go-go and denominators of `bars` from a drafted track, and marks the chart as drafted.
    ReplaceBars {
        lane: Lane,
        bars: Range<usize>,
        with: Arc<Track>,
    },
    /// Replaces the course's pending draft.
    Propose {
        course: usize,
        draft: Draft,
    },
    /// Writes the pending bars among `bars` into the lane. `0..usize::MAX` takes them all.
    AcceptDraft {
        lane: Lane,
        bars: Range<usize>,
    },
    RejectDraft {
        course: usize,
        bars: Range<usize>,
    },
    Lock {
        course: usize,
        bars: Range<usize>,
        locked: bool,
    },
    Dismiss {
        course: usize,
        findings: Vec<Dismissal>,
        dismissed: bool,
    },

    /// All of these in order, or none if one fails.
    Batch(Vec<Edit>),
}

/// What happens to the selected notes. Lengths are musical, so a rhythm survives a change of meter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// Notes and events move as far as it is from `from` to `to`.
    Move {
        from: Pos,
        to: Pos,
    },
    /// Notes and events spread out from the first by this factor.
    Stretch(Frac),
    Reverse,
    SwapColours,
    /// Makes all big, or small if they all are big.
    ToggleAccents,
    /// Keeps `keep` notes, removes `drop`, and so on.
    Thin {
        keep: usize,
        drop: usize,
    },
    /// Spans become this kind.
    Convert(SpanKind),
    /// Balloons need this many hits.
    SetCount(u32),
}

/// What notes hold on to when the timing under them changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Beats,
    /// To half a millisecond, in as fine a bar as that takes.
    Times,
}

/// Where an edit acted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub lane: Option<Lane>,
    pub at: Option<Pos>,
    /// The notes and events it placed or changed, where they are now.
    pub selection: Selection,
}
