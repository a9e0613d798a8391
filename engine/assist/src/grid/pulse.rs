//! Exactly even runs of ticks, and fitting them to the beats that were heard.

use std::ops::Range;

use super::evidence::{Evidence, Peak};

/// A peak this many seconds from a tick counts for 60%.
const LOOSENESS: f64 = 0.014;
/// Steps of BPM, each with the seconds that rounding to it may move the ends of a passage.
const ROUNDINGS: [(f64, f64); 5] =
    [(1.0, 0.008), (2.0, 0.004), (10.0, 0.0012), (100.0, 0.0008), (1000.0, f64::INFINITY)];

#[derive(Clone, Debug, PartialEq)]
pub struct Pulse {
    /// Seconds from one tick to the next.
    pub tick: f64,
    /// The time of any one tick.
    pub anchor: f64,
    /// Where the music keeps to it.
    pub heard: Range<f64>,
}

impl Pulse {
    /// The pulse of this exact tick that best fits all the evidence.
    pub fn with_tick(tick: f64, evidence: &Evidence) -> Self {
        let phases = (0..(tick / 0.004) as u32).map(|step| f64::from(step) * 0.004);
        let rough = Self::best_of(tick, phases, 0.0..evidence.seconds, evidence);
        Fit::of(&rough, evidence.peaks(&rough.heard)).line_with_tick(&rough, tick)
    }

    /// The same music counted in ticks of `ratio` times the length.
    pub fn recounted(&self, ratio: f64, evidence: &Evidence) -> Self {
        let anchors = (0..4).map(|ticks| self.time(f64::from(ticks)));
        Self::best_of(self.tick * ratio, anchors, self.heard.clone(), evidence)
    }

    fn best_of(
        tick: f64,
        anchors: impl Iterator<Item = f64>,
        heard: Range<f64>,
        evidence: &Evidence,
    ) -> Self {
        let at = |anchor| Self { tick, anchor, heard: heard.clone() };
        let scored = anchors.map(|anchor| (at(anchor).support(evidence), anchor));
        let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
        at(best.map_or(0.0, |(_, anchor)| anchor))
    }

    pub fn time(&self, index: f64) -> f64 {
        self.anchor + index * self.tick
    }

    /// The number of the nearest tick.
    pub fn index(&self, seconds: f64) -> f64 {
        ((seconds - self.anchor) / self.tick).round()
    }

    pub fn lateness(&self, seconds: f64) -> f64 {
        seconds - self.time(self.index(seconds))
    }

    pub fn ticks(&self, within: &Range<f64>) -> impl Iterator<Item = f64> + Clone {
        let indices = self.index(within.start) as i64..self.index(within.end) as i64;
        indices.map(|index| self.time(index as f64))
    }

    pub fn support(&self, evidence: &Evidence) -> f32 {
        let ticks = self.ticks(&self.heard);
        ticks.map(|at| evidence.tick(at, self.tick)).sum()
    }

    /// Takes up `tick` if that barely moves this pulse, and says whether it did.
    pub fn adopt(&mut self, tick: f64) -> bool {
        let Range { start, end } = self.heard;
        let error_at_ends = (tick / self.tick - 1.0).abs() * (end - start) / 2.0;
        let fits = error_at_ends < 2.0 * LOOSENESS;
        if fits {
            (self.anchor, self.tick) = (self.time(self.index(start.midpoint(end))), tick);
        }
        fits
    }

    /// Refitted to where it is heard, at the roundest tempo that the audio allows.
    /// `bpm_tick` is the product of any tempo and the length of its tick.
    pub fn settled(&self, bpm_tick: f64, evidence: &Evidence) -> Self {
        let peaks = evidence.peaks(&self.heard);
        let mut pulse = self.clone();
        for _ in 0..3 {
            pulse = Fit::of(&pulse, peaks).line(&pulse);
        }
        let fit = Fit::of(&pulse, peaks);
        let exact = bpm_tick / pulse.tick;
        let rounded = ROUNDINGS.into_iter().find_map(|(steps, allowance)| {
            let tick = bpm_tick / ((exact * steps).round() / steps);
            let error_at_ends = (tick - pulse.tick).abs() * fit.half_length();
            (error_at_ends <= allowance).then_some(tick)
        });
        fit.line_with_tick(&pulse, rounded.unwrap_or(pulse.tick))
    }
}

/// Weighted least squares of peaks' times on their ticks' numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub weight: f64,
    index: f64,
    seconds: f64,
    index_squared: f64,
    product: f64,
}

impl Fit {
    pub fn of(pulse: &Pulse, peaks: &[Peak]) -> Self {
        Self::default().with(pulse, peaks)
    }

    /// Adds the peaks, each counting less the further it is from a tick.
    pub fn with(mut self, pulse: &Pulse, peaks: &[Peak]) -> Self {
        for peak in peaks {
            let (index, miss) = (pulse.index(peak.seconds), pulse.lateness(peak.seconds));
            let weight = peak.weight * (-0.5 * (miss / LOOSENESS).powi(2)).exp();
            self.weight += weight;
            self.index += weight * index;
            self.seconds += weight * peak.seconds;
            self.index_squared += weight * index * index;
            self.product += weight * index * peak.seconds;
        }
        self
    }

    /// The best line, numbered like `pulse`, whose tempo stays if the peaks are too few to tell.
    pub fn line(&self, pulse: &Pulse) -> Pulse {
        let covariance = (self.product - self.index * self.seconds / self.weight) / self.weight;
        let spread_out = self.variance() > 4.0;
        let tick = spread_out.then(|| covariance / self.variance());
        self.line_with_tick(pulse, tick.unwrap_or(pulse.tick))
    }

    fn line_with_tick(&self, pulse: &Pulse, tick: f64) -> Pulse {
        if self.weight < 1e-3 {
            return pulse.clone();
        }
        Pulse {
            tick,
            anchor: (self.seconds - self.index * tick) / self.weight,
            heard: pulse.heard.clone(),
        }
    }

    fn variance(&self) -> f64 {
        self.index_squared / self.weight - (self.index / self.weight).powi(2)
    }

    /// Half the length, in ticks, of an even run that is as spread out as the peaks.
    fn half_length(&self) -> f64 {
        (3.0 * self.variance().max(0.0)).sqrt()
    }
}
