use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Key, Margin, Response, RichText, Slider, TextEdit, Ui};

use crate::window::theme;

/// A number to drag or type. A typed value counts only once it is confirmed, and a value that is
/// already outside the field's range is left alone.
pub fn number(value: &mut impl Numeric) -> DragValue<'_> {
    DragValue::new(value)
        .custom_formatter(|value, decimals| crate::text::trimmed(value, *decimals.end()))
        .custom_parser(bachi_chart::tja::number::parse)
        .update_while_editing(false)
        .clamp_existing_to_range(false)
}

/// A [`property`](super::property) that is one number. Left to itself, a number takes its unit
/// for its accessible name.
pub fn number_row(ui: &mut Ui, label: &str, number: DragValue) -> Response {
    super::property(ui, label, |ui| ui.add(number).accessible_name(label))
}

/// Adds a slider that fills the row, leaving room for its value.
pub fn slider(ui: &mut Ui, slider: Slider) -> Response {
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.button_padding = egui::vec2(4.0, 1.0);
        spacing.interact_size = egui::vec2(54.0, 20.0);
        let value_width = spacing.interact_size.x + spacing.item_spacing.x;
        ui.spacing_mut().slider_width = (ui.available_width() - value_width).max(40.0);
        // The handle has the rail's colour, and only its outline is free to fill it.
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.fg_stroke.width = 4.0;
        }
        ui.add(slider)
    })
    .inner
}

/// A one-line field over a value that lives elsewhere. Returns the new text when the user
/// confirms it or leaves the field; Escape abandons it.
pub fn text_field(ui: &mut Ui, name: &str, value: &str) -> Option<String> {
    text_entry(ui, name, value).1
}

/// An empty [`text_field`] that shows what to type.
pub fn hinted_text_field(ui: &mut Ui, name: &str, hint: &str) -> Option<String> {
    field(ui, name, "", hint).1
}

/// A [`text_field`], with its widget's response.
pub fn text_entry(ui: &mut Ui, name: &str, value: &str) -> (Response, Option<String>) {
    field(ui, name, value, "")
}

fn field(ui: &mut Ui, name: &str, value: &str, hint: &str) -> (Response, Option<String>) {
    let id = ui.make_persistent_id(name);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let was_typing = typed.is_some();
    let mut text = typed.unwrap_or_else(|| value.to_owned());
    if !was_typing && ui.memory(|memory| memory.has_focus(id)) {
        // The keyboard was sent here, so what is typed should replace the value.
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), id);
    }
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .hint_text(RichText::new(hint).color(theme::TEXT_FAINT))
        .margin(Margin { left: 7, right: 7, top: 5, bottom: 3 })
        .desired_width(ui.available_width());
    let response = ui.add(field).accessible_name(name);
    let abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    let confirmed = was_typing && !response.has_focus() && !abandoned && text != value;

    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response, confirmed.then_some(text))
}
