//! A drum machine with different sounds every time, from soft house kicks to distorted hardcore.

use std::f32::consts::TAU;

use bachi_audio::Mel;
use fastrand::Rng;

use super::dice::Dice;

// General MIDI keys.
pub const KICK: u8 = 36;
pub const SNARE: u8 = 38;
pub const CLAP: u8 = 39;
pub const HAT: u8 = 42;
pub const OPEN_HAT: u8 = 46;
pub const CRASH: u8 = 49;

pub const RATE: f32 = Mel::RATE as f32;

pub struct Kit(Vec<(u8, Vec<f32>)>);

impl Kit {
    pub fn new(rng: &mut Rng) -> Self {
        let mut cymbal = |level, decay| {
            let (level, decay, cutoff) = (rng.scale(level), rng.scale(decay), 3000.0..9000.0);
            hiss(level, decay, rng.scale(cutoff), rng)
        };
        Self(vec![
            (HAT, cymbal(0.05..0.4, 0.008..0.04)),
            (OPEN_HAT, cymbal(0.08..0.5, 0.04..0.15)),
            (CRASH, cymbal(0.15..0.5, 0.3..0.9)),
            (KICK, kick(rng)),
            (SNARE, snare(0.8, rng)),
            (CLAP, snare(0.1, rng)),
        ])
    }

    pub fn sound(&self, key: u8) -> Option<&[f32]> {
        let found = self.0.iter().find(|(own, _)| *own == key);
        found.map(|(_, samples)| samples.as_slice())
    }
}

/// Seconds and level at each sample of a dying sound.
fn fading(decay: f32) -> impl Iterator<Item = (f32, f32)> {
    let seconds = (0..(6.0 * decay * RATE) as usize).map(|sample| sample as f32 / RATE);
    seconds.map(move |t| (t, (-t / decay).exp()))
}

/// Endless white noise with what lies under `cutoff` Hz removed.
pub fn noise(cutoff: f32, rng: &mut Rng) -> impl Iterator<Item = f32> + use<> {
    let (mut rng, mut low) = (rng.fork(), 0.0);
    let follow = 1.0 - (-TAU * cutoff / RATE).exp();
    std::iter::repeat_with(move || {
        let high = rng.within(-1.0..1.0) - low;
        low += follow * high;
        high
    })
}

/// Removes the top of the spectrum: the less so, the nearer `brightness` is to 1.
pub fn dulled(samples: impl Iterator<Item = f32>, brightness: f32) -> impl Iterator<Item = f32> {
    samples.scan(0.0, move |level, sample| {
        *level += brightness * (sample - *level);
        Some(*level)
    })
}

fn hiss(level: f32, decay: f32, cutoff: f32, rng: &mut Rng) -> Vec<f32> {
    let samples = fading(decay).zip(dulled(noise(cutoff, rng), rng.scale(0.15..0.9)));
    samples.map(|((_, fade), x)| level * fade * x).collect()
}

/// A sine that falls from `start` to `end` Hz in about `fall` seconds.
fn sweep(t: f32, start: f32, end: f32, fall: f32) -> f32 {
    (TAU * (end * t + (start - end) * fall * (1.0 - (-t / fall).exp()))).sin()
}

fn kick(rng: &mut Rng) -> Vec<f32> {
    let (start, end) = (rng.scale(120.0..900.0), rng.within(42.0..70.0));
    let (fall, click) = (rng.scale(0.006..0.035), rng.scale(0.03..0.8));
    let drive = if rng.chance(0.25) { 30.0 } else { 2.5 };
    let (drive, level) = (rng.scale(1.0..drive), rng.scale(0.4..1.0));
    let samples = fading(rng.scale(0.03..0.12)).zip(noise(500.0, rng));
    let sample = |((t, fade), noise): ((f32, f32), f32)| {
        let body = (drive * fade * sweep(t, start, end, fall)).tanh() * fade.powf(0.3);
        level * (body + click * noise * (-t / 0.005).exp())
    };
    samples.map(sample).collect()
}

fn snare(most_tone: f32, rng: &mut Rng) -> Vec<f32> {
    let (pitch, tone) = (rng.scale(160.0..400.0), rng.within(0.0..most_tone));
    let (level, cutoff) = (rng.scale(0.2..0.8), rng.scale(200.0..1500.0));
    let rattle = dulled(noise(cutoff, rng), rng.within(0.25..0.9));
    let samples = fading(rng.scale(0.025..0.1)).zip(rattle);
    let sample = |((t, fade), rattle): ((f32, f32), f32)| {
        level * fade * (rattle + tone * fade * sweep(t, 1.6 * pitch, pitch, 0.01))
    };
    samples.map(sample).collect()
}
