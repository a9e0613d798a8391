//! How well each stretch of a chart fits the music at each shift, and the simple shapes that explain it.

use std::ops::Range;

use bachi_audio::Mel;
use itertools::Itertools;

use super::envelope::Envelope;
use super::{BLOCK_SECONDS, Listener, Played};

/// Shifts are searched this many frames either way, about three seconds.
const REACH: usize = 258;
const LAGS: usize = 2 * REACH + 1;
/// Drift is searched up to this many frames from start to end, about 0.7 s.
const MOST_DRIFT: isize = 60;
/// What one standard deviation of the plain envelope under every hit adds to a fit.
const STRENGTH_WEIGHT: f32 = 4.0;
/// Likewise for the downbeats under every bar line, in choosing between shifts.
const BARLINE_WEIGHT: f32 = 0.5;

/// A block lapses where another shift puts its hits on attacks at least this much stronger.
const LAPSE_MARGIN: f32 = 0.6;
/// A block with fewer hits than this counts for less in a lapse.
const FULL_BLOCK: usize = 8;

type Row = [f32; LAGS];

/// A shift in frames, as an index into a [`Row`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lag(usize);

impl Lag {
    pub fn seconds(self) -> f64 {
        (self.0 as f64 - REACH as f64) / Mel::FRAME_RATE
    }
}

pub struct Evidence<'a> {
    attacks: &'a Envelope,
    sharpened: Envelope,
    pub hits: &'a [f64],
    blocks: Vec<Block>,
    total: Row,
    barlines: Row,
}

struct Block {
    hits: Range<usize>,
    /// How far through the chart its middle is, from 0 to 1.
    through: f64,
    fit: Row,
    /// The mean of the plain envelope under its hits.
    strength: Row,
}

/// A way of being out of sync, with how much better it fits than one steady shift.
pub struct Rival<T> {
    pub gain: f32,
    pub shape: T,
}

/// Some of the hits at a shift of their own.
pub struct Slip {
    pub hits: Range<usize>,
    pub own: Lag,
    pub rest: Lag,
}

impl<'a> Evidence<'a> {
    pub fn new(listener: &'a Listener, played: &'a Played) -> Self {
        let (attacks, hits) = (&listener.attacks, &played.hits[..]);
        let sharpened = attacks.sharpened(hits);
        let (first, last) = (hits[0], hits[hits.len() - 1]);
        let mut start = 0;
        let blocks =
            hits.chunk_by(|a, b| (a / BLOCK_SECONDS).floor() == (b / BLOCK_SECONDS).floor());
        let blocks = blocks.map(|block| {
            let (sharp, plain) = (sum_under(&sharpened, block), sum_under(attacks, block));
            start += block.len();
            let middle = block[0].midpoint(block[block.len() - 1]);
            Block {
                hits: start - block.len()..start,
                through: (middle - first) / (last - first).max(1.0),
                fit: std::array::from_fn(|lag| {
                    sharp[lag] + STRENGTH_WEIGHT * plain[lag] / hits.len() as f32
                }),
                strength: plain.map(|sum| sum / block.len() as f32),
            }
        });
        let blocks = blocks.collect_vec();
        let weight = BARLINE_WEIGHT / played.barlines.len().max(1) as f32;
        let barlines = sum_under(&listener.downbeats, &played.barlines).map(|sum| sum * weight);
        Self {
            attacks,
            sharpened,
            hits,
            total: std::array::from_fn(|lag| blocks.iter().map(|block| block.fit[lag]).sum()),
            blocks,
            barlines,
        }
    }

    /// The best steady shift, when `favour` adjusts the fit at each number of seconds.
    pub fn steady(&self, favour: impl Fn(f64, f32) -> f32) -> Lag {
        best((0..LAGS).map(|lag| favour(Lag(lag).seconds(), self.total[lag] + self.barlines[lag])))
    }

    /// The best straight drift, as the seconds late of the first and the last hit.
    pub fn drift(&self, steady: Lag) -> Rival<(f64, f64)> {
        let lines = (-MOST_DRIFT..=MOST_DRIFT).map(|drift| {
            let mut fit = [0.0; LAGS];
            for block in &self.blocks {
                let moved = (block.through * drift as f64).round() as isize;
                let (fit, row) =
                    (&mut fit[(-moved).max(0) as usize..], &block.fit[moved.max(0) as usize..]);
                fit.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
            }
            let start = best(fit);
            let shape = (start.seconds(), start.seconds() + drift as f64 / Mel::FRAME_RATE);
            Rival { gain: fit[start.0] - self.total[steady.0], shape }
        });
        lines.max_by(|a, b| a.gain.total_cmp(&b.gain)).expect("there are drifts to try")
    }

    /// The best place from which to give the later hits another shift, as after a bar of the wrong length.
    pub fn slip(&self, steady: Lag) -> Option<Rival<Slip>> {
        let mut before = [0.0; LAGS];
        let splits = self.blocks[..self.blocks.len() - 1].iter().map(|block| {
            before.iter_mut().zip(block.fit).for_each(|(sum, fit)| *sum += fit);
            let after: Row = std::array::from_fn(|lag| self.total[lag] - before[lag]);
            let (rest, own) = (best(before), best(after));
            let gain = before[rest.0] + after[own.0] - self.total[steady.0];
            Rival { gain, shape: Slip { hits: block.hits.end..self.hits.len(), own, rest } }
        });
        splits.max_by(|a, b| a.gain.total_cmp(&b.gain))
    }

    /// The stretch, wherever it lies, whose hits gain most strength from a shift of their own.
    pub fn lapse(&self, steady: Lag) -> Option<Rival<Slip>> {
        let (mut running, mut since) = ([0.0_f32; LAGS], [0; LAGS]);
        let endings = self.blocks.iter().map(|block| {
            let weight = block.hits.len().min(FULL_BLOCK) as f32 / FULL_BLOCK as f32;
            for lag in 0..LAGS {
                if running[lag] <= 0.0 {
                    (running[lag], since[lag]) = (0.0, block.hits.start);
                }
                running[lag] +=
                    weight * (block.strength[lag] - block.strength[steady.0]) - LAPSE_MARGIN;
            }
            // Shifts a whole beat apart are about as strong, so the nearest is taken.
            let nearness = |lag: usize| 1.0 - (lag.abs_diff(steady.0) as f32 / REACH as f32).sqrt();
            let own = best((0..LAGS).map(|lag| running[lag].max(0.0) * nearness(lag)));
            Rival {
                gain: running[own.0],
                shape: Slip { hits: since[own.0]..block.hits.end, own, rest: steady },
            }
        });
        endings.max_by(|a, b| a.gain.total_cmp(&b.gain))
    }

    /// The mean of the plain envelope under `hits` if they are `late`.
    pub fn strength(&self, hits: &[f64], late: f64) -> f32 {
        self.attacks.mean(hits, late)
    }

    /// How many seconds late `hits` are, to a fraction of a millisecond, given roughly.
    pub fn refined(&self, hits: &[f64], rough: f64) -> f64 {
        let frame = Mel::FRAME_RATE.recip();
        // Smoothing over a frame keeps the peak from clinging to whole frames.
        let fit = |late: f64| {
            [-0.5, 0.0, 0.5].map(|by| self.attacks.mean(hits, late + by * frame)).iter().sum()
        };
        [frame / 4.0, frame / 32.0].iter().fold(rough, |centre, step| {
            let late = |index: usize| centre + (index as f64 - 5.0) * step;
            late(best((0..11).map(|index| fit(late(index)))).0)
        })
    }

    /// How far above chance hits at `times` fit, in standard deviations, and how strong the attacks under them are.
    pub fn support(&self, times: &[f64]) -> (f32, f32) {
        (self.sharpened.mean(times, 0.0) * times.len() as f32, self.attacks.mean(times, 0.0))
    }
}

fn sum_under(envelope: &Envelope, times: &[f64]) -> Row {
    let mut row = [0.0; LAGS];
    times.iter().for_each(|&seconds| envelope.add_under(seconds, &mut row));
    row
}

fn best(fits: impl IntoIterator<Item = f32>) -> Lag {
    Lag(fits.into_iter().position_max_by(f32::total_cmp).unwrap_or(REACH))
}
