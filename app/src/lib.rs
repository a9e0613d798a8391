//! Bachi's two faces, the command line and the window, over the same engine.

pub mod cli;
mod model;
pub mod playback;
pub mod window;
