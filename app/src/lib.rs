//! Bachi's two faces, the command line and the window, over the same engine.

pub mod cli;
mod look;
mod model;
pub mod playback;
mod sheet;
mod text;
pub mod window;
