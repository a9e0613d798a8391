//! The questions that files raise, and what each answer does.

use std::path::PathBuf;

use bachi_chart::Document;
use bachi_chart::file::{self, Audio};
use bachi_chart::tja::{Encoding, Unencodable};
use egui::{Context, Key};
use itertools::Itertools;

use super::autosave::Leftover;
use super::export::ExportDialog;
use super::load::Loaded;
use super::picker::{Answer, Picker, Purpose};
use super::{Files, Intent, name_of};
use crate::text::counted;
use crate::window::{Editor, Job, widgets};

pub(super) enum Prompt {
    Unsaved(Intent),
    Recover(Leftover),
    ChangedOnDisk { saving: bool },
    LocateAudio(Audio),
    Unencodable { path: PathBuf, lack: Unencodable, then: Option<Intent> },
    Encoding(PathBuf),
    Pick(Picker),
    Export(Box<ExportDialog>),
}

/// Which button was pressed. Escape counts as `Dismiss`, and Enter as `Primary`.
#[derive(Clone, Copy)]
enum Reply {
    Primary,
    Other,
    Dismiss,
}

/// Shows a question with buttons for the replies, in their order. An empty label has no button.
fn ask(
    ctx: &Context,
    title: &str,
    text: &str,
    [primary, other, dismiss]: [&str; 3],
) -> Option<Reply> {
    let dialog = widgets::dialog(ctx, title, 420.0, |ui| {
        ui.label(text);
        widgets::dialog_buttons(ui, |ui| {
            let entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            let pressed = [
                (widgets::primary_button(ui, primary).clicked() || entered, Reply::Primary),
                (!other.is_empty() && ui.button(other).clicked(), Reply::Other),
                (!dismiss.is_empty() && ui.button(dismiss).clicked(), Reply::Dismiss),
            ];
            pressed.into_iter().find_map(|(pressed, reply)| pressed.then_some(reply))
        })
    });
    dialog.inner.or(dialog.should_close().then_some(Reply::Dismiss))
}

/// Holds the keys and pointer while the demo is made, since an edit made now would be lost with its chart.
pub(super) fn loading_ui(job: &mut Option<Job<Loaded>>, ctx: &Context) {
    widgets::dialog(ctx, "One moment", 300.0, |ui| Job::ui(job, ui));
}

impl Files {
    pub(super) fn prompt_ui(&mut self, editor: &mut Editor) {
        let Some(mut prompt) = self.prompts.pop_front() else {
            return;
        };
        let ctx = &editor.ctx.clone();
        let reply = match &mut prompt {
            Prompt::Unsaved(_) => self.ask_unsaved(editor),
            Prompt::Recover(leftover) => ask_recover(leftover, ctx),
            Prompt::ChangedOnDisk { saving } => self.ask_changed(*saving, editor),
            Prompt::LocateAudio(audio) => ask_audio(audio, editor),
            Prompt::Unencodable { lack, .. } => {
                let text = format!(
                    "This file is in {}, which cannot hold {}. TaikoJiro cannot read UTF-8; other simulators can.",
                    lack.encoding,
                    lack.characters.iter().take(20).join(" ")
                );
                ask(ctx, "Save as UTF-8?", &text, ["Save as UTF-8", "", "Cancel"])
            }
            Prompt::Encoding(path) => match ask_encoding(editor) {
                Some(Some(encoding)) => {
                    return self.request(Intent::Open(path.clone(), Some(encoding)), editor);
                }
                closed => closed.map(|_| Reply::Dismiss),
            },
            Prompt::Pick(picker) => match picker.show(editor) {
                Some(Answer::Chosen(path)) => {
                    return self.picked(
                        std::mem::replace(&mut picker.purpose, Purpose::Open),
                        path,
                        editor,
                    );
                }
                closed => closed.map(|_| Reply::Dismiss),
            },
            Prompt::Export(dialog) => dialog.show(editor).then_some(Reply::Dismiss),
        };
        match reply {
            Some(reply) => {
                self.answered(prompt, reply, editor);
                ctx.request_repaint();
            }
            None => self.prompts.push_front(prompt),
        }
    }

    fn answered(&mut self, prompt: Prompt, reply: Reply, editor: &mut Editor) {
        match (prompt, reply) {
            (Prompt::Unsaved(intent), Reply::Primary) if self.needs_project(editor) => {
                self.save_as(Some(intent), editor)
            }
            (Prompt::Unsaved(intent), Reply::Primary) => self.save(Some(intent), editor),
            (Prompt::Unsaved(intent), Reply::Other) => self.pursue(intent, editor),
            (Prompt::Recover(leftover), Reply::Primary) => {
                self.request(Intent::Recover(leftover), editor)
            }
            (Prompt::Recover(leftover), Reply::Other) => {
                leftover.discard().unwrap_or_else(|error| editor.notices.error(error))
            }
            (Prompt::ChangedOnDisk { saving }, reply) => {
                let Some(home) = &mut self.home else { return };
                let path = home.path.clone();
                home.catch_up();
                editor.change(Document::mark_unsaved);
                match reply {
                    Reply::Primary if saving => self.save(None, editor),
                    Reply::Other => self.pursue(Intent::Open(path, None), editor),
                    _ => {}
                }
            }
            (Prompt::LocateAudio(Audio::Similar(audio)), Reply::Primary) => {
                self.use_audio(&audio, editor)
            }
            (Prompt::LocateAudio(_), Reply::Primary | Reply::Other) => {
                self.pick(Purpose::Audio, editor)
            }
            (Prompt::Unencodable { path, then, .. }, Reply::Primary) => {
                self.save_to(path, Some(Encoding::UTF_8), then, editor)
            }
            _ => {}
        }
    }

    fn picked(&mut self, purpose: Purpose, path: PathBuf, editor: &mut Editor) {
        editor.ctx.request_repaint();
        match purpose {
            Purpose::Open => self.open(path, editor),
            Purpose::Audio => self.use_audio(&path, editor),
            Purpose::Save { then, .. } => self.save_to(path, None, then, editor),
            Purpose::Export => {}
            Purpose::Sheet => self.drawing = Some(super::sheet::export(path, editor)),
        }
    }

    /// Whether the only unsaved work is of a kind that the chart's TJA file cannot hold.
    fn needs_project(&self, editor: &Editor) -> bool {
        !editor.document().is_dirty()
            && self.home.as_ref().is_some_and(|home| !file::is_project(&home.path))
    }

    fn ask_unsaved(&self, editor: &Editor) -> Option<Reply> {
        let name = self.name(editor);
        let (text, save) = match self.needs_project(editor) {
            true => (
                format!(
                    "{name} is saved, but only a project can keep its pending drafts, locked bars and dismissed findings."
                ),
                "Save as a project…",
            ),
            false => (format!("{name} has changes that are not saved."), "Save"),
        };
        ask(&editor.ctx, "Save your work?", &text, [save, "Discard", "Cancel"])
    }

    fn ask_changed(&self, saving: bool, editor: &Editor) -> Option<Reply> {
        let cost = if self.has_unsaved_work(editor) {
            " Reloading it drops your unsaved changes."
        } else {
            ""
        };
        let text = format!(
            "Another program has changed {}.{cost} If you save over it, Bachi keeps a backup.",
            self.name(editor)
        );
        let keep = if saving { "Save over it" } else { "Keep mine" };
        ask(
            &editor.ctx,
            "The file changed on disk",
            &text,
            [keep, "Reload", if saving { "Cancel" } else { "" }],
        )
    }
}

fn ask_recover(leftover: &Leftover, ctx: &Context) -> Option<Reply> {
    let snapshot = &leftover.snapshot;
    let name = snapshot.home.as_ref().map_or(snapshot.title.clone(), |home| name_of(&home.path));
    let age = match snapshot.time.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "moments".to_owned(),
        minutes @ ..120 => counted(minutes, "minute"),
        minutes @ ..2880 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    };
    let text = format!("Bachi stopped with unsaved changes to {name}, made {age} ago.");
    ask(ctx, "Recover your work?", &text, ["Recover", "Discard", "Later"])
}

fn ask_audio(audio: &Audio, editor: &Editor) -> Option<Reply> {
    let problem = editor.chart().wave().map_or("The chart names no audio.".to_owned(), |wave| {
        format!("The chart's audio, {wave}, is not there.")
    });
    let (text, primary, other) = match audio {
        Audio::Similar(path) => {
            (format!("{problem} {} may be it.", name_of(path)), "Use it", "Choose another…")
        }
        _ => (problem, "Choose the audio…", ""),
    };
    ask(&editor.ctx, "Locate the audio", &text, [primary, other, "Edit without it"])
}

/// `Some(None)` if it was closed without a choice.
fn ask_encoding(editor: &Editor) -> Option<Option<Encoding>> {
    let dialog = widgets::dialog(&editor.ctx, "Reopen in another encoding", 320.0, |ui| {
        widgets::hint(ui, "If titles look garbled, the file was guessed wrong.");
        let mut chosen = None;
        for encoding in Encoding::CHOICES {
            let current = encoding.name() == editor.chart().encoding().name();
            let row =
                widgets::list_row(ui, encoding.name(), current, |ui| ui.label(encoding.name()));
            chosen = chosen.or(row.response.clicked().then_some(encoding));
        }
        chosen
    });
    dialog.inner.map(Some).or(dialog.should_close().then_some(None))
}
