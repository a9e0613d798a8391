//! One pass of the encoder over a song, shared by timing, drafting and review.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bachi_audio::{Cancelled, Mel, Progress};
use burn::module::Module;
use burn::tensor::{Tensor, TensorData};
use rayon::prelude::*;
use strum::EnumCount;

use crate::Compute;
use crate::encoder::{self, Encoder, FEATURES, Head};
use crate::logit::sigmoid;

/// Passes are a whole number of these frames long, so a GPU sees only a few shapes.
const SHAPE_STEP: usize = 1024;
/// The most frames that one pass answers for, which bounds memory.
const LONGEST_CHUNK: usize = 6 * SHAPE_STEP - 2 * Encoder::REACH;

/// A song's spectrogram, and what the encoder heard in it.
pub struct Analysis {
    mel: Mel,
    activations: [Vec<f32>; Head::COUNT],
}

impl Analysis {
    pub fn new(mel: Mel, compute: &Compute, progress: &Progress) -> Result<Self, Cancelled> {
        Self::with_encoder(mel, encoder::shipped(), compute, progress)
    }

    /// Listens with another encoder than the built-in one.
    pub fn with_encoder(
        mel: Mel,
        encoder: &Encoder,
        compute: &Compute,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.set_stage("Listening");
        let gain = encoder::make_up_gain(&mel);
        let (chunks, done) = (chunks(mel.frames()), AtomicUsize::new(0));
        let listen = |chunk: &Range<usize>| {
            progress.check()?;
            let logits = logits(&mel, chunk, gain, encoder, compute);
            progress.set_fraction((done.fetch_add(1, Relaxed) + 1) as f32 / chunks.len() as f32);
            Ok(logits)
        };
        let logits: Result<Vec<_>, _> = chunks.par_iter().map(listen).collect();
        let logits = logits?.concat();
        let activations = std::array::from_fn(|head| {
            let logits = logits.iter().skip(head).step_by(Head::COUNT);
            logits.copied().map(sigmoid).collect()
        });
        Ok(Self { mel, activations })
    }

    pub fn mel(&self) -> &Mel {
        &self.mel
    }

    /// How likely `head` is in each frame of the spectrogram, from 0 to 1.
    pub fn activation(&self, head: Head) -> &[f32] {
        &self.activations[head as usize]
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Analysis({:?})", self.mel)
    }
}

/// Equal parts, so that threads finish together.
fn chunks(frames: usize) -> Vec<Range<usize>> {
    let count = frames.div_ceil(LONGEST_CHUNK).max(1);
    let length = (frames / count + 1).next_multiple_of(Encoder::STRIDE);
    let starts = (0..frames).step_by(length);
    starts.map(|at| at..frames.min(at + length)).collect()
}

/// Hears `chunk` with all the context that can affect it, so that chunks join without a seam.
fn logits(
    mel: &Mel,
    chunk: &Range<usize>,
    gain: f32,
    encoder: &Encoder,
    compute: &Compute,
) -> Vec<f32> {
    let frames = (chunk.len() + 2 * Encoder::REACH).next_multiple_of(SHAPE_STEP);
    let first = chunk.start as isize - Encoder::REACH as isize;
    let logits: Vec<f32> = compute.run(|device| {
        let features = encoder::features(mel, first..first + frames as isize, gain);
        let features = Tensor::from_data(TensorData::new(features, [frames, FEATURES]), device);
        let encoder = encoder.clone().to_device(device);
        encoder.forward(features).try_into_vec_as()
    });
    logits[Encoder::REACH * Head::COUNT..][..chunk.len() * Head::COUNT].to_vec()
}
