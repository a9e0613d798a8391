//! A song as heard on one grid: all the work that its courses share.

use bachi_chart::Grid;

use super::lattice::Lattice;
use super::sheet::{Layout, Sheet};
use super::{DraftError, Model, decode};
use crate::Analysis;

pub struct Reading {
    pub grid: Grid,
    pub sheet: Sheet,
    pub layout: Layout,
}

impl Reading {
    /// Without an `analysis`, all of the `seconds` count as music.
    pub fn new(
        grid: Grid,
        seconds: f64,
        analysis: Option<&Analysis>,
        model: &Model,
    ) -> Result<Self, DraftError> {
        let lattice = Lattice::new(&grid.map(), seconds);
        let measures = lattice.measures.len();
        let sheet = match analysis {
            Some(analysis) => Sheet::heard(lattice, analysis),
            None => Sheet::deaf(lattice, 0..measures, &vec![false; measures]),
        };
        if sheet.extent.is_empty() {
            return Err(DraftError::NothingToHear);
        }
        Ok(Self { grid, layout: decode::layout(model, &sheet), sheet })
    }

    /// When go-go first starts, or else the music.
    pub fn chorus(&self) -> f64 {
        let measure = self.layout.gogo.iter().position(|&on| on).unwrap_or(self.sheet.extent.start);
        self.sheet.lattice.measures[measure].seconds.start
    }
}
