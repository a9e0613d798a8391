//! The side pages that show and change the chart's own data: selection, song and history.

mod bar;
mod events;
mod history;
mod notes;
mod song;

use egui::{Id, Response, Ui};

pub use self::history::history_ui;
pub use self::song::song_ui;
use super::Editor;
use super::settings::RightTab;

/// A field that a command can send the keyboard to.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Field {
    Event,
    Tempo,
    Meter,
    Condition,
    Count,
}

pub fn selection_ui(ui: &mut Ui, editor: &mut Editor) {
    events::ui(ui, editor);
    notes::ui(ui, editor);
    bar::ui(ui, editor);
}

/// Opens the inspector, with the keyboard in `field` as soon as that is shown.
pub fn focus(editor: &mut Editor, field: Field) {
    editor.settings.layout.right.show(RightTab::Inspector);
    editor
        .ctx
        .data_mut(|data| data.insert_temp(Id::unique(field), ()));
    editor.ctx.request_repaint();
}

/// Gives the widget the keyboard if [`focus`] asked for that.
fn offer(response: &Response, field: Field) {
    // A press elsewhere takes the focus away again, so wait for the click to end.
    let settled = response
        .ctx
        .input(|input| !input.pointer.any_down() && !input.pointer.any_click());
    let asked = response
        .ctx
        .data(|data| data.get_temp::<()>(Id::unique(field)))
        .is_some();
    if asked && settled {
        response
            .ctx
            .data_mut(|data| data.remove::<()>(Id::unique(field)));
        response.request_focus();
        response.scroll_to_me(None);
    }
    if asked {
        response.ctx.request_repaint();
    }
}
