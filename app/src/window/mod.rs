//! The editor window.
//!
//! The [`Workspace`] lasts as long as the window, and a `Session` as long as its chart. Drawing
//! code reads both through a [`View`] and sends a [`Message`] for whatever the user asks. One
//! dispatch hands each message to its handler, which makes the change through an [`Editor`].

mod actions;
mod app;
mod assistant;
mod chrome;
mod command;
mod controls;
mod crash;
mod dialog;
mod direction;
mod dispatch;
mod editor;
mod event_text;
mod fields;
mod files;
mod hit_sounds;
mod inspector;
mod job;
mod keyboard;
mod keymap;
mod locale;
mod media;
mod message;
mod mode;
mod notes;
mod notices;
mod open_chart;
mod panels;
mod placement;
mod preview;
mod queue;
mod review;
mod salvage;
mod session;
mod settings;
mod song_map;
mod theme;
mod timeline;
mod timing;
mod training;
mod view;
mod widgets;
mod workspace;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use bachi_text::{Language, tr};

pub use self::app::Window;
pub use self::command::{Command, Menu};
pub use self::controls::Controls;
pub use self::editor::Editor;
pub use self::files::FilesMessage;
use self::job::Job;
pub use self::keymap::{Keymap, chord_text, parse_chord};
pub use self::message::Message;
use self::notices::Notices;
pub use self::open_chart::OpenChart;
pub use self::panels::{LeftTab, RightTab};
pub use self::settings::Settings;
pub use self::timeline::{EventRow, Row};
pub use self::view::View;
pub use self::workspace::Workspace;
use crate::playback::Playback;

/// What the window opens on.
#[derive(Clone, Debug)]
pub enum Launch {
    Empty,
    /// A generated song, with a draft under way.
    Demo,
    /// Audio, a TJA or a project.
    File(PathBuf),
}

/// Opens the window and returns when it closes.
pub fn run(launch: Launch) -> Result<()> {
    let folders = directories::ProjectDirs::from("", "", "Bachi");
    let folder =
        folders.context("there is no home folder to keep settings in")?.config_dir().to_owned();
    crash::guard(&folder, crash::show_in_dialog, || show(&folder, launch))
}

fn show(folder: &Path, launch: Launch) -> Result<()> {
    let store = settings::Store::open(folder);
    let layout = &store.settings().layout;
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png"))?;
    let viewport = egui::ViewportBuilder::default()
        .with_title("Bachi")
        .with_app_id("bachi")
        .with_icon(icon)
        .with_min_inner_size([1000.0, 600.0])
        .with_inner_size(layout.window_size)
        .with_maximized(layout.maximized);

    let options = eframe::NativeOptions {
        viewport,
        // The Quit of winit's own menu would take Cmd+Q, and end Bachi without a question.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let system_language = Language::preferred(sys_locale::get_locales());
    let create: eframe::AppCreator = Box::new(|creation| {
        let playback = Playback::new(&store.settings().audio);
        Ok(Box::new(Window::new(creation, folder, playback, system_language, launch)))
    });
    eframe::run_native("Bachi", options, create).map_err(|error| {
        let language = store.settings().language.unwrap_or(system_language);
        anyhow!(language.during(|| tr!("window-cannot-open", error)))
    })
}
