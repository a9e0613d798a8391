//! The one road by which the window changes the chart.

use bachi_chart::{Document, Edit, EditError, Gesture, Outcome, Transform};
use egui::Response;

use super::{Editor, Selection, linked};

/// What an edit does to the selection.
#[derive(Clone, Copy, PartialEq)]
enum Selects {
    Nothing,
    /// Its result, inside the same range.
    InPlace,
    Result,
}

impl Selects {
    fn of(edit: &Edit) -> Self {
        match edit {
            Edit::Transform { how: Transform::Move { .. } | Transform::Stretch(_), .. } => {
                Self::Result
            }
            Edit::Transform { .. } | Edit::Fill { .. } => Self::InPlace,
            Edit::Resize { .. } | Edit::Paste { .. } | Edit::SetEvent { .. } => Self::Result,
            Edit::Batch(edits) => edits.last().map_or(Self::Nothing, Self::of),
            _ => Self::Nothing,
        }
    }
}

impl Editor {
    /// Applies an edit as one undo step. If it is refused, the user is told why.
    pub fn apply(&mut self, edit: Edit) -> bool {
        self.apply_named(&edit.name(), edit)
    }

    /// As [`apply`](Self::apply), under a name of the caller's in the history.
    pub fn apply_named(&mut self, name: &str, edit: Edit) -> bool {
        self.apply_as(name, self.linked(edit))
    }

    /// Applies exactly this edit, without repeating its timing in linked courses.
    pub fn apply_as(&mut self, name: &str, edit: Edit) -> bool {
        self.commit(edit, |document, edit| document.apply_as(name, edit))
    }

    /// Applies an edit in place of any earlier one made since the pointer went down, so that a
    /// whole drag is one undo step.
    pub fn apply_dragged(&mut self, edit: Edit) -> bool {
        self.apply_in(self.gesture, edit)
    }

    /// Applies an edit in place of any earlier one of the same gesture.
    pub fn apply_in(&mut self, gesture: Gesture, edit: Edit) -> bool {
        self.commit(self.linked(edit), |document, edit| document.apply_in(gesture, edit))
    }

    /// Applies an edit from a widget, whether it was dragged or typed in.
    pub fn apply_from(&mut self, response: &Response, edit: Edit) -> bool {
        if response.dragged() || response.drag_stopped() {
            self.apply_dragged(edit)
        } else {
            self.apply(edit)
        }
    }

    /// Takes back what the present drag has done.
    pub fn cancel_drag(&mut self) {
        let gesture = self.gesture;
        self.change(|document| document.cancel(gesture));
    }

    /// Any other change to the document, such as marking it saved. A resting cursor keeps its beat.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let resting = self.is_open().then(|| self.resting_place()).flatten();
        let result = change(&mut self.document);
        if self.document.revision() != self.stamp.change {
            self.refresh();
            if let Some(at) = resting.filter(|_| self.is_open()) {
                let seconds = self.timed().map.seconds(at);
                self.playback.seek(seconds);
            }
        }
        result
    }

    /// Undoes or redoes up to a step of the history, and shows where the chart changed.
    pub fn jump_to(&mut self, step: usize) {
        let undoing = step < self.document.position();
        self.change(|document| document.jump_to(step));
        let crossed = self.document.history().nth(step + usize::from(undoing));
        let Some(Outcome { lane, at, .. }) =
            crossed.map(|step| step.outcome.clone()).filter(|_| self.is_open())
        else {
            return;
        };
        if let Some(lane) = lane.filter(|lane| lane.course < self.chart().courses.len()) {
            self.activate(lane);
        }
        if let Some(at) = at.filter(|_| !self.playback.is_playing()) {
            self.go_to(at);
        }
    }

    fn linked(&self, edit: Edit) -> Edit {
        if self.settings.link_timing { linked::spread(self.chart(), edit) } else { edit }
    }

    fn commit(
        &mut self,
        edit: Edit,
        apply: impl FnOnce(&mut Document, Edit) -> Result<Outcome, EditError>,
    ) -> bool {
        let selects = Selects::of(&edit);
        match self.change(|document| apply(document, edit)) {
            Ok(outcome) if selects != Selects::Nothing && outcome.lane == Some(self.lane) => {
                let range = self.selection.range.take().filter(|_| selects == Selects::InPlace);
                self.selection = Selection { range, ..outcome.selection.into() };
            }
            Ok(_) => {}
            Err(error) => {
                self.notices.warning(error);
                return false;
            }
        }
        true
    }
}
