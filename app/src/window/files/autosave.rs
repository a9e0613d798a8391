//! Keeps a copy of unsaved work where the next run will find it.
//!
//! Each window has a slot: a snapshot file, and a lock that the system releases however the window ends.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::{Context, Result};
use bachi_chart::{AssistantSettings, Project, file};
use serde::{Deserialize, Serialize};

use super::home::Home;
use crate::window::Editor;

const FOLDER: &str = "recovery";
/// The longest that an edit waits to be written.
const DELAY_SECONDS: f64 = 1.0;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub title: String,
    pub time: SystemTime,
    pub home: Option<Home>,
    pub audio: Option<PathBuf>,
    /// The text of a project file, which carries the version.
    pub project: String,
}

/// Unsaved work of a window that is no longer running.
pub struct Leftover {
    pub snapshot: Snapshot,
    slot: Slot,
}

struct Slot {
    path: PathBuf,
    lock: Option<File>,
}

impl Slot {
    fn claim(&mut self) -> Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(file::folder_of(&self.path))?;
            let lock = File::options()
                .append(true)
                .read(true)
                .create(true)
                .open(self.path.with_extension("lock"))?;
            lock.try_lock()?;
            self.lock = Some(lock);
        }
        Ok(())
    }

    fn write(&mut self, mut snapshot: Snapshot, project: &Project) -> Result<()> {
        self.claim()?;
        snapshot.project = project.text()?;
        Ok(file::write_atomically(&self.path, ron::to_string(&snapshot)?.as_bytes())?)
    }

    fn clear(&mut self) -> Result<()> {
        if let Some(lock) = self.lock.take() {
            fs::remove_file(&self.path)?;
            drop(lock);
            fs::remove_file(self.path.with_extension("lock"))?;
        }
        Ok(())
    }
}

impl Leftover {
    /// Newest first. Each stays locked, so that no other window offers it too.
    pub fn find(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let leftover = |path: PathBuf| {
            let mut slot = Slot { path, lock: None };
            slot.claim().ok()?;
            Some(Self {
                snapshot: ron::from_str(&fs::read_to_string(&slot.path).ok()?).ok()?,
                slot,
            })
        };
        let mut found: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
            .filter_map(leftover)
            .collect();
        found.sort_by_key(|leftover| std::cmp::Reverse(leftover.snapshot.time));
        found
    }

    pub fn discard(mut self) -> Result<()> {
        self.slot.clear().context("cannot discard the unsaved work")
    }
}

/// Work to keep, or `None` once there is none.
type Order = Option<(Snapshot, Project)>;

pub struct Autosave {
    writer: Option<(Sender<Order>, JoinHandle<()>)>,
    failures: Receiver<anyhow::Error>,
    /// What the slot holds or is about to: a revision and the assistant's settings.
    kept: Option<(u64, AssistantSettings)>,
    due: Option<f64>,
}

impl Autosave {
    pub fn start(folder: &Path) -> Self {
        Self::in_slot(
            Slot {
                path: folder.join(FOLDER).join(format!("{:016x}.ron", fastrand::u64(..))),
                lock: None,
            },
            None,
        )
    }

    /// Carries on in the slot of recovered work, which so is never without a copy.
    pub fn resume(leftover: Leftover) -> Self {
        Self::in_slot(leftover.slot, Some(Default::default()))
    }

    fn in_slot(mut slot: Slot, kept: Option<(u64, AssistantSettings)>) -> Self {
        let (orders, queue) = mpsc::channel::<Order>();
        let (report, failures) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(order) = queue.recv() {
                let done = match queue.try_iter().last().unwrap_or(order) {
                    Some((snapshot, project)) => slot.write(snapshot, &project),
                    None => slot.clear(),
                };
                if let Err(error) = done {
                    let _ = report.send(error.context(format!(
                        "cannot autosave in {}",
                        file::folder_of(&slot.path).display()
                    )));
                }
            }
        });
        Self { writer: Some((orders, thread)), failures, kept, due: None }
    }

    pub fn update(&mut self, unsaved: bool, home: Option<&Home>, editor: &mut Editor) {
        self.failures.try_iter().for_each(|error| editor.notices.error(error));
        let wanted =
            unsaved.then(|| (editor.document().revision(), editor.document().assistant.clone()));
        if wanted == self.kept {
            self.due = None;
            return;
        }
        let now = editor.ctx.time();
        let wait = *self.due.get_or_insert(now + DELAY_SECONDS) - now;
        // The clock stands still while the window is hidden.
        let hidden = editor.ctx.input(|input| input.viewport().visible() == Some(false));
        if unsaved && wait > 0.0 && !hidden {
            return editor.ctx.request_repaint_after_secs(wait as f32);
        }
        let order = unsaved.then(|| {
            let is_text = |path: &Path| path.to_str().is_some();
            let snapshot = Snapshot {
                title: editor.chart().title().to_owned(),
                time: SystemTime::now(),
                home: home.filter(|home| is_text(&home.path)).cloned(),
                audio: editor.audio.path().filter(|path| is_text(path)).map(Path::to_owned),
                project: String::new(),
            };
            (snapshot, editor.document().project())
        });
        if self.writer.as_ref().is_some_and(|(orders, _)| orders.send(order).is_err()) {
            editor.notices.error("autosave stopped on an internal error; save your work");
        }
        (self.kept, self.due) = (wanted, None);
    }
}

impl Drop for Autosave {
    /// Lets the last order finish.
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.writer.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}
