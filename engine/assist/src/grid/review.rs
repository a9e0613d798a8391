//! Judges any grid against the audio, bar by bar.

use std::ops::Range;

use bachi_chart::{Grid, Meter, Pos, TempoMap};
use itertools::Itertools;

use super::count::Count;
use super::evidence::{Evidence, moving_mean};
use crate::Analysis;

/// A beat further than this many seconds from a line of the grid misses it.
const MISS: f64 = 0.025;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    #[strum(to_string = "beats drift off the grid")]
    Drift,
    #[strum(to_string = "may be half a beat off")]
    OffBeat,
    #[strum(to_string = "bars may start elsewhere")]
    Barline,
    #[strum(to_string = "no clear beat")]
    Faint,
}

impl Doubt {
    /// Anything shorter is more often a fill or a syncopation than a fault.
    fn fewest_bars(self) -> usize {
        match self {
            Self::Drift | Self::Faint => 2,
            Self::OffBeat | Self::Barline => 4,
        }
    }
}

/// A stretch to listen to with the metronome.
#[derive(Clone, Debug, PartialEq)]
pub struct Unsure {
    pub bars: Range<usize>,
    pub seconds: Range<f64>,
    pub doubt: Doubt,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GridReview {
    /// The share of the music that is in no doubt.
    pub fit: f64,
    pub unsure: Vec<Unsure>,
}

/// What was heard in one bar, as sums of the beat and downbeat activations.
struct Heard {
    on_beats: f32,
    between_beats: f32,
    off_grid: f32,
    on_barline: f32,
    on_other_beat: f32,
}

impl GridReview {
    pub fn new(analysis: &Analysis, grid: &Grid) -> Self {
        Self::within(&Evidence::new(analysis, 0.0..f64::MAX), grid)
    }

    pub(super) fn within(evidence: &Evidence, grid: &Grid) -> Self {
        let map = grid.map();
        let strong = evidence.peaks(&(0.0..evidence.seconds)).iter();
        let last_beat = strong.rev().find(|peak| peak.weight > 0.1);
        let end = evidence.origin + last_beat.map_or(evidence.seconds, |peak| peak.seconds);
        let first = map.bar_at(evidence.origin + evidence.first_sound + 0.1);
        let bars = first..map.bar_count().min(map.bar_at(end) + 1);

        let heard = bars.clone().map(|bar| listen(evidence, &map, bar));
        let mut unsure = Vec::new();
        let mut start = bars.start;
        for (length, doubt) in doubts(&heard.collect_vec()).into_iter().dedup_with_count() {
            let bars = start..start + length;
            start = bars.end;
            if let Some(doubt) = doubt.filter(|doubt| length >= doubt.fewest_bars()) {
                let seconds = map.bar_start(bars.start)..map.bar_start(bars.end);
                unsure.push(Unsure { bars, seconds, doubt });
            }
        }
        let doubted: usize = unsure.iter().map(|stretch| stretch.bars.len()).sum();
        let fit = (bars.len() - doubted) as f64 / bars.len().max(1) as f64;
        Self { fit, unsure }
    }
}

fn listen(evidence: &Evidence, map: &TempoMap, bar: usize) -> Heard {
    let meter = map.meter(bar);
    let count = Count { meter: Some(Meter { unit: meter.unit.min(16), ..meter }) };
    let ticks = (meter.quarters() * count.note() as f64 / 4.0).round().clamp(1.0, 256.0) as u32;
    let per_beat = count.ticks_per_beat();
    let time = |tick| map.seconds(Pos::new(bar, tick, ticks)) - evidence.origin;
    let lines = (0..ticks).map(time).collect_vec();
    let downbeats = lines.iter().map(|&at| evidence.downbeat.near(at));
    // A long bar may be several of the song's own.
    let rivals = downbeats.enumerate().filter(|(line, _)| line % 8 != 0);
    let mut heard = Heard {
        on_beats: 0.0,
        between_beats: 0.0,
        off_grid: 0.0,
        on_barline: evidence.downbeat.near(lines[0]),
        on_other_beat: rivals.map(|(_, heard)| heard).fold(0.0, f32::max),
    };
    for peak in evidence.peaks(&(lines[0] - MISS..time(ticks) - MISS)) {
        let line = lines.iter().position(|at| (at - peak.seconds).abs() <= MISS);
        *match line {
            Some(line) if line % per_beat == 0 => &mut heard.on_beats,
            Some(_) if per_beat == 3 => &mut heard.on_beats,
            Some(_) => &mut heard.between_beats,
            None => &mut heard.off_grid,
        } += peak.weight as f32 / ticks as f32;
    }
    heard
}

fn doubts(bars: &[Heard]) -> Vec<Option<Doubt>> {
    let around = |of: fn(&Heard) -> f32| moving_mean(&bars.iter().map(of).collect_vec(), 1);
    let readings = itertools::izip!(
        around(|bar| bar.on_beats),
        around(|bar| bar.between_beats),
        around(|bar| bar.off_grid),
        around(|bar| bar.on_other_beat - 2.0 * bar.on_barline),
    );
    let doubt = |(on, between, off, rival): (f32, f32, f32, f32)| match () {
        () if on + between + off < 0.015 => Some(Doubt::Faint),
        () if off > on + between => Some(Doubt::Drift),
        () if between > 2.0 * on => Some(Doubt::OffBeat),
        () if rival > 0.2 => Some(Doubt::Barline),
        () => None,
    };
    readings.map(doubt).collect()
}
