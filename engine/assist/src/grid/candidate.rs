use std::fmt;

use bachi_chart::{Grid, Meter, Pos};
use itertools::Itertools;

use super::GridReview;

/// One way to time a song.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub grid: Grid,
    /// Whether most of it follows the playing beat by beat.
    pub followed: bool,
    pub review: GridReview,
}

/// What a grid comes to, in a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridSummary {
    /// The tempo that lasts longest.
    pub bpm: f64,
    /// The meter of most bars.
    pub meter: Meter,
    pub tempo_changes: usize,
    /// Bars in another meter.
    pub odd_bars: usize,
}

impl GridSummary {
    pub fn of(grid: &Grid) -> Self {
        let map = grid.map();
        let end = (Pos::bar_start(map.bar_count()), grid.bpm);
        let changes = itertools::chain!([(Pos::ZERO, grid.bpm)], grid.tempos.clone(), [end]);
        let held = changes
            .tuple_windows()
            .map(|((from, bpm), (to, _))| (bpm.to_bits(), map.seconds(to) - map.seconds(from)));
        let held = held.into_grouping_map().sum().into_iter();
        let longest = held.max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        let bars = grid.meters.iter().counts();
        let meter = grid.meters.iter().max_by_key(|meter| bars[meter]);
        let meter = meter.copied().unwrap_or_default();
        Self {
            bpm: longest.map_or(grid.bpm, |(bits, _)| f64::from_bits(bits)),
            meter,
            tempo_changes: grid.tempos.len(),
            odd_bars: grid.meters.iter().filter(|&&own| own != meter).count(),
        }
    }
}

impl fmt::Display for GridSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} BPM in {}", self.bpm, self.meter)?;
        for (count, noun) in [(self.tempo_changes, "tempo change"), (self.odd_bars, "odd bar")] {
            match count {
                0 => {}
                1 => write!(f, ", 1 {noun}")?,
                _ => write!(f, ", {count} {noun}s")?,
            }
        }
        Ok(())
    }
}
