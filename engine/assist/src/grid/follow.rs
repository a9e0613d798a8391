//! Tempo-following: a beat tracker for playing that no steady pulse fits.

use bachi_audio::Mel;
use itertools::Itertools;

use super::evidence::Evidence;

/// How far beats may shorten and lengthen from the seed. Two thirds would be its triplets.
const SHORTEST: f64 = 0.7;
const LONGEST: f64 = 1.75;
/// The cost of a beat that differs from the last, times the square of the log of their ratio.
const STIFFNESS: f32 = 50.0;
/// The cost of each beat, times the square of the log of its ratio to the seed.
const HOMESICKNESS: f32 = 0.3;
/// The cost of a sudden new tempo.
const JUMP: f32 = 2.5;
/// Beats that differ by more frames than this are a jump.
const BEND: usize = 4;
/// How far the written grid may stray from the smoothed beats, which are a little off the played ones.
const TOLERANCE: f64 = 0.014;

/// The times of the beats, which are about `seed` seconds apart.
pub fn follow(evidence: &Evidence, seed: f64) -> Vec<f64> {
    let frames = track(&evidence.beat_contrast.0, seed * Mel::FRAME_RATE);
    let heard = frames.into_iter().map(|frame| {
        let seconds = frame as f64 / Mel::FRAME_RATE;
        let peaks = evidence.peaks(&(seconds - 0.03..seconds + 0.03)).iter();
        let best = peaks.max_by(|a, b| a.weight.total_cmp(&b.weight));
        best.map_or((seconds, 0.02), |peak| (peak.seconds, peak.weight.sqrt()))
    });
    smooth(&heard.collect_vec())
}

/// Viterbi over (frame of a beat, frames since the one before).
fn track(curve: &[f32], seed: f64) -> Vec<usize> {
    let shortest = ((seed * SHORTEST) as usize).max(1);
    let lengths = (shortest..=((seed * LONGEST) as usize).min(shortest + 255)).collect_vec();
    let logs = lengths.iter().map(|&n| (n as f64 / seed).ln() as f32);
    let (logs, width) = (logs.collect_vec(), lengths.len());
    // Scores are needed only one beat back, so their rows are reused.
    let rows = shortest + width;
    let mut scores = vec![0.0_f32; rows * width];
    let mut leaders = vec![(0.0_f32, 0); curve.len()];
    let mut came_from = vec![0_u8; curve.len() * width];
    for (frame, heard) in curve.iter().enumerate() {
        let mut leader = (f32::MIN, 0);
        for (state, &length) in lengths.iter().enumerate() {
            let mut best = (0.0, state);
            if let Some(previous) = frame.checked_sub(length) {
                let row = &scores[previous % rows * width..][..width];
                best = (leaders[previous].0 - JUMP, leaders[previous].1);
                for from in state.saturating_sub(BEND)..width.min(state + BEND + 1) {
                    let score = row[from] - STIFFNESS * (logs[from] - logs[state]).powi(2);
                    best = if score > best.0 { (score, from) } else { best };
                }
            }
            let score = best.0 + heard - HOMESICKNESS * logs[state].powi(2);
            scores[frame % rows * width + state] = score;
            came_from[frame * width + state] = best.1 as u8;
            leader = if score > leader.0 { (score, state) } else { leader };
        }
        leaders[frame] = leader;
    }

    let ending = curve.len().saturating_sub(rows)..curve.len();
    let last = ending.max_by(|&a, &b| leaders[a].0.total_cmp(&leaders[b].0));
    let back = |&(frame, state): &(usize, usize)| {
        let before = usize::from(came_from[frame * width + state]);
        Some((frame.checked_sub(lengths[state])?, before))
    };
    let path = std::iter::successors(last.map(|frame| (frame, leaders[frame].1)), back);
    let mut beats = path.map(|(frame, _)| frame).collect_vec();
    beats.reverse();
    beats
}

/// Draws each beat towards the middle of its neighbours, the more so the fainter it was.
fn smooth(heard: &[(f64, f64)]) -> Vec<f64> {
    const PULL: f64 = 0.4;
    let mut beats = heard.iter().map(|&(seconds, _)| seconds).collect_vec();
    for _ in 0..12 {
        for index in 1..beats.len().saturating_sub(1) {
            let (seconds, trust) = heard[index];
            let middle = beats[index - 1].midpoint(beats[index + 1]);
            let pulled = (trust * seconds + PULL * middle) / (trust + PULL);
            beats[index] = pulled.clamp(seconds - 0.012, seconds + 0.012);
        }
    }
    beats
}

/// The lengths from each tick to the next, with as few different ones as keep all ticks in place.
/// Changes fall on every `per_beat`th tick, starting from tick `first_beat`.
pub fn straighten(ticks: &[f64], first_beat: usize, per_beat: usize) -> Vec<f64> {
    let mut lengths = Vec::with_capacity(ticks.len());
    while lengths.len() + 1 < ticks.len() {
        let from = lengths.len();
        let (mut shortest, mut longest) = (f64::MIN, f64::MAX);
        let mut furthest = (from + 1, ticks[from + 1] - ticks[from]);
        for (to, &seconds) in ticks.iter().enumerate().skip(from + 1) {
            let length = |slack: f64| (seconds + slack - ticks[from]) / (to - from) as f64;
            shortest = shortest.max(length(-TOLERANCE));
            longest = longest.min(length(TOLERANCE));
            if shortest > longest {
                break;
            }
            let may_change = to % per_beat == first_beat || to + 1 == ticks.len();
            if may_change && (shortest..=longest).contains(&length(0.0)) {
                furthest = (to, length(0.0));
            }
        }
        lengths.resize(furthest.0, furthest.1);
    }
    lengths
}
