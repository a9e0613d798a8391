//! Which of the few formats that every player reads a file is in.

use std::fs::File;
use std::path::Path;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_MP3, CODEC_ID_PCM_F32LE, CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S32LE,
    CODEC_ID_PCM_U8, CODEC_ID_VORBIS,
};
use symphonia::core::formats::well_known::{FORMAT_ID_MP3, FORMAT_ID_OGG};

use super::stream::audio_track;
use super::{AudioError, AudioFile, container, ogg, wav};

/// The first three are one piece of mono or stereo audio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AudioFormat {
    OggVorbis,
    /// Uncompressed, and not RF64.
    Wav,
    Mp3,
    /// Any other audio that Bachi can decode.
    Other,
}

impl AudioFormat {
    /// Judges by the content, whatever the file's name.
    pub fn of(path: &Path) -> Result<Self, AudioError> {
        // Opening an Ogg would read every packet of it.
        if is_plain_vorbis(path) == Some(true) {
            return Ok(Self::OggVorbis);
        }
        let file = AudioFile::open(path)?;
        let [stream] = &file.streams[..] else { return Ok(Self::Other) };
        if is_surround(&stream.params) {
            return Ok(Self::Other);
        }
        let container = container::probe_file(path).ok().map(|reader| reader.format_info().format);
        let is_riff = || {
            let chunks = File::open(path).ok().and_then(|mut file| wav::file_chunks(&mut file));
            chunks.is_some_and(|chunks| chunks.first().is_some_and(|first| &first.name == b"RIFF"))
        };
        Ok(match stream.params.codec {
            CODEC_ID_MP3 if container == Some(FORMAT_ID_MP3) => Self::Mp3,
            CODEC_ID_PCM_U8 | CODEC_ID_PCM_S16LE | CODEC_ID_PCM_S24LE | CODEC_ID_PCM_S32LE
            | CODEC_ID_PCM_F32LE
                if is_riff() =>
            {
                Self::Wav
            }
            _ => Self::Other,
        })
    }

    /// The ending that players which go by the name expect.
    pub const fn extension(self) -> Option<&'static str> {
        match self {
            Self::OggVorbis => Some("ogg"),
            Self::Wav => Some("wav"),
            Self::Mp3 => Some("mp3"),
            Self::Other => None,
        }
    }
}

fn is_plain_vorbis(path: &Path) -> Option<bool> {
    let reader = container::probe_file(path).ok()?;
    let track = audio_track(reader.as_ref()).ok()?;
    let params = track.codec_params.as_ref()?.audio()?;
    Some(
        reader.format_info().format == FORMAT_ID_OGG
            && params.codec == CODEC_ID_VORBIS
            && !is_surround(params)
            && ogg::links(&std::fs::read(path).ok()?).len() == 1,
    )
}

fn is_surround(params: &AudioCodecParameters) -> bool {
    params.channels.as_ref().is_some_and(|channels| channels.count() > 2)
}
