//! Drafts the courses of a chart as one family, hardest first.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use bachi_audio::{Cancelled, Progress};
use bachi_chart::{AssistantSettings, Chart, EditError, Grid, Lane};

use super::reading::Reading;
use super::script::Script;
use super::{Knob, Model, Norms, Proposal, course};
use crate::Analysis;

/// A span in the wrong place costs a charter more than a missing one, so a draft has only this
/// share of the usual number, down to so many a minute.
const SURE_SPANS: f64 = 0.65;
const FEWEST_SPANS: f64 = 1.8;
/// The training charts have fewer big notes than Taiko charts at large.
const MORE_ACCENTS: f64 = 1.2;

/// A model and the song it drafts. Keep it to redraft quickly: it remembers what it has heard.
pub struct Drafter {
    model: Model,
    /// `None` drafts from the grid alone.
    analysis: Option<Arc<Analysis>>,
    seconds: f64,
    last_reading: Mutex<Option<Arc<Reading>>>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub lanes: Vec<Lane>,
    /// Locked bars are left out.
    pub bars: Range<usize>,
    pub settings: AssistantSettings,
    /// The lane whose density, big share and spans `settings` state; the others follow in
    /// proportion. `None` is the hardest of `lanes`.
    pub gauge: Option<Lane>,
}

#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    #[error("{knob} must be from {} to {}, and is {value}", knob.range().start(), knob.range().end())]
    OutOfRange { knob: Knob, value: f64 },
    #[error("no bar of the grid has any sound to put notes on")]
    NothingToHear,
    #[error("the draft does not fit the chart: {0}")]
    Misfit(#[from] EditError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Request {
    /// Every bar of `lanes`.
    pub fn whole(lanes: impl IntoIterator<Item = Lane>, settings: AssistantSettings) -> Self {
        Self { lanes: lanes.into_iter().collect(), bars: 0..usize::MAX, settings, gauge: None }
    }
}

impl Drafter {
    pub fn new(model: Model, analysis: Arc<Analysis>) -> Self {
        Self {
            seconds: analysis.mel().seconds(),
            analysis: Some(analysis),
            ..Self::deaf(model, 0.0)
        }
    }

    /// The baseline that any model must beat: it knows how long the song is, and hears nothing.
    pub fn deaf(model: Model, seconds: f64) -> Self {
        Self { model, analysis: None, seconds, last_reading: Mutex::default() }
    }

    pub fn hears(&self, analysis: &Arc<Analysis>) -> bool {
        self.analysis.as_ref().is_some_and(|own| Arc::ptr_eq(own, analysis))
    }

    pub fn draft(
        &self,
        chart: &Chart,
        request: &Request,
        progress: &Progress,
    ) -> Result<Proposal, DraftError> {
        Knob::check_all(&request.settings)?;
        let mut lanes = request.lanes.clone();
        lanes.sort_by_key(|lane| Reverse(chart.courses[lane.course].difficulty));
        let Some(&hardest) = lanes.first() else {
            return Ok(Proposal::default());
        };
        progress.set_stage("Drafting");

        let reading = self.read(chart, hardest)?;
        let gauge = self.usual(chart, request.gauge.unwrap_or(hardest), &reading);
        let mut proposal =
            Proposal { chorus: Some(reading.chorus()), usual: Some(gauge), ..Proposal::default() };
        let mut so_far = chart.clone();
        for (done, &lane) in lanes.iter().enumerate() {
            progress.check()?;
            progress.set_fraction(done as f32 / lanes.len() as f32);
            let reading = self.read(chart, lane)?;
            let aim = turned(self.usual(chart, lane, &reading), &gauge, &request.settings);
            let drafts =
                vec![(lane, course::draft(&self.model, &reading, &so_far, lane, request, aim))];
            let one = Proposal { drafts, ..Proposal::default() };
            so_far = so_far.edited(&one.accept(&so_far))?;
            proposal.drafts.extend(one.drafts);
        }
        if request.gauge.is_none() {
            proposal.shortfall = shortfall(&so_far, hardest, request, &reading);
        }
        Ok(proposal)
    }

    fn usual(&self, chart: &Chart, lane: Lane, reading: &Reading) -> Norms {
        let (difficulty, stars) = course::rung(chart, lane);
        let norms = self.model.norms(difficulty, stars, reading.sheet.lattice.usual_beat());
        Norms {
            big: MORE_ACCENTS * norms.big,
            spans: (SURE_SPANS * norms.spans).max(FEWEST_SPANS),
            ..norms
        }
    }

    fn read(&self, chart: &Chart, lane: Lane) -> Result<Arc<Reading>, DraftError> {
        let grid = Grid::of(&chart.courses[lane.course]).covering(self.seconds);
        let mut last = self.last_reading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(reading) = last.as_ref().filter(|reading| reading.grid == grid) {
            return Ok(reading.clone());
        }
        let reading = Reading::new(grid, self.seconds, self.analysis.as_deref(), &self.model)?;
        Ok(last.insert(Arc::new(reading)).clone())
    }
}

/// `usual`, scaled as far as `settings` turn the knobs from the `gauge` course's own defaults.
fn turned(usual: Norms, gauge: &Norms, settings: &AssistantSettings) -> Norms {
    let ratio =
        |asked: Option<f64>, default: f64| asked.map_or(1.0, |asked| asked / default.max(1e-6));
    Norms {
        density: (usual.density * ratio(settings.density, gauge.density))
            .min(*Knob::Density.range().end()),
        big: usual.big * ratio(settings.big_share, gauge.big),
        spans: usual.spans * ratio(settings.spans_per_minute, gauge.spans),
        ..usual
    }
}

fn shortfall(chart: &Chart, lane: Lane, request: &Request, reading: &Reading) -> Option<String> {
    let asked = request.settings.density.filter(|_| request.bars == (0..usize::MAX))?;
    let lattice = &reading.sheet.lattice;
    let reached = Script::of(&chart.timed(lane), lattice).density(lattice);
    let course = chart.courses[lane.course].name();
    (reached < 0.85 * asked)
        .then(|| format!("{course} has room for only {reached:.1} hits a second, not {asked:.1}"))
}
