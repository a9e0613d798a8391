//! Finds every steady pulse in a song: a comb picks one out of a few seconds, and it is then
//! extended, and made exact, for as far as the beats keep to it.

use std::ops::Range;

use bachi_audio::Mel;
use itertools::Itertools;

use super::evidence::Evidence;
use super::pulse::{Fit, Pulse};

const WINDOW_SECONDS: f64 = 6.0;
const SLOWEST_BPM: f64 = 55.0;
const TEMPO_STEP: f64 = 1.004;
/// Up to 335 BPM.
const TEMPO_STEPS: i32 = 453;
/// Pulses start out in the octave whose ticks are just shorter than this.
const LONGEST_TICK: f64 = 0.25;
// A window holds no beat without this many peaks of this weight, and this support per second.
const FEWEST_BEATS: usize = 4;
const FAINTEST_BEAT: f64 = 0.04;
const FAINTEST_SEED: f32 = 0.15;
const GROWTH_SECONDS: f64 = 3.0;
/// How many steps of growth in a row may fail, as in a break, before a pulse is over.
const PATIENCE: usize = 10;

/// The pulses, best supported first.
pub fn discover(evidence: &Evidence) -> Vec<Pulse> {
    let hop = WINDOW_SECONDS / 2.0;
    let starts = (0..=(evidence.seconds / hop - 1.0) as u32).map(|index| f64::from(index) * hop);
    let seeds = starts.flat_map(|start| seeds(evidence, start..start + WINDOW_SECONDS));
    let mut pulses: Vec<Pulse> = Vec::new();
    for (_, seed) in seeds.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        let is_new = |pulse: &Pulse| !pulses.iter().any(|known| explains(known, pulse));
        let grown = is_new(&seed).then(|| grow(seed, evidence));
        pulses.extend(grown.filter(is_new));
    }
    let scored = pulses.into_iter().map(|p| (p.support(evidence), p));
    let ranked = scored.sorted_by(|a, b| b.0.total_cmp(&a.0));
    ranked.map(|(_, pulse)| pulse).collect()
}

fn explains(known: &Pulse, other: &Pulse) -> bool {
    let slack = GROWTH_SECONDS + WINDOW_SECONDS;
    let covers = known.heard.start - slack < other.heard.start;
    let covers = covers && other.heard.end < known.heard.end + slack;
    let mut ticks = other.ticks(&other.heard);
    covers && ticks.all(|at| known.lateness(at).abs() < 0.018)
}

/// The two likeliest pulses in a window, with their support per second.
fn seeds(evidence: &Evidence, window: Range<f64>) -> Vec<(f32, Pulse)> {
    let peaks = evidence.peaks(&window).iter();
    if peaks.filter(|peak| peak.weight > FAINTEST_BEAT).count() < FEWEST_BEATS {
        return Vec::new();
    }
    let curve = &evidence.beat_contrast.0;
    let frame = |seconds: f64| ((seconds * Mel::FRAME_RATE) as usize).min(curve.len());
    let (first, end) = (frame(window.start), frame(window.end));
    let combs = (0..TEMPO_STEPS).map(|step| {
        let beat = 60.0 / (SLOWEST_BPM * TEMPO_STEP.powi(step));
        let (sum, phase) = comb(&curve[first..end], beat * Mel::FRAME_RATE);
        (sum / WINDOW_SECONDS as f32, beat, first + phase)
    });
    let ranked = combs.sorted_by(|a, b| b.0.total_cmp(&a.0));
    let audible = ranked.take_while(|comb| comb.0 > FAINTEST_SEED);
    let mut seeds: Vec<(f32, Pulse)> = Vec::new();
    for (strength, beat, phase) in audible {
        let tick = beat / (beat / LONGEST_TICK).log2().ceil().exp2();
        let differs = |(_, seed): &(f32, Pulse)| (seed.tick / tick - 1.0).abs() > 0.03;
        if seeds.len() < 2 && seeds.iter().all(differs) {
            let (anchor, heard) = (phase as f64 / Mel::FRAME_RATE, window.clone());
            let seed = Pulse { tick, anchor, heard };
            let fitted = Fit::of(&seed, evidence.peaks(&window)).line(&seed);
            seeds.push((strength, fitted));
        }
    }
    seeds
}

/// The greatest sum of values `period` apart, and the first of them.
fn comb(values: &[f32], period: f64) -> (f32, usize) {
    let mut sums = vec![0.0_f32; period.ceil() as usize];
    let starts = (0..).map(|tooth| (f64::from(tooth) * period + 0.5) as usize);
    for start in starts.take_while(|&start| start < values.len()) {
        let pairs = sums.iter_mut().zip(&values[start..]);
        pairs.for_each(|(sum, value)| *sum += value);
    }
    let sums = sums.into_iter().zip(0..);
    sums.fold((0.0, 0), |best, sum| if sum.0 > best.0 { sum } else { best })
}

fn grow(mut pulse: Pulse, evidence: &Evidence) -> Pulse {
    let mut fit = Fit::of(&pulse, evidence.peaks(&pulse.heard));
    let mut fronts = [
        (pulse.heard.end, GROWTH_SECONDS, 0),
        (pulse.heard.start - GROWTH_SECONDS, -GROWTH_SECONDS, 0),
    ];
    while fronts.iter().any(|&(.., failures)| failures < PATIENCE) {
        for (start, step, failures) in fronts.iter_mut().filter(|front| front.2 < PATIENCE) {
            let block = *start..*start + GROWTH_SECONDS;
            let peaks = evidence.peaks(&block);
            let longer = fit.with(&pulse, peaks);
            let all: f64 = peaks.iter().map(|peak| peak.weight).sum();
            *failures += 1;
            if longer.weight - fit.weight > 0.55 * all + 0.02 {
                (fit, *failures) = (longer, 0);
                pulse = fit.line(&pulse);
                pulse.heard = pulse.heard.start.min(block.start)..pulse.heard.end.max(block.end);
            }
            *start += *step;
        }
    }
    pulse
}
