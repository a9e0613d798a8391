//! The export dialog.

use std::path::{Path, PathBuf};

use bachi_chart::check;
use bachi_chart::file::{self, Export, ExportOptions, Wave};
use bachi_chart::tja::{Encoding, Target};
use egui::{ComboBox, Key, ScrollArea, TextEdit, Ui};

use strum::VariantArray;

use super::home::write_with_backup;
use super::name_of;
use super::picker::{Answer, Picker, Purpose, folder_near, stem_of, typed_path};
use super::save::written_notice;
use crate::window::Editor;
use crate::window::editor::Stamp;
use crate::window::widgets::{self, Icon, Tone};

const MOST_ERRORS: usize = 50;

/// What an export is prepared for. Work in the background can change the chart under the dialog.
type Choices = (PathBuf, ExportOptions, Stamp);

pub struct ExportDialog {
    folder: PathBuf,
    text: String,
    options: ExportOptions,
    errors: Vec<String>,
    browsing: Option<Picker>,
    prepared: Option<(Choices, Result<Export, String>)>,
}

impl ExportDialog {
    /// Suggests a file beside `near`, but never `near` itself.
    pub fn new(near: Option<&Path>, editor: &Editor) -> Self {
        let folder = folder_near(near, editor);
        let stem = stem_of(near);
        let taken = near.is_some_and(|near| file::is_chart(near) && !file::is_project(near));
        let path = folder.join(format!("{stem}{}.tja", if taken { "-export" } else { "" }));
        Self {
            text: path.display().to_string(),
            folder,
            options: ExportOptions {
                target: Some(Target::OpenTaiko),
                encoding: None,
                wave: Wave::Copy,
            },
            errors: check::errors(editor.chart()).take(MOST_ERRORS).collect(),
            browsing: None,
            prepared: None,
        }
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, editor: &mut Editor) -> bool {
        if let Some(picker) = &mut self.browsing {
            if let Some(answer) = picker.show(editor) {
                if let Answer::Chosen(path) = answer {
                    self.text = path.display().to_string();
                }
                self.browsing = None;
            }
            return false;
        }
        let dialog = widgets::dialog(&editor.ctx.clone(), "Export TJA", 560.0, |ui| {
            self.choices_ui(ui, editor);
            self.prepare(editor);
            self.remarks_ui(ui);
            self.buttons_ui(ui)
        });
        (dialog.inner && self.write(editor)) || dialog.should_close()
    }

    fn path(&self) -> PathBuf {
        let path = typed_path(&self.text, &self.folder);
        if file::is_chart(&path) && !file::is_project(&path) {
            path
        } else {
            path.with_added_extension("tja")
        }
    }

    fn choices_ui(&mut self, ui: &mut Ui, editor: &Editor) {
        widgets::property(ui, "File", |ui| {
            ui.add(TextEdit::singleline(&mut self.text).desired_width(ui.available_width() - 32.0));
            if editor.settings.system_file_dialogs
                && widgets::icon_button(ui, Icon::FolderOpen, "Browse").clicked()
            {
                self.browsing = Some(Picker::new(Purpose::Export, Some(&self.path()), editor));
            }
        });
        let name = |target: Option<Target>| {
            target.map_or("Any: leave the text as it is".to_owned(), |target| target.to_string())
        };
        widgets::property(ui, "Simulator", |ui| {
            let shown = name(self.options.target);
            let choices = |ui: &mut Ui| {
                for target in Target::VARIANTS.iter().copied().map(Some).chain([None]) {
                    ui.selectable_value(&mut self.options.target, target, name(target));
                }
            };
            let combo =
                ComboBox::from_id_salt("target").icon(widgets::chevron).width(ui.available_width());
            combo.selected_text(shown).show_ui(ui, choices);
        });
        let usual = self.options.target.map_or(editor.chart().encoding(), Target::encoding);
        let usual = format!("Automatic ({})", usual.name());
        let encodings = [
            (None, usual.as_str()),
            (Some(Encoding::UTF_8), "UTF-8"),
            (Some(Encoding::SHIFT_JIS), "Shift-JIS"),
        ];
        widgets::property(ui, "Encoding", |ui| {
            widgets::segmented(ui, &mut self.options.encoding, &encodings)
        });
        let elsewhere = editor
            .audio
            .path()
            .is_some_and(|audio| file::wave_for(audio, &self.path()) != name_of(audio));
        if elsewhere {
            let ways =
                [(Wave::Copy, "Copy it beside the chart"), (Wave::Relink, "Point to where it is")];
            widgets::property(ui, "Audio", |ui| {
                widgets::segmented(ui, &mut self.options.wave, &ways)
            });
        }
    }

    fn prepare(&mut self, editor: &Editor) {
        let choices = (self.path(), self.options, editor.stamp());
        if self.prepared.as_ref().is_none_or(|(made_for, _)| *made_for != choices) {
            let export = match file::folder_of(&choices.0) {
                folder if folder.is_dir() => {
                    Export::prepare(editor.chart(), editor.audio.path(), &choices.0, choices.1)
                        .map_err(|error| error.cause.to_string())
                }
                folder => Err(format!("there is no folder {}", folder.display())),
            };
            self.prepared = Some((choices, export));
        }
    }

    fn remarks_ui(&self, ui: &mut Ui) {
        ui.add_space(6.0);
        ScrollArea::vertical().max_height(220.0).show(ui, |ui| match &self.prepared {
            Some(((path, ..), Ok(export))) => {
                Tone::Success.remark(ui, "Read back: every note is at its time.");
                if path.exists() {
                    Tone::Warning.remark(ui, format!("{} exists already.", name_of(path)));
                }
                if !export.finds_audio {
                    Tone::Warning.remark(ui, "No audio will be found from there.");
                }
                export
                    .caveats
                    .iter()
                    .for_each(|caveat| Tone::Warning.remark(ui, caveat.to_string()));
                self.errors.iter().for_each(|error| Tone::Error.remark(ui, error));
            }
            Some((_, Err(error))) => Tone::Error.remark(ui, format!("Cannot export: {error}")),
            None => {}
        });
    }

    fn buttons_ui(&self, ui: &mut Ui) -> bool {
        let (ready, replaces) = (matches!(self.prepared, Some((_, Ok(_)))), self.path().exists());
        let clicked =
            widgets::confirm_or_cancel(ui, if replaces { "Replace" } else { "Export" }, ready);
        let entered = ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(Key::Enter));
        clicked || (entered && ready && !replaces)
    }

    fn write(&self, editor: &mut Editor) -> bool {
        let Some(((path, ..), Ok(export))) = &self.prepared else {
            return false;
        };
        let written = write_with_backup(&editor.folder, path, false, || export.write());
        match &written {
            Ok(backup) => {
                editor.notices.success(written_notice("Exported", path, backup.as_deref()))
            }
            Err(error) => editor.notices.error(error),
        }
        written.is_ok()
    }
}
