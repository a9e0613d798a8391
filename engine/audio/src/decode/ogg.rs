//! Gives Ogg packets their true times.
//!
//! symphonia believes each page's timestamp, which ffmpeg writes up to 10 ms out, and trims the
//! audio to fit. Yet it stamps the first page after a lost one as if nothing were missing. So
//! packets are laid end to end here, and only a page that is really missing opens a gap.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

const HEADER: usize = 27;

fn end_of(packet: &Packet) -> Timestamp {
    packet.pts.saturating_add(packet.block_dur())
}

/// Whether the packets run without a break to the stated end, so that they need no correcting.
pub fn is_whole(packets: &[Packet], stated_frames: Option<u64>) -> bool {
    let ends = packets.last().zip(stated_frames);
    ends.is_some_and(|(last, stated)| end_of(last).get() >= stated as i64)
        && packets.windows(2).all(|pair| end_of(&pair[0]) == pair[1].pts)
}

pub fn restamp(packets: &mut Vec<Packet>, file: &[u8]) {
    let gaps = find_gaps(packets, file);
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
fn find_gaps(packets: &mut Vec<Packet>, file: &[u8]) -> Vec<Duration> {
    let mut gaps = vec![Duration::ZERO; packets.len()];
    let stream = packets.first().map(|packet| packet.track_id);
    let pages: Vec<Page> = intact_pages(file).filter(|page| Some(page.stream) == stream).collect();
    let mut searched = 0;
    for pair in pages.windows(2).filter(|pair| pair[1].number > pair[0].number.saturating_add(1)) {
        let following = |page: &Page, from: usize| {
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

struct Page {
    stream: u32,
    number: u32,
    /// The timestamp at which its last packet ends.
    end: i64,
}

fn intact_pages(file: &[u8]) -> impl Iterator<Item = Page> {
    memchr::memmem::find_iter(file, b"OggS").filter_map(|at| read_page(&file[at..]))
}

fn read_page(bytes: &[u8]) -> Option<Page> {
    let lengths = bytes.get(HEADER..HEADER + usize::from(*bytes.get(HEADER - 1)?))?;
    let body: usize = lengths.iter().copied().map(usize::from).sum();
    let page = bytes.get(..HEADER + lengths.len() + body)?;
    let word = |at: usize| page[at..].first_chunk().copied().map(u32::from_le_bytes);
    let mut checksum = Crc32::new(0);
    for part in [&page[..22], &[0; 4], &page[26..]] {
        checksum.process_buf_bytes(part);
    }
    let end = i64::from_le_bytes(*page[6..].first_chunk()?);
    (word(22)? == checksum.crc()).then_some(Page { stream: word(14)?, number: word(18)?, end })
}
