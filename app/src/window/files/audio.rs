//! Keeps the audio that plays and the chart's `WAVE` header in step.

use std::path::Path;

use bachi_chart::Edit;
use bachi_chart::file::{self, Audio};

use super::{Files, load};
use crate::window::Editor;

impl Files {
    /// Plays `audio` under the open chart, and points `WAVE` at it.
    pub(super) fn use_audio(&mut self, audio: &Path, editor: &mut Editor) {
        match load::check_audio(audio) {
            Ok(audio) => {
                editor.set_audio(Some(&audio));
                let path = self.home.as_ref().map_or(&audio, |home| &home.path).clone();
                self.relink(relink_edit(&path, editor), editor);
            }
            Err(error) => editor.notices.error(error),
        }
    }

    /// Applies a [`relink_edit`], which is no reason to look for the audio again.
    pub(super) fn relink(&mut self, edit: Option<Edit>, editor: &mut Editor) {
        if let Some(edit) = edit {
            editor.apply(edit);
        }
        self.wave = editor.chart().wave().map(str::to_owned);
    }

    /// Changes the audio when `WAVE` is edited or undone to name another file.
    pub(super) fn follow_wave(&mut self, editor: &mut Editor) {
        if editor.chart().wave() == self.wave.as_deref() {
            return;
        }
        self.wave = editor.chart().wave().map(str::to_owned);
        if let Some(beside) = self.location(editor)
            && let Audio::Found(audio) = file::locate_audio(beside, editor.chart())
            && editor.audio.path() != Some(&audio)
        {
            editor.set_audio(Some(&audio));
        }
    }
}

/// What makes `WAVE` lead to the open audio from a chart at `path`, unless it does already.
pub fn relink_edit(path: &Path, editor: &Editor) -> Option<Edit> {
    Edit::relink(editor.chart(), editor.audio.path()?, path)
}
