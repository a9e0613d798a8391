//! Moving the cursor, and choosing the grid that it moves on.

use bachi_chart::Pos;

use super::strike;
use crate::window::snap::Snap;
use crate::window::{Command, Editor};

pub fn run(command: Command, editor: &mut Editor) -> bool {
    if let Some(grid) = chosen_grid(command, editor.settings.grid) {
        editor.settings.grid = grid;
    } else if let Some(at) = destination(command, editor) {
        editor.go_to(at);
        if let Some(&note) = editor.track().note_at(at).filter(|_| !editor.playback.is_playing()) {
            strike(editor, note);
        }
    } else {
        return false;
    }
    true
}

fn chosen_grid(command: Command, grid: Snap) -> Option<Snap> {
    Some(match command {
        Command::FinerGrid => grid.finer(),
        Command::CoarserGrid => grid.coarser(),
        Command::Grid12 => 12.into(),
        Command::Grid16 => 16.into(),
        Command::Grid20 => 20.into(),
        Command::Grid24 => 24.into(),
        Command::Grid28 => 28.into(),
        Command::Grid32 => 32.into(),
        _ => return None,
    })
}

fn destination(command: Command, editor: &Editor) -> Option<Pos> {
    let (cursor, grid, map) = (editor.cursor(), editor.settings.grid, &editor.timed().map);
    let mut notes = editor.track().notes.iter().map(|note| note.at);
    // While playing, the cursor has always just left a barline, and would never get past it.
    let leaves_bar = cursor.is_bar_start() || editor.playback.is_playing();
    Some(match command {
        Command::StepBack => grid.before(map, cursor),
        Command::StepForward => grid.after(map, cursor),
        Command::PreviousBar => Pos::bar_start(cursor.bar.saturating_sub(leaves_bar.into())),
        Command::NextBar => Pos::bar_start(cursor.bar + 1),
        Command::PreviousNote => notes.rfind(|&at| at < cursor).unwrap_or(cursor),
        Command::NextNote => notes.find(|&at| at > cursor).unwrap_or(cursor),
        Command::GoToStart => Pos::ZERO,
        Command::GoToEnd => editor.track().end(),
        _ => return None,
    })
}
