//! Marking ranges and refining the selection.

use bachi_chart::Pos;

use crate::window::editor::{Selection, whole_bars};
use crate::window::{Command, Editor};

pub fn run(command: Command, editor: &mut Editor) -> bool {
    match command {
        Command::MarkRange => {
            if editor.selection.anchor.take().is_none() {
                editor.selection =
                    Selection { anchor: Some(editor.cursor()), ..Selection::default() };
            }
        }
        Command::ExtendRangeBack => extend(editor, false),
        Command::ExtendRangeForward => extend(editor, true),
        Command::SelectBar => select_bar(editor),
        Command::SelectAll => {
            editor.selection = Selection::of_notes(editor.track().notes.iter().map(|note| note.at))
        }
        Command::Deselect => editor.selection = Selection::default(),
        Command::SelectPreviousNotes => shift(editor, -1),
        Command::SelectNextNotes => shift(editor, 1),
        Command::SelectEverySecond => keep(editor, 1, 2),
        Command::SelectEveryThird => keep(editor, 1, 3),
        Command::SelectEveryFourth => keep(editor, 1, 4),
        Command::SelectAlternatePairs => keep(editor, 2, 4),
        _ => return false,
    }
    true
}

/// Steps the cursor, drawing the range along as in a text editor.
fn extend(editor: &mut Editor, forward: bool) {
    let cursor = editor.cursor();
    let fixed = match &editor.selection.range {
        Some(range) if range.end == cursor => range.start,
        Some(range) if range.start == cursor => range.end,
        _ => cursor,
    };
    let (grid, map) = (editor.settings.grid, &editor.timed().map);
    let moved = if forward { grid.after(map, cursor) } else { grid.before(map, cursor) };
    editor.go_to(moved);
    editor.select_range(fixed..moved);
}

/// Selects the cursor's bar, or adds the next one if whole bars around it are selected already.
fn select_bar(editor: &mut Editor) {
    let cursor = editor.cursor();
    let bars = match &editor.selection.range {
        Some(range)
            if range.contains(&cursor)
                && range.start.is_bar_start()
                && range.end.is_bar_start() =>
        {
            range.start.bar..range.end.bar + 1
        }
        _ => cursor.bar..cursor.bar + 1,
    };
    editor.select_range(whole_bars(bars));
}

/// Selects the neighbour of each selected note instead, or with none selected, of the cursor.
fn shift(editor: &mut Editor, by: isize) {
    let notes = &editor.track().notes;
    let index = |at: Pos| notes.partition_point(|note| note.at < at);
    let neighbour = |index: usize, by| Some(notes.get(index.checked_add_signed(by)?)?.at);
    let shifted: Option<Vec<_>> = if editor.selection.notes.is_empty() {
        neighbour(index(editor.cursor()), by.min(0)).map(|at| vec![at])
    } else {
        editor.selection.notes.iter().map(|&at| neighbour(index(at), by)).collect()
    };
    if let Some(shifted) = shifted {
        editor.camera.reveal(editor.timed().map.seconds(shifted[0]));
        editor.selection = Selection::of_notes(shifted);
    }
}

/// Keeps the first `kept` of every `period` selected notes.
fn keep(editor: &mut Editor, kept: usize, period: usize) {
    let notes = editor.selection.notes.iter().enumerate();
    let notes = notes.filter(|(index, _)| index % period < kept).map(|(_, &at)| at);
    editor.selection = Selection::of_notes(notes);
}
