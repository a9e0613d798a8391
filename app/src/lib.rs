//! Bachi's two faces, the command line and the window, over the same engine.

pub mod cli;
pub mod playback;
pub mod window;
