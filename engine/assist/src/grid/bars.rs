//! Groups ticks into bars, with a cost for each odd bar and each change of meter.
//!
//! Ticks are half beats, so this also decides which of them are the beats: a half-beat shift is
//! just a bar of 7/8 or 9/8.

use std::ops::Range;

use itertools::Itertools;

use super::count::Count;
use super::evidence::{Evidence, moving_mean};
use super::ticks::Ticks;

/// Ticks to the bar in 4/4, 3/4, 5/4, 7/8 and 7/4, each with a cost per tick for being unusual.
const METERS: [(usize, f32); 5] = [(8, 0.0), (6, 0.004), (10, 0.01), (7, 0.01), (14, 0.01)];
/// No bar that is found unasked has more ticks than this.
pub const LONGEST_BAR: usize = 14;
/// Fewer ticks than this are added to the bar before.
const SHORTEST_ODD_BAR: usize = 4;

// In units of evidence. One clear downbeat is worth about 0.7.
const ODD_BAR: f32 = 9.0;
const HALF_BEAT_SHIFT: f32 = 14.0;
/// Bars are often cut short where the tempo changes.
const ODD_BAR_AT_JOINT: f32 = 1.5;
const METER_CHANGE: f32 = 8.0;
/// Songs tend to start, and change tempo, on a barline.
const LANDMARK: f32 = 1.0;
/// For each barline, so that it can settle a doubt that lasts the whole song.
const IN_STEP_WITH_OPENING: f32 = 0.08;
const BEAT_WEIGHT: f32 = 0.4;
const KICK_WEIGHT: f32 = 0.7;
const CRASH_WEIGHT: f32 = 0.5;
/// Loudness is all that marks the bars of a metronome.
const ACCENT_WEIGHT: f32 = 0.4;

#[derive(Clone, Copy)]
struct Way {
    score: f32,
    /// The tick and meter of the barline before.
    from: Option<(usize, usize)>,
}

/// The ticks of each bar. The first starts at tick 0 if `anchored`, and otherwise soon after.
pub fn find_bars(
    ticks: &Ticks,
    count: Count,
    anchored: bool,
    evidence: &Evidence,
) -> Vec<Range<usize>> {
    let times = ticks.times();
    let (end, per_beat) = (times.len() - 1, count.ticks_per_beat());
    let beats = beat_scores(&times, evidence);
    let downbeats = barline_scores(ticks, per_beat, evidence);
    let declared = count.ticks_per_bar().map(|ticks| vec![(ticks, 0.0)]);
    let meters = declared.unwrap_or(METERS.to_vec());
    let longest = meters.iter().fold(LONGEST_BAR, |most, m| most.max(m.0));

    let mut ways = vec![vec![None::<Way>; meters.len()]; end + longest];
    let opening = Some(Way { score: 0.0, from: None });
    for (meter, &(length, _)) in meters.iter().enumerate() {
        let starts = if anchored { 1 } else { length.min(end) };
        (0..starts).for_each(|tick| ways[tick][meter] = opening);
    }
    for start in 0..end {
        let next_joint = ticks.joints.iter().find(|&&joint| joint > start);
        let arrivals = ways[start].iter().enumerate();
        let arrivals = arrivals.filter_map(|(meter, way)| Some((meter, way.as_ref()?.score)));
        for (meter, score) in arrivals.collect_vec() {
            let mut heard = downbeats[start];
            for length in 1..=longest {
                if (length - 1) % per_beat == 0 {
                    heard += BEAT_WEIGHT * beats.get(start + length - 1).unwrap_or(&0.0);
                }
                let at_joint = next_joint.is_some_and(|&joint| joint <= start + length);
                let taken_up = meters.iter().position(|&(own, _)| own == length);
                for next in [Some(meter), taken_up].into_iter().flatten().dedup() {
                    let cost = match (taken_up == Some(next), next == meter) {
                        (true, true) => 0.0,
                        (true, false) => METER_CHANGE + shift_cost(length, per_beat),
                        _ if length < SHORTEST_ODD_BAR => continue,
                        _ if at_joint => ODD_BAR_AT_JOINT,
                        _ => ODD_BAR + shift_cost(length, per_beat),
                    };
                    let score = score + heard - cost - meters[next].1 * length as f32;
                    let way = &mut ways[start + length][next];
                    if way.is_none_or(|way| score > way.score) {
                        let from = Some((start, meter));
                        *way = Some(Way { score, from });
                    }
                }
            }
        }
    }
    trace_back(&ways, end)
}

fn shift_cost(length: usize, per_beat: usize) -> f32 {
    HALF_BEAT_SHIFT * f32::from(!length.is_multiple_of(per_beat))
}

fn trace_back(ways: &[Vec<Option<Way>>], end: usize) -> Vec<Range<usize>> {
    let endings = (end..ways.len()).cartesian_product(0..ways[0].len());
    let endings = endings.filter_map(|(tick, meter)| Some((ways[tick][meter]?.score, tick, meter)));
    let last = endings.max_by(|a, b| a.0.total_cmp(&b.0));
    let last = last.map(|(_, tick, meter)| (tick, meter));
    let barlines = std::iter::successors(last, |&(tick, meter)| ways[tick][meter]?.from);
    let barlines = barlines.map(|(tick, _)| tick).collect_vec();
    let pairs = barlines.into_iter().rev().tuple_windows();
    pairs.map(|(start, end)| start..end).collect()
}

/// How much more each tick sounds like a beat than those around it.
fn beat_scores(times: &[f64], evidence: &Evidence) -> Vec<f32> {
    let hear = |&at: &f64| evidence.beat.near(at).sqrt() + KICK_WEIGHT * evidence.kick.near(at);
    above_usual(&times.iter().map(hear).collect_vec(), 1)
}

/// How much more each tick sounds like a downbeat than those a whole number of beats away.
fn barline_scores(ticks: &Ticks, per_beat: usize, evidence: &Evidence) -> Vec<f32> {
    let times = ticks.times();
    let hear = |&at: &f64| {
        let crash = CRASH_WEIGHT * evidence.cymbal.near(at);
        evidence.downbeat.near(at).sqrt() + crash + ACCENT_WEIGHT * evidence.level.near(at)
    };
    let mut scores = above_usual(&times.iter().map(hear).collect_vec(), per_beat);
    let is_first_sound = |at: &f64| (at - evidence.first_sound).abs() < 0.07;
    if let Some(first) = times.iter().position(is_first_sound) {
        scores[first] += LANDMARK;
        let in_step = scores[first..].iter_mut().step_by(METERS[0].0);
        in_step.for_each(|score| *score += IN_STEP_WITH_OPENING);
    }
    for &joint in &ticks.joints {
        scores[joint] += LANDMARK;
    }
    scores
}

/// Each value less the mean of nearby ones that are a multiple of `stride` away. Without this,
/// the meter with the most barlines would collect the most.
fn above_usual(values: &[f32], stride: usize) -> Vec<f32> {
    let phase = |first| values.iter().copied().skip(first).step_by(stride).collect_vec();
    let usual = (0..stride).map(|first| moving_mean(&phase(first), 12 / stride));
    let usual = usual.collect_vec();
    let less_usual = |(index, value): (usize, &f32)| value - usual[index % stride][index / stride];
    values.iter().enumerate().map(less_usual).collect()
}
