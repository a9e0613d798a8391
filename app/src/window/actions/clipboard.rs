//! Cut, copy and paste. The clipboard holds TJA text, so other programs can give and take notes.

use std::ops::Range;

use bachi_chart::{Clip, Edit, Pos};

use super::{in_hand, notes};
use crate::window::{Command, Editor};

pub fn run(command: Command, editor: &mut Editor) -> bool {
    match command {
        Command::Copy | Command::Cut => {
            if let Some(clip) = clip(
                editor,
                editor.selection.range.as_ref().map(|range| range.start),
            ) {
                editor.ctx.copy_text(clip.text());
                editor.selection.anchor = None;
                if command == Command::Cut {
                    notes::delete(editor);
                }
            }
        }
        Command::Paste => editor
            .ctx
            .send_viewport_cmd(egui::ViewportCommand::RequestPaste),
        Command::Duplicate => duplicate(editor),
        _ => return false,
    }
    true
}

pub fn paste(editor: &mut Editor, text: &str) {
    match Clip::parse(text) {
        Ok(clip) => {
            _ = editor.apply(Edit::Paste {
                lane: editor.lane(),
                at: editor.cursor(),
                clip,
            })
        }
        Err(error) => editor.notices.warning(error),
    }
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
    let whole = |bars: Range<usize>| Pos::bar_start(bars.start)..Pos::bar_start(bars.end);
    if editor.selection.is_empty() {
        let bar = editor.cursor().bar;
        let bar = bar.saturating_sub(
            editor
                .track()
                .notes_in(whole(bar..bar + 1))
                .is_empty()
                .into(),
        );
        editor.select_range(whole(bar..bar + 1));
    }
    let range = editor
        .selection
        .range
        .clone()
        .unwrap_or(whole(editor.bars_in_hand()));
    let Some(clip) = clip(editor, Some(range.start)) else {
        return;
    };
    if editor.apply_as(
        "Duplicate",
        Edit::Paste {
            lane: editor.lane(),
            at: range.end,
            clip,
        },
    ) && let Some(end) = Pos::from_bars(range.end.bars() * 2 - range.start.bars())
    {
        editor.selection.range = Some(range.end..end);
        editor.go_to(end);
    }
}
