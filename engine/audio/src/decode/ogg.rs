//! Corrects timestamps after a lost Ogg page.
//!
//! symphonia stamps the first page after a gap as if nothing were missing, and catches up only on
//! the second, which would play up to a second of audio early.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

const HEADER: usize = 27;

fn end_of(packet: &Packet) -> Timestamp {
    packet.pts.saturating_add(packet.block_dur())
}

/// Whether the packets run without a break to the stated end.
pub fn is_whole(packets: &[Packet], stated_frames: Option<u64>) -> bool {
    let reaches_end = packets
        .last()
        .zip(stated_frames)
        .is_some_and(|(last, end)| end_of(last).get() >= end as i64);
    reaches_end
        && packets
            .windows(2)
            .all(|pair| end_of(&pair[0]) == pair[1].pts)
}

pub fn restamp(packets: &mut Vec<Packet>, file: &[u8]) {
    let Some(stream) = packets.first().map(|packet| packet.track_id) else {
        return;
    };
    let pages: Vec<Page> = intact_pages(file)
        .filter(|page| page.stream == stream)
        .collect();
    let mut searched = 0;
    for pair in pages
        .windows(2)
        .filter(|pair| pair[1].number > pair[0].number.saturating_add(1))
    {
        let after_gap = packets[searched..]
            .iter()
            .position(|packet| packet.pts.get() >= pair[0].end);
        let Some(first) = after_gap.map(|index| searched + index) else {
            return;
        };
        let Some(last) = packets[first..]
            .windows(2)
            .position(|pair| end_of(&pair[0]) != pair[1].pts)
        else {
            // The last page ends in padding of unknown length, so it cannot be placed.
            return packets.truncate(first);
        };
        searched = first + last + 1;
        let shift = packets[searched]
            .pts
            .saturating_delta(end_of(&packets[searched - 1]));
        packets[first..searched]
            .iter_mut()
            .for_each(|packet| packet.pts = packet.pts.saturating_add_delta(shift));
    }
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
    (word(22)? == checksum.crc()).then_some(Page {
        stream: word(14)?,
        number: word(18)?,
        end,
    })
}
