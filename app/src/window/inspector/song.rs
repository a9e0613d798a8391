//! The headers of the song and of the active course.

use bachi_chart::{Difficulty, Edit, Headers, Player};
use egui::{ComboBox, Ui};
use itertools::Itertools;
use strum::VariantArray;

use crate::window::widgets::{self, Icon, property};
use crate::window::{Command, Editor};

/// Shown even when the file lacks them.
const USUAL: [(&str, &str); 6] = [
    ("TITLE", "Title"),
    ("SUBTITLE", "Subtitle"),
    ("MAKER", "Charter"),
    ("GENRE", "Genre"),
    ("DEMOSTART", "Preview from"),
    ("WAVE", "Audio file"),
];

pub fn song_ui(ui: &mut Ui, editor: &mut Editor) {
    course_ui(ui, editor);
    ui.add_space(4.0);
    widgets::section_with(ui, "Song", |ui| editor.command_icon(ui, Command::LocateAudio));
    for (name, label) in USUAL {
        let value = editor.chart().header(name).unwrap_or_default().to_owned();
        header(ui, editor, None, (name, label), &value);
    }
    let mut offset = editor.course().offset;
    let field = widgets::number(&mut offset).speed(0.001).max_decimals(6).suffix(" s");
    let response = widgets::number_row(ui, "Offset", field);
    if response.changed() {
        editor.apply_from(&response, Edit::SetOffset(offset));
    }
    other_headers(ui, editor, None, &editor.chart().headers.clone());
}

fn course_ui(ui: &mut Ui, editor: &mut Editor) {
    widgets::section_with(ui, "Course", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        editor.command_icon_as(ui, Command::DeleteCourse, Icon::Trash2);
        editor.command_icon_as(ui, Command::CopyCourse, Icon::Copy);
        editor.command_icon(ui, Command::AddPlayers);
    });
    let (course, active) = (editor.lane().course, editor.course());
    let before = (active.difficulty, active.level, active.player);
    let (mut difficulty, mut level, mut player) = before;
    let stars = property(ui, "Difficulty", |ui| {
        ComboBox::from_id_salt("difficulty")
            .width(96.0)
            .icon(widgets::chevron)
            .selected_text(difficulty.to_string())
            .show_ui(ui, |ui| {
                for &choice in Difficulty::VARIANTS {
                    ui.selectable_value(&mut difficulty, choice, choice.to_string());
                }
            });
        let stars = widgets::number(&mut level).range(1.0..=13.0).speed(0.05).prefix("★ ");
        ui.add(stars.max_decimals(2)).accessible_name("Stars")
    });
    if stars.dragged() {
        level = level.round();
    }
    property(ui, "Player", |ui| {
        widgets::segmented(
            ui,
            &mut player,
            &[(None, "Solo"), (Some(Player::P1), "P1"), (Some(Player::P2), "P2")],
        );
    });
    if (difficulty, level, player) != before {
        editor.apply_from(&stars, Edit::SetCourse { course, difficulty, level, player });
    }
    other_headers(ui, editor, Some(course), &editor.course().headers.clone());
}

fn other_headers(ui: &mut Ui, editor: &mut Editor, course: Option<usize>, headers: &Headers) {
    let names = headers.free().map(|(name, _)| name.to_uppercase()).unique();
    for name in names.filter(|name| USUAL.iter().all(|(usual, _)| usual != name)) {
        header(ui, editor, course, (&name, &name), headers.get(&name).unwrap_or_default());
    }
    let label = if course.is_some() { "New course header" } else { "New song header" };
    let field = |ui: &mut Ui| widgets::hinted_text_field(ui, label, "NAME:value");
    let typed = ui.push_id(course, |ui| property(ui, "Add header", field)).inner;
    match typed.as_deref().map(|typed| typed.split_once(':')) {
        Some(Some((name, value))) => {
            editor.apply(Edit::SetHeader {
                course,
                name: name.trim().to_uppercase(),
                value: Some(value.trim().into()),
            });
        }
        Some(None) => editor.notices.warning("Write a header as NAME:value, such as SONGVOL:90"),
        None => {}
    }
}

/// Emptying the field removes the header.
fn header(
    ui: &mut Ui,
    editor: &mut Editor,
    course: Option<usize>,
    (name, label): (&str, &str),
    value: &str,
) {
    let row =
        ui.push_id(course, |ui| property(ui, label, |ui| widgets::text_field(ui, label, value)));
    if let Some(typed) = row.inner {
        let value = Some(typed.trim().to_owned()).filter(|value| !value.is_empty());
        editor.apply(Edit::SetHeader { course, name: name.into(), value });
    }
}
