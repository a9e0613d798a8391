//! The editor window.
//!
//! [`Editor`] is the state that every part shares. Each [`Feature`] keeps its own state beside it,
//! and [`Window`] lays them out and passes each [`Command`] to whichever takes it.

mod actions;
mod app;
mod assistant;
mod chrome;
mod command;
mod editor;
mod files;
mod inspector;
mod job;
mod keyboard;
mod keymap;
mod notes;
mod notices;
mod placement;
mod preview;
mod review;
mod settings;
mod snap;
mod theme;
mod timeline;
mod timing;
mod widgets;

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow};

pub use self::app::Window;
pub use self::command::{Command, Menu};
pub use self::editor::Editor;
use self::job::Job;
pub use self::keymap::{Keymap, chord_text, parse_chord};
use self::notices::Notices;
pub use self::settings::{LeftTab, RightTab, Settings};
pub use self::timeline::{EventRow, Row};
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

/// A part of the window with state of its own.
trait Feature {
    /// Runs every frame, whether or not the feature is on screen. Dialogs are shown from here.
    fn update(&mut self, _editor: &mut Editor) {}

    /// Returns whether the command was this feature's to run.
    fn run(&mut self, _command: Command, _editor: &mut Editor) -> bool {
        false
    }
}

/// Opens the window and returns when it closes.
pub fn run(launch: Launch) -> Result<()> {
    let folders = directories::ProjectDirs::from("", "", "Bachi");
    let folder =
        folders.context("there is no home folder to keep settings in")?.config_dir().to_owned();
    let store = settings::Store::open(&folder);
    let layout = &store.settings().layout;
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png"))?;
    let viewport = egui::ViewportBuilder::default()
        .with_title("Bachi")
        .with_app_id("bachi")
        .with_icon(icon)
        .with_min_inner_size([1000.0, 600.0])
        .with_inner_size(layout.window_size)
        .with_maximized(layout.maximized);

    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        let playback = Playback::new(&store.settings().audio);
        Ok(Box::new(Window::new(creation, &folder, playback, launch)))
    });
    eframe::run_native("Bachi", options, create)
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}
