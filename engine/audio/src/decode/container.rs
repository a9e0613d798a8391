//! Opens a file's container and gives the packets of its audio, with trustworthy times.

use std::fs::File;
use std::path::Path;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{
    FORMAT_ID_ISOMP4, FORMAT_ID_MP3, FORMAT_ID_OGG, FORMAT_ID_WAVE,
};
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::{MAX_SECONDS, Problem, RATES, delay, mp3, ogg};

pub struct Container {
    pub params: AudioCodecParameters,
    pub seconds_per_tick: f64,
    /// Decoded seconds that come before the audio's second zero.
    pub delay: f64,
    /// The length that the header claims.
    pub stated_seconds: Option<f64>,
    /// Whether the stream failed, where the stated length cannot show that it is short.
    pub broke_off: bool,
    track: Track,
    reader: Box<dyn FormatReader>,
    /// All the packets, for the formats whose times must be checked first.
    read_ahead: Option<std::vec::IntoIter<Packet>>,
}

impl Container {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let reader = probe(path)?;
        let track = reader.default_track(TrackType::Audio).ok_or(Problem::NoAudio)?.clone();
        let params = track.codec_params.as_ref().and_then(|params| params.audio());
        let params = params.ok_or(Problem::NoAudio)?.clone();
        let rate = params.sample_rate.unwrap_or(0);
        if !RATES.contains(&rate) {
            return Err(Problem::Rate(rate));
        }
        let seconds_per_tick = track.time_base.map_or(1.0 / f64::from(rate), |base| {
            f64::from(base.numer.get()) / f64::from(base.denom.get())
        });
        let stated_seconds = track.duration.map(|ticks| ticks.get() as f64 * seconds_per_tick);
        let mut container = Self {
            params,
            seconds_per_tick,
            delay: 0.0,
            stated_seconds,
            broke_off: false,
            track,
            reader,
            read_ahead: None,
        };
        // An MP3's length may be a wild guess until its frames are counted.
        if container.reader.format_info().format != FORMAT_ID_MP3 {
            container.check_length()?;
        }
        container.correct_times(path, rate)?;
        container.check_length()?;
        Ok(container)
    }

    fn check_length(&self) -> Result<(), Problem> {
        let longest = f64::from(MAX_SECONDS);
        let too_long = self.stated_seconds > Some(longest) || self.delay < -longest;
        if too_long { Err(Problem::TooLong) } else { Ok(()) }
    }

    fn correct_times(&mut self, path: &Path, rate: u32) -> Result<(), Problem> {
        if self.params.codec == CODEC_ID_OPUS {
            // Given the header, the decoder would drop at most one packet of the delay.
            self.delay =
                self.params.extra_data.take().and_then(|head| delay::opus(&head)).unwrap_or(0.0);
            self.params.with_sample_rate(48_000);
        }
        match self.reader.format_info().format {
            FORMAT_ID_ISOMP4 => {
                let edited = delay::edit_list(path, self.track.id)
                    .filter(|&seconds| seconds != 0.0 && seconds.is_finite());
                self.delay =
                    edited.or_else(|| delay::itunes(self.reader.as_mut(), rate)).unwrap_or(0.0);
            }
            FORMAT_ID_OGG => {
                let mut packets = self.read_all()?;
                if !ogg::is_whole(&packets, self.track.num_frames) {
                    ogg::restamp(&mut packets, &std::fs::read(path)?);
                }
                self.read_ahead = Some(packets.into_iter());
            }
            FORMAT_ID_MP3 => {
                let mut packets = self.read_all()?;
                let frames = mp3::restamp(&mut packets, &std::fs::read(path)?, &self.track);
                self.stated_seconds = Some(frames as f64 / f64::from(rate));
                self.delay = f64::from(self.track.delay.unwrap_or(0)) / f64::from(rate);
                self.read_ahead = Some(packets.into_iter());
            }
            _ => {}
        }
        self.stated_seconds = self.stated_seconds.map(|seconds| seconds - self.delay);
        Ok(())
    }

    fn read_all(&mut self) -> Result<Vec<Packet>, Problem> {
        let mut ticks_left = f64::from(MAX_SECONDS + 1) / self.seconds_per_tick;
        let within_limit = |packet: Packet| {
            ticks_left -= packet.block_dur().get() as f64;
            if ticks_left > 0.0 { Ok(packet) } else { Err(Problem::TooLong) }
        };
        self.by_ref().map(within_limit).collect()
    }
}

impl Iterator for Container {
    type Item = Packet;

    fn next(&mut self) -> Option<Packet> {
        if let Some(packets) = &mut self.read_ahead {
            return packets.next();
        }
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(packet) => return packet,
                Err(_) => {
                    self.broke_off = match self.reader.format_info().format {
                        // Its stated length is only that of the pages that are there.
                        FORMAT_ID_OGG => true,
                        // Written to a pipe, it states no length and simply runs out.
                        FORMAT_ID_WAVE => false,
                        _ => self.stated_seconds.is_none(),
                    };
                    self.read_ahead = Some(Vec::new().into_iter());
                    return None;
                }
            }
        }
    }
}

fn probe(path: &Path) -> Result<Box<dyn FormatReader>, Problem> {
    let metadata = std::fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(Problem::Io(std::io::ErrorKind::IsADirectory.into()));
    }
    if metadata.len() == 0 {
        return Err(Problem::Empty);
    }
    let mut reader = probe_source(File::open(path)?)?;
    if reader.format_info().format != FORMAT_ID_ISOMP4 {
        Ok(reader)
    } else if reader.next_packet().is_ok() {
        probe_source(File::open(path)?)
    } else {
        // symphonia skips all the audio of an MP4 that it can see is cut short.
        probe_source(ReadOnlySource::new(File::open(path)?))
    }
}

fn probe_source(source: impl MediaSource + 'static) -> Result<Box<dyn FormatReader>, Problem> {
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let probed = symphonia::default::get_probe().probe(
        &Hint::new(),
        stream,
        Default::default(),
        Default::default(),
    );
    probed.map_err(|error| match error {
        Error::Unsupported(what) if what.contains("no suitable format") => Problem::NotAudio,
        other => Problem::Header(other.to_string()),
    })
}
