//! The selected events.

use bachi_chart::{Edit, Event, EventKind};
use egui::{Response, Ui};

use super::{Field, offer};
use crate::text::counted;
use crate::window::widgets::{self, number, number_row, property};
use crate::window::{Command, Editor};

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let title = match editor.selection.events.as_slice() {
        [] => return,
        [event] => event.kind.name().to_owned(),
        events => counted(events.len(), "event"),
    };
    widgets::section_with(ui, &title, |ui| editor.command_icon(ui, Command::Delete));
    if let [event] = editor.selection.events.as_slice() {
        let mut changed = event.clone();
        let response = value_ui(ui, &mut changed.kind);
        if changed != *event {
            set(editor, &response, changed);
        }
    }
    ui.add_space(4.0);
}

/// Returns the widget that is in use.
fn value_ui(ui: &mut Ui, kind: &mut EventKind) -> Response {
    let text = |ui: &mut Ui, name: &str, text: &mut std::sync::Arc<str>| {
        let (response, typed) = widgets::text_entry(ui, name, text);
        if let Some(typed) = typed {
            *text = typed.into();
        }
        response
    };
    let mut sideways = None;
    let main = match kind {
        EventKind::Tempo(bpm) => {
            number_row(ui, "New tempo", number(bpm).speed(0.1).max_decimals(6).suffix(" BPM"))
        }
        EventKind::Delay(seconds) => {
            number_row(ui, "Delay", number(seconds).speed(0.001).max_decimals(6).suffix(" s"))
        }
        EventKind::LateMeter(meter) => {
            property(ui, "Meter mid-bar", |ui| ui.label(meter.to_string()))
        }
        EventKind::Scroll { x, y } => {
            let main = number_row(ui, "Scroll speed", number(x).speed(0.01).suffix("×"));
            sideways = Some(number_row(ui, "Vertical", number(y).speed(0.01).suffix("×")));
            main
        }
        EventKind::GoGo(on) => {
            property(ui, "Go-go from here", |ui| widgets::switch(ui, on, "Go-go from here"))
        }
        EventKind::Barlines(on) => {
            property(ui, "Barlines from here", |ui| widgets::switch(ui, on, "Barlines from here"))
        }
        EventKind::Lyric(lyric) => property(ui, "Lyric", |ui| text(ui, "Lyric", lyric)),
        EventKind::Other(command) => property(ui, "Command", |ui| text(ui, "Command", command)),
    };
    offer(&main, Field::Event);
    sideways.filter(Response::changed).unwrap_or(main)
}

fn set(editor: &mut Editor, response: &Response, event: Event) {
    let lane = editor.lane();
    if matches!(event.kind, EventKind::Other(_)) {
        // Commands of unknown meaning can share a place, so the old text has to be taken out.
        let remove = Edit::Remove {
            lane,
            selection: bachi_chart::Selection {
                notes: Default::default(),
                ..editor.selection.items()
            },
        };
        editor
            .apply_as("Change command", Edit::Batch(vec![remove, Edit::SetEvent { lane, event }]));
    } else {
        editor.apply_from(response, Edit::SetEvent { lane, event });
    }
}
