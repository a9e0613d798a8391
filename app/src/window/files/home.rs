//! The file behind the open chart, and what other programs do to it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bachi_chart::file::{self, FileError};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const POLL_SECONDS: f64 = 1.0;
/// Fingerprints of the files that Bachi wrote, newest first.
const WRITTEN: &str = "written.txt";
const MOST_WRITTEN: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Home {
    pub path: PathBuf,
    /// Its time and size when it was last read or written.
    known: Option<(SystemTime, u64)>,
    /// Whether it holds changes made elsewhere, which saving would replace.
    pub diverged: bool,
    #[serde(skip)]
    next_poll: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnDisk {
    Same,
    Changed,
    Gone,
}

fn state_of(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Home {
    pub fn at(path: &Path) -> Self {
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            known: state_of(path),
            diverged: false,
            next_poll: 0.0,
        }
    }

    pub fn check(&self) -> OnDisk {
        match state_of(&self.path) {
            state if state == self.known => OnDisk::Same,
            Some(_) => OnDisk::Changed,
            None => OnDisk::Gone,
        }
    }

    /// Checks now and then, and on coming back to the window, without ever waking it.
    pub fn poll(&mut self, ctx: &egui::Context) -> OnDisk {
        let focused = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if ctx.time() < self.next_poll && !focused {
            return OnDisk::Same;
        }
        self.next_poll = ctx.time() + POLL_SECONDS;
        self.check()
    }

    /// Takes the file as it is now for known.
    pub fn catch_up(&mut self) {
        self.known = state_of(&self.path);
        self.diverged = self.known.is_some();
    }
}

/// Runs `write`, after backing up the file at `path` if Bachi did not write it, or `always`. Returns the backup.
///
/// `folder` is where Bachi remembers what it wrote.
pub fn write_with_backup(
    folder: &Path,
    path: &Path,
    always: bool,
    write: impl FnOnce() -> Result<(), FileError>,
) -> Result<Option<PathBuf>, FileError> {
    let written = fs::read_to_string(folder.join(WRITTEN)).unwrap_or_default();
    let foreign =
        fingerprint(path).is_some_and(|print| always || !written.lines().contains(print.as_str()));
    let backup = foreign.then(|| file::back_up(path)).transpose()?;
    write()?;
    let print = fingerprint(path);
    let written = print.as_deref().into_iter().chain(written.lines()).take(MOST_WRITTEN).join("\n");
    // Forgetting costs no more than a spare backup.
    let _ = fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(WRITTEN), written));
    Ok(backup)
}

fn fingerprint(path: &Path) -> Option<String> {
    let mut hasher = DefaultHasher::new();
    fs::read(path).ok()?.hash(&mut hasher);
    Some(format!("{:016x}", hasher.finish()))
}
