//! Turns key presses into commands, unless a field, menu or dialog has the keyboard.

use egui::{Context, Event, FocusDirection, Key, Modifiers};

use super::keymap::Keymap;
use super::{Command, Menu};

#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    Press(Command),
    /// The key that ran the command has come up again.
    Release(Command),
    Paste(String),
}

#[derive(Default)]
pub struct Keyboard {
    held: Vec<(Key, Command)>,
    /// Escape takes the focus away before the frame starts, and should do nothing more.
    widget_had_focus: bool,
    /// Held back for a frame, in which the field that had the keyboard commits its text.
    deferred: Vec<Stroke>,
}

impl Keyboard {
    /// Takes this frame's bound keys out of the input, so that no widget sees them too.
    pub fn read(&mut self, ctx: &Context, keymap: &Keymap) -> Vec<Stroke> {
        let in_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
        let in_popup = egui::Popup::is_any_open(ctx);
        let in_widget = self.widget_had_focus || ctx.egui_wants_keyboard_input();
        let (mut strokes, earlier) = (Vec::new(), std::mem::take(&mut self.deferred));
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let menu = || bound(event, keymap).map(Command::menu);
                let ours = match (in_dialog, in_popup, in_widget) {
                    (true, ..) | (_, true, true) => false,
                    // Volumes are set by ear, so playback carries on working under their popup.
                    (_, true, _) => menu() == Some(Menu::Play),
                    (_, _, true) => leaves_a_field(event, menu()),
                    _ => true,
                };
                !self.take(event, ours, keymap, &mut strokes)
            });
        });
        if !(in_dialog || in_popup || in_widget) {
            // Tab marks a range here, where egui would have it walk the widgets.
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        if in_widget && strokes.iter().any(|stroke| matches!(stroke, Stroke::Press(_))) {
            ctx.memory_mut(egui::Memory::stop_text_input);
            ctx.request_repaint();
            self.deferred = std::mem::take(&mut strokes);
        }
        [earlier, strokes].concat()
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        self.widget_had_focus = ctx.egui_wants_keyboard_input();
    }

    /// Returns whether the event was used up.
    fn take(&mut self, event: &Event, ours: bool, keymap: &Keymap, out: &mut Vec<Stroke>) -> bool {
        match *event {
            Event::Key { key, pressed: false, .. } => {
                let released = self.held.extract_if(.., |held| held.0 == key);
                out.extend(released.map(|(_, command)| Stroke::Release(command)));
                return false;
            }
            Event::Key { key, repeat, .. } if ours => {
                let Some(command) = bound(event, keymap) else {
                    return false;
                };
                if !repeat {
                    self.held.push((key, command));
                }
                if !repeat || command.repeats() {
                    out.push(Stroke::Press(command));
                }
            }
            // The character of a key that opens a dialog must not land in the dialog's field.
            Event::Text(_) if ours => {}
            Event::Cut if ours => out.push(Stroke::Press(Command::Cut)),
            Event::Copy if ours => out.push(Stroke::Press(Command::Copy)),
            Event::Paste(ref text) if ours => out.push(Stroke::Paste(text.clone())),
            _ => return false,
        }
        true
    }
}

fn bound(event: &Event, keymap: &Keymap) -> Option<Command> {
    let Event::Key { key, physical_key, modifiers, .. } = *event else {
        return None;
    };
    // Shift turns a digit into a symbol, and which one depends on the layout.
    let digit = physical_key.filter(|key| (Key::Num0..=Key::Num9).contains(key));
    [Some(key), digit].into_iter().find_map(|key| keymap.command(modifiers, key?))
}

/// Chords such as Ctrl+S work from inside a field. Letters, and the chords that edit text, do not.
fn leaves_a_field(event: &Event, menu: Option<Menu>) -> bool {
    let Event::Key { key, modifiers, .. } = *event else {
        return false;
    };
    let is_chord = modifiers.contains(Modifiers::COMMAND) && !modifiers.alt;

    (Key::F1..=Key::F12).contains(&key)
        || (is_chord && matches!(menu, Some(Menu::File | Menu::Help)))
}
