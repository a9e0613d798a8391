//! The findings panel: a toolbar, and a list in which the current row opens to show its fixes.

use bachi_chart::check::{Run, Severity};
use egui::{Button, RichText, Sides, Ui, vec2};
use itertools::Itertools;

use super::current::Current;
use super::findings::Findings;
use crate::text::counted;
use crate::window::widgets::{self, Icon, Tone};
use crate::window::{Command, Editor, theme};

const ROW_HEIGHT: f32 = theme::CONTROL_HEIGHT + 2.0;

fn badge_ui(ui: &mut Ui, severity: Severity) {
    let (icon, colour) = Tone::from(severity).mark();
    ui.label(widgets::icon(icon).font(theme::icon_font(13.0)).color(colour));
}

pub fn toolbar_ui(ui: &mut Ui, findings: &Findings, editor: &mut Editor) {
    let listed = (0..findings.rows.len()).filter(|&row| findings.is_listed(row, editor));
    let counts =
        listed.flat_map(|row| findings.rows[row].findings()).counts_by(|finding| finding.severity);
    let name = RichText::new(editor.course().name()).font(theme::strong_font(12.5));
    let summary = |ui: &mut Ui| {
        ui.label(name);
        for (severity, count) in counts.into_iter().sorted().rev() {
            badge_ui(ui, severity);
            ui.add_space(-3.0);
            let label = ui.colored_label(Tone::from(severity).mark().1, count.to_string());
            label.on_hover_text(counted(count, &severity.to_string()));
        }
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for command in [Command::NextFinding, Command::PreviousFinding, Command::FixSafely] {
            editor.command_icon(ui, command);
        }
    };
    Sides::new().height(ROW_HEIGHT).show(ui, summary, buttons);
}

pub fn list_ui(ui: &mut Ui, findings: &mut Findings, editor: &mut Editor) {
    let listed =
        (0..findings.rows.len()).filter(|&row| findings.is_listed(row, editor)).collect_vec();
    if listed.is_empty() {
        widgets::empty_state(
            ui,
            Icon::CircleCheck,
            "Nothing to fix",
            if editor.course().draft.is_some() {
                "A draft is checked once you accept it."
            } else {
                "Findings appear here as you edit."
            },
        );
    }
    let (mut visited, mut fixed) = (None, None);
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
    for row in listed {
        let run = &findings.rows[row];
        match findings.current.as_mut().filter(|current| current.row == row) {
            Some(current) => fixed = card_ui(ui, run, current, editor),
            None if row_ui(ui, run, editor) => visited = Some(row),
            None => {}
        }
    }
    ui.spacing_mut().item_spacing.y = spacing;
    elsewhere_ui(ui, findings, editor);
    if let Some(row) = visited {
        findings.visit(row, editor);
    } else if let Some((offer, alike)) = fixed {
        findings.fix(offer, alike, editor);
    }
}

/// Returns whether it was clicked.
fn row_ui(ui: &mut Ui, run: &Run, editor: &Editor) -> bool {
    let space = egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
    if !ui.is_rect_visible(space) {
        ui.allocate_space(space.size());
        return false;
    }
    let place = run.whereabouts(editor.chart());
    let name = format!("{}, {place}", run.first().check.title());
    let row = widgets::list_row(ui, &name, false, |ui| {
        let place = |ui: &mut Ui| ui.weak(place);
        Sides::new().height(theme::CONTROL_HEIGHT).shrink_left().truncate().show(
            ui,
            |ui| title_ui(ui, run),
            place,
        );
    });
    row.response.on_hover_text(&run.worst().message).clicked()
}

fn title_ui(ui: &mut Ui, run: &Run) {
    badge_ui(ui, run.severity());
    match run.findings().len() {
        1 => ui.label(run.first().check.title()),
        count => ui.label(format!("{} ×{count}", run.first().check.title())),
    };
}

/// Returns the offer that was clicked, and whether for all findings alike.
fn card_ui(
    ui: &mut Ui,
    run: &Run,
    current: &mut Current,
    editor: &mut Editor,
) -> Option<(usize, bool)> {
    let card = ui.scope(|ui| {
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let place = run.whereabouts(editor.chart());
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                editor.command_icon(ui, Command::DismissFinding);
                if run.seconds().is_some() {
                    editor.command_icon(ui, Command::LoopFinding);
                }
                ui.add_space(4.0);
                ui.weak(place);
            };
            Sides::new().height(ROW_HEIGHT).shrink_left().truncate().show(
                ui,
                |ui| title_ui(ui, run),
                buttons,
            );
            widgets::hint(ui, &run.worst().message);
            offers_ui(ui, run, current, editor)
        })
    });
    if std::mem::take(&mut current.is_new) {
        card.response.scroll_to_me(None);
    }
    card.inner
}

fn offers_ui(
    ui: &mut Ui,
    run: &Run,
    current: &mut Current,
    editor: &mut Editor,
) -> Option<(usize, bool)> {
    let mut clicked = None;
    for (index, offer) in current.offers.iter_mut().enumerate() {
        let button =
            Button::new(offer.fix.to_string()).selected(current.picked == Some(index)).truncate();
        let has_more = offer.alike > run.findings().len();
        let all = |ui: &mut Ui| {
            let name = format!("{}: all {} in this course", offer.fix.action, offer.alike);
            has_more
                && ui
                    .add(Button::new(format!("All {}", offer.alike)).frame_when_inactive(false))
                    .accessible_name(&name)
                    .on_hover_text(name)
                    .clicked()
        };
        let (one, all) = Sides::new().height(theme::CONTROL_HEIGHT).shrink_left().show(
            ui,
            |ui| ui.add(button),
            all,
        );
        if one.hovered() || one.has_focus() {
            current.picked.take_if(|picked| *picked != index);
            offer.preview(editor);
        }
        if one.clicked() || all {
            clicked = Some((index, all));
        }
    }
    clicked
}

/// What the list leaves out: other courses' findings, and dismissed ones.
fn elsewhere_ui(ui: &mut Ui, findings: &Findings, editor: &mut Editor) {
    let lanes = findings.rows.iter().flat_map(Run::findings).filter_map(|finding| finding.lane);
    let mut counts = lanes.counts_by(|lane| lane.course);
    counts.remove(&editor.lane().course);
    let dismissed: usize = editor.chart().courses.iter().map(|course| course.dismissed.len()).sum();
    let quiet = |text: String| {
        Button::new(RichText::new(text).size(11.5).weak()).frame_when_inactive(false)
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (course, count) in counts.into_iter().sorted() {
            if ui
                .add(quiet(format!("{count} in {}", editor.chart().courses[course].name())))
                .clicked()
            {
                editor.activate(course);
            }
        }
        if dismissed > 0 {
            let button = ui.add(quiet(format!("Restore {dismissed} dismissed")));
            editor.send_on_click(button, Command::RestoreFindings);
        }
    });
}
