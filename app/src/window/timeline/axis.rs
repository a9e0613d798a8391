//! The mapping between seconds and points.

use std::ops::Range;

use egui::Rangef;

/// The mapping for one frame, shared by painting and hit-testing.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub x: Rangef,
    pub start: f64,
    pub points_per_second: f64,
}

impl Axis {
    pub fn new(x: Rangef, times: Range<f64>) -> Self {
        let points_per_second = f64::from(x.span().max(1.0)) / (times.end - times.start);
        Self { x, start: times.start, points_per_second }
    }

    /// Far outside the screen the result is clamped, so that shapes keep their precision.
    pub fn x_from_time(&self, seconds: f64) -> f32 {
        let offset = (seconds - self.start) * self.points_per_second;
        self.x.min + offset.clamp(-20_000.0, 20_000.0) as f32
    }

    pub fn time_from_x(&self, x: f32) -> f64 {
        self.start + f64::from(x - self.x.min) / self.points_per_second
    }

    pub fn x_range(&self, times: &Range<f64>) -> Rangef {
        Rangef::new(self.x_from_time(times.start), self.x_from_time(times.end)).as_positive()
    }

    /// The times on screen, and `margin` points beyond each edge.
    pub fn visible(&self, margin: f32) -> Range<f64> {
        self.time_from_x(self.x.min - margin)..self.time_from_x(self.x.max + margin)
    }
}
