//! A search for the song's grid, as it runs in the background.

use std::path::Path;

use anyhow::{Context, Result};
use bachi_assist::Analysis;
use bachi_assist::draft::plainest_grid;
use bachi_assist::grid::{self, GridEstimate, GridHints};
use bachi_audio::Progress;
use bachi_chart::{BarRange, Grid, file};
use bachi_text::tr;

pub enum Search {
    /// For a chart that has no timing yet.
    Unasked,
    Song,
    /// After the user has pinned or unpinned a barline or a tempo.
    AroundPins,
    NearTaps(f64),
    Bars(BarRange),
}

pub enum Found {
    Song { estimate: GridEstimate, search: Search },
    Bars { grid: Grid, was: Grid },
    File(Grid),
}

impl Found {
    /// The timing of a chart or an osu! map, with bars for at least `seconds` of audio.
    pub fn in_file(path: &Path, seconds: f64) -> Result<Self> {
        let grid = plainest_grid(&file::open_timing(path, None)?.chart);
        let grid = grid.with_context(|| tr!("timing-has-no-course", path = path.display()))?;
        Ok(Self::File(grid.covering(seconds)))
    }
}

impl Search {
    /// `was` is the grid at present.
    pub fn run(
        self,
        analysis: &Analysis,
        was: Grid,
        mut hints: GridHints,
        progress: &Progress,
    ) -> Result<Found> {
        match self {
            Self::Bars(bars) => {
                let bars = bars.within(bachi_chart::limits::MAX_BARS);
                let grid = grid::estimate_bars(analysis, &was, bars, &hints, progress)?;
                return Ok(Found::Bars { grid, was });
            }
            Self::NearTaps(bpm) => {
                let refined = grid::refine_tapped_tempo(analysis, bpm, progress)?;
                hints.bpm = Some(refined.unwrap_or(bpm.round()));
            }
            Self::Unasked | Self::Song | Self::AroundPins => {}
        }
        let estimate = grid::estimate(analysis, &hints, grid::EstimateScope::WithRivals, progress)?;
        Ok(Found::Song { estimate, search: self })
    }
}
