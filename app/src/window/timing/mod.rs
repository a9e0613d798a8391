//! Timing the song: finding a grid, auditioning its rivals, and correcting it by hand.

mod audition;
mod change;
mod doubts;
mod panel;
mod taps;

use std::ops::Range;
use std::sync::Arc;

use bachi_assist::grid::{self, Candidate, GridEditor, GridError, GridHints, GridSummary};
use bachi_chart::{Chart, Edit, Grid, Keep, Meter};

use self::audition::Audition;
use self::change::{Change, Changes};
use self::doubts::Doubts;
use self::taps::Taps;
use super::editor::{BarlineDrag, Stamp};
use super::settings::LeftTab;
use super::{Command, Editor, Feature, Job};

const NUDGE_SECONDS: f64 = 0.001;

#[derive(Default)]
pub struct Timing {
    hints: GridHints,
    taps: Taps,
    /// A search that waits for the song's analysis.
    wanted: Option<Search>,
    searching: Option<Job<Found>>,
    candidates: Vec<Candidate>,
    /// How the last search took the hints, or why it failed.
    remarks: Vec<String>,
    audition: Audition,
    changes: Changes,
    seen: Option<Stamp>,
    doubts: Doubts,
}

enum Search {
    /// For a chart that has no timing yet.
    Unasked,
    Song,
    NearTaps(f64),
    Bars(Range<usize>),
}

enum Found {
    Song { timing: grid::Timing, unasked: bool },
    Bars { grid: Grid, was: Grid },
}

impl Feature for Timing {
    fn update(&mut self, editor: &mut Editor) {
        if self.seen.is_none() && is_untimed(editor.chart()) {
            self.wanted = Some(Search::Unasked);
        }
        if self.seen.replace(editor.stamp()) != Some(editor.stamp()) {
            self.audition.stop(editor);
        }
        if let Some(bpm) = self.taps.finished(&editor.ctx) {
            self.wanted = Some(Search::NearTaps(bpm));
        }
        self.start_search(editor);
        match Job::finish(&mut self.searching) {
            Some(Ok(found)) => self.take_up(found, editor),
            Some(Err(error)) => {
                editor.notices.warning(format!("Cannot time this: {error}"));
                self.remarks = vec![error.to_string()];
            }
            None => {}
        }
        let audio_is_coming = editor.audio.progress().is_some();
        editor.timing_song = self.searching.is_some() || self.wanted.is_some() && audio_is_coming;

        self.audition.update(editor);
        if let Some(drag) = editor.overlays.barline_drag.take() {
            self.drag_barline(drag, editor);
        }
        self.changes.ask(editor);
        self.doubts.update(editor);
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        let playhead = editor.playhead();
        let mut adjust = |editor: &mut Editor, how: &dyn Fn(&mut GridEditor)| {
            if let Some(grid) = adjusted(editor, how) {
                self.changes.propose(Change::retime(command.label(), grid), editor);
            }
        };
        match command {
            Command::DoubleTempo => adjust(editor, &GridEditor::double),
            Command::HalveTempo => adjust(editor, &GridEditor::halve),
            Command::HalfBeatEarlier => adjust(editor, &|grid| grid.shift_barlines(-1)),
            Command::HalfBeatLater => adjust(editor, &|grid| grid.shift_barlines(1)),
            Command::BarStartsHere => adjust(editor, &|grid| grid.start_bars_at(playhead)),
            Command::CutBarHere => adjust(editor, &|grid| grid.cut_bar_at(playhead)),
            Command::GridEarlier => self.nudge(-NUDGE_SECONDS, command, editor),
            Command::GridLater => self.nudge(NUDGE_SECONDS, command, editor),
            Command::FindTiming => self.search(Search::Song, editor),
            Command::RetimeFromHere => {
                self.search(Search::Bars(editor.cursor().bar..usize::MAX), editor);
            }
            Command::RetimeSelection => match editor.selected_bars() {
                Some(bars) => self.search(Search::Bars(bars), editor),
                None => editor.notices.info("Select the bars to re-time first"),
            },
            Command::TapTempo => {
                editor.settings.layout.left.show(LeftTab::Timing);
                self.taps.tap(editor.ctx.input(|input| input.time));
            }
            Command::NextUnsure => doubts::go_to_next(editor),
            _ => return false,
        }
        true
    }
}

impl Timing {
    fn search(&mut self, search: Search, editor: &mut Editor) {
        editor.settings.layout.left.show(LeftTab::Timing);
        if editor.audio.analysis().is_some() || editor.audio.progress().is_some() {
            self.wanted = Some(search);
        } else {
            editor.notices.warning("Timing needs the song's audio");
        }
    }

    fn start_search(&mut self, editor: &Editor) {
        let Some(analysis) = editor.audio.analysis().cloned() else {
            return;
        };
        let Some(search) = self.wanted.take() else {
            return;
        };
        let (mut hints, was) = (self.hints, Grid::of(editor.course()));
        self.searching = Some(Job::spawn(&editor.ctx, "Finding the timing", move |_| {
            if let Search::Bars(bars) = search {
                let grid = grid::retime(&analysis, &was, bars, &hints)?;
                return Ok(Found::Bars { grid, was });
            }
            if let Search::NearTaps(bpm) = search {
                hints.bpm = Some(grid::tempo_near(&analysis, bpm).unwrap_or(bpm.round()));
            }
            Ok(Found::Song {
                timing: grid::find_grid(&analysis, &hints)?,
                unasked: matches!(search, Search::Unasked),
            })
        }));
    }

    fn take_up(&mut self, found: Found, editor: &mut Editor) {
        self.audition.stop(editor);
        match found {
            Found::Bars { was, .. } if was != Grid::of(editor.course()) => {
                editor.notices.info("The timing changed meanwhile, so it was left alone");
            }
            Found::Bars { grid, .. } => {
                self.changes.propose(Change::retime("Re-time", grid), editor)
            }
            Found::Song { timing, unasked } => {
                let summary = GridSummary::of(&timing.best().grid);
                (self.candidates, self.remarks) = (timing.candidates, timing.notices);
                if unasked && !is_untimed(editor.chart()) {
                    editor.notices.info(format!("Found {summary}: see the Timing panel"));
                } else if !change::has_notes(editor.chart()) {
                    self.use_candidate(0, editor);
                    editor.notices.success(format!("Timed at {summary}"));
                }
            }
        }
    }

    fn use_candidate(&mut self, index: usize, editor: &mut Editor) {
        self.audition.stop(editor);
        let grid = self.candidates[index].grid.clone();
        self.changes.propose(Change::retime("Time the song", grid), editor);
    }

    fn start_audition(&mut self, index: usize, editor: &mut Editor) {
        if let Some(chart) = retimed(editor, self.candidates[index].grid.clone()) {
            self.audition.start(index, chart, editor);
        }
    }

    fn nudge(&mut self, seconds: f64, command: Command, editor: &mut Editor) {
        let change = Change::nudge(command.label(), Grid::of(editor.course()), seconds);
        self.changes.propose(change, editor);
    }

    fn drag_barline(&mut self, drag: BarlineDrag, editor: &mut Editor) {
        let seconds = (drag.seconds * 1e3).round() / 1e3;
        let grid = Grid::of(editor.course());
        if !drag.dropped && GridEditor::new(&grid).is_none() {
            return;
        }
        let Some(moved) = adjusted(editor, &|grid| grid.drag_barline(drag.bar, seconds)) else {
            return;
        };
        if drag.dropped {
            self.changes.propose(Change::retime("Drag a barline", moved), editor);
        } else if let Some(chart) = retimed(editor, moved) {
            editor.preview(&chart);
        }
    }
}

/// Whether the chart is as a newly opened song gets it.
fn is_untimed(chart: &Chart) -> bool {
    let is_default = |grid: Grid| {
        let common = grid.meters.iter().all(|&meter| meter == Meter::COMMON);
        common && grid.tempos.is_empty() && (grid.start, grid.bpm) == (0.0, 120.0)
    };
    !change::has_notes(chart) && chart.courses.iter().map(Grid::of).all(is_default)
}

/// The active course's grid after a correction, still reaching the end of the song.
fn adjusted(editor: &mut Editor, how: &dyn Fn(&mut GridEditor)) -> Option<Grid> {
    let grid = Grid::of(editor.course()).covering(editor.audio.seconds());
    let Some(mut grid) = GridEditor::new(&grid) else {
        editor.notices.warning(format!("Cannot adjust the timing: {}", GridError::Gimmick));
        return None;
    };
    how(&mut grid);
    Some(grid.grid().covering(editor.audio.seconds()))
}

fn retimed(editor: &Editor, grid: Grid) -> Option<Arc<Chart>> {
    let edit = Edit::Retime { grid, keep: Keep::Beats };
    editor.chart().edited(&edit).ok().map(Arc::new)
}
