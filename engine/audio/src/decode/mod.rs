//! Reads an audio file as stereo frames that start at its second zero.

mod container;
mod delay;
mod error;
mod lanes;
mod mp3;
mod ogg;
mod timeline;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use symphonia::core::packet::Packet;

use self::container::Container;
pub use self::error::{AudioError, Damage, Problem};
use self::lanes::Lanes;
use self::timeline::Timeline;
use crate::{Frame, Progress};

/// File name endings of the audio that can be read. The format itself is told from the content.
pub const EXTENSIONS: &[&str] =
    &["ogg", "oga", "opus", "mp3", "m4a", "mp4", "aac", "flac", "wav", "webm", "mka"];
/// Longer audio is refused.
pub const MAX_SECONDS: u32 = 90 * 60;
const RATES: RangeInclusive<u32> = 4_000..=384_000;

/// Whether `path` is named like an audio file.
pub fn is_audio(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// An open file whose header has been read.
pub(crate) struct Source {
    path: PathBuf,
    container: Container,
    lanes: Lanes,
    timeline: Timeline,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, AudioError> {
        let open = || {
            let container = Container::open(path)?;
            let lanes = Lanes::new(&container.params)?;
            let timeline = Timeline::new(lanes.rate(), &container);
            Ok(Self { path: path.into(), container, lanes, timeline })
        };
        open().map_err(|problem| AudioError::Unreadable { path: path.into(), problem })
    }

    pub fn rate(&self) -> u32 {
        self.lanes.rate()
    }

    /// The length that the header claims.
    pub fn stated_frames(&self) -> Option<usize> {
        self.timeline.stated_frames
    }

    /// Hands the audio to `sink` in order, some seconds at a time, decoding the next block meanwhile.
    pub fn decode(
        mut self,
        progress: &Progress,
        mut sink: impl FnMut(&[Frame]) + Send,
    ) -> Result<Option<Damage>, AudioError> {
        progress.set_stage("Decoding");

        let (mut ready, mut next) = (Vec::new(), Vec::new());
        let mut more = true;
        while more && !self.timeline.is_too_long() {
            progress.check()?;
            (more, ()) = rayon::join(|| self.decode_round(&mut next), || sink(&ready));
            std::mem::swap(&mut ready, &mut next);
            if let Some(stated) = self.stated_frames() {
                progress.set_fraction(self.timeline.written() as f32 / stated.max(1) as f32);
            }
        }
        let problem = match (self.timeline.is_too_long(), self.timeline.has_audio()) {
            (true, _) => Problem::TooLong,
            (_, false) => Problem::NoAudio,
            _ => {
                return Ok(self.timeline.damage(self.container.broke_off));
            }
        };
        Err(AudioError::Unreadable { path: self.path, problem })
    }

    /// Fills `block` with the next stretch of audio. False at the end.
    fn decode_round(&mut self, block: &mut Vec<Frame>) -> bool {
        let packets: Vec<Packet> =
            self.container.by_ref().take(self.lanes.packets_per_round()).collect();
        let runs = self.lanes.decode(&packets);
        block.clear();
        self.timeline.place(&packets, &runs, block);
        !packets.is_empty()
    }
}
