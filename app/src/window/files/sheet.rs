//! Writes the active course as a PNG sheet, off the UI thread.

use std::path::PathBuf;

use bachi_chart::file;

use crate::sheet;
use crate::window::{Editor, Job};

pub fn export(path: PathBuf, editor: &Editor) -> Job<PathBuf> {
    let (chart, course) = (editor.chart().clone(), editor.lane().course);
    Job::spawn(&editor.ctx, "Drawing the sheet", move |_| {
        file::write_atomically(&path, &sheet::render(&chart, course)?)?;
        Ok(path)
    })
}

pub fn finish(job: &mut Option<Job<PathBuf>>, editor: &mut Editor) {
    match Job::finish(job) {
        Some(Ok(path)) => editor.notices.success(format_args!("wrote {}", path.display())),
        Some(Err(error)) => editor.notices.error(error),
        None => {}
    }
}
