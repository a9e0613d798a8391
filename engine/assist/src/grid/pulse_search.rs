//! Finds every steady pulse in a song: a comb filter picks one out of a few seconds, and it is then
//! extended, and made exact, for as far as the beats keep to it.

use std::ops::Range;

use bachi_audio::{Cancelled, Mel, Progress};
use rayon::prelude::*;

use super::features::BeatFeatures;
use super::pulse::{LineFit, Pulse};
use super::ranking::{Ranked, highest_first};
use super::tuning::pulse_search::*;

/// The pulses, the most salient first.
pub fn find_pulses(features: &BeatFeatures, progress: &Progress) -> Result<Vec<Pulse>, Cancelled> {
    let hop = WINDOW / 2.0;
    let seeds = (0..=(features.seconds / hop - 1.0) as u32).into_par_iter().map(|index| {
        let start = f64::from(index) * hop;
        progress.check().map(|()| seeds_in(start..start + WINDOW, features))
    });
    let seeds: Vec<_> = seeds.collect::<Result<_, _>>()?;
    let mut pulses: Vec<Pulse> = Vec::new();
    for Ranked { value: seed, .. } in highest_first(seeds.into_iter().flatten()) {
        progress.check()?;
        let is_new = |pulse: &Pulse| !pulses.iter().any(|known| is_duplicate(pulse, known));
        let extended = is_new(&seed).then(|| extend(seed, features));
        pulses.extend(extended.filter(is_new));
    }
    let ranked = pulses.into_iter().map(|pulse| Ranked::new(pulse.salience(features), pulse));
    Ok(highest_first(ranked).map(|pulse| pulse.value).collect())
}

/// The pulse of this exact period that holds at `seconds`, over as much of the song as it fits.
pub fn pulse_at(seconds: f64, period: f64, features: &BeatFeatures) -> Pulse {
    let reach = KNOWN_SEED_TICKS * period;
    let seed = Pulse::with_period(period, seconds - reach..seconds + reach, features);
    Pulse { span: extend(seed.clone(), features).span, ..seed }.rephased(features)
}

fn is_duplicate(pulse: &Pulse, known: &Pulse) -> bool {
    let slack = EXTENSION + WINDOW;
    known.span.start - slack < pulse.span.start
        && pulse.span.end < known.span.end + slack
        && pulse.ticks().all(|at| known.deviation(at).abs() < DUPLICATE_TOLERANCE)
}

/// The likeliest pulses in a window, with their scores per second.
fn seeds_in(window: Range<f64>, features: &BeatFeatures) -> Vec<Ranked<Pulse>> {
    let peaks = features.peaks(&window);
    if peaks.iter().filter(|peak| peak.weight > MIN_PEAK_WEIGHT).count() < MIN_PEAKS {
        return Vec::new();
    }
    let curve = &features.detrended_beat.0;
    let frame = |seconds: f64| ((seconds * Mel::FRAME_RATE) as usize).min(curve.len());
    let (first, end) = (frame(window.start), frame(window.end));
    let combs = (0..TEMPO_COUNT).map(|step| {
        let beat = 60.0 / (MIN_BPM * TEMPO_RATIO.powi(step));
        let CombResponse { sum, phase } = comb(&curve[first..end], beat * Mel::FRAME_RATE);
        let anchor = (first + phase) as f64 / Mel::FRAME_RATE;
        Ranked::new(sum / WINDOW as f32, Pulse { period: beat, anchor, span: window.clone() })
    });
    let mut seeds: Vec<Ranked<Pulse>> = Vec::new();
    for Ranked { score, value: beats } in highest_first(combs) {
        if score <= MIN_SEED_SCORE.into() || seeds.len() == SEEDS_PER_WINDOW {
            break;
        }
        let period = beats.period / (beats.period / MAX_PERIOD).log2().ceil().exp2();
        if seeds.iter().all(|seed| (seed.value.period / period - 1.0).abs() > SEED_SEPARATION) {
            let seed = Pulse { period, ..beats };
            seeds.push(Ranked::new(score, LineFit::of(&seed, peaks).pulse(&seed)));
        }
    }
    seeds
}

/// The greatest sum of values a period apart, and the index of the first of them.
struct CombResponse {
    sum: f32,
    phase: usize,
}

fn comb(values: &[f32], period: f64) -> CombResponse {
    let mut sums = vec![0.0_f32; period.ceil() as usize];
    let starts = (0..).map(|tooth| (f64::from(tooth) * period + 0.5) as usize);
    for start in starts.take_while(|&start| start < values.len()) {
        sums.iter_mut().zip(&values[start..]).for_each(|(sum, value)| *sum += value);
    }
    let mut best = CombResponse { sum: 0.0, phase: 0 };
    for (phase, sum) in sums.into_iter().enumerate() {
        if sum > best.sum {
            best = CombResponse { sum, phase };
        }
    }
    best
}

/// One end of a pulse that is being extended.
struct Frontier {
    /// Where the next block to try starts.
    next: f64,
    step: f64,
    failures: usize,
}

impl Frontier {
    fn is_open(&self) -> bool {
        self.failures < MAX_FAILURES
    }
}

fn extend(mut pulse: Pulse, features: &BeatFeatures) -> Pulse {
    let mut fit = LineFit::of(&pulse, features.peaks(&pulse.span));
    let mut frontiers = [
        Frontier { next: pulse.span.end, step: EXTENSION, failures: 0 },
        Frontier { next: pulse.span.start - EXTENSION, step: -EXTENSION, failures: 0 },
    ];
    while frontiers.iter().any(Frontier::is_open) {
        for frontier in frontiers.iter_mut().filter(|frontier| frontier.is_open()) {
            let block = frontier.next..frontier.next + EXTENSION;
            let peaks = features.peaks(&block);
            let longer = fit.with(&pulse, peaks);
            let weight: f64 = peaks.iter().map(|peak| peak.weight).sum();
            frontier.failures += 1;
            if longer.weight - fit.weight > MIN_FITTED_SHARE * weight + MIN_FITTED_WEIGHT {
                (fit, frontier.failures) = (longer, 0);
                pulse = fit.pulse(&pulse);
                pulse.span = pulse.span.start.min(block.start)..pulse.span.end.max(block.end);
            }
            frontier.next += frontier.step;
        }
    }
    pulse
}
