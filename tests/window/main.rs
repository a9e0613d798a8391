//! The window, driven as a user drives it, with no display or sound card.

mod rig;

mod assistant;
mod commands;
mod files;
mod notes;
mod pointer;
mod preview;
mod review;
mod snapshots;
#[cfg(target_os = "linux")]
mod sound_card;
mod structure;
mod timing;
mod transport;
mod view;
mod whole_job;
