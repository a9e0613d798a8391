//! Splits a chained Ogg into its links, and gives their packets their true times.
//!
//! symphonia believes each page's timestamp, which ffmpeg writes up to 10 ms out, and trims the
//! audio to fit. Yet it stamps the first page after a lost one as if nothing were missing. So
//! packets are laid end to end here, and only a page that is really missing opens a gap.

use std::io::Cursor;

use rayon::prelude::*;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::container::probe;
use super::stream::{PacketStream, audio_track};
use super::{AudioProblem, MAX_SECONDS};

const HEADER: usize = 27;
/// How a page begins if it is the first of its stream.
const FIRST_PAGE: &[u8] = b"OggS\0\x02";

/// One stream for each link of the chain. Most files have only one.
pub fn open(file: &[u8]) -> Vec<Result<PacketStream, AudioProblem>> {
    links(file).into_iter().map(open_link).collect()
}

pub fn links(file: &[u8]) -> Vec<&[u8]> {
    let mut starts = Vec::new();
    let mut last_end = None;
    for at in memchr::memmem::find_iter(file, FIRST_PAGE) {
        if let Some(page) = read_page(&file[at..]) {
            // The first pages of streams that play together, such as video and sound, are adjacent.
            starts.extend((last_end != Some(at)).then_some(at));
            last_end = Some(at + page.length);
        }
    }
    let ends = starts.iter().copied().skip(1).chain([file.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &file[start..end]).collect()
}

fn open_link(link: &[u8]) -> Result<PacketStream, AudioProblem> {
    let mut reader = probe(Cursor::new(link))?;
    let track = audio_track(reader.as_ref())?;
    let seconds_per_tick = PacketStream::from_packets(&track, Vec::new())?.seconds_per_tick;
    let mut ticks_left = f64::from(MAX_SECONDS + 1) / seconds_per_tick;
    let mut packets = Vec::new();
    // The stated length is only that of the pages that are there, so it cannot show this.
    let is_truncated = loop {
        match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != track.id => {}
            Ok(Some(packet)) => {
                ticks_left -= packet.block_dur().get() as f64;
                if ticks_left <= 0.0 {
                    return Err(AudioProblem::TooLong);
                }
                packets.push(packet);
            }
            Ok(None) => break false,
            Err(_) => break true,
        }
    };
    if !is_whole(&packets, track.num_frames) {
        restamp(&mut packets, link);
    }
    let mut stream = PacketStream::from_packets(&track, packets)?;
    stream.is_truncated = is_truncated;
    Ok(stream)
}

fn end_of(packet: &Packet) -> Timestamp {
    packet.pts.saturating_add(packet.block_dur())
}

/// Whether the packets run without a break to the stated end, so that they need no correcting.
fn is_whole(packets: &[Packet], stated_frames: Option<u64>) -> bool {
    let ends = packets.last().zip(stated_frames);
    ends.is_some_and(|(last, stated)| end_of(last).get() >= stated as i64)
        && packets.windows(2).all(|pair| end_of(&pair[0]) == pair[1].pts)
}

fn restamp(packets: &mut Vec<Packet>, file: &[u8]) {
    let gaps = find_gaps(packets, intact_pages(file));
    let final_padding = packets.iter().rev().take_while(|packet| !packet.trim_end.is_zero());
    let untrimmed = packets.len() - final_padding.count();
    for packet in &mut packets[..untrimmed] {
        packet.dur = packet.dur.saturating_add(packet.trim_end);
        packet.trim_end = Duration::ZERO;
    }
    for index in 1..packets.len() {
        packets[index].pts = end_of(&packets[index - 1]).saturating_add(gaps[index]);
    }
}

/// How much is missing before each packet. Drops a last page that cannot be placed.
fn find_gaps(packets: &mut Vec<Packet>, mut pages: Vec<OggPage>) -> Vec<Duration> {
    let mut gaps = vec![Duration::ZERO; packets.len()];
    let stream = packets.first().map(|packet| packet.track_id);
    pages.retain(|page| Some(page.stream) == stream);
    let mut searched = 0;
    for pair in pages.windows(2).filter(|pair| pair[1].number > pair[0].number.saturating_add(1)) {
        let following = |page: &OggPage, from: usize| {
            (from..packets.len()).find(|&i| packets[i].pts.get() == page.end)
        };
        let Some(first) = following(&pair[0], searched) else {
            break;
        };
        let Some(next) = following(&pair[1], first + 1) else {
            // The last page ends in padding of unknown length.
            packets.truncate(first);
            break;
        };
        gaps[first] =
            packets[next].pts.duration_from(end_of(&packets[next - 1])).unwrap_or(Duration::ZERO);
        searched = next;
    }
    gaps
}

struct OggPage {
    stream: u32,
    number: u32,
    /// The timestamp at which its last packet ends.
    end: i64,
    /// In bytes.
    length: usize,
}

fn intact_pages(file: &[u8]) -> Vec<OggPage> {
    let starts: Vec<usize> = memchr::memmem::find_iter(file, b"OggS").collect();
    starts.into_par_iter().filter_map(|at| read_page(&file[at..])).collect()
}

fn read_page(bytes: &[u8]) -> Option<OggPage> {
    let lengths = bytes.get(HEADER..HEADER + usize::from(*bytes.get(HEADER - 1)?))?;
    let body: usize = lengths.iter().copied().map(usize::from).sum();
    let page = bytes.get(..HEADER + lengths.len() + body)?;
    let word = |at: usize| page[at..].first_chunk().copied().map(u32::from_le_bytes);
    let mut checksum = Crc32::new(0);
    for part in [&page[..22], &[0; 4], &page[26..]] {
        checksum.process_buf_bytes(part);
    }
    let end = i64::from_le_bytes(*page[6..].first_chunk()?);
    (word(22)? == checksum.crc()).then_some(OggPage {
        stream: word(14)?,
        number: word(18)?,
        end,
        length: page.len(),
    })
}
