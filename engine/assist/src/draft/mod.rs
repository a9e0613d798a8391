//! Drafting notes for a song.
//!
//! A grid becomes a [`lattice`] of slots, and [`hearing`] says what each sounds like. The networks
//! score one [`stage`] at a time, and [`decode`] turns their scores into a [`script`] under the
//! [`grammar`]. [`lessons`] reads authored charts into the same rows for training.

mod course;
mod decode;
mod drafter;
mod grammar;
mod hearing;
mod knobs;
mod lattice;
mod lessons;
mod model;
mod network;
mod proposal;
mod reading;
mod script;
mod sheet;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod viterbi;

pub use drafter::{DraftError, Drafter, Request};
pub use knobs::{Knob, stars_for_density};
pub use lessons::plainest_grid;
pub use model::Model;
pub use proposal::{Proposal, start_preview_at};
pub use stage::norms::Norms;

/// What the trainer needs.
pub mod learning {
    pub use super::lessons::{Lesson, lessons};
    pub use super::network::{Expert, Network, Perceptron};
    pub use super::stage::{Inputs, Stage};
    pub use super::table::Table;
}
