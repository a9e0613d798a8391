//! What the window remembers between runs, in `settings.ron`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use bachi_assist::DeviceChoice;
use serde::{Deserialize, Serialize};

use super::editor::Snap;
use crate::playback::AudioSettings;

const FILE_NAME: &str = "settings.ron";
const VERSION: u32 = 1;
const MOST_RECENT: usize = 12;
/// Settings are written once they have stopped changing for this long.
const SETTLE_SECONDS: f64 = 1.0;

/// A field that a file lacks takes its default, so new fields need no new version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub audio: AudioSettings,
    pub device: DeviceChoice,
    pub grid: Snap,
    pub step_entry: bool,
    /// Whether a change of tempo or meter reaches every course that is timed alike.
    pub link_timing: bool,
    pub follow: bool,
    pub spectrogram: bool,
    pub all_courses: bool,
    pub all_event_rows: bool,
    /// Otherwise paths are typed.
    pub system_file_dialogs: bool,
    pub layout: Layout,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub scale: f32,
    pub window_size: [f32; 2],

    pub maximized: bool,
    /// The share of the window's height above the timeline, once the user has chosen one.
    pub upper_share: Option<f32>,
    pub left: Side<LeftTab>,
    pub right: Side<RightTab>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side<Tab> {
    pub open: bool,
    pub width: f32,
    pub tab: Tab,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LeftTab {
    Assistant,
    Timing,
    Song,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RightTab {
    Inspector,
    Findings,
    Statistics,
    History,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            audio: AudioSettings::default(),
            device: DeviceChoice::default(),
            grid: Snap::default(),
            step_entry: false,
            link_timing: true,
            follow: true,
            spectrogram: false,
            all_courses: true,
            all_event_rows: false,
            system_file_dialogs: true,
            layout: Layout::default(),
            recent: Vec::new(),
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            scale: 1.0,
            window_size: [1440.0, 860.0],

            maximized: false,
            upper_share: None,
            left: Side {
                open: true,
                width: 310.0,
                tab: LeftTab::Assistant,
            },
            right: Side {
                open: true,
                width: 310.0,
                tab: RightTab::Inspector,
            },
        }
    }
}

impl Layout {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.7..=2.5;
}

impl<Tab> Side<Tab> {
    pub fn show(&mut self, tab: Tab) {
        self.open = true;
        self.tab = tab;
    }
}

impl Settings {
    /// Puts `path` at the top of the recent files.
    pub fn remember(&mut self, path: &Path) {
        // RON cannot hold a name that is not Unicode, and one would stop every setting being saved.
        if let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT);
        }
    }
}

/// The settings file, and what it is known to hold.
pub(super) struct Store {
    path: PathBuf,
    latest: Settings,
    due: Option<f64>,
    /// A file that could not be read is never written over.
    pub problem: Option<anyhow::Error>,
}

impl Store {
    pub fn open(folder: &Path) -> Self {
        let path = folder.join(FILE_NAME);
        let (latest, problem) = match read(&path) {
            Ok(settings) => (settings, None),
            Err(error) => {
                let advice = format!(
                    "settings will not be saved until {} is fixed or removed",
                    path.display()
                );
                (Settings::default(), Some(error.context(advice)))
            }
        };
        Self {
            path,
            latest,
            due: None,
            problem,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.latest
    }

    pub fn update(&mut self, ctx: &egui::Context, settings: &Settings) -> Result<()> {
        if *settings != self.latest {
            self.latest = settings.clone();
            self.due = Some(ctx.time() + SETTLE_SECONDS);
        }
        match self.due.map(|due| due - ctx.time()) {
            Some(wait) if wait > 0.0 => ctx.request_repaint_after_secs(wait as f32),
            Some(_) => self.flush()?,
            None => {}
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.due.take().is_none() || self.problem.is_some() {
            return Ok(());
        }
        let text = ron::ser::to_string_pretty(&self.latest, ron::ser::PrettyConfig::default())?;
        let folder = self.path.parent().unwrap_or(&self.path);
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(bachi_chart::file::write_atomically(
            &self.path,
            text.as_bytes(),
        )?)
    }
}

fn read(path: &Path) -> Result<Settings> {
    #[derive(Deserialize)]
    struct Stamp {
        version: u32,
    }

    let text = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            return Ok(Settings::default());
        }
        read => read?,
    };
    let text = text.trim_start_matches('\u{feff}');
    let Stamp { version } = ron::from_str(text)?;
    anyhow::ensure!(version <= VERSION, "it was written by a newer Bachi");
    Ok(ron::from_str(text)?)
}
