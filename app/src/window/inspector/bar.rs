//! The bar under the cursor: its meter, denominator, tempo and branching.

use bachi_chart::{Edit, Event, EventKind, Meter, Pos};
use egui::{Ui, vec2};

use super::{Field, offer};
use crate::text::counted;
use crate::window::widgets::{self, property};
use crate::window::{Command, Editor};

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let cursor = editor.cursor();
    let bars = editor.selection.range.as_ref().and_then(|_| editor.selected_bars());
    let bar = bars.as_ref().map_or(cursor.bar, |bars| bars.start);
    let title = widgets::bars_text(&bars.clone().unwrap_or(bar..bar + 1));
    widgets::section_with(ui, &title, |ui| editor.command_icon(ui, Command::LinkTiming));

    property(ui, "Denominator", |ui| {
        let slots = editor.track().bars.get(bar).map_or(1, |bar| bar.denominator);
        editor.command_button(ui, Command::Denominator, &counted(slots as usize, "slot"));
    });
    property(ui, "Meter", |ui| {
        let meter = editor.track().meter(bar).to_string();
        let field = ui.allocate_ui(vec2(64.0, 22.0), |ui| widgets::text_entry(ui, "Meter", &meter));
        let (response, typed) = field.inner;
        offer(&response, Field::Meter);
        widgets::hint(ui, if bars.is_some() { "of these bars" } else { "from this bar on" });
        match typed.map(|typed| typed.parse::<Meter>()) {
            Some(Ok(meter)) => {
                let bars = bars.unwrap_or(bar..usize::MAX);
                editor.apply(Edit::SetMeter { course: editor.lane().course, bars, meter });
            }
            Some(Err(error)) => editor.notices.warning(error),
            None => {}
        }
    });
    tempo(ui, editor, cursor);
    branch(ui, editor, cursor.bar);
}

/// Changes whichever tempo is in force: the last change, or the opening one.
fn tempo(ui: &mut Ui, editor: &mut Editor, at: Pos) {
    let mut events = editor.track().events.iter();
    let since = events
        .rfind(|event| event.at <= at && matches!(event.kind, EventKind::Tempo(_)))
        .map(|event| event.at);
    let mut bpm = editor.timed().map.bpm(at);
    property(ui, "Tempo", |ui| {
        let response = ui
            .add(widgets::number(&mut bpm).speed(0.1).max_decimals(6).suffix(" BPM"))
            .accessible_name("Tempo");
        offer(&response, Field::Tempo);
        widgets::hint(
            ui,
            since.map_or("from the start".into(), |since| format!("since bar {}", since.bar + 1)),
        );
        if response.changed() {
            let selection = editor.selection.clone();
            let change = |at| Edit::SetEvent {
                lane: editor.lane(),
                event: Event::new(at, EventKind::Tempo(bpm)),
            };
            editor.apply_from(&response, since.map_or(Edit::SetBpm(bpm), change));
            // Selecting the event would add rows above this field, in the middle of a drag.
            editor.selection = selection;
        }
    });
}

fn branch(ui: &mut Ui, editor: &mut Editor, bar: usize) {
    let sections = &editor.course().sections;
    let Some(section) = sections.iter().position(|section| section.bars.contains(&bar)) else {
        return;
    };
    let (bars, condition) = (sections[section].bars.clone(), sections[section].condition.clone());
    ui.add_space(4.0);
    widgets::section_with(ui, &format!("Branch · {}", widgets::bars_text(&bars)), |ui| {
        editor.command_icon_as(ui, Command::RemoveBranch, widgets::Icon::Trash2);
    });
    let (response, typed) =
        property(ui, "Condition", |ui| widgets::text_entry(ui, "Condition", &condition));
    offer(&response, Field::Condition);
    widgets::hint(ui, explain(&condition));
    if let Some(condition) = typed {
        editor.apply(Edit::SetCondition { course: editor.lane().course, section, condition });
    }
}

fn explain(condition: &str) -> String {
    let parts: Vec<_> = condition.split(',').map(str::trim).collect();
    let unit = match parts[0] {
        "p" => "% accuracy",
        "r" => " roll hits",
        "s" => " points",
        _ => "",
    };
    match parts[..] {
        [_, expert, master] if !unit.is_empty() => {
            format!("Expert from {expert}{unit}, Master from {master}{unit}.")
        }
        _ => "p (accuracy), r (roll hits) or s (score), then the thresholds for Expert and Master."
            .into(),
    }
}
