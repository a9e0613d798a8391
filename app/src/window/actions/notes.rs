//! Placing notes, and changing the selected ones.

use bachi_chart::check::Limits;
use bachi_chart::{Edit, Frac, Hit, Note, Pos, SpanKind, Transform};

use super::in_hand;
use crate::playback::hit_sound;
use crate::window::editor::Selection;
use crate::window::{Command, Editor};

pub fn run(command: Command, editor: &mut Editor) -> bool {
    let stretch = |numerator, denominator| Transform::Stretch(Frac::new(numerator, denominator));
    match command {
        Command::Don => place(editor, Hit::Don),
        Command::Ka => place(editor, Hit::Ka),
        Command::BigDon => place(editor, Hit::BigDon),
        Command::BigKa => place(editor, Hit::BigKa),
        Command::FillDon => fill(editor, Hit::Don),
        Command::FillKa => fill(editor, Hit::Ka),
        Command::FillBigDon => fill(editor, Hit::BigDon),
        Command::FillBigKa => fill(editor, Hit::BigKa),
        Command::StepEntry => editor.settings.step_entry ^= true,
        Command::Delete => delete(editor),
        Command::Backspace => backspace(editor),
        Command::SwapColours => transform(editor, Transform::SwapColours),
        Command::ToggleAccents => transform(editor, Transform::ToggleAccents),
        Command::Reverse => transform(editor, Transform::Reverse),
        Command::Thin => transform(editor, Transform::Thin { keep: 1, drop: 1 }),
        Command::StretchDouble => transform(editor, stretch(2, 1)),
        Command::StretchHalf => transform(editor, stretch(1, 2)),
        Command::StretchThreeHalves => transform(editor, stretch(3, 2)),
        Command::StretchTwoThirds => transform(editor, stretch(2, 3)),
        Command::ConvertSpans => convert_spans(editor),
        Command::MoveEarlier | Command::MoveLater => nudge(editor, command == Command::MoveLater),
        _ => return false,
    }
    true
}

/// Places a hit, recolours the one that is there, or removes it if it is the same.
fn toggle_hit(editor: &mut Editor, at: Pos, hit: Hit) {
    let same = editor.track().note_at(at).is_some_and(|note| note.as_hit() == Some(hit));
    if same {
        editor.apply(Edit::Remove {
            lane: editor.lane(),
            selection: bachi_chart::Selection::of([at]),
        });
    } else {
        put_hit(editor, at, hit);
    }
}

/// A span between two places, in either order. A balloon takes a hit for each grid step, but no
/// more than the course's players can manage.
pub fn new_span(editor: &Editor, from: Pos, to: Pos, kind: SpanKind) -> Note {
    let (range, map, course) = (from.min(to)..from.max(to), &editor.timed().map, editor.course());
    let seconds = editor.seconds(range.clone());
    let pace = Limits::new(course.difficulty, course.level, map.bpm(range.start)).balloon_pace;
    let most = ((seconds.end - seconds.start) * pace).clamp(1.0, 999.0) as usize;
    let steps = editor.settings.grid.places(map, range.clone()).take(most).count();
    Note::span(range.start, range.end, kind).with_count(steps.max(1) as u32)
}

/// Sounds the note, as feedback for an edit or a step.
pub fn strike(editor: &mut Editor, note: Note) {
    editor.playback.strike(hit_sound(note.as_hit().unwrap_or(Hit::Don)));
}

fn put_hit(editor: &mut Editor, at: Pos, hit: Hit) {
    let note = Note::hit(at, hit);
    strike(editor, note);
    editor.apply(Edit::Place { lane: editor.lane(), notes: vec![note] });
}

fn place(editor: &mut Editor, hit: Hit) {
    let at = editor.cursor();
    if editor.selection.anchor.is_none() {
        editor.selection = Selection::default();
    }
    if editor.settings.step_entry {
        put_hit(editor, at, hit);
        editor.go_to(editor.settings.grid.after(&editor.timed().map, at));
    } else {
        toggle_hit(editor, at, hit);
        editor.go_to(at);
    }
}

fn fill(editor: &mut Editor, hit: Hit) {
    let Some(range) = editor.selection.range.clone() else {
        let key = editor.keymap.hint(Command::MarkRange);
        return editor.notices.info(format!("To fill a range, first mark its ends with {key}"));
    };
    strike(editor, Note::hit(range.start, hit));
    let step = Frac::new(1, u32::from(editor.settings.grid).into());
    editor.apply(Edit::Fill { lane: editor.lane(), range, step, hit });
}

pub fn delete(editor: &mut Editor) {
    if editor.apply(Edit::Remove { lane: editor.lane(), selection: in_hand(editor) }) {
        editor.selection = Selection::default();
    }
}

fn backspace(editor: &mut Editor) {
    if editor.selection.is_empty() {
        editor.go_to(editor.settings.grid.before(&editor.timed().map, editor.cursor()));
    }
    delete(editor);
}

fn transform(editor: &mut Editor, how: Transform) {
    let (selection, was_selected) = (in_hand(editor), !editor.selection.is_empty());
    if selection.is_empty() {
        return editor.notices.info("Select some notes first, or move the cursor onto one");
    }
    editor.apply(Edit::Transform { lane: editor.lane(), selection, how });
    if !was_selected {
        editor.selection = Selection::default();
    }
}

fn convert_spans(editor: &mut Editor) {
    let selection = in_hand(editor);
    let first = selection.notes.iter().find_map(|&at| editor.track().note_at(at)?.as_span());
    let next = match first.map(|span| span.kind) {
        Some(SpanKind::Roll) => SpanKind::BigRoll,
        Some(SpanKind::BigRoll) => SpanKind::Balloon,
        Some(SpanKind::Balloon) => SpanKind::Kusudama,
        _ => SpanKind::Roll,
    };
    transform(editor, Transform::Convert(next));
}

/// Moves by the length of a grid step, so that notes between the lines keep their distance.
fn nudge(editor: &mut Editor, later: bool) {
    if editor.selection.is_empty() {
        editor.selection = in_hand(editor).into();
    }
    let Some(start) = editor.selection.items().start() else {
        return;
    };
    let line = Pos::bar_start(start.bar);
    let next = editor.settings.grid.after(&editor.timed().map, line);
    let (from, to) = if later { (line, next) } else { (next, line) };
    transform(editor, Transform::Move { from, to });
    if let Some(start) = editor.selection.items().start() {
        editor.camera.reveal(editor.timed().map.seconds(start));
    }
}
