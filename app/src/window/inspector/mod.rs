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
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Event,
    Tempo,
    Meter,
    Condition,
    Count,
}

/// A wish for the keyboard, on its way to a field.
#[derive(Clone, Copy)]
enum Request {
    Asked(Field),
    Found(Id),
}

fn request_id() -> Id {
    Id::unique("inspector focus")
}

pub fn selection_ui(ui: &mut Ui, editor: &mut Editor) {
    // A press takes the focus away again, so a request made by a click waits for it to end.
    let settled = ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released());
    let request = ui.data(|data| data.get_temp::<Request>(request_id())).filter(|_| settled);
    if let Some(Request::Found(id)) = request {
        // Focus given before the field is drawn selects its text, ready to be typed over.
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.data_mut(|data| data.remove::<Request>(request_id()));
    }
    events::ui(ui, editor);
    notes::ui(ui, editor);
    bar::ui(ui, editor);
}

/// Opens the inspector, with the keyboard in `field`.
pub fn focus(editor: &mut Editor, field: Field) {
    editor.settings.layout.right.show(RightTab::Inspector);
    editor.ctx.data_mut(|data| data.insert_temp(request_id(), Request::Asked(field)));
    editor.ctx.request_repaint();
}

/// Names the widget that stands for `field`.
fn offer(response: &Response, field: Field) {
    let ctx = &response.ctx;
    if matches!(ctx.data(|data| data.get_temp(request_id())), Some(Request::Asked(asked)) if asked == field)
    {
        ctx.data_mut(|data| data.insert_temp(request_id(), Request::Found(response.id)));
        response.scroll_to_me(None);
        ctx.request_repaint();
    }
}
