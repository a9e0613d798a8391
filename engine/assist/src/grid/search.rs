//! From evidence and a main pulse to a whole grid.

use bachi_chart::Grid;
use itertools::Itertools;

use super::bars::{LONGEST_BAR, find_bars};
use super::count::Count;
use super::evidence::Evidence;
use super::follow::follow;
use super::path::{Followed, Leg, cheapest_path};
use super::pulse::Pulse;
use super::ticks::Ticks;
use super::{Candidate, GridReview};

// The cost of each followed beat. A tracker finds some support even in noise, so in music that is
// otherwise exact it has to find a great deal.
const FOLLOWING_A_CLICK: f32 = 0.5;
const FOLLOWING_PLAYERS: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub evidence: &'a Evidence,
    /// Every pulse heard, best first.
    pub pulses: &'a [Pulse],
    pub count: Count,
    pub start: Option<Start>,
}

/// The second of the song at which the first bar must start.
#[derive(Clone, Copy)]
pub enum Start {
    /// The user's word, which moves the whole grid.
    Declared(f64),
    /// The end of earlier bars. The new ones stay with the music.
    Resumed(f64),
}

impl Start {
    pub fn seconds(self) -> f64 {
        let (Self::Declared(seconds) | Self::Resumed(seconds)) = self;
        seconds
    }
}

impl Search<'_> {
    /// `pulse` from start to end, at the roundest tempo that fits.
    pub fn throughout(&self, pulse: &Pulse) -> Pulse {
        let heard = 0.0..self.evidence.seconds;
        self.settle(&Pulse { heard, ..self.settle(pulse) })
    }

    /// The simplest legs that fit, with `main` on offer throughout.
    pub fn legs(&self, main: &Pulse) -> Vec<Leg> {
        let others = self.pulses.iter();
        let others = others.map(|pulse| self.count.beside(main, pulse, self.evidence));
        let others = others.map(|pulse| self.settle(&pulse));
        let pulses = std::iter::once(main.clone()).chain(others).collect_vec();
        let beats = &self.beats(main);
        let mut legs = self.path(&pulses, Followed { beats, cost: FOLLOWING_A_CLICK });
        if !self.keeps_to_a_click(&legs) {
            legs = self.path(&pulses, Followed { beats, cost: FOLLOWING_PLAYERS });
        }
        legs.extend(legs.is_empty().then(|| Leg::Steady(main.clone())));
        legs
    }

    /// The whole song followed beat by beat, from about the tempo of `main`.
    pub fn followed(&self, main: &Pulse) -> Vec<Leg> {
        let beats = &self.beats(main);
        self.path(&[], Followed { beats, cost: 0.0 })
    }

    fn path(&self, pulses: &[Pulse], followed: Followed) -> Vec<Leg> {
        let mut legs = cheapest_path(pulses, followed, self.count, self.evidence);
        for leg in &mut legs {
            if let Leg::Steady(pulse) = leg {
                *pulse = self.settle(pulse);
            }
        }
        legs
    }

    /// Whether most of the song is at round tempos, or at one other that never wavers.
    fn keeps_to_a_click(&self, legs: &[Leg]) -> bool {
        let whole: f64 = legs.iter().map(Leg::seconds).sum();
        let is_exact = |leg: &&Leg| match leg {
            Leg::Steady(pulse) => self.count.is_round(pulse) || leg.seconds() > 0.8 * whole,
            Leg::Followed(..) => false,
        };
        legs.iter().filter(is_exact).map(Leg::seconds).sum::<f64>() > 0.6 * whole
    }

    pub fn candidate(&self, legs: &[Leg]) -> Candidate {
        let followed = legs.iter().filter(|leg| matches!(leg, Leg::Followed(..)));
        let followed: f64 = followed.map(Leg::seconds).sum();
        self.reviewed(self.grid(legs), followed > self.evidence.seconds / 3.0)
    }

    pub fn reviewed(&self, grid: Grid, followed: bool) -> Candidate {
        let review = GridReview::within(self.evidence, &grid);
        Candidate { grid, followed, review }
    }

    pub fn grid(&self, legs: &[Leg]) -> Grid {
        let Evidence { origin, seconds, first_sound, .. } = *self.evidence;
        let ticks = Ticks::join(legs, self.count);
        let lead_in = self.count.ticks_per_bar().unwrap_or(LONGEST_BAR) as f64;
        let earliest = first_sound - lead_in * ticks.first_length();
        let from = self.start.map_or(earliest, |start| start.seconds() - origin);
        let mut ticks = ticks.spanning(from..seconds);
        if let Some(Start::Resumed(_)) = self.start {
            ticks.stretch_first_to(from);
        }
        let bars = find_bars(&ticks, self.count, self.start.is_some(), self.evidence);

        // The first bar is the one that holds the first sound, so a pickup ends a whole bar.
        let times = ticks.times();
        let is_silent = |bar: &&std::ops::Range<usize>| times[bar.end] < first_sound + 0.07;
        let silent = bars[..bars.len() - 1].iter().take_while(is_silent).count();
        let skipped = if self.start.is_some() { 0 } else { silent };
        let grid = ticks.grid(&bars[skipped..], self.count);
        let found = ((origin + grid.start) * 1e3).round() / 1e3;
        let start = self.start.map_or(found, Start::seconds);
        Grid { start, ..grid }
    }

    fn beats(&self, main: &Pulse) -> Vec<f64> {
        let beat = main.tick * self.count.ticks_per_beat() as f64;
        follow(self.evidence, beat)
    }

    fn settle(&self, pulse: &Pulse) -> Pulse {
        pulse.settled(self.count.bpm_tick(), self.evidence)
    }
}
