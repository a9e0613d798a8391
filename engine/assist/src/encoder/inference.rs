//! Runs a network over every frame of a song, in chunks that join without a seam.

use std::ops::Range;
use std::sync::Arc;

use bachi_audio::{Cancelled, Mel, Progress};
use burn::module::Module;
use burn::tensor::{Device, Tensor, TensorData, TensorReadError};
use rayon::prelude::*;

use super::features::make_up_gain;
use crate::device::is_cpu;
use crate::logit::sigmoid;
use crate::weights::Contract;
use crate::{Compute, Resident, Workload};

/// Frames to each step of a network's coarse layers. Inputs are a multiple of this long.
pub const STRIDE: usize = 4;
/// Passes are a whole number of these frames long, so a GPU sees only a few shapes.
const SHAPE_STEP: usize = 1024;
/// The most frames in one pass, context included, which bounds memory.
const LONGEST_PASS: usize = 6 * SHAPE_STEP;

/// A network that reads a spectrogram and gives some logits for each of its frames.
pub trait FrameNetwork: Module + Sync + 'static {
    const CONTRACT: Contract;
    /// Inputs to each frame.
    const FEATURES: usize;
    /// Logits of each frame.
    const OUTPUTS: usize;
    /// No frame's features affect an output further away than this. A multiple of [`STRIDE`].
    const REACH: usize;

    /// An untrained network.
    fn new(device: &Device) -> Self;
    /// The features of `frames`, one frame after another. Outside the song there is silence.
    fn features(mel: &Mel, frames: Range<isize>, gain: f32) -> Vec<f32>;
    /// `[frames, FEATURES]` to logits, `[frames, OUTPUTS]`.
    fn forward(&self, features: Tensor<2>) -> Tensor<2>;
}

/// For each of the network's outputs, its likelihood in each frame.
pub fn activations<N: FrameNetwork>(
    network: &Resident<N>,
    mel: &Arc<Mel>,
    compute: &Compute,
    progress: &Progress,
) -> Result<Vec<Vec<f32>>, Cancelled> {
    let gain = make_up_gain(mel);
    let mut logits = Vec::with_capacity(mel.frames() * N::OUTPUTS);
    // A chunk for every core is one pass, so that the GPU is timed against the whole CPU.
    for group in chunks(mel.frames(), N::REACH).chunks(rayon::current_num_threads()) {
        progress.check()?;
        let workload =
            Workload { kind: N::CONTRACT.kind, rows: group.iter().map(Range::len).sum() };
        let (group, song) = (group.to_vec(), mel.clone());
        let outputs: Vec<Vec<f32>> = compute.infer(network, workload, move |network, device| {
            let run = |chunk| chunk_logits(network, &song, chunk, gain, device);
            // Waiting for a GPU on rayon's threads would hold up the CPU's passes.
            if is_cpu(device) {
                group.par_iter().map(run).collect()
            } else {
                group.iter().map(run).collect()
            }
        });
        logits.extend(outputs.into_iter().flatten());
        progress.set_fraction((logits.len() / N::OUTPUTS) as f32 / mel.frames() as f32);
    }
    let column = |output| logits.iter().skip(output).step_by(N::OUTPUTS).copied();
    Ok((0..N::OUTPUTS)
        .into_par_iter()
        .map(|output| column(output).map(sigmoid).collect())
        .collect())
}

/// Equal parts, so that threads finish together.
fn chunks(frames: usize, reach: usize) -> Vec<Range<usize>> {
    let count = frames.div_ceil(LONGEST_PASS - 2 * reach).max(1);
    let length = (frames / count + 1).next_multiple_of(STRIDE);
    let starts = (0..frames).step_by(length);
    starts.map(|at| at..frames.min(at + length)).collect()
}

/// Runs `chunk` with all the context that can affect it.
fn chunk_logits<N: FrameNetwork>(
    network: &N,
    mel: &Mel,
    chunk: &Range<usize>,
    gain: f32,
    device: &Device,
) -> Result<Vec<f32>, TensorReadError> {
    let frames = (chunk.len() + 2 * N::REACH).next_multiple_of(SHAPE_STEP);
    let first = chunk.start as isize - N::REACH as isize;
    let features = N::features(mel, first..first + frames as isize, gain);
    let features = Tensor::from_data(TensorData::new(features, [frames, N::FEATURES]), device);
    let logits: Vec<f32> = network.forward(features).try_into_vec_as()?;
    Ok(logits[N::REACH * N::OUTPUTS..][..chunk.len() * N::OUTPUTS].to_vec())
}
