//! Gives MP3 frames their true times.
//!
//! Frames carry no timestamp. symphonia counts the ones it finds, so a lost frame would move
//! everything after it, and without a header it guesses the length and cuts the audio there.

use symphonia::core::formats::Track;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

/// Fewer bytes than this between frames cannot have held one.
const SMALLEST_FRAME: usize = 24;

/// Returns the length in samples that the file should have, with the encoder's delay left in.
pub fn restamp(packets: &mut Vec<Packet>, file: &[u8], track: &Track) -> u64 {
    let Some(first) = packets.first().cloned() else {
        return 0;
    };
    // Damage can look like a frame, but rarely like one of the same version, layer and rate.
    let kind = |packet: &Packet| (packet.data[1] & 0x1E, packet.data[2] & 0x0C);
    packets.retain(|packet| kind(packet) == kind(&first));
    let (skipped, ends_mid_frame) = bytes_skipped(packets, file);

    let is_mpeg1 = first.data[1] & 0x18 == 0x18;
    let duration: u64 = if is_mpeg1 { 1152 } else { 576 };
    let delay = u64::from(track.delay.unwrap_or(0));
    let trimmed = delay + u64::from(track.padding.unwrap_or(0));
    // Only an encoder's header gives a delay, and only then is the length more than a guess.
    let stated = track.delay.and(track.num_frames);
    let found = packets.len() as u64;
    let expected = stated.map(|frames| (frames + trimmed) / duration);
    let absent = expected.map(|expected| expected.saturating_sub(found));
    let frames_per_byte = match absent.filter(|_| !ends_mid_frame) {
        Some(absent) => absent as f64 / skipped.iter().sum::<usize>().max(1) as f64,
        None => {
            packets.len() as f64
                / packets.iter().map(|packet| packet.data.len()).sum::<usize>() as f64
        }
    };

    // Files joined end to end outlast the first one's header.
    let end = stated.filter(|_| expected >= Some(found));
    let mut skipped_so_far = 0;
    for (index, (packet, skipped)) in packets.iter_mut().zip(skipped).enumerate() {
        skipped_so_far += skipped;
        let slot = index as u64 + (skipped_so_far as f64 * frames_per_byte).round() as u64;
        let beyond =
            end.map_or(0, |end| ((slot + 1) * duration).saturating_sub(end + delay)).min(duration);
        packet.pts = Timestamp::new((slot * duration) as i64);
        [packet.trim_start, packet.dur, packet.trim_end] =
            [0, duration - beyond, beyond].map(Duration::new);
    }
    end.map_or(packets.len() as u64 * duration, |end| end + delay)
}

/// How many bytes lie between each frame and the one before, and whether the file ends in a frame.
fn bytes_skipped(packets: &[Packet], file: &[u8]) -> (Vec<usize>, bool) {
    let mut rest = file;
    let mut skipped: Vec<usize> = packets
        .iter()
        .map(|packet| {
            let found = if rest.starts_with(&packet.data) {
                Some(0)
            } else {
                memchr::memmem::find(rest, &packet.data)
            };
            rest = &rest[found.map_or(0, |at| at + packet.data.len())..];
            found.filter(|&at| at >= SMALLEST_FRAME).unwrap_or(0)
        })
        .collect();
    // Tags and the encoder's header come before the first frame.
    skipped[0] = 0;
    (skipped, rest.starts_with(&[0xFF]))
}
