//! The small kit that every panel is built from, so that they all look like one instrument.

mod buttons;
mod dialog;
mod fields;
mod layout;

pub use buttons::{
    chevron, icon_button, icon_toggle, key_cap, primary_button, segmented, switch, tabs,
};
pub use dialog::{dialog, dialog_buttons, entry};
pub use fields::{hinted_text_field, number, number_row, slider, text_entry, text_field};
pub use layout::{card, empty_state, hint, list_row, progress, property, section, section_with};
pub use lucide_icons::Icon;

/// An icon as text, to stand beside a label: `ui.button((icon(Icon::Plus), "Add"))`.
pub fn icon(icon: Icon) -> egui::RichText {
    egui::RichText::new(icon.unicode())
}

/// A time in the song as `1:23.456`.
pub fn clock(seconds: f64) -> String {
    let millis = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && millis > 0 {
        "−"
    } else {
        ""
    };
    let (minutes, seconds) = (millis / 60_000, millis / 1000 % 60);
    format!("{sign}{minutes}:{seconds:02}.{:03}", millis % 1000)
}

/// A number with at most `decimals` places and no trailing zeros.
pub fn trimmed(value: f64, decimals: usize) -> String {
    egui::emath::round_to_decimals(value, decimals).to_string()
}

/// `1 note`, `2 notes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `Bar 3` or `Bars 3–6`, counted from 1 as people do.
pub fn bars_text(bars: &std::ops::Range<usize>) -> String {
    match bars.len() {
        0 | 1 => format!("Bar {}", bars.start + 1),
        _ => format!("Bars {}–{}", bars.start + 1, bars.end),
    }
}
