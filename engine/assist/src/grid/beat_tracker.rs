//! A Viterbi beat tracker, for playing that no steady pulse fits.

use bachi_audio::{Cancelled, Mel, Progress};
use itertools::Itertools;

use super::features::BeatFeatures;
use super::tuning::tracker::*;

/// The times of the beats, which are about `expected` seconds apart.
pub fn track_beats(
    features: &BeatFeatures,
    expected: f64,
    progress: &Progress,
) -> Result<Vec<f64>, Cancelled> {
    let frames = viterbi(&features.detrended_beat.0, expected * Mel::FRAME_RATE, progress)?;
    let beats = frames.into_iter().map(|frame| {
        let seconds = frame as f64 / Mel::FRAME_RATE;
        let peaks = features.peaks(&(seconds - PEAK_RADIUS..seconds + PEAK_RADIUS));
        match peaks.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)) {
            Some(peak) => ObservedBeat { seconds: peak.seconds, confidence: peak.weight.sqrt() },
            None => ObservedBeat { seconds, confidence: NO_PEAK_CONFIDENCE },
        }
    });
    Ok(smooth(&beats.collect_vec()))
}

struct ObservedBeat {
    seconds: f64,
    confidence: f64,
}

/// A state is an index into the lengths that the beat before may have had.
#[derive(Clone, Copy)]
struct BestState {
    score: f32,
    state: usize,
}

impl BestState {
    fn offer(&mut self, score: f32, state: usize) {
        *self = if score > self.score { Self { score, state } } else { *self };
    }
}

/// What it costs to come to one state from each of those near it.
struct Transitions {
    first: usize,
    costs: [f32; 2 * MAX_GRADUAL_FRAMES + 1],
}

impl Transitions {
    fn to(state: usize, log_ratios: &[f32]) -> Self {
        let first = state.saturating_sub(MAX_GRADUAL_FRAMES);
        let near = log_ratios.iter().take(state + MAX_GRADUAL_FRAMES + 1);
        let cost = |from: &f32| TRANSITION_COST * (from - log_ratios[state]).powi(2);
        let mut costs = near.skip(first).map(cost);
        Self { first, costs: std::array::from_fn(|_| costs.next().unwrap_or(f32::INFINITY)) }
    }
}

/// The frames of the best sequence of beats.
fn viterbi(curve: &[f32], expected: f64, progress: &Progress) -> Result<Vec<usize>, Cancelled> {
    let shortest = ((expected * MIN_RATIO) as usize).max(1);
    let longest = ((expected * MAX_RATIO) as usize).min(shortest + usize::from(u8::MAX));
    let lengths = (shortest..=longest).collect_vec();
    let log_ratios = lengths.iter().map(|&n| (n as f64 / expected).ln() as f32).collect_vec();
    let states = lengths.len();
    // Scores are needed only one beat back, so their rows are reused.
    let reach = shortest + states;
    let rows = reach.next_power_of_two();
    let row_start = |frame: usize| (frame & (rows - 1)) * states;
    let mut scores = vec![0.0_f32; rows * states];
    let transitions = (0..states).map(|state| Transitions::to(state, &log_ratios)).collect_vec();
    let mut best_of_frame: Vec<BestState> = Vec::with_capacity(curve.len());
    let mut came_from = vec![0_u8; curve.len() * states];
    for (frame, activation) in curve.iter().enumerate() {
        progress.check()?;
        let mut best = BestState { score: f32::MIN, state: 0 };
        for (state, &length) in lengths.iter().enumerate() {
            let mut from = BestState { score: 0.0, state };
            if let Some(previous) = frame.checked_sub(length) {
                let Transitions { first, costs } = &transitions[state];
                let row = &scores[row_start(previous) + first..];
                from = best_of_frame[previous];
                from.score -= JUMP_COST;
                for (near, (score, cost)) in (*first..).zip(row.iter().zip(costs)) {
                    from.offer(score - cost, near);
                }
            }
            let score = from.score + activation - PRIOR_COST * log_ratios[state].powi(2);
            scores[row_start(frame) + state] = score;
            came_from[frame * states + state] = from.state as u8;
            best.offer(score, state);
        }
        best_of_frame.push(best);
    }

    let ending = curve.len().saturating_sub(reach)..curve.len();
    let mut next =
        ending.max_by(|&a, &b| best_of_frame[a].score.total_cmp(&best_of_frame[b].score));
    let mut state = next.map_or(0, |frame| best_of_frame[frame].state);
    let mut beats = Vec::new();
    while let Some(frame) = next {
        beats.push(frame);
        next = frame.checked_sub(lengths[state]);
        state = came_from[frame * states + state].into();
    }
    beats.reverse();
    Ok(beats)
}

/// Draws each beat towards the middle of its neighbours, the more so the fainter it was.
fn smooth(observed: &[ObservedBeat]) -> Vec<f64> {
    let mut beats = observed.iter().map(|beat| beat.seconds).collect_vec();
    for _ in 0..SMOOTHING_PASSES {
        for index in 1..beats.len().saturating_sub(1) {
            let ObservedBeat { seconds, confidence } = observed[index];
            let middle = beats[index - 1].midpoint(beats[index + 1]);
            let mean = (confidence * seconds + SMOOTHING_WEIGHT * middle)
                / (confidence + SMOOTHING_WEIGHT);
            beats[index] = mean.clamp(seconds - SMOOTHING_LIMIT, seconds + SMOOTHING_LIMIT);
        }
    }
    beats
}
