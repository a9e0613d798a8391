use std::collections::BTreeSet;

use crate::{Event, Pos};

/// Notes, by where they start, and events of one lane.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub notes: BTreeSet<Pos>,
    pub events: Vec<Event>,
}

impl Selection {
    pub fn of(notes: impl IntoIterator<Item = Pos>) -> Self {
        Self { notes: notes.into_iter().collect(), events: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.events.is_empty()
    }

    /// The place of its earliest note or event.
    pub fn start(&self) -> Option<Pos> {
        self.notes
            .first()
            .copied()
            .into_iter()
            .chain(self.events.iter().map(|event| event.at))
            .min()
    }
}
