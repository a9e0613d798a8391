//! The selected notes, or the one under the cursor.

use bachi_chart::check::Limits;
use bachi_chart::{Edit, Hit, Note, NoteKind, Selection, Span, SpanKind, Transform};
use egui::{RichText, Ui};

use super::{Field, offer};
use crate::text::{clock, counted, trimmed};
use crate::window::widgets::{self, Icon, property};
use crate::window::{Command, Editor, theme};

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let mut notes: Vec<_> = editor.selection.notes(editor.track()).collect();
    if editor.selection.is_empty() && !editor.playback.is_playing() {
        notes.extend(editor.track().note_over(editor.cursor()));
    }
    match notes.as_slice() {
        [] => return,
        &[note] => one_note(ui, editor, note),
        notes => many_notes(ui, editor, notes),
    }
    ui.add_space(4.0);
}

fn one_note(ui: &mut Ui, editor: &mut Editor, note: Note) {
    let title = note.as_span().map_or("note", |span| span.kind.name());
    widgets::section_with(ui, title, |ui| {
        editor.command_icon(ui, Command::Delete);
        let (at, seconds) = (note.at, editor.timed().map.seconds(note.at));
        let slots = editor.track().bars[at.bar].denominator;
        let place =
            format!("Slot {} of {slots} · {}", at.slot(slots).unwrap_or(0) + 1, clock(seconds));
        ui.label(RichText::new(place).small().weak());
    });
    match note.kind {
        NoteKind::Hit(mut hit) => {
            let hits = [
                (Hit::Don, "Don"),
                (Hit::Ka, "Ka"),
                (Hit::BigDon, "Big don"),
                (Hit::BigKa, "Big ka"),
            ];
            let shared = [(Hit::HandDon, "Shared don"), (Hit::HandKa, "Shared ka")];
            let mut changed = widgets::segmented(ui, &mut hit, &hits);
            changed |=
                editor.course().player.is_some() && widgets::segmented(ui, &mut hit, &shared);
            if changed {
                editor.apply_as(
                    "Change note",
                    Edit::Place { lane: editor.lane(), notes: vec![Note::hit(note.at, hit)] },
                );
            }
        }
        NoteKind::Span(span) => span_ui(ui, editor, note, span),
        NoteKind::Other(symbol) => {
            _ = widgets::hint(
                ui,
                format!("The symbol “{symbol}” asks for no stroke. It is kept as written."),
            )
        }
    }
}

fn span_ui(ui: &mut Ui, editor: &mut Editor, note: Note, mut span: Span) {
    let lane = editor.lane();
    let edit = |how| Edit::Transform { lane, selection: Selection::of([note.at]), how };
    let kinds = [
        (SpanKind::Roll, "Roll"),
        (SpanKind::BigRoll, "Big roll"),
        (SpanKind::Balloon, "Balloon"),
        (SpanKind::Kusudama, "Kusudama"),
    ];
    if widgets::segmented(ui, &mut span.kind, &kinds) {
        editor.apply(edit(Transform::Convert(span.kind)));
    }
    let map = &editor.timed().map;
    let seconds = map.seconds(span.end) - map.seconds(note.at);
    let beats = trimmed(map.quarters(span.end) - map.quarters(note.at), 2);
    let limits = Limits::new(editor.course().difficulty, editor.course().level, map.bpm(note.at));
    property(ui, "Length", |ui| ui.label(format!("{beats} beats · {seconds:.2} s")));
    if !span.kind.takes_count() {
        return;
    }
    let mut count = span.count.unwrap_or(Span::DEFAULT_COUNT);
    property(ui, "Hits to pop", |ui| {
        let response = ui.add(widgets::number(&mut count).range(1..=9999).speed(0.1));
        offer(&response, Field::Count);
        if response.changed() {
            editor.apply_from(&response, edit(Transform::SetCount(count)));
        }
        let speed = f64::from(count) / seconds.abs();
        let too_fast = speed > limits.balloon_speed;
        ui.colored_label(
            if too_fast { theme::WARNING } else { theme::TEXT_SUBDUED },
            format!("{speed:.1} hits a second"),
        );
        if too_fast {
            ui.label(widgets::icon(Icon::TriangleAlert).color(theme::WARNING)).on_hover_text(
                format!("Players of this course manage about {:.0} a second", limits.balloon_speed),
            );
        }
    });
}

fn many_notes(ui: &mut Ui, editor: &mut Editor, notes: &[Note]) {
    widgets::section_with(ui, &counted(notes.len(), "note"), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for command in [
            Command::Delete,
            Command::Duplicate,
            Command::Reverse,
            Command::ToggleAccents,
            Command::SwapColours,
        ] {
            editor.command_icon(ui, command);
        }
    });
    let hits = notes.iter().filter_map(Note::as_hit);
    let (all, ka) = (hits.clone().count(), hits.clone().filter(|hit| hit.is_ka()).count());
    let big = hits.filter(|hit| hit.is_big()).count();
    property(ui, "Hits", |ui| ui.label(format!("{} don · {ka} ka · {big} big", all - ka)));
    if let Some(extent) =
        editor.selection.extent(editor.track()).map(|extent| editor.seconds(extent))
    {
        let seconds = (extent.end - extent.start).abs().max(0.001);
        property(ui, "Length", |ui| {
            ui.label(format!("{seconds:.2} s · {:.1} hits a second", all as f64 / seconds))
        });
    }
}
