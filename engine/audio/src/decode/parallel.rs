//! Decodes batches of packets on several cores at once.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::packet::Packet;

use super::stream::PacketStream;
use super::{AudioProblem, RATES};
use crate::frame::{StereoFrame, quantise};

/// What a round holds for each decoder. Some containers do not say how long a packet is.
const ROUND_SECONDS: f64 = 8.0;
const MOST_ROUND_PACKETS: usize = 512;
const BATCHES_PER_DECODER: usize = 8;
/// A batch has at least this many packets for each that only warms its decoder up.
const BATCH_PER_WARM_UP: usize = 12;
const MAX_DECODERS: usize = 8;

static CODECS: LazyLock<CodecRegistry> = LazyLock::new(|| {
    let mut codecs = CodecRegistry::new();
    symphonia::default::register_enabled_codecs(&mut codecs);
    codecs.register_audio_decoder::<symphonia_adapter_libopus::OpusDecoder>();
    codecs
});

/// The audio of consecutive packets.
#[derive(Default)]
pub struct DecodedBatch {
    pub frames: Vec<StereoFrame>,
    /// How many frames each packet gave, or `None` where it could not be decoded.
    pub lengths: Vec<Option<usize>>,
}

pub struct ParallelDecoder {
    decoders: Vec<Box<dyn AudioDecoder>>,
    /// How many earlier packets bring a reset decoder to the state of one that read them all.
    /// `None` for codecs whose state reaches back without limit.
    warm_up: Option<usize>,
    /// The end of the previous round, which warms up the first decoder of the next.
    history: Vec<Packet>,
}

impl ParallelDecoder {
    pub fn new(params: &AudioCodecParameters) -> Result<Self, AudioProblem> {
        let warm_up = match params.codec {
            CODEC_ID_FLAC => Some(0),
            CODEC_ID_VORBIS => Some(1),
            // The bit reservoir spans up to a dozen frames at the lowest bit rates.
            CODEC_ID_MP3 => Some(16),
            _ => None,
        };
        let count = warm_up.map_or(1, |_| rayon::current_num_threads().min(MAX_DECODERS));
        let decoders = (0..count)
            .into_par_iter()
            .map(|_| CODECS.make_audio_decoder(params, &AudioDecoderOptions::default()))
            .collect::<Result<_, _>>()
            .map_err(|error| AudioProblem::Codec(error.to_string()))?;
        Ok(Self { decoders, warm_up, history: Vec::new() })
    }

    /// The codec's own header has the last word on this: AAC's may differ from its container's.
    pub fn rate(&self) -> u32 {
        let rate = self.decoders[0].codec_params().sample_rate;
        rate.unwrap_or(0).clamp(*RATES.start(), *RATES.end())
    }

    /// Enough packets to keep every decoder busy for a while.
    pub fn next_round(&self, stream: &mut PacketStream) -> Vec<Packet> {
        let mut ticks_left = self.decoders.len() as f64 * ROUND_SECONDS / stream.seconds_per_tick;
        let mut packets = Vec::new();
        for packet in stream.take(self.decoders.len() * MOST_ROUND_PACKETS) {
            ticks_left -= packet.dur.get() as f64;
            packets.push(packet);
            if ticks_left <= 0.0 {
                break;
            }
        }
        packets
    }

    /// Each decoder takes the next batch when it is free, so one that starts late holds up nothing.
    pub fn decode(&mut self, packets: &[Packet]) -> Vec<DecodedBatch> {
        let Self { decoders, warm_up, history } = self;
        let shortest = (BATCH_PER_WARM_UP * warm_up.unwrap_or(0)).max(1);
        let length = packets.len().div_ceil(BATCHES_PER_DECODER * decoders.len()).max(shortest);
        let next_start = AtomicUsize::new(0);
        let batches = decoders.par_iter_mut().flat_map_iter(|decoder| {
            let starts = std::iter::repeat_with(|| next_start.fetch_add(length, Relaxed));
            starts.take_while(|&start| start < packets.len()).map(|start| {
                let (earlier, later) = packets.split_at(start);
                if let Some(count) = *warm_up {
                    resume_after(
                        decoder.as_mut(),
                        last(if start == 0 { history } else { earlier }, count),
                    );
                }
                (start, decode_batch(decoder.as_mut(), &later[..length.min(later.len())]))
            })
        });
        let batches: BTreeMap<usize, DecodedBatch> = batches.collect();
        *history = last(packets, warm_up.unwrap_or(0)).to_vec();
        batches.into_values().collect()
    }
}

fn resume_after(decoder: &mut dyn AudioDecoder, packets: &[Packet]) {
    decoder.reset();
    for packet in packets {
        // Its own batch reports a packet that fails.
        let _ = decoder.decode(packet);
    }
}

fn last(packets: &[Packet], count: usize) -> &[Packet] {
    &packets[packets.len().saturating_sub(count)..]
}

fn decode_batch(decoder: &mut dyn AudioDecoder, packets: &[Packet]) -> DecodedBatch {
    let mut batch = DecodedBatch::default();
    let mut planes = Vec::new();
    for packet in packets {
        let length = decoder.decode(packet).ok().map(|audio| {
            audio.copy_to_vecs_planar::<f32>(&mut planes);
            push_stereo(&planes, audio.spec().channels(), &mut batch.frames);
            audio.frames()
        });
        batch.lengths.push(length);
    }
    batch
}

fn push_stereo(planes: &[Vec<f32>], channels: &Channels, frames: &mut Vec<StereoFrame>) {
    match planes {
        [] => {}
        [mono] => frames.extend(mono.iter().map(|&sample| [quantise(sample); 2])),
        [left, right] => {
            frames.extend(left.iter().zip(right).map(|(&l, &r)| [quantise(l), quantise(r)]))
        }
        [first, ..] => {
            let gains = downmix_gains(channels);
            let side = |i: usize, side: usize| {
                quantise(planes.iter().zip(&gains).map(|(plane, gain)| plane[i] * gain[side]).sum())
            };
            frames.extend((0..first.len()).map(|i| [side(i, 0), side(i, 1)]));
        }
    }
}

/// Each channel's share of the left and right outputs, scaled so that the mix cannot clip.
fn downmix_gains(channels: &Channels) -> Vec<[f32; 2]> {
    let left = Position::FRONT_LEFT | Position::SIDE_LEFT | Position::REAR_LEFT;
    let right = Position::FRONT_RIGHT | Position::SIDE_RIGHT | Position::REAR_RIGHT;
    let pan = |position| match (left.contains(position), right.contains(position)) {
        (true, _) => [1.0, 0.0],
        (_, true) => [0.0, 1.0],
        _ => [0.7; 2],
    };
    let gains: Vec<[f32; 2]> = match channels {
        Channels::Positioned(positions) => positions.iter().map(pan).collect(),
        other => vec![[1.0; 2]; other.count()],
    };
    let [left_sum, right_sum] = [0, 1].map(|side| gains.iter().map(|gain| gain[side]).sum::<f32>());
    gains.iter().map(|gain| gain.map(|share| share / left_sum.max(right_sum))).collect()
}
