//! Reads an audio file as stereo frames that start at its second zero.

mod assembler;
mod container;
mod delay;
mod elementary;
mod error;
mod format;
mod ogg;
mod parallel;
mod stream;
mod tags;
mod wav;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bachi_text::tr;

use self::assembler::Assembler;
pub use self::error::{AudioError, AudioProblem, Damage};
pub use self::format::AudioFormat;
use self::parallel::ParallelDecoder;
use self::stream::PacketStream;
pub use self::tags::{Cover, Tags};
use crate::resample::upsample;
use crate::{Cancelled, Progress, StereoFrame};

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

/// An open file whose headers have been read.
pub(crate) struct AudioFile {
    path: PathBuf,
    streams: Vec<PacketStream>,
    /// For the first stream. Making it is the test of whether the codec is supported.
    decoder: ParallelDecoder,
    /// The highest of the streams' rates.
    rate: u32,
}

impl AudioFile {
    pub fn open(path: &Path) -> Result<Self, AudioError> {
        let open = || {
            let streams = container::open(path)?;
            let decoder = ParallelDecoder::new(&streams[0].params)?;
            let later_rates = streams[1..].iter().filter_map(|stream| stream.params.sample_rate);
            let rate = later_rates.fold(decoder.rate(), u32::max);
            Ok(Self { path: path.into(), streams, decoder, rate })
        };
        open().map_err(|problem| AudioError::Unreadable { path: path.into(), problem })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The length that the headers claim.
    pub fn stated_frames(&self) -> Option<usize> {
        self.stated_seconds().map(|seconds| (seconds * f64::from(self.rate)).round() as usize)
    }

    fn stated_seconds(&self) -> Option<f64> {
        self.streams.iter().map(|stream| stream.stated_seconds).sum()
    }

    /// Hands the audio to `sink` in order, some seconds at a time, decoding the next block meanwhile.
    pub fn decode(
        self,
        progress: &Progress,
        mut sink: impl FnMut(&[StereoFrame]) + Send,
    ) -> Result<Option<Damage>, AudioError> {
        progress.set_stage(tr!("audio-decoding"));
        let stated_seconds = self.stated_seconds();
        let unreadable = |problem| AudioError::Unreadable { path: self.path.clone(), problem };
        let mut first_decoder = Some(self.decoder);
        let (mut damage, mut start, mut has_audio) = (Damage::default(), 0.0, false);
        for mut stream in self.streams {
            let decoder =
                first_decoder.take().or_else(|| ParallelDecoder::new(&stream.params).ok());
            let Some(decoder) = decoder else {
                damage.cut_short.get_or_insert(start);
                break;
            };
            let go_on = |seconds: f64| {
                progress.check()?;
                if let Some(stated) = stated_seconds.filter(|&stated| stated > 0.0) {
                    progress.set_fraction(((start + seconds) / stated) as f32);
                }
                Ok(start + seconds <= f64::from(MAX_SECONDS))
            };
            let own_rate = decoder.rate();
            let assembler = if own_rate == self.rate {
                decode_stream(&mut stream, decoder, go_on, &mut sink)?
            } else {
                let mut frames = Vec::new();
                let collect = |block: &[StereoFrame]| frames.extend_from_slice(block);
                let assembler = decode_stream(&mut stream, decoder, go_on, collect)?;
                for block in upsample(&frames, own_rate, self.rate) {
                    progress.check()?;
                    sink(&block);
                }
                assembler
            };
            let end = start + assembler.seconds();
            if end > f64::from(MAX_SECONDS) {
                return Err(unreadable(AudioProblem::TooLong));
            }
            has_audio |= assembler.has_audio();
            damage.append(assembler.damage(stream.is_truncated), start);
            start = end;
        }
        if !has_audio {
            return Err(unreadable(AudioProblem::NoAudio));
        }
        Ok(Some(damage).filter(|damage| *damage != Damage::default()))
    }
}

/// Decodes until the stream ends, or `go_on` says no to the seconds done so far.
fn decode_stream(
    stream: &mut PacketStream,
    mut decoder: ParallelDecoder,
    go_on: impl Fn(f64) -> Result<bool, Cancelled>,
    mut sink: impl FnMut(&[StereoFrame]) + Send,
) -> Result<Assembler, Cancelled> {
    let mut assembler = Assembler::new(decoder.rate(), stream);
    let (mut ready, mut next) = (Vec::new(), Vec::new());
    let mut has_more = true;
    while has_more && go_on(assembler.seconds())? {
        let decode_next = || {
            let packets = decoder.next_round(stream);
            next.clear();
            assembler.place(&packets, &decoder.decode(&packets), &mut next);
            !packets.is_empty()
        };
        (has_more, ()) = rayon::join(decode_next, || sink(&ready));
        std::mem::swap(&mut ready, &mut next);
    }
    Ok(assembler)
}
