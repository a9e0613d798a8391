//! The drafting assistant: runs drafts in the background, and lets the charter take or leave them.

mod panel;
mod run;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use bachi_assist::Compute;
use bachi_assist::draft::{Drafter, Norms};
use bachi_chart::{Edit, Gesture, Lane};

use self::run::{Finished, Scope};
use super::{Command, Editor, Feature, Job};

const EVERY_BAR: Range<usize> = 0..usize::MAX;

#[derive(Default)]
pub struct Assistant {
    /// Kept between drafts, with the model file it was made from, because it remembers the song.
    drafter: Option<(Option<PathBuf>, Arc<Drafter>)>,
    /// Starts once the song is analysed and timed and the draft before has ended.
    waiting: Option<Scope>,
    job: Option<Job<Finished>>,
    /// What knobs and alternatives redraft, and the undo step that they replace.
    last: Option<(Scope, Gesture)>,
    /// Where the chorus starts, to become `DEMOSTART` when a draft is accepted.
    chorus: Option<f64>,
    /// The knobs' defaults in the last draft.
    usual: Option<Norms>,
    /// The open file dialog.
    choosing_model: Option<Job<Option<PathBuf>>>,
}

impl Feature for Assistant {
    fn update(&mut self, editor: &mut Editor) {
        if let Some(Ok(Some(model))) = Job::finish(&mut self.choosing_model) {
            editor.change(|document| document.assistant.model = Some(model));
            self.redraft(editor);
        }
        if let Some(finished) = Job::finish(&mut self.job) {
            self.receive(finished, editor);
        }
        if editor.audio.analysis().is_none() && editor.audio.progress().is_none() {
            if self.waiting.take().is_some() {
                editor.notices.warning("The assistant needs the song's audio to draft.");
            }
        } else if self.job.is_none() && !editor.timing_song {
            self.start(editor);
        }
        editor.set_on(Command::HearDrafts, editor.hear_drafts);
        editor.set_on(Command::LockBars, is_locked(editor));
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        let (lane, bars) = (editor.lane(), editor.bars_in_hand());
        match command {
            Command::DraftSong => self.begin(Scope::song(editor.chart())),
            Command::DraftCourse => self.begin(Scope::of(lane, EVERY_BAR)),
            Command::DraftBars => self.begin(Scope::of(lane, bars)),
            Command::NextAlternative => self.alternative(editor, 1),
            Command::PreviousAlternative => self.alternative(editor, -1),
            Command::AcceptBars => self.settle_and_move_on(editor, Verdict::Accept),
            Command::RejectBars => self.settle_and_move_on(editor, Verdict::Reject),
            Command::AcceptDrafts => {
                self.settle(editor, &drafted_lanes(editor), EVERY_BAR, Verdict::Accept)
            }
            Command::RejectDrafts => {
                self.settle(editor, &drafted_lanes(editor), EVERY_BAR, Verdict::Reject)
            }
            Command::HearDrafts => editor.hear_drafts ^= true,
            Command::LockBars => {
                _ = editor.apply(Edit::Lock {
                    course: lane.course,
                    bars,
                    locked: !is_locked(editor),
                })
            }
            _ => return false,
        }
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Accept,
    Reject,
}

impl Assistant {
    fn begin(&mut self, scope: Scope) {
        self.job = None;
        self.last = Some((scope.clone(), Gesture::begin()));
        self.waiting = Some(scope);
    }

    /// Drafts the last scope again, if its proposal is still on the table.
    fn redraft(&mut self, editor: &Editor) {
        if self.job.is_some() || !drafted_lanes(editor).is_empty() {
            self.waiting = self.last.as_ref().map(|(scope, _)| scope.clone());
        }
    }

    /// Steps the seed and redrafts the selected bars, or else whatever was drafted last.
    fn alternative(&mut self, editor: &mut Editor, step: i64) {
        let seed = editor.document().assistant.seed.unwrap_or(0).saturating_add_signed(step);
        editor.change(|document| document.assistant.seed = Some(seed));
        let last = self
            .last
            .as_ref()
            .map(|(scope, _)| scope.clone())
            .filter(|_| !drafted_lanes(editor).is_empty());
        let selected = editor.selected_bars().map(|bars| Scope::of(editor.lane(), bars));
        match selected.or(last.clone()) {
            scope if scope.is_some() && scope == last => self.waiting = scope,
            scope => {
                self.begin(scope.unwrap_or_else(|| Scope::of(editor.lane(), editor.bars_in_hand())))
            }
        }
    }

    fn start(&mut self, editor: &Editor) {
        let (Some(analysis), Some(compute)) = (editor.audio.analysis(), editor.audio.compute())
        else {
            return;
        };
        let Some(scope) = self.waiting.take() else {
            return;
        };
        let settings = editor.document().assistant.clone();
        let known = self
            .drafter
            .take()
            .filter(|(model, drafter)| *model == settings.model && drafter.hears(analysis));
        let (chart, analysis, compute) =
            (editor.chart().clone(), analysis.clone(), compute.clone());
        self.job = Some(Job::spawn(&editor.ctx, "Drafting", move |progress| {
            let drafter = match known {
                Some((_, drafter)) => drafter,
                None => Arc::new(Drafter::new(
                    crate::model::open(settings.model.as_deref(), &compute)?,
                    analysis,
                )),
            };
            scope.draft(chart, settings, drafter, progress)
        }));
    }

    fn receive(&mut self, finished: Result<Finished>, editor: &mut Editor) {
        let finished = match finished {
            Ok(finished) => finished,
            Err(error) => return editor.notices.error(format!("Cannot draft: {error:#}")),
        };
        self.drafter = Some((finished.model.clone(), finished.drafter.clone()));
        (self.chorus, self.usual) = (finished.proposal.chorus, finished.proposal.usual);
        if let Some(notice) = editor.audio.compute().and_then(Compute::notice) {
            editor.notices.warning(notice);
        }
        if finished.proposal.drafts.iter().all(|(_, draft)| draft.pending.is_empty()) {
            editor.notices.info("These bars are locked, or past the end of the song.");
        }
        let Some((scope, gesture)) = self.last.clone() else {
            return;
        };
        match finished.edit_for(editor.chart()) {
            Some(edit) => {
                if let Err(error) = editor.change(|document| document.apply_in(gesture, edit)) {
                    editor.notices.error(format!("Cannot draft: {error}"));
                }
            }
            None => self.waiting = Some(scope),
        }
    }

    /// Takes or leaves the draft in `bars` of `lanes`, as one undo step.
    fn settle(
        &mut self,
        editor: &mut Editor,
        lanes: &[Lane],
        bars: Range<usize>,
        verdict: Verdict,
    ) {
        if lanes.is_empty() {
            return editor.notices.info("There is no draft here.");
        }
        // A knob must not bring back what has been decided.
        (self.job, self.waiting, self.last) = (None, None, None);
        let edits = lanes.iter().map(|&lane| match verdict {
            Verdict::Accept => Edit::AcceptDraft { lane, bars: bars.clone() },
            Verdict::Reject => Edit::RejectDraft { course: lane.course, bars: bars.clone() },
        });
        let chorus = self.chorus.filter(|_| verdict == Verdict::Accept);
        let preview = chorus
            .and_then(|seconds| bachi_assist::draft::start_preview_at(seconds, editor.chart()));
        editor.apply(Edit::Batch(edits.chain(preview).collect()));
    }

    /// Without a selection the playhead steps on, so that one key works through a draft.
    fn settle_and_move_on(&mut self, editor: &mut Editor, verdict: Verdict) {
        let bars = editor.bars_in_hand();
        let drafted = editor
            .course()
            .draft
            .as_ref()
            .is_some_and(|draft| draft.pending.range(bars.clone()).next().is_some());
        self.settle(
            editor,
            Some(editor.lane()).filter(|_| drafted).as_slice(),
            bars.clone(),
            verdict,
        );
        if drafted && editor.selected_bars().is_none() && !editor.playback.is_playing() {
            editor.go_to(bachi_chart::Pos::bar_start(bars.end));
        }
    }
}

/// The lanes that have a pending draft. The active one comes last, which is where undo will lead.
fn drafted_lanes(editor: &Editor) -> Vec<Lane> {
    let (courses, active) = (&editor.chart().courses, editor.lane());
    let others = (0..courses.len()).filter(|&course| course != active.course).map(Lane::from);
    others.chain([active]).filter(|lane| courses[lane.course].draft.is_some()).collect()
}

fn is_locked(editor: &Editor) -> bool {
    editor.bars_in_hand().all(|bar| editor.course().locked.contains(&bar))
}
