//! The window, driven as a user drives it, with no display or sound card.

mod rig;

mod notes;
mod timing;
