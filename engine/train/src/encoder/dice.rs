use std::ops::Range;

/// The random choices that augmentation makes.
pub trait Dice {
    fn chance(&mut self, probability: f64) -> bool;
    fn within(&mut self, range: Range<f32>) -> f32;
    /// Spread evenly over the octaves of `range`.
    fn scale(&mut self, range: Range<f32>) -> f32;
    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T;
}

impl Dice for fastrand::Rng {
    fn chance(&mut self, probability: f64) -> bool {
        self.f64() < probability
    }

    fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.f32()
    }

    fn scale(&mut self, range: Range<f32>) -> f32 {
        self.within(range.start.ln()..range.end.ln()).exp()
    }

    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.usize(..options.len())]
    }
}
