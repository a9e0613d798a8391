//! Playing, looping and speed.

use std::ops::Range;

use crate::window::editor::whole_bars;
use crate::window::{Command, Editor};

pub const SPEEDS: [f64; 11] = [0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0];
/// An audition of single notes plays a little either side of them.
const AUDITION_MARGIN: f64 = 0.25;

pub fn run(command: Command, editor: &mut Editor) -> bool {
    match command {
        Command::PlayPause if editor.playback.is_playing() => editor.playback.pause(),
        Command::PlayPause => editor.playback.play(),
        Command::Audition => audition(editor),
        Command::Loop => toggle_loop(editor),
        Command::Metronome => editor.settings.audio.metronome_on ^= true,
        _ => match chosen_speed(command, editor.playback.speed()) {
            Some(speed) => editor.playback.set_speed(speed),
            None => return false,
        },
    }
    true
}

fn chosen_speed(command: Command, speed: f64) -> Option<f64> {
    Some(match command {
        Command::Slower => SPEEDS.into_iter().rfind(|&next| next < speed).unwrap_or(speed),
        Command::Faster => SPEEDS.into_iter().find(|&next| next > speed).unwrap_or(speed),
        Command::Speed25 => 0.25,
        Command::Speed50 => 0.5,
        Command::Speed75 => 0.75,
        Command::Speed100 => 1.0,
        _ => return None,
    })
}

/// The marked range, or else the bars of the selection or the cursor.
fn range_in_hand(editor: &Editor) -> Range<f64> {
    let bars = whole_bars(editor.bars_in_hand());
    editor.seconds(editor.selection.range.clone().unwrap_or(bars))
}

fn audition(editor: &mut Editor) {
    let notes =
        editor.selection.extent(editor.track()).filter(|_| editor.selection.range.is_none());
    let range = match notes.map(|notes| editor.seconds(notes)) {
        Some(notes) => notes.start - AUDITION_MARGIN..notes.end + AUDITION_MARGIN,
        None => range_in_hand(editor),
    };
    editor.selection.anchor = None;
    editor.playback.audition(range);
}

/// With a new range marked, the loop moves to it rather than ending.
fn toggle_loop(editor: &mut Editor) {
    let range = range_in_hand(editor);
    let ends = |looped: Range<f64>| looped == range || editor.selection.range.is_none();
    if editor.playback.looped().is_some_and(ends) {
        return editor.playback.set_loop(None);
    }
    editor.selection.anchor = None;
    if !range.contains(&editor.playhead()) {
        editor.seek(range.start);
    }
    editor.playback.set_loop(Some(range));
}
