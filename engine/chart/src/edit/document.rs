use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::error::Result;
use super::{Edit, Outcome};
use crate::tja::Encoding;
use crate::{AssistantSettings, Chart, Project};

/// The most steps that can be undone.
const HISTORY_LIMIT: usize = 2000;

/// A chart and its history. Every change goes through here.
#[derive(Clone, Debug)]
pub struct Document {
    /// Saved in a project file, but not part of the history.
    pub assistant: AssistantSettings,
    /// Never empty: the first step is the chart as opened.
    steps: VecDeque<Step>,
    current: usize,
    saved: Option<u64>,
    /// The gesture that made the current step, while it may still replace it.
    gesture: Option<Gesture>,
}

/// One state in the history.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    pub outcome: Outcome,
    chart: Chart,
    revision: u64,
}

/// One drag, or one run of typing in a field: any number of edits that make a single step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gesture(u64);

/// A number that no other revision or gesture has.
fn fresh() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Gesture {
    pub fn begin() -> Self {
        Self(fresh())
    }
}

impl Document {
    /// A document that counts as saved.
    pub fn new(chart: Chart) -> Self {
        let revision = fresh();
        let opened = Step { name: "Open".to_owned(), outcome: Outcome::default(), chart, revision };
        Self {
            assistant: AssistantSettings::default(),
            steps: [opened].into(),
            current: 0,
            saved: Some(revision),
            gesture: None,
        }
    }

    pub fn chart(&self) -> &Chart {
        &self.steps[self.current].chart
    }

    /// What saving writes.
    pub fn project(&self) -> Project {
        Project { chart: self.chart().clone(), assistant: self.assistant.clone() }
    }

    /// Changes the encoding to save in, which is no step: undoing keeps it.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.steps.iter_mut().for_each(|step| step.chart.set_encoding(encoding));
    }

    /// Names the chart's present state, uniquely among all documents. Undoing brings back the earlier number.
    pub fn revision(&self) -> u64 {
        self.steps[self.current].revision
    }

    /// Makes one step. An edit that changes nothing makes none.
    pub fn apply(&mut self, edit: Edit) -> Result<Outcome> {
        self.apply_as(edit.name(), edit)
    }

    pub fn apply_as(&mut self, name: impl Into<String>, edit: Edit) -> Result<Outcome> {
        self.apply_from(self.current, name.into(), &edit, None)
    }

    /// Applies `edit` to the chart as it was before `gesture`, in place of the gesture's earlier edit.
    pub fn apply_in(&mut self, gesture: Gesture, edit: Edit) -> Result<Outcome> {
        let base = self.current - usize::from(self.gesture == Some(gesture));
        self.apply_from(base, edit.name(), &edit, Some(gesture))
    }

    /// Takes back what `gesture` did, leaving nothing to redo.
    pub fn cancel(&mut self, gesture: Gesture) {
        if self.gesture.take_if(|current| *current == gesture).is_some() {
            self.steps.truncate(self.current);
            self.current -= 1;
        }
    }

    fn apply_from(
        &mut self,
        base: usize,
        name: String,
        edit: &Edit,
        gesture: Option<Gesture>,
    ) -> Result<Outcome> {
        let (chart, outcome) = self.steps[base].chart.edited_with_outcome(edit)?;
        if chart == *self.chart() {
            return Ok(outcome);
        }
        self.steps.truncate(base + 1);
        let changed = base == self.current || chart != self.steps[base].chart;
        if changed {
            self.steps.push_back(Step { name, outcome: outcome.clone(), chart, revision: fresh() });
        }
        if self.steps.len() > HISTORY_LIMIT + 1 {
            self.steps.pop_front();
        }
        self.current = self.steps.len() - 1;
        self.gesture = gesture.filter(|_| changed);
        Ok(outcome)
    }

    pub fn next_undo(&self) -> Option<&Step> {
        self.steps.get(self.current).filter(|_| self.current > 0)
    }

    pub fn next_redo(&self) -> Option<&Step> {
        self.steps.get(self.current + 1)
    }

    /// Every step, oldest first. Those after [`Document::position`] are undone.
    pub fn history(&self) -> impl ExactSizeIterator<Item = &Step> + DoubleEndedIterator {
        self.steps.iter()
    }

    pub fn position(&self) -> usize {
        self.current
    }

    /// Undoes or redoes as far as `step`.
    pub fn jump_to(&mut self, step: usize) {
        self.current = step.min(self.steps.len() - 1);
        self.gesture = None;
    }

    pub fn is_dirty(&self) -> bool {
        self.saved != Some(self.revision())
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(self.revision());
    }

    /// For a chart that no file holds, such as a recovered one.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }
}
