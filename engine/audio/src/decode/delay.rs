//! Finds the encoder's delay where symphonia does not remove it: in Opus and in MP4.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::formats::FormatReader;

/// Seconds of the decoder's output that come before the audio, from an `OpusHead`.
pub fn opus(head: &[u8]) -> Option<f64> {
    let pre_skip = u16::from_le_bytes(*head.get(10..)?.first_chunk()?);
    Some(f64::from(pre_skip) / 48_000.0)
}

/// The delay in seconds, from an MP4 edit list. It is negative if the audio is to start after a pause.
pub fn edit_list(path: &Path, track_id: u32) -> Option<f64> {
    let movie = read_movie(File::open(path).ok()?)?;
    let has_id =
        |track: &&[u8]| boxes(track, b"tkhd").next().and_then(field_after_dates) == Some(track_id);
    let track = boxes(&movie, b"trak").find(has_id)?;
    let movie_rate = field_after_dates(boxes(&movie, b"mvhd").next()?)?;
    let media_rate = field_after_dates(boxes(boxes(track, b"mdia").next()?, b"mdhd").next()?)?;
    let list = boxes(boxes(track, b"edts").next()?, b"elst").next()?;

    let width = if *list.first()? == 1 { 8 } else { 4 };
    let mut pause = 0.0;
    for edit in list.get(8..)?.chunks_exact(2 * width + 4) {
        let (length, start) = (&edit[..width], &edit[width..2 * width]);
        let is_pause = start[0] == 0xFF;
        if !is_pause {
            return Some(big_endian(start) as f64 / f64::from(media_rate) - pause);
        }
        pause += big_endian(length) as f64 / f64::from(movie_rate);
    }
    None
}

/// The body of the `moov` box, which may follow gigabytes of media.
fn read_movie(mut file: File) -> Option<Vec<u8>> {
    let mut start = 0_u64;
    loop {
        let mut header = [0; 16];
        file.seek(SeekFrom::Start(start)).ok()?;
        file.read_exact(&mut header).ok()?;
        let size =
            big_endian(if big_endian(&header[..4]) == 1 { &header[8..] } else { &header[..4] });
        if &header[4..8] == b"moov" {
            let mut body = header[8..].to_vec();
            file.take(size.checked_sub(16)?).read_to_end(&mut body).ok()?;
            return Some(body);
        }
        start = start.checked_add(size).filter(|_| size >= 8)?;
    }
}

/// The bodies of the boxes of this name that lie directly inside `body`.
fn boxes<'a>(mut body: &'a [u8], name: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let children = std::iter::from_fn(move || {
        let size = big_endian(body.get(..4)?) as usize;
        body.split_off(..size)?.split_at_checked(8)
    });
    children.filter(move |(header, _)| header.ends_with(name)).map(|(_, child)| child)
}

/// A track's number or a clock's rate. The two dates before it are twice as wide in version 1.
fn field_after_dates(header: &[u8]) -> Option<u32> {
    let at = if *header.first()? == 1 { 20 } else { 12 };
    Some(u32::from_be_bytes(*header.get(at..)?.first_chunk()?))
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// The delay in seconds, from the tag that iTunes writes instead of an edit list.
pub fn itunes(reader: &mut dyn FormatReader, rate: u32) -> Option<f64> {
    let metadata = reader.metadata();
    let tag =
        metadata.current()?.media.tags.iter().find(|tag| tag.raw.key.ends_with("iTunSMPB"))?;
    let frames =
        u32::from_str_radix(tag.raw.value.to_string().split_whitespace().nth(1)?, 16).ok()?;
    Some(f64::from(frames) / f64::from(rate))
}
