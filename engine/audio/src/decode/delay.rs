//! Finds the encoder's delay where symphonia does not remove it: in Opus and in MP4.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use re_mp4::{BoxHeader, BoxType, MoovBox, ReadBox};
use symphonia::core::formats::FormatReader;

/// Seconds of the decoder's output that come before the audio, from an `OpusHead`.
pub fn opus(head: &[u8]) -> Option<f64> {
    let pre_skip = u16::from_le_bytes(*head.get(10..)?.first_chunk()?);
    Some(f64::from(pre_skip) / 48_000.0)
}

/// The same from an MP4 edit list. It is negative if the audio is to start after a pause.
pub fn edit_list(path: &Path, track_id: u32) -> Option<f64> {
    let movie = read_movie(path).ok()?;
    let track = movie
        .traks
        .iter()
        .find(|track| track.tkhd.track_id == track_id)?;
    let mut pause = 0.0;
    for edit in &track.edts.as_ref()?.elst.as_ref()?.entries {
        let is_pause = [u32::MAX.into(), u64::MAX].contains(&edit.media_time);
        if !is_pause {
            return Some(edit.media_time as f64 / f64::from(track.mdia.mdhd.timescale) - pause);
        }
        pause += edit.segment_duration as f64 / f64::from(movie.mvhd.timescale);
    }
    None
}

/// Reads only the `moov` box, so that a file cut short after it still opens.
fn read_movie(path: &Path) -> re_mp4::Result<MoovBox> {
    let mut file = BufReader::new(File::open(path)?);
    loop {
        match BoxHeader::read(&mut file)? {
            BoxHeader {
                name: BoxType::MoovBox,
                size,
            } => return MoovBox::read_box(&mut file, size),
            BoxHeader {
                size: size @ 8..0x1_0000_0000,
                ..
            } => re_mp4::skip_box(&mut file, size)?,
            _ => return Err(re_mp4::Error::BoxNotFound(BoxType::MoovBox)),
        }
    }
}

/// The same from the tag that iTunes writes instead of an edit list.
pub fn itunes(reader: &mut dyn FormatReader, rate: u32) -> Option<f64> {
    let metadata = reader.metadata();
    let tag = metadata
        .current()?
        .media
        .tags
        .iter()
        .find(|tag| tag.raw.key.ends_with("iTunSMPB"))?;
    let frames =
        u32::from_str_radix(tag.raw.value.to_string().split_whitespace().nth(1)?, 16).ok()?;
    Some(f64::from(frames) / f64::from(rate))
}
