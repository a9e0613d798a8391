//! Reads the song at its own pitch from any point, crossfading at every jump.

use std::f64::consts::PI;

use crate::Song;
use crate::song::FULL_SCALE;

pub const FADE_SECONDS: f64 = 0.006;
const TAPS: usize = 24;
const PHASES: usize = 1024;
/// The tap that lies on or just before the position read.
const CENTRE: usize = TAPS / 2 - 1;

#[derive(Clone, Copy, Default)]
struct Head {
    seconds: f64,
    level: f32,
}

pub struct Tape {
    heads: [Head; 4],
    /// The head that fades in. The others fade out.
    live: Option<usize>,
    seconds_per_frame: f64,
    /// A windowed sinc at each fraction of a sample, for songs at another rate than the output.
    kernels: Vec<[f32; TAPS]>,
}

impl Tape {
    pub fn new(rate: u32) -> Self {
        let kernel = |phase: usize| {
            std::array::from_fn(|tap| {
                let x = PI * (tap as f64 - CENTRE as f64 - phase as f64 / PHASES as f64);
                let sinc = if x == 0.0 { 1.0 } else { x.sin() / x };
                let angle = x / (TAPS / 2) as f64;
                let blackman = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
                (sinc * blackman) as f32 / FULL_SCALE
            })
        };
        Self {
            heads: Default::default(),
            live: None,
            seconds_per_frame: 1.0 / f64::from(rate),
            kernels: (0..PHASES).map(kernel).collect(),
        }
    }

    /// The second being read, unless stopped.
    pub fn position(&self) -> Option<f64> {
        self.live.map(|live| self.heads[live].seconds)
    }

    pub fn jump(&mut self, seconds: f64) {
        let by_level = |&a: &usize, &b: &usize| self.heads[a].level.total_cmp(&self.heads[b].level);
        let quietest = (0..self.heads.len()).min_by(by_level).unwrap_or(0);
        self.heads[quietest] = Head { seconds, level: 0.0 };
        self.live = Some(quietest);
    }

    pub fn stop(&mut self) {
        self.live = None;
    }

    pub fn next(&mut self, song: &Song) -> [f32; 2] {
        let fade = (self.seconds_per_frame / FADE_SECONDS) as f32;
        let mut sum = [0.0; 2];
        for (index, head) in self.heads.iter_mut().enumerate() {
            let change = if self.live == Some(index) { fade } else { -fade };
            head.level = (head.level + change).clamp(0.0, 1.0);
            if head.level > 0.0 {
                let gain = head.level * head.level * (3.0 - 2.0 * head.level);
                let [left, right] = read(song, head.seconds, &self.kernels);
                sum = [sum[0] + gain * left, sum[1] + gain * right];
                head.seconds += self.seconds_per_frame;
            }
        }
        sum
    }
}

fn read(song: &Song, seconds: f64, kernels: &[[f32; TAPS]]) -> [f32; 2] {
    let position = (seconds * f64::from(song.rate()) * PHASES as f64).round() as i64;
    let first = position.div_euclid(PHASES as i64) - CENTRE as i64;
    let kernel = &kernels[position.rem_euclid(PHASES as i64) as usize];
    let taps = kernel.iter().skip((-first).max(0) as usize);
    let frames = song.frames().get(first.max(0) as usize..).unwrap_or_default();
    taps.zip(frames).fold([0.0; 2], |sum, (tap, frame)| {
        [sum[0] + tap * f32::from(frame[0]), sum[1] + tap * f32::from(frame[1])]
    })
}
