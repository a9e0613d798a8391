//! The row that is being reviewed, and the fixes on offer for it.

use std::sync::Arc;

use bachi_chart::Chart;
use bachi_chart::check::{Finding, Fix, Run};

use crate::window::Editor;

pub struct Current {
    pub row: usize,
    pub offers: Vec<Offer>,
    /// The offer that the keyboard has picked, which is previewed until it is applied.
    pub picked: Option<usize>,
    /// Whether the list has yet to scroll to it.
    pub is_new: bool,
}

pub struct Offer {
    pub fix: Fix,
    /// How many findings of this kind in the course could be fixed this way.
    pub alike: usize,
    preview: Option<Arc<Chart>>,
}

impl Current {
    pub fn new(rows: &[Run], row: usize) -> Self {
        let offer = |fix: Fix| {
            let offers_it =
                |finding: &&Finding| finding.fixes.iter().any(|other| other.action == fix.action);
            Offer { alike: alike(rows, row).filter(offers_it).count(), fix, preview: None }
        };
        Self {
            row,
            offers: rows[row].fixes().into_iter().map(offer).collect(),
            picked: None,
            is_new: true,
        }
    }

    /// Picks each offer in turn, and then none.
    pub fn pick_next(&mut self) {
        let next = self.picked.map_or(0, |picked| picked + 1);
        self.picked = (next < self.offers.len()).then_some(next);
    }
}

/// Every finding of the same check and course as `row`.
pub fn alike(rows: &[Run], row: usize) -> impl Iterator<Item = &Finding> {
    let kind = |run: &Run| (run.first().check, run.first().lane.map(|lane| lane.course));
    rows.iter().filter(move |other| kind(other) == kind(&rows[row])).flat_map(Run::findings)
}

impl Offer {
    /// Shows the fix as ghost notes, and lets it be heard, for this frame.
    pub fn preview(&mut self, editor: &mut Editor) {
        if self.preview.is_none() {
            self.preview = editor.chart().edited(&self.fix.edit).ok().map(Arc::new);
        }
        if let Some(chart) = &self.preview {
            editor.preview(chart);
            editor.audition(chart);
        }
    }
}
