//! The simplest way through a song: which pulse holds when, and where only following will do.

use std::ops::Range;

use itertools::Itertools;

use super::count::Count;
use super::evidence::Evidence;
use super::pulse::Pulse;

// Costs, in units of evidence. One clear beat is worth about 1.
/// Taking up a round tempo.
const CHANGE: f32 = 8.0;
const CHANGE_TO_ODD_TEMPO: f32 = 12.0;
/// Extra where the two grids do not share a tick.
const SEAM: f32 = 4.0;
/// Extra for a ratio such as 3:2, which triplets and dotted rhythms imitate.
const CROSS_RHYTHM: f32 = 6.0;
const START_FOLLOWING: f32 = 4.0;

/// Ticks further apart than this many seconds are not the same tick.
pub const SAME_TICK: f64 = 0.010;
/// How far a pulse may be carried beyond where it was heard.
const CARRY_SECONDS: f64 = 30.0;

/// A tracker's beats, and what it costs to use each of them.
#[derive(Clone, Copy)]
pub struct Followed<'a> {
    pub beats: &'a [f64],
    pub cost: f32,
}

/// A stretch of the song on one timing.
#[derive(Clone, Debug)]
pub enum Leg {
    /// It lasts for the pulse's `heard`.
    Steady(Pulse),
    /// Its ticks, and the place among them of the first beat.
    Followed(Vec<f64>, usize),
}

impl Leg {
    pub fn seconds(&self) -> f64 {
        match self {
            Self::Steady(pulse) => pulse.heard.end - pulse.heard.start,
            Self::Followed(ticks, _) => ticks[ticks.len() - 1] - ticks[0],
        }
    }
}

struct Node {
    seconds: f64,
    length: f64,
    /// An index of the pulses, or `None` for the followed beats.
    pulse: Option<usize>,
    /// Its place among the ticks of that pulse.
    index: usize,
}

/// The legs in order. The first pulse is on offer throughout.
pub fn cheapest_path(
    pulses: &[Pulse],
    followed: Followed,
    count: Count,
    evidence: &Evidence,
) -> Vec<Leg> {
    let nodes = nodes(pulses, followed.beats, count, evidence);
    let entry_cost = |pulse| {
        if count.is_round(pulse) { CHANGE } else { CHANGE_TO_ODD_TEMPO }
    };
    let entry_costs = pulses.iter().map(entry_cost).collect_vec();
    let longest = nodes.iter().map(|node| node.length).fold(0.0, f64::max);
    let followed_tick = followed.cost / count.ticks_per_beat() as f32;

    let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(nodes.len());
    for (here, node) in nodes.iter().enumerate() {
        let (start, entry, upkeep) = match node.pulse {
            Some(pulse) => (0.0, entry_costs[pulse], 0.0),
            None => (START_FOLLOWING, START_FOLLOWING, followed_tick),
        };
        let mut way = (-start, None);
        let recent = nodes[..here].iter().enumerate().rev();
        for (from, last) in recent.take_while(|(_, n)| node.seconds - n.seconds < 1.5 * longest) {
            let miss = (last.seconds + last.length - node.seconds).abs();
            if miss < last.length / 2.0 && best[from].0 >= way.0 {
                let cost = match last.pulse == node.pulse {
                    true => 0.0,
                    false => entry + join_cost(last, node, miss),
                };
                if best[from].0 - cost >= way.0 {
                    way = (best[from].0 - cost, Some(from));
                }
            }
        }
        let gain = evidence.tick(node.seconds, node.length) - upkeep;
        best.push((way.0 + gain, way.1));
    }

    let last = best.iter().position_max_by(|a, b| a.0.total_cmp(&b.0));
    let path = std::iter::successors(last, |&node| best[node].1).collect_vec();
    let path = path.iter().rev().map(|&node| &nodes[node]).collect_vec();
    let legs = path.chunk_by(|a, b| a.pulse == b.pulse);
    legs.map(|nodes| leg(nodes, pulses, count)).collect()
}

fn nodes(pulses: &[Pulse], followed: &[f64], count: Count, evidence: &Evidence) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (number, pulse) in pulses.iter().enumerate() {
        let carry = if number == 0 { f64::MAX } else { CARRY_SECONDS };
        let Range { start, end } = pulse.heard;
        let reach = (start - carry).max(0.0)..(end + carry).min(evidence.seconds);
        let ticks = pulse.ticks(&reach).enumerate();
        nodes.extend(ticks.map(|(index, seconds)| Node {
            seconds,
            length: pulse.tick,
            pulse: Some(number),
            index,
        }));
    }
    let per_beat = count.ticks_per_beat();
    for (beat, (&start, &end)) in followed.iter().tuple_windows().enumerate() {
        let length = (end - start) / per_beat as f64;
        nodes.extend((0..per_beat).map(|tick| Node {
            seconds: start + tick as f64 * length,
            length,
            pulse: None,
            index: beat * per_beat + tick,
        }));
    }
    nodes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    nodes
}

fn join_cost(from: &Node, to: &Node, miss: f64) -> f32 {
    let ratio = (from.length / to.length).max(to.length / from.length);
    let crossings = [1.0, 4.0 / 3.0, 1.5];
    let steady = from.pulse.is_some() && to.pulse.is_some();
    let crosses = steady && crossings.iter().any(|r| (ratio / r - 1.0).abs() < 0.004);
    SEAM * (miss / (2.0 * SAME_TICK)).powi(2).min(1.0) as f32 + CROSS_RHYTHM * f32::from(crosses)
}

fn leg(nodes: &[&Node], pulses: &[Pulse], count: Count) -> Leg {
    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    let end = last.seconds + last.length;
    match first.pulse {
        Some(pulse) => Leg::Steady(Pulse { heard: first.seconds..end, ..pulses[pulse] }),
        None => {
            let ticks = nodes.iter().map(|node| node.seconds).chain([end]);
            let first_beat = first.index.next_multiple_of(count.ticks_per_beat()) - first.index;
            Leg::Followed(ticks.collect(), first_beat)
        }
    }
}
