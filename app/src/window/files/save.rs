//! Saving, and the questions it can raise.

use std::path::{Path, PathBuf};

use bachi_chart::file::{self, Cause};
use bachi_chart::tja::{Encoding, ExportError};
use bachi_chart::{Document, Project};

use super::audio::relink_edit;
use super::home::{Home, OnDisk, write_with_backup};
use super::picker::Purpose;
use super::prompts::Prompt;
use super::{Files, Intent, name_of};
use crate::window::Editor;

impl Files {
    /// Saves in place, and once nothing is left unsaved, pursues `then`.
    pub(super) fn save(&mut self, then: Option<Intent>, editor: &mut Editor) {
        match &self.home {
            None => self.save_as(then, editor),
            Some(home) if home.check() == OnDisk::Changed => {
                self.prompts.push_front(Prompt::ChangedOnDisk { saving: true })
            }
            Some(home) => self.save_to(home.path.clone(), None, then, editor),
        }
    }

    pub(super) fn save_as(&mut self, then: Option<Intent>, editor: &Editor) {
        let stays_tja = self.home.as_ref().is_some_and(|home| !file::is_project(&home.path))
            && !editor.chart().needs_project_file();
        self.pick(
            Purpose::Save { extension: if stays_tja { "tja" } else { Project::EXTENSION }, then },
            editor,
        );
    }

    pub(super) fn save_to(
        &mut self,
        path: PathBuf,
        encoding: Option<Encoding>,
        then: Option<Intent>,
        editor: &mut Editor,
    ) {
        if let Some(encoding) = encoding {
            editor.change(|document| document.set_encoding(encoding));
        }
        let mut project = editor.document().project();
        // The open chart is relinked only once it has moved, or a failure would leave WAVE astray.
        let moves = self.home.as_ref().is_none_or(|home| home.path != path);
        let relink = relink_edit(&path, editor).filter(|_| moves);
        if let Some(chart) = relink.as_ref().and_then(|edit| project.chart.edited(edit).ok()) {
            project.chart = chart;
        }
        // Another Bachi window may have made the changes, so its fingerprint proves nothing.
        let diverged = self.home.as_ref().is_some_and(|home| home.path == path && home.diverged);
        match write_with_backup(&editor.folder, &path, diverged, || file::save(&path, &project)) {
            Ok(backup) => {
                self.relink(relink, editor);
                self.home = Some(Home::at(&path));
                self.saved_assistant = project.assistant;
                editor.change(Document::mark_saved);
                editor.settings.remember(&path);
                editor.notices.success(written_notice("Saved", &path, backup.as_deref()));
                match then {
                    Some(intent) => self.request(intent, editor),
                    None if self.has_unsaved_work(editor) => {
                        editor.notices.info("TJA cannot hold pending drafts, locked bars or dismissed findings; Save as keeps them in a project");
                    }
                    None => {}
                }
            }
            Err(error) => match error.cause {
                Cause::Export(ExportError::Encoding(lack)) => {
                    self.prompts.push_front(Prompt::Unencodable { path, lack, then })
                }
                _ => editor.notices.error(error),
            },
        }
    }
}

pub(super) fn written_notice(verb: &str, path: &Path, backup: Option<&Path>) -> String {
    match backup {
        Some(backup) => {
            format!("{verb} {}; the file it replaced is kept as {}", name_of(path), name_of(backup))
        }
        None => format!("{verb} {}", name_of(path)),
    }
}
