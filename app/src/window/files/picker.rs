//! Asks for a path: with the system's dialog, or where there is none, by typing.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bachi_chart::{Project, file};
use egui::Ui;

use super::{Intent, load, name_of};
use crate::window::{Editor, Job, widgets};

/// A missing dialog answers as a cancelled one does, but sooner than a person can.
const QUICKEST_PERSON: Duration = Duration::from_millis(700);

pub enum Purpose {
    Open,
    Audio,
    Save { extension: &'static str, then: Option<Intent> },
    Export,
    Sheet,
}

pub struct Picker {
    pub purpose: Purpose,
    /// Yields no answer if there is no dialog.
    system: Option<Job<Option<Answer>>>,
    folder: PathBuf,
    text: String,
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

impl Purpose {
    /// The dialog's title and its button.
    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a song or a chart", "Open"),
            Self::Audio => ("Choose the audio", "Choose"),
            Self::Save { .. } => ("Save as", "Save"),
            Self::Export => ("Export to", "Choose"),
            Self::Sheet => ("Export a picture of the course", "Export"),
        }
    }

    /// For a file to be written, the extension it gets unless it is given one.
    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Audio => None,
            Self::Save { extension, .. } => Some(extension),
            Self::Export => Some("tja"),
            Self::Sheet => Some("png"),
        }
    }

    fn dialog(&self) -> rfd::FileDialog {
        let dialog = rfd::FileDialog::new().set_title(self.words().0);
        let (project, tja) = (("Bachi project", [Project::EXTENSION]), ("TJA chart", ["tja"]));
        let filters = match self {
            Self::Open => {
                return dialog.add_filter(
                    "Songs and charts",
                    &[&["tja", Project::EXTENSION][..], bachi_audio::EXTENSIONS].concat(),
                );
            }
            Self::Audio => return dialog.add_filter("Audio", bachi_audio::EXTENSIONS),
            Self::Save { extension: "tja", .. } => vec![tja, project],
            Self::Save { .. } => vec![project, tja],
            Self::Export => vec![tja],
            Self::Sheet => vec![("PNG picture", ["png"])],
        };
        filters
            .iter()
            .fold(dialog, |dialog, (name, extensions)| dialog.add_filter(*name, extensions))
    }
}

impl Picker {
    /// Starts beside `near`, and for a file to be written, with its name.
    pub fn new(purpose: Purpose, near: Option<&Path>, editor: &Editor) -> Self {
        let folder = folder_near(near, editor);
        let stem = stem_of(near.filter(|_| editor.is_open()));
        let name = purpose.extension().map(|extension| format!("{stem}.{extension}"));
        let text = folder.join(name.as_deref().unwrap_or_default()).display().to_string();
        let dialog = purpose.dialog().set_directory(&folder);
        let ask = move |_: &_| {
            let asked = Instant::now();
            let path = match name {
                Some(name) => dialog.set_file_name(name).save_file(),
                None => dialog.pick_file(),
            };
            Ok(path
                .map(Answer::Chosen)
                .or((asked.elapsed() > QUICKEST_PERSON).then_some(Answer::Cancelled)))
        };
        let system = editor
            .settings
            .system_file_dialogs
            .then(|| Job::spawn(&editor.ctx, "The file dialog", ask));
        Self { purpose, system, folder, text }
    }

    pub fn show(&mut self, editor: &Editor) -> Option<Answer> {
        if let Some(Ok(Some(answer))) = Job::finish(&mut self.system) {
            match answer {
                // The system asked about replacing a file, but not one with the extension added.
                Answer::Chosen(path)
                    if self.completed(path.clone()) != path
                        && self.completed(path.clone()).exists() =>
                {
                    self.text = path.display().to_string()
                }
                Answer::Chosen(path) => return Some(Answer::Chosen(self.completed(path))),
                Answer::Cancelled => return Some(answer),
            }
        }
        let dialog =
            widgets::dialog(&editor.ctx, self.purpose.words().0, 520.0, |ui| match self.system {
                Some(_) => {
                    widgets::hint(ui, "Choose the file in the other window.");
                    self.system.take_if(|_| {
                        widgets::dialog_buttons(ui, |ui| ui.button("Type a path instead").clicked())
                    });
                    None
                }
                None => self.typing_ui(ui),
            });
        let cancelled = dialog.should_close();
        dialog.inner.map(Answer::Chosen).or(cancelled.then_some(Answer::Cancelled))
    }

    fn typing_ui(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let entered = widgets::entry(ui, "Path", &mut self.text);
        let path = self.completed(typed_path(&self.text, &self.folder));
        let writes = self.purpose.extension().is_some();
        let possible =
            if writes { file::folder_of(&path).is_dir() && !path.is_dir() } else { path.is_file() };
        let replaces = writes && path.is_file();
        match (possible, writes) {
            _ if replaces => ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("{} exists already.", name_of(&path)),
            ),
            (false, true) => widgets::hint(ui, "Type a name in a folder that exists."),
            (true, true) if matches!(self.purpose, Purpose::Sheet) => {
                widgets::hint(ui, "The whole course, as one PNG.")
            }
            (true, true) => widgets::hint(
                ui,
                "A .bachi project keeps everything; a .tja chart is what simulators play.",
            ),
            (_, false) => {
                widgets::hint(ui, "Type the file's path, or drop the file on the window.")
            }
        };
        let verb = if replaces { "Replace" } else { self.purpose.words().1 };
        let clicked = widgets::confirm_or_cancel(ui, verb, possible);
        (clicked || (entered && possible && !replaces)).then_some(path)
    }

    fn completed(&self, path: PathBuf) -> PathBuf {
        let has_extension = match self.purpose {
            Purpose::Sheet => {
                path.extension().is_some_and(|found| found.eq_ignore_ascii_case("png"))
            }
            _ => file::is_chart(&path),
        };
        match self.purpose.extension() {
            Some(extension) if !has_extension && !path.is_dir() => {
                path.with_added_extension(extension)
            }
            _ => path,
        }
    }
}

/// The folder of `near`, unless that is Bachi's own, where the demo song is; else the user's home.
pub fn folder_near(near: Option<&Path>, editor: &Editor) -> PathBuf {
    let folder = near.map(file::folder_of).filter(|folder| *folder != editor.folder);
    folder.map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default()
}

/// What to call a file that is made from `source`.
pub fn stem_of(source: Option<&Path>) -> Cow<'_, str> {
    source.and_then(Path::file_stem).map_or(load::UNTITLED.into(), |stem| stem.to_string_lossy())
}

/// A path as people type or paste it: perhaps in quotes, from `~`, or relative to `folder`.
pub fn typed_path(text: &str, folder: &Path) -> PathBuf {
    folder.join(from_home(text.trim().trim_matches(['"', '\'']).into()))
}

fn from_home(path: PathBuf) -> PathBuf {
    match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path,
    }
}
