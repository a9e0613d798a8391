//! Decoding, spectra, waveform peaks, a device-free mixer and the demo song.

mod decode;
pub mod demo;
mod mel;
mod mixer;
mod peaks;
mod percussion;
mod progress;
mod song;

pub use decode::{AudioError, Damage, EXTENSIONS, MAX_SECONDS, Problem, is_audio};
pub use mel::Mel;
pub use mixer::{Cue, Mixer, Player, Schedule, Sound, Volumes};
pub use peaks::{Peak, Peaks};
pub use progress::{Cancelled, Progress};
pub use song::{Frame, Song};
