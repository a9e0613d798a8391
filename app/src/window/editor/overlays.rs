//! Plain data that features fill in, and that the timeline and the overview draw.

use std::ops::Range;

use bachi_chart::Lane;
use egui::Color32;

#[derive(Debug, Default)]
pub struct Overlays {
    /// Findings.
    pub marks: Vec<Mark>,
    /// Set by the timeline to the index of a mark that was clicked.
    pub clicked_mark: Option<usize>,
    /// Seconds in which the grid may not fit the music.
    pub unsure: Vec<Range<f64>>,
    /// How well the active lane's notes match the music over time, from 0 to 1.
    pub sync: Vec<(Range<f64>, f32)>,
    /// Set by the timeline in every frame of a barline's drag.
    pub barline_drag: Option<BarlineDrag>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub lane: Lane,
    pub times: Range<f64>,
    pub colour: Color32,
    pub icon: crate::window::widgets::Icon,
    /// Shown on hover.
    pub text: String,
    /// The one being reviewed stands out.
    pub current: bool,
}

/// The line at the start of `bar`, in the active lane, is being held over the moment `seconds`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarlineDrag {
    pub bar: usize,
    pub seconds: f64,
    /// Whether this is the frame in which it was let go.
    pub dropped: bool,
}
