//! Decoding, spectra, waveform peaks and a device-free mixer.

mod decode;
mod mel;
mod peaks;
mod progress;
mod song;

pub use decode::{AudioError, Damage, EXTENSIONS, MAX_SECONDS, Problem};
pub use mel::Mel;
pub use peaks::{Peak, Peaks};
pub use progress::{Cancelled, Progress};
pub use song::{Frame, Song};
