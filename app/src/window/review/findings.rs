//! The open chart's findings, kept up to date, and the one that is being reviewed.

use std::ops::Range;

use bachi_chart::check::{self, Context, Finding, Fix, Run};
use bachi_chart::{Edit, Pos};
use itertools::Itertools;

use super::current::{self, Current, Offer};

use crate::window::editor::{Mark, Selection, Stamp};
use crate::window::settings::RightTab;

use crate::window::widgets::Tone;
use crate::window::{Command, Editor};

/// A looped finding is heard with at least this many seconds on either side, in whole bars.
const LOOP_MARGIN: f64 = 0.5;

#[derive(Default)]
pub struct Findings {
    pub rows: Vec<Run>,
    pub current: Option<Current>,

    /// The chart and the length of audio that `rows` are for.
    reviewed: (Stamp, Option<f64>),
    /// The row of each of the editor's marks.
    marked: Vec<usize>,
    /// What this set the editor's loop to.
    looped: Option<Range<f64>>,
}

impl Findings {
    pub fn update(&mut self, editor: &mut Editor) {
        if let Some(row) =
            editor.overlays.clicked_mark.take().and_then(|mark| self.marked.get(mark))
        {
            self.visit(*row, editor);
        }

        self.refresh(editor);
        if self.current.as_ref().is_some_and(|current| !self.is_listed(current.row, editor)) {
            self.choose(None, editor);
        }
        self.looped.take_if(|looped| editor.playback.looped().as_ref() != Some(looped));
        editor.set_on(Command::LoopFinding, self.looped.is_some());
        let is_shown = editor.settings.layout.right.open
            && editor.settings.layout.right.tab == RightTab::Findings;
        if let Some(Current { offers, picked: Some(picked), .. }) =
            self.current.as_mut().filter(|_| is_shown)
        {
            offers[*picked].preview(editor);
        }
    }

    pub fn refresh(&mut self, editor: &mut Editor) {
        let now = (editor.stamp(), editor.audio.song().map(|song| song.seconds()));
        if std::mem::replace(&mut self.reviewed, now) == now {
            return;
        }
        let identity =
            |row: &Run| (row.first().lane, row.first().check, row.first().bar(), row.first().line);
        let chosen = self.current.as_ref().map(|current| identity(&self.rows[current.row]));
        let context = Context { audio_seconds: now.1, doubts: &editor.doubts };
        self.rows = check::runs(check::review(editor.chart(), &context));
        self.choose(self.rows.iter().position(|row| Some(identity(row)) == chosen), editor);
    }

    pub fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        use Command::*;
        let acts_on_one =
            matches!(command, FixFinding | FixAlike | NextFix | LoopFinding | DismissFinding);
        if !acts_on_one && !matches!(command, NextFinding | PreviousFinding | RestoreFindings) {
            return false;
        }
        self.refresh(editor);
        let picked = self.current.as_ref().map(|current| current.picked.unwrap_or(0));
        match (command, picked) {
            (RestoreFindings, _) => restore(editor),
            (LoopFinding, _) if self.looped.is_some() => {
                editor.playback.set_loop(None);
                editor.playback.pause();
            }
            (PreviousFinding, _) => self.step(false, editor),
            // Nothing is changed unseen: without a current finding, these first show one.
            (NextFinding, _) | (_, None) => self.step(true, editor),
            (FixFinding | FixAlike, Some(offer)) => self.fix(offer, command == FixAlike, editor),
            (NextFix, _) => self.current.iter_mut().for_each(Current::pick_next),
            (LoopFinding, _) => self.hear(editor),
            _ => self.dismiss(editor),
        }
        true
    }

    /// Whether the panel lists it: those of the active course and of the file.
    pub fn is_listed(&self, row: usize, editor: &Editor) -> bool {
        self.rows[row].first().lane.is_none_or(|lane| lane.course == editor.lane().course)
    }

    /// Makes a row the current one, and goes to its notes.
    pub fn visit(&mut self, row: usize, editor: &mut Editor) {
        self.choose(Some(row), editor);
        editor.settings.layout.right.show(RightTab::Findings);
        let findings = self.rows[row].findings();
        if let Some(lane) = findings[0].lane {
            editor.activate(lane);
        }
        let places = findings.iter().filter_map(Finding::local_place);
        let touched = places.clone().flat_map(|place| {
            let inside = editor.track().notes_in(place.from..place.to);
            let ends = [place.from, place.to].map(|at| editor.track().note_over(at));
            inside.iter().chain(ends.into_iter().flatten()).map(|note| note.at)
        });
        editor.selection = Selection::of_notes(touched);
        if let Some(place) = places.clone().next() {
            editor.go_to(place.from);
            editor.camera.centre(place.seconds.start);
        }
        if self.looped.is_some() {
            self.hear(editor);
        }
    }

    /// Applies an offer of the current row, to it alone or to all `alike`, and moves on.
    pub fn fix(&mut self, offer: usize, alike: bool, editor: &mut Editor) {
        let Some(current) = &self.current else { return };
        let Some(Offer { fix, .. }) = current.offers.get(offer) else {
            return editor
                .notices
                .info("this finding has no ready fix; edit the chart, or dismiss it");
        };
        let all = Fix::all(fix.action, current::alike(&self.rows, current.row)).filter(|_| alike);
        let name = format!(
            "{}: {}",
            self.rows[current.row].first().check.title(),
            fix.action.to_lowercase()
        );
        self.settle(&name, all.as_ref().unwrap_or(fix).edit.clone(), editor);
    }

    fn dismiss(&mut self, editor: &mut Editor) {
        if let Some(current) = &self.current {
            self.settle("Dismiss finding", self.rows[current.row].dismiss(), editor);
        }
    }

    /// Applies what deals with the current row, then visits the next in the same course.
    fn settle(&mut self, name: &str, edit: Edit, editor: &mut Editor) {
        let from = self.current.as_ref().map(|current| start(&self.rows[current.row]));
        if editor.apply_as(name, edit) {
            self.refresh(editor);
            let mut listed = (0..self.rows.len()).filter(|&row| self.is_listed(row, editor));
            if let Some(row) = listed.find(|&row| Some(start(&self.rows[row])) >= from) {
                self.visit(row, editor);
            }
        }
    }

    fn step(&mut self, forward: bool, editor: &mut Editor) {
        let count = self.rows.len();
        if count == 0 {
            return editor.notices.success("there are no findings");
        }
        let here =
            (Some(editor.lane().course), Some(editor.cursor()).filter(|&at| at != Pos::ZERO));
        let (previous, next) = match &self.current {
            Some(current) => (current.row + count - 1, current.row + 1),
            None => {
                let passed = self.rows.partition_point(|row| start(row) < here);
                (passed + count - 1, passed)
            }
        };
        self.visit(if forward { next } else { previous } % count, editor);
    }

    fn hear(&mut self, editor: &mut Editor) {
        let Some(seconds) =
            self.current.as_ref().and_then(|current| self.rows[current.row].seconds())
        else {
            return;
        };
        let map = &editor.timed().map;
        let bars =
            map.bar_at(seconds.start - LOOP_MARGIN)..map.bar_at(seconds.end + LOOP_MARGIN) + 1;
        let range = map.bar_start(bars.start)..map.bar_start(bars.end);
        editor.playback.seek(range.start);
        editor.playback.set_loop(Some(range));
        editor.playback.play();
        self.looped = editor.playback.looped();
    }

    fn choose(&mut self, row: Option<usize>, editor: &mut Editor) {
        self.current = row.map(|row| Current::new(&self.rows, row));
        let marks = self.rows.iter().enumerate().flat_map(|(index, run)| {
            run.findings()
                .iter()
                .filter_map(move |finding| Some((index, mark(finding, row == Some(index))?)))
        });
        (self.marked, editor.overlays.marks) = marks.unzip();
    }
}

/// What rows are ordered by.
fn start(row: &Run) -> (Option<usize>, Option<Pos>) {
    (row.first().lane.map(|lane| lane.course), row.first().local_place().map(|place| place.from))
}

fn mark(finding: &Finding, current: bool) -> Option<Mark> {
    let (icon, colour) = Tone::from(finding.severity).mark();
    let (lane, times) = (finding.lane?, finding.local_place()?.seconds.clone());
    Some(Mark { lane, times, colour, icon, text: finding.message.clone(), current })
}

fn restore(editor: &mut Editor) {
    let courses = editor.chart().courses.iter().enumerate();
    let edits = courses.map(|(course, data)| Edit::Dismiss {
        course,
        findings: data.dismissed.iter().cloned().collect(),
        dismissed: false,
    });
    editor.apply(Edit::Batch(edits.collect_vec()));
}
