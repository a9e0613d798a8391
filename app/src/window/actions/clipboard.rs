//! Cut, copy and paste. The clipboard holds TJA text, so other programs can give and take notes.

use std::ops::Range;

use bachi_chart::{Clip, Edit, Pos};

use super::{in_hand, notes};
use crate::window::editor::whole_bars;
use crate::window::{Command, Editor};

pub fn run(command: Command, editor: &mut Editor) -> bool {
    match command {
        Command::Copy | Command::Cut => {
            if let Some(clip) =
                clip(editor, editor.selection.range.as_ref().map(|range| range.start))
            {
                editor.ctx.copy_text(clip.text());
                editor.selection.anchor = None;
                if command == Command::Cut {
                    notes::delete(editor);
                }
            }
        }
        Command::Paste => editor.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
        Command::Duplicate => duplicate(editor),
        _ => return false,
    }
    true
}

pub fn paste(editor: &mut Editor, text: &str) {
    let clip = match Clip::parse(text) {
        Ok(clip) => clip,
        Err(error) => return editor.notices.warning(error),
    };
    let (lane, replaced) = (editor.lane(), replaced_from(editor, text));
    let remove = replaced.map(|_| Edit::Remove { lane, selection: editor.selection.items() });
    let paste = Edit::Paste { lane, at: replaced.unwrap_or(editor.cursor()), clip };
    editor.apply_named("Paste", Edit::Batch(remove.into_iter().chain([paste]).collect()));
}

/// A paste replaces a range that the cursor touches, unless that is the very range that was copied.
fn replaced_from(editor: &Editor, text: &str) -> Option<Pos> {
    let Range { start, end } = editor.selection.range.clone()?;
    let held = Clip::copy(editor.track(), &editor.selection.items(), Some(start));
    let is_source = held.is_ok_and(|held| held.text().lines().eq(text.lines()));
    ((start..=end).contains(&editor.cursor()) && !is_source).then_some(start)
}

fn clip(editor: &mut Editor, origin: Option<Pos>) -> Option<Clip> {
    let selection = in_hand(editor);
    if selection.is_empty() {
        editor.notices.info("Select some notes to copy first");
        return None;
    }
    let clip = Clip::copy(editor.track(), &selection, origin);
    clip.map_err(|error| editor.notices.warning(error)).ok()
}

/// Repeats the range, or else the selection's bars, straight after itself, and selects the copy.
/// In an empty bar, it repeats the bar before.
fn duplicate(editor: &mut Editor) {
    if editor.selection.is_empty() {
        let bar = editor.cursor().bar;
        let bar =
            bar.saturating_sub(editor.track().notes_in(whole_bars(bar..bar + 1)).is_empty().into());
        editor.select_range(whole_bars(bar..bar + 1));
    }
    let range = editor.selection.range.clone().unwrap_or(whole_bars(editor.bars_in_hand()));
    let Some(clip) = clip(editor, Some(range.start)) else {
        return;
    };
    if editor.apply_named("Duplicate", Edit::Paste { lane: editor.lane(), at: range.end, clip })
        && let Some(end) = Pos::from_bars(range.end.bars() * 2 - range.start.bars())
    {
        editor.selection.range = Some(range.end..end);
        editor.go_to(end);
    }
}
