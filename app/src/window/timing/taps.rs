//! Tap tempo.

use std::time::Duration;

use egui::Context;

/// A longer pause than this many seconds ends a run of taps.
const PAUSE: f64 = 1.5;
const FEWEST_TAPS: usize = 4;

#[derive(Default)]
pub struct Taps(Vec<f64>);

impl Taps {
    pub fn tap(&mut self, now: f64) {
        self.0.push(now);
    }

    /// By least squares, which forgives an early or late tap better than a mean of the gaps.
    pub fn bpm(&self) -> Option<f64> {
        let middle = (self.0.len() as f64 - 1.0) / 2.0;
        let places = (0..self.0.len()).map(|tap| tap as f64 - middle);
        let spread: f64 = places.clone().map(|place| place * place).sum();
        let lean: f64 = places.zip(&self.0).map(|(place, at)| place * at).sum();
        (lean > 0.0).then(|| 60.0 * spread / lean)
    }

    /// The tempo, once, when the user has stopped tapping.
    pub fn finished(&mut self, ctx: &Context) -> Option<f64> {
        let left = self.0.last()? + PAUSE - ctx.input(|input| input.time);
        if left > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(left));
            return None;
        }
        let taps = std::mem::take(self);
        taps.bpm().filter(|_| taps.0.len() >= FEWEST_TAPS)
    }
}
