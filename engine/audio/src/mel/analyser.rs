use rayon::prelude::*;

use super::Mel;
use super::transform::Transform;

/// Takes samples in blocks of any size, and keeps only those that a later frame needs.
pub struct Analyser {
    transform: Transform,
    rate: u32,
    /// The tail of the audio, which begins with half a window of silence.
    pending: Vec<f32>,
    dropped: usize,
    received: usize,
    values: Vec<f32>,
}

impl Analyser {
    pub fn new(rate: u32, expected_samples: usize) -> Self {
        let transform = Transform::new(rate);
        let pending = vec![0.0; transform.width() / 2];
        let values = Vec::with_capacity(frames_in(expected_samples, rate) * Mel::BANDS);
        Self { transform, rate, pending, dropped: 0, received: 0, values }
    }

    pub fn push(&mut self, samples: impl ExactSizeIterator<Item = f32>) {
        self.received += samples.len();
        self.pending.extend(samples);
        if let Some(last_centre) = self.received.checked_sub(self.transform.width()) {
            self.analyse_until(frames_in(last_centre, self.rate));
        }
    }

    pub fn finish(mut self) -> Mel {
        self.pending.resize(self.pending.len() + self.transform.width(), 0.0);
        self.analyse_until(frames_in(self.received, self.rate));
        Mel { values: self.values, seconds: self.received as f64 / f64::from(self.rate) }
    }

    fn analyse_until(&mut self, frames: usize) {
        let Self { transform, pending, dropped, values, rate, .. } = self;
        let start =
            |frame: usize| (frame as f64 * f64::from(*rate) / Mel::FRAME_RATE).round() as usize;
        let done = values.len() / Mel::BANDS;
        values.resize(frames * Mel::BANDS, 0.0);
        let new_frames = values[done * Mel::BANDS..].par_chunks_mut(Mel::BANDS).enumerate();
        new_frames.with_min_len(64).for_each_init(
            || transform.buffers(),
            |buffers, (i, frame)| {
                transform.apply(&pending[start(done + i) - *dropped..], buffers, frame)
            },
        );
        pending.drain(..start(frames) - *dropped);
        *dropped = start(frames);
    }
}

/// How many frames are centred at or before this sample.
fn frames_in(samples: usize, rate: u32) -> usize {
    (samples as u64 * u64::from(Mel::RATE) / (Mel::HOP as u64 * u64::from(rate))) as usize + 1
}
