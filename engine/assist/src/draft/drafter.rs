//! Drafts the courses of a chart as one family, hardest first.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use bachi_audio::{Cancelled, Progress};
use bachi_chart::check::Limits;
use bachi_chart::{
    AssistantSettings, Chart, Difficulty, Draft, EditError, EventKind, Grid, Lane, Timed,
};

use super::decode::{self, Kept, Task};
use super::lattice::Lattice;
use super::script::Script;
use super::sheet::{Layout, Sheet};
use super::stage::{Brief, Setting};
use super::{Knob, Model, Norms, Proposal, proposal, stars_for_density, usual_stars};
use crate::Analysis;

/// An easier course is at most this share as dense as the next harder one.
const RUNG: f64 = 0.9;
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
    /// Density, big share and spans are those of the hardest lane; the others follow in proportion.
    pub settings: AssistantSettings,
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

/// The song as heard on one grid.
struct Reading {
    grid: Grid,
    sheet: Sheet,
    layout: Layout,
}

/// The next harder course that has notes.
struct Harder {
    timed: Timed,
    authored: bool,
}

impl Request {
    /// Every bar of `lanes`.
    pub fn whole(lanes: impl IntoIterator<Item = Lane>, settings: AssistantSettings) -> Self {
        Self {
            lanes: lanes.into_iter().collect(),
            bars: 0..usize::MAX,
            settings,
        }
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
        Self {
            model,
            analysis: None,
            seconds,
            last_reading: Mutex::default(),
        }
    }

    pub fn hears(&self, analysis: &Arc<Analysis>) -> bool {
        self.analysis
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(own, analysis))
    }

    pub fn draft(
        &self,
        chart: &Chart,
        request: &Request,
        progress: &Progress,
    ) -> Result<Proposal, DraftError> {
        Knob::check_all(&request.settings)?;
        let mut lanes = request.lanes.clone();
        lanes.sort_by_key(|lane| std::cmp::Reverse(chart.courses[lane.course].difficulty));
        progress.set_stage("Drafting");

        let (mut so_far, mut proposal, mut turned) = (chart.clone(), Proposal::default(), None);
        for (done, &lane) in lanes.iter().enumerate() {
            progress.check()?;
            progress.set_fraction(done as f32 / lanes.len() as f32);
            let reading = self.read(chart, lane)?;
            let usual = self.usual(chart, lane, &reading.sheet.lattice);
            let turned = turned.get_or_insert_with(|| ratios(&usual, &request.settings));
            let aim = Norms {
                density: (usual.density * turned.density).min(*Knob::Density.range().end()),
                big: usual.big * turned.big,
                spans: usual.spans * turned.spans,
                ..usual
            };
            let harder = harder(&so_far, lane, &lanes);
            let drafts = vec![(
                lane,
                self.draft_lane(chart, lane, request, &reading, aim, harder),
            )];
            let one = Proposal {
                drafts,
                ..Proposal::default()
            };
            so_far = so_far.edited(&one.accept(&so_far))?;
            proposal.drafts.extend(one.drafts);
            if done == 0 {
                (proposal.chorus, proposal.usual) = (reading.chorus(), Some(usual));
                proposal.shortfall = shortfall(&so_far, lane, request, &reading.sheet.lattice);
            }
        }
        Ok(proposal)
    }

    fn usual(&self, chart: &Chart, lane: Lane, lattice: &Lattice) -> Norms {
        let (difficulty, stars) = rung(chart, lane);
        let norms = self.model.norms(difficulty, stars, lattice.usual_beat());
        Norms {
            big: MORE_ACCENTS * norms.big,
            spans: (SURE_SPANS * norms.spans).max(FEWEST_SPANS),
            ..norms
        }
    }

    fn read(&self, chart: &Chart, lane: Lane) -> Result<Arc<Reading>, DraftError> {
        let grid = Grid::of(&chart.courses[lane.course]).covering(self.seconds);
        let mut last = self
            .last_reading
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(reading) = last.as_ref().filter(|reading| reading.grid == grid) {
            return Ok(reading.clone());
        }
        let lattice = Lattice::new(&grid.map(), self.seconds);
        let measures = lattice.measures.len();
        let sheet = match &self.analysis {
            Some(analysis) => Sheet::heard(lattice, analysis),
            None => Sheet::deaf(lattice, 0..measures, &vec![false; measures]),
        };
        if sheet.extent.is_empty() {
            return Err(DraftError::NothingToHear);
        }
        let layout = decode::layout(&self.model, &sheet);
        Ok(last
            .insert(Arc::new(Reading {
                grid,
                sheet,
                layout,
            }))
            .clone())
    }

    fn draft_lane(
        &self,
        chart: &Chart,
        lane: Lane,
        request: &Request,
        reading: &Reading,
        mut aim: Norms,
        harder: Option<Harder>,
    ) -> Draft {
        let Reading {
            grid,
            sheet,
            layout,
        } = reading;
        let (lattice, course) = (&sheet.lattice, &chart.courses[lane.course]);
        let bars = request.bars.start..request.bars.end.min(grid.meters.len());
        let pending: BTreeSet<_> = bars.filter(|bar| !course.locked.contains(bar)).collect();
        let mut staying = chart.timed(lane);
        staying.notes.retain(|note| !pending.contains(&note.at.bar));

        let mut layout = layout.clone();
        let harder_script = harder
            .as_ref()
            .map(|harder| Script::of(&harder.timed, lattice));
        if let (Some(harder), Some(script)) = (&harder, &harder_script) {
            aim.density = aim
                .density
                .min(RUNG * script.density(lattice))
                .max(*Knob::Density.range().start());
            layout.make_room_for(script, lattice);
            layout.take_gogo(&harder.timed, lattice);
        }
        // Go-go that the charter has set outlasts a redraft of part of the course.
        let own_gogo = !staying.notes.is_empty() && layout.take_gogo(&staying, lattice);

        let (difficulty, level) = rung(chart, lane);
        let asked_denser = request
            .settings
            .density
            .map(|_| stars_for_density(difficulty, aim.density));
        let stars = asked_denser.map_or(level, |needed| needed.max(level));
        let task = Task {
            model: &self.model,
            setting: Setting {
                sheet,
                layout: &layout,
                brief: Brief {
                    difficulty,
                    stars,
                    density: aim.density,
                },
                harder: harder_script.as_ref(),
            },
            harder_is_authored: harder.is_some_and(|harder| harder.authored),
            limits: Limits::new(difficulty, stars, course.bpm),
            aim,
            stream: request.settings.stream.unwrap_or(0.0) as f32,
            syncopation: request.settings.syncopation.unwrap_or(0.0) as f32,
            seed: request.settings.seed.unwrap_or(0),
            kept: Kept {
                open: lattice
                    .measures
                    .iter()
                    .map(|measure| pending.contains(&measure.bar))
                    .collect(),
                script: Script::of(&staying, lattice),
                notes: &staying.notes,
            },
        };
        let notes = task.write().notes(
            lattice,
            Limits::new(difficulty, level, course.bpm).balloon_pace,
        );
        let gogo = if own_gogo {
            let events = chart.track(lane).events.iter();
            events
                .filter(|event| matches!(event.kind, EventKind::GoGo(_)))
                .cloned()
                .collect()
        } else {
            proposal::gogo_events(lattice, &layout.gogo)
        };
        Draft {
            track: Arc::new(proposal::track(grid, notes, gogo)),
            pending,
        }
    }
}

impl Reading {
    fn chorus(&self) -> Option<f64> {
        let measure = self
            .layout
            .gogo
            .iter()
            .position(|&on| on)
            .unwrap_or(self.sheet.extent.start);
        Some(self.sheet.lattice.measures.get(measure)?.seconds.start)
    }
}

/// A lane's place on the ladder. Towers and Dans are drafted like Oni.
fn rung(chart: &Chart, lane: Lane) -> (Difficulty, f64) {
    let course = &chart.courses[lane.course];
    let difficulty = if course.difficulty > Difficulty::Edit {
        Difficulty::Oni
    } else {
        course.difficulty
    };
    (
        difficulty,
        if course.level > 0.0 {
            course.level.min(13.0)
        } else {
            usual_stars(difficulty)
        },
    )
}

/// How many times its usual value each knob has been turned to.
fn ratios(usual: &Norms, settings: &AssistantSettings) -> Norms {
    let ratio = |asked: Option<f64>, usual: f64| asked.map_or(1.0, |asked| asked / usual.max(1e-6));
    Norms {
        density: ratio(settings.density, usual.density),
        big: ratio(settings.big_share, usual.big),
        spans: ratio(settings.spans_per_minute, usual.spans),
        reuse: 1.0,
    }
}

fn shortfall(chart: &Chart, lane: Lane, request: &Request, lattice: &Lattice) -> Option<String> {
    let asked = request
        .settings
        .density
        .filter(|_| request.bars == (0..usize::MAX))?;
    let reached = Script::of(&chart.timed(lane), lattice).density(lattice);
    let course = chart.courses[lane.course].name();
    (reached < 0.85 * asked)
        .then(|| format!("{course} has room for only {reached:.1} hits a second, not {asked:.1}"))
}

fn harder(chart: &Chart, lane: Lane, drafted: &[Lane]) -> Option<Harder> {
    let own = chart.courses[lane.course].difficulty;
    let ladder = Difficulty::LADDER
        .into_iter()
        .filter(|&difficulty| difficulty > own);
    ladder
        .filter_map(|difficulty| chart.find(difficulty))
        .find_map(|course| {
            let timed = chart.timed(course);
            let authored = drafted.iter().all(|lane| lane.course != course);
            (timed.hits().count() > 1).then_some(Harder { timed, authored })
        })
}
