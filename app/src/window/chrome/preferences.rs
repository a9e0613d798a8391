//! The settings dialog.

use anyhow::{Context as _, Result};
use bachi_assist::DeviceChoice;
use egui::Ui;

use crate::window::settings::Layout;
use crate::window::{Editor, keymap, preview, widgets};

/// Returns whether it has closed.
pub fn show(editor: &mut Editor) -> bool {
    let dialog = widgets::dialog(&editor.ctx.clone(), "Settings", 420.0, |ui| {
        widgets::section(ui, "Sound");
        preview::volumes_ui(ui, editor);
        preview::output_ui(ui, editor);
        widgets::section(ui, "Window");
        window_ui(ui, editor);
        widgets::section(ui, "Keys");
        keys_ui(ui, editor);
        widgets::dialog_buttons(ui, |ui| widgets::primary_button(ui, "Done").clicked())
    });
    dialog.inner || dialog.should_close()
}

fn window_ui(ui: &mut Ui, editor: &mut Editor) {
    let settings = &mut editor.settings;
    widgets::property(ui, "Scale", |ui| {
        let scales = [(0.85, "85%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")];
        widgets::segmented(ui, &mut settings.layout.scale, &scales);
    });
    widgets::property(ui, "Assistant on", |ui| {
        let devices = [
            (DeviceChoice::Auto, "Best device"),
            (DeviceChoice::Gpu, "GPU"),
            (DeviceChoice::Cpu, "CPU"),
        ];
        widgets::segmented(ui, &mut settings.device, &devices);
    });
    widgets::property(ui, "Choose files", |ui| {
        let ways = [(true, "In a dialog"), (false, "By typing")];
        widgets::segmented(ui, &mut settings.system_file_dialogs, &ways);
    });
    widgets::property(ui, "Panels", |ui| {
        if ui.button("Reset the layout").clicked() {
            settings.layout = Layout { scale: settings.layout.scale, ..Layout::default() };
        }
    });
}

fn keys_ui(ui: &mut Ui, editor: &mut Editor) {
    let path = editor.folder.join(keymap::FILE_NAME);
    widgets::hint(ui, format!("Keys are rebound in {}", path.display()));
    ui.horizontal(|ui| {
        if ui.button("Copy the path").clicked() {
            ui.copy_text(path.display().to_string());
        }
        if path.exists() {
            if ui.button("Reload the keymap").clicked() {
                editor.notices.success("Keymap reloaded");
                super::load_keymap(editor);
            }
        } else if ui.button("Create it from the defaults").clicked()
            && let Err(error) = create_keymap(&editor.folder)
        {
            editor.notices.error(error);
        }
    });
}

fn create_keymap(folder: &std::path::Path) -> Result<()> {
    let path = folder.join(keymap::FILE_NAME);
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(&path, keymap::DEFAULTS))
        .with_context(|| format!("cannot write {}", path.display()))
}
