//! Drags that take their bearings at the press.

use bachi_chart::{EventKind, Note, Pos};

use super::Aim;
use super::drag::{Drag, Kind};
use super::target::Part;
use crate::window::Editor;
use crate::window::editor::Selection;
use crate::window::timeline::rows::{EventRow, Row, Rows};

impl Drag {
    pub fn boxed(editor: &mut Editor, rows: &Rows, aim: &Aim) -> Self {
        let adds = aim.modifiers.shift || aim.modifiers.alt;
        if let Some((Row::Lane(lane), _)) = rows.at(aim.pos.y).filter(|_| !adds) {
            editor.activate(lane);
        }
        let kept = if adds { editor.selection.items().into() } else { Selection::default() };
        Self::new(editor, Kind::Box { from: aim.seconds, y: aim.pos.y, kept })
    }

    /// Moves the selection by its note or event at `from`.
    pub fn carry(editor: &Editor, from: Pos, aim: &Aim) -> Self {
        let grabbed = aim.seconds - editor.timed().map.seconds(from);
        Self::new(editor, Kind::Carry { items: editor.selection.items(), from, grabbed })
    }

    pub fn resize(editor: &mut Editor, note: Note, part: Part, aim: &Aim) -> Self {
        editor.selection = Selection::of_notes([note.at]);
        let held = if part == Part::Start { note.at } else { note.end() };
        Self::new(
            editor,
            Kind::Resize { note, part, grabbed: aim.seconds - editor.timed().map.seconds(held) },
        )
    }

    /// Turns go-go or barlines to the opposite of what they are at the press.
    pub fn switch(editor: &Editor, row: EventRow, aim: &Aim) -> Self {
        let mut events = editor.timed().events.iter();
        let last =
            events.rfind(|event| event.seconds <= aim.seconds && EventRow::of(&event.kind) == row);
        let on = last.map_or(row == EventRow::GoGo, |event| {
            matches!(event.kind, EventKind::GoGo(false) | EventKind::Barlines(false))
        });
        Self::new(editor, Kind::Switch { row, from: editor.snap(aim.seconds), on })
    }
}
