//! Reads an audio file as stereo frames that start at its second zero.

mod error;
mod lanes;
mod timeline;

use std::fs::File;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

pub use self::error::{AudioError, Damage, Problem};
use self::lanes::Lanes;
use self::timeline::Timeline;
use crate::{Frame, Progress};

/// File name endings of the audio that can be read. The format itself is told from the content.
pub const EXTENSIONS: &[&str] = &[
    "ogg", "oga", "opus", "mp3", "m4a", "mp4", "aac", "flac", "wav", "webm", "mka",
];
/// Longer audio is refused.
pub const MAX_SECONDS: u32 = 90 * 60;
const RATES: RangeInclusive<u32> = 4_000..=384_000;

/// An open file whose header has been read.
pub(crate) struct Source {
    path: PathBuf,
    reader: Box<dyn FormatReader>,
    track_id: u32,
    rate: u32,
    stated_frames: Option<usize>,
    lanes: Lanes,
    timeline: Timeline,
    broke_off: bool,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, AudioError> {
        Self::read_header(path).map_err(|problem| AudioError::Unreadable {
            path: path.into(),
            problem,
        })
    }

    fn read_header(path: &Path) -> Result<Self, Problem> {
        let reader = probe(path)?;
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or(Problem::NoAudio)?;
        let params = track
            .codec_params
            .as_ref()
            .and_then(|params| params.audio());
        let params = params.ok_or(Problem::NoAudio)?;
        let rate = params.sample_rate.unwrap_or(0);
        if !RATES.contains(&rate) {
            return Err(Problem::Rate(rate));
        }
        if track.num_frames > Some(u64::from(MAX_SECONDS) * u64::from(rate)) {
            return Err(Problem::TooLong);
        }
        let frames_per_tick = track.time_base.map_or(1.0, |base| {
            f64::from(rate) * f64::from(base.numer.get()) / f64::from(base.denom.get())
        });
        Ok(Self {
            path: path.into(),
            track_id: track.id,
            rate,
            stated_frames: track.num_frames.map(|frames| frames as usize),
            lanes: Lanes::new(params)?,
            timeline: Timeline::new(rate, frames_per_tick, 0),
            broke_off: false,
            reader,
        })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The length that the header claims.
    pub fn stated_frames(&self) -> Option<usize> {
        self.stated_frames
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
            if let Some(stated) = self.stated_frames {
                progress.set_fraction(self.timeline.written() as f32 / stated.max(1) as f32);
            }
        }
        let problem = match (self.timeline.is_too_long(), self.timeline.has_audio()) {
            (true, _) => Problem::TooLong,
            (_, false) => Problem::NoAudio,
            _ => return Ok(self.timeline.damage(self.stated_frames, self.broke_off)),
        };
        Err(AudioError::Unreadable {
            path: self.path,
            problem,
        })
    }

    /// Fills `block` with the next stretch of audio. False at the end.
    fn decode_round(&mut self, block: &mut Vec<Frame>) -> bool {
        let count = self.lanes.packets_per_round();
        let packets: Vec<Packet> = std::iter::from_fn(|| self.next_packet())
            .take(count)
            .collect();
        let runs = self.lanes.decode(&packets);
        block.clear();
        self.timeline.place(&packets, &runs, block);
        !packets.is_empty()
    }

    fn next_packet(&mut self) -> Option<Packet> {
        while !self.broke_off {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track_id => {}
                Ok(packet) => return packet,
                Err(_) => self.broke_off = true,
            }
        }
        None
    }
}

fn probe(path: &Path) -> Result<Box<dyn FormatReader>, Problem> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(Problem::Io(std::io::ErrorKind::IsADirectory.into()));
    }
    if metadata.len() == 0 {
        return Err(Problem::Empty);
    }
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    let probed = symphonia::default::get_probe().probe(
        &Hint::new(),
        stream,
        Default::default(),
        Default::default(),
    );
    probed.map_err(|error| match error {
        Error::Unsupported(_) => Problem::NotAudio,
        other => Problem::Header(other.to_string()),
    })
}
