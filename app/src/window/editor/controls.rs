//! Buttons that stand for commands, with the command's name, state and key.

use egui::{Button, Response, Ui};

use super::Editor;
use crate::window::widgets::{self, Icon};
use crate::window::{Command, chord_text};

impl Editor {
    /// For a command that switches something, whether that is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let settings = &self.settings;
        Some(match command {
            Command::StepEntry => settings.step_entry,
            Command::LinkTiming => settings.link_timing,
            Command::Loop => self.playback.looped().is_some(),
            Command::Metronome => settings.audio.metronome_on,
            Command::Follow => settings.follow,
            Command::Spectrogram => settings.spectrogram,
            Command::AllCourses => settings.all_courses,
            Command::AllEventRows => settings.all_event_rows,
            Command::LeftPanel => settings.layout.left.open,
            Command::RightPanel => settings.layout.right.open,
            _ => return self.lit.get(&command).copied(),
        })
    }

    /// Tells menus and buttons the state of a switch that a feature keeps.
    pub fn set_on(&mut self, command: Command, on: bool) {
        self.lit.insert(command, on);
    }

    pub fn can_run(&self, command: Command) -> bool {
        match command {
            _ if !self.is_open() => !command.needs_chart(),
            Command::Undo => self.document.next_undo().is_some(),
            Command::Redo => self.document.next_redo().is_some(),
            Command::DeleteCourse => self.chart().courses.len() > 1,
            Command::RemoveBranch => self.course().section_at(self.cursor().bar).is_some(),
            _ => true,
        }
    }

    /// The command's icon as a button that sends it.
    pub fn command_icon(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.command_icon_as(ui, command, command.icon().unwrap_or(Icon::Dot))
    }

    pub fn command_icon_as(&mut self, ui: &mut Ui, command: Command, icon: Icon) -> Response {
        let button =
            |ui: &mut Ui| widgets::icon_toggle(ui, icon, command.label(), self.is_on(command));
        let response = ui.add_enabled(self.can_run(command), button);
        self.send_on_click(response, command)
    }

    /// A button with a short `text` that sends the command.
    pub fn command_button(&mut self, ui: &mut Ui, command: Command, text: &str) -> Response {
        let button = match command.icon() {
            Some(icon) => Button::new((widgets::icon(icon), text)),
            None => Button::new(text),
        };
        let button = button.selected(self.is_on(command) == Some(true));
        let response = ui.add_enabled(self.can_run(command), button).accessible_name(text);
        self.send_on_click(response, command)
    }

    /// Makes any widget send a command, with a tooltip that teaches its keys.
    pub fn send_on_click(&mut self, response: Response, command: Command) -> Response {
        if response.clicked() {
            self.send(command);
        }
        response.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.label(command.label());
                for chord in self.keymap.chords(command).take(2) {
                    widgets::key_cap(ui, &chord_text(chord));
                }
            });
        })
    }
}
