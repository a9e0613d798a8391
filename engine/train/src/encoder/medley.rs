//! A training batch: excerpts of several clips, each disguised, joined end to end.
//!
//! Most joins are at barlines, where they look like a song changing section and tempo.

use std::array::from_fn;
use std::ops::Range;

use bachi_assist::Head;
use bachi_audio::Mel;
use fastrand::Rng;
use strum::{EnumCount, VariantArray};

use super::clip::{Clip, STEPS_PER_UNIT};
use super::dice::Dice;

pub const FRAMES: usize = 6144;
/// A sound shows in the spectrogram this many frames before it starts, so cuts come that early.
const ATTACK: f32 = 2.5;

pub struct Medley {
    pub mel: Mel,
    /// `[FRAMES, Head::COUNT]`
    pub targets: Vec<f32>,
    /// How much each target counts.
    pub weights: Vec<f32>,
}

/// The width of a target in frames, and the head's share of the loss.
fn width_and_share(head: Head) -> (f32, f32) {
    match head {
        Head::Beat => (1.1, 2.0),
        Head::Downbeat => (1.3, 3.0),
        Head::Onset => (0.75, 0.7),
        Head::Melody => (0.9, 0.4),
        Head::Kick | Head::Snare | Head::Cymbal => (0.9, 0.5),
    }
}

impl Medley {
    /// `choose` gives a clip, and the factor by which its speed may change.
    pub fn new<'a>(rng: &mut Rng, choose: impl Fn(&mut Rng) -> (&'a Clip, f32)) -> Self {
        let mut values = Vec::with_capacity(FRAMES * Mel::BANDS);
        let mut targets = vec![[0.0; Head::COUNT]; FRAMES];
        let mut weights = Vec::<[f32; Head::COUNT]>::new();
        while weights.len() < FRAMES {
            let (clip, stretch) = choose(rng);
            let excerpt = Excerpt::new(clip, stretch, FRAMES - weights.len(), rng);
            excerpt.draw_targets(&mut targets[weights.len()..]);
            excerpt.draw_spectra(&mut values, rng);
            let silence = rng.usize(..60) * usize::from(rng.chance(0.15));
            let end = FRAMES.min(weights.len() + excerpt.frames + silence);
            let trust =
                |head: usize| clip.labels[head].weight * width_and_share(Head::VARIANTS[head]).1;
            weights.resize(end, from_fn(trust));
            values.resize(end * Mel::BANDS, 0.0);
        }
        Self {
            mel: Mel::from_values(values),
            targets: targets.into_flattened(),
            weights: weights.into_flattened(),
        }
    }
}

struct Excerpt<'a> {
    clip: &'a Clip,
    first: f32,
    /// Frames of the clip that are skipped, to make an odd bar.
    gap: Range<f32>,
    speed: f32,
    frames: usize,
}

impl<'a> Excerpt<'a> {
    fn new(clip: &'a Clip, stretch: f32, room: usize, rng: &mut Rng) -> Self {
        let speed = rng.scale(1.0 / stretch..stretch);
        let last = clip.frames().saturating_sub(2) as f32;
        let length = (speed * rng.within(600.0..1200.0)).min(last);
        let start = rng.within(-0.1 * length..last - 0.9 * length).max(0.0);
        let barlines = &clip.labels[Head::Downbeat as usize].events;
        let mut cut = |near: f32| {
            let before = barlines.iter().map(|&(frame, _)| frame - ATTACK);
            let before = before.rev().find(|frame| (near - 250.0..near).contains(frame));
            let at = before.filter(|_| rng.chance(0.85)).unwrap_or(near);
            at.clamp(0.0, last)
        };
        let (first, end) = (cut(start), cut(start + length));
        let gap = end_of_a_bar(clip, first..end, rng).filter(|_| rng.chance(0.15));
        let gap = gap.unwrap_or(0.0..0.0);
        let frames = (((end - first - (gap.end - gap.start)) / speed) as usize).clamp(1, room);
        Self { clip, first, gap, speed, frames }
    }

    fn skipped_by(&self, frame: f32) -> f32 {
        (self.gap.end - self.gap.start) * f32::from(frame >= self.gap.start)
    }

    fn draw_targets(&self, targets: &mut [[f32; Head::COUNT]]) {
        for (labels, &head) in self.clip.labels.iter().zip(Head::VARIANTS) {
            let (width, _) = width_and_share(head);
            let events = labels.events.iter();
            for &(frame, strength) in events.filter(|event| !self.gap.contains(&event.0)) {
                let centre = (frame - self.first - self.skipped_by(frame)) / self.speed;
                let frames = targets[..self.frames].iter_mut().enumerate();
                for (near, heads) in
                    frames.take((centre + 5.0) as usize).skip((centre - 3.0) as usize)
                {
                    let bump = strength * (-0.5 * ((near as f32 - centre) / width).powi(2)).exp();
                    heads[head as usize] = heads[head as usize].max(bump);
                }
            }
        }
    }

    /// Changes speed, pitch, tone, level and reverberation.
    fn draw_spectra(&self, out: &mut Vec<f32>, rng: &mut Rng) {
        let magnitudes: [f32; 256] = from_fn(|byte| (byte as f32 / STEPS_PER_UNIT).exp_m1());
        let (sources, gains) = (transposition(rng), equaliser(rng));
        let wet = rng.within(-0.6..0.6).max(0.0);
        let (decay, hum) = (rng.within(0.9..0.985), rng.within(-1.5..0.7).max(0.0));
        let mut tails = [0.0_f32; Mel::BANDS];
        for frame in 0..self.frames {
            let position = self.first + frame as f32 * self.speed;
            let position = position + self.skipped_by(position);
            let pair = &self.clip.spectra[position as usize * Mel::BANDS..][..2 * Mel::BANDS];
            let blend = position.fract();
            out.extend((0..Mel::BANDS).map(|band| {
                let [a, b] = [0, Mel::BANDS].map(|row| f32::from(pair[row + sources[band]]));
                let dry = magnitudes[(a + (b - a) * blend + 0.5) as usize & 255] * gains[band];
                tails[band] += (1.0 - decay) * (dry - tails[band]);
                (1.0 + dry + (wet * tails[band] + hum) * (0.4 + 1.2 * rng.f32())).ln()
            }));
        }
    }
}

/// The last beat or two of some bar within `frames`.
fn end_of_a_bar(clip: &Clip, frames: Range<f32>, rng: &mut Rng) -> Option<Range<f32>> {
    let barlines = &clip.labels[Head::Downbeat as usize].events;
    let bars = barlines.windows(2).map(|pair| (pair[0].0, pair[1].0));
    let bars = bars.filter(|(start, end)| frames.contains(start) && frames.contains(end));
    let (start, end) = rng.choice(bars.collect::<Vec<_>>())?;
    let beats = clip.labels[Head::Beat as usize].events.iter().rev();
    let mut beats = beats.filter(|beat| start + 1.0 < beat.0 && beat.0 < end - 1.0);
    let (from, _) = beats.nth(usize::from(rng.chance(0.7)))?;
    Some(from - ATTACK..end - ATTACK)
}

/// For each band, the band that it is taken from.
fn transposition(rng: &mut Rng) -> [usize; Mel::BANDS] {
    let ratio = f64::from(rng.scale(0.85..1.18));
    let centres: [f64; Mel::BANDS] = from_fn(Mel::band_hz);
    centres.map(|hz| {
        let is_nearer_above = |pair: &&[f64]| (pair[0] + pair[1]) / 2.0 < hz * ratio;
        centres.windows(2).take_while(is_nearer_above).count()
    })
}

fn equaliser(rng: &mut Rng) -> [f32; Mel::BANDS] {
    let level = rng.scale(0.1..1.5);
    let knots = [(); 7].map(|()| rng.within(-0.8..0.8));
    let muffled_above = rng.within(15.0..800.0);
    let thinned_below = rng.within(-200.0..25.0);
    from_fn(|band| {
        let place = 6.0 * (band as f32 / Mel::BANDS as f32).sqrt();
        let [low, high] = [0, 1].map(|next| knots[place as usize + next]);
        let cut = (band as f32 - muffled_above).max(thinned_below - band as f32);
        level * (low + (high - low) * place.fract() - 0.15 * cut.max(0.0)).exp()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_stay_on_their_sounds_through_every_cut_and_stretch() {
        let is_click = |index: usize| f32::from(index / Mel::BANDS % 30 == 10);
        let values = (0..3000 * Mel::BANDS).map(|index| 7.0 * is_click(index));
        let beats = || (0..100).map(|beat| f64::from(10 + 30 * beat) / Mel::FRAME_RATE);
        let clip = Clip::new(&Mel::from_values(values.collect()))
            .with_times(Head::Beat, 1.0, beats())
            .with_times(Head::Downbeat, 1.0, beats().step_by(4));

        for seed in 0..8 {
            let medley = Medley::new(&mut Rng::with_seed(seed), |_| (&clip, 1.25));
            let target = |frame: usize| medley.targets[frame * Head::COUNT + Head::Beat as usize];
            let level = |frame: usize| medley.mel.frame(frame).iter().sum::<f32>();
            let beats: Vec<_> = (3..FRAMES).filter(|&frame| target(frame) > 0.9).collect();
            let heard = beats.iter().filter(|&&at| level(at) > level(at - 3) + 10.0);
            assert!(beats.len() > 100 && heard.count() * 100 >= beats.len() * 98);
            assert_eq!(medley.weights[Head::Kick as usize], 0.0);
        }
    }
}
