use bachi_assist::grid::{BeatUnit, GridHints, GridSummary};
use bachi_chart::{Grid, Keep, tja};
use egui::{Align, ComboBox, Label, Layout, RichText, Ui};
use strum::VariantArray;

use super::{Search, Timing};
use crate::window::widgets::{self, Icon, property};
use crate::window::{Command, Editor, Job, theme};

impl Timing {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| {
            let find = widgets::primary_button(ui, "Find the timing");
            editor.send_on_click(find, Command::FindTiming);
            let tapped = self.taps.bpm().map(|bpm| format!("{bpm:.0} BPM"));
            editor.command_button(ui, Command::TapTempo, tapped.as_deref().unwrap_or("Tap"));
            editor.command_icon(ui, Command::Metronome);
        });
        Job::ui(&mut self.searching, ui);
        self.candidates_ui(ui, editor);
        for remark in &self.remarks {
            widgets::hint(ui, sentence(remark));
        }
        self.adjust_ui(ui, editor);
        self.hints_ui(ui, editor);
        self.doubts.ui(ui, editor);
    }

    fn candidates_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let current = Grid::of(editor.course());
        let is_current = |grid: &Grid| {
            let same_bars = grid.meters.iter().zip(&current.meters).all(|(a, b)| a == b);
            same_bars
                && (grid.start, grid.bpm, &grid.tempos)
                    == (current.start, current.bpm, &current.tempos)
        };
        if !editor.timing_song && !self.candidates.iter().any(|c| is_current(&c.grid)) {
            widgets::hint(ui, format!("Now {}", GridSummary::of(&current)));
        }
        for index in 0..self.candidates.len() {
            let candidate = &self.candidates[index];
            let summary = GridSummary::of(&candidate.grid).to_string();
            let heard = self.audition.candidate() == Some(index);
            let row = widgets::list_row(ui, &format!("Audition {summary}"), heard, |ui| {
                ui.label(widgets::icon(if heard { Icon::Pause } else { Icon::Play }));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let chosen = if is_current(&candidate.grid) {
                        ui.label(RichText::new("In use").color(theme::ACCENT));
                        false
                    } else {
                        ui.button("Use").accessible_name(format!("Use {summary}")).clicked()
                    };
                    let fit = format!("fits {:.0}%", 100.0 * candidate.review.fit);
                    ui.label(RichText::new(fit).small().color(theme::TEXT_SUBDUED));
                    text_ui(ui, &summary);
                    chosen
                })
                .inner
            });
            let tip = "Click to hear it with the metronome.\nThe percentage is how much of the song fits it beyond doubt.";
            let clicked = row.response.on_hover_text(format!("{summary}\n{tip}")).clicked();
            match (row.inner, clicked, heard) {
                (true, ..) => self.use_candidate(index, editor),
                (_, true, true) => editor.playback.pause(),
                (_, true, false) => self.start_audition(index, editor),
                _ => {}
            }
        }
    }

    fn adjust_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        use Command::*;
        widgets::section(ui, "Adjust");
        for (label, buttons) in [
            ("Tempo", [(HalveTempo, "Halve"), (DoubleTempo, "Double")]),
            ("Nudge", [(GridEarlier, "−1 ms"), (GridLater, "+1 ms")]),
            ("Shift", [(HalfBeatEarlier, "−½ beat"), (HalfBeatLater, "+½ beat")]),
            ("Bar", [(BarStartsHere, "Starts here"), (CutBarHere, "Ends here")]),
            ("Re-time", [(RetimeFromHere, "From here"), (RetimeSelection, "Selection")]),
        ] {
            property(ui, label, |ui| {
                ui.columns_const(|columns: &mut [Ui; 2]| {
                    for (ui, (command, text)) in columns.iter_mut().zip(buttons) {
                        let button = ui.vertical_centered_justified(|ui| ui.button(text)).inner;
                        editor.send_on_click(button, command);
                    }
                });
            });
        }
        let choices = [(None, "Ask"), (Some(Keep::Beats), "Beats"), (Some(Keep::Times), "Times")];
        property(ui, "Notes keep", |ui| widgets::segmented(ui, &mut self.changes.keep, &choices));
    }

    fn hints_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::section(ui, "If you know it");
        let mut hints = self.hints;
        let typed = [
            optional_field(ui, "Known BPM", &mut hints.bpm, parse_bpm),
            optional_field(ui, "Known meter", &mut hints.meter, str::parse),
        ];
        unit_ui(ui, &mut hints);
        let usable = hints.check(editor.audio.seconds()).map_err(|error| error.to_string());
        match typed.into_iter().chain([usable]).find_map(Result::err) {
            Some(problem) => editor.notices.warning(sentence(&problem)),
            None if hints != self.hints => {
                self.hints = hints;
                self.search(Search::Song, editor);
            }
            None => {}
        }
    }
}

/// Fills the rest of a row, and is cut short if it must be.
pub fn text_ui(ui: &mut Ui, text: &str) {
    let label = Label::new(text).truncate().show_tooltip_when_elided(false);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
}

/// Emptying the field unsets the value.
fn optional_field<T: ToString + Copy>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<T>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<(), String> {
    let shown = value.map(|value| value.to_string()).unwrap_or_default();
    if let Some(typed) = property(ui, label, |ui| widgets::text_field(ui, label, &shown)) {
        *value = Some(typed.trim()).filter(|text| !text.is_empty()).map(parse).transpose()?;
    }
    Ok(())
}

fn parse_bpm(text: &str) -> Result<f64, String> {
    tja::number::parse(text).ok_or_else(|| format!("\"{text}\" is not a number"))
}

fn unit_ui(ui: &mut Ui, hints: &mut GridHints) {
    let name = |unit: Option<BeatUnit>| match unit {
        Some(unit) => sentence(&format!("{} notes", unit.name())),
        None => "The usual beat".to_owned(),
    };
    property(ui, "BPM counts", |ui| {
        let choices = BeatUnit::VARIANTS.iter().copied().map(Some);
        let menu =
            ComboBox::from_id_salt("beat unit").width(ui.available_width()).icon(widgets::chevron);
        menu.selected_text(name(hints.beat_unit)).show_ui(ui, |ui| {
            for choice in std::iter::once(None).chain(choices) {
                ui.selectable_value(&mut hints.beat_unit, choice, name(choice));
            }
        });
    });
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
