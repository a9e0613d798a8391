//! Applies every safe fix, working them out off the UI thread.

use bachi_chart::check::{self, Context, Repair};

use crate::text::counted;
use crate::window::editor::Stamp;
use crate::window::{Editor, Job};

/// Yields the repair, and the chart that it is for.
pub type Repairing = Job<(Stamp, Repair)>;

pub fn start(editor: &Editor) -> Repairing {
    let (chart, stamp) = (editor.chart().clone(), editor.stamp());
    let context =
        Context { audio_seconds: editor.audio.song().map(|song| song.seconds()), doubts: &[] };
    Job::spawn(&editor.ctx, "Fixing", move |_| Ok((stamp, check::repair(&chart, &context))))
}

pub fn finish(job: &mut Option<Repairing>, editor: &mut Editor) {
    match Job::finish(job) {
        Some(Ok((stamp, repair))) if stamp == editor.stamp() => apply(&repair, editor),
        Some(Ok(_)) => editor.notices.warning("the chart changed meanwhile, so nothing was fixed"),
        Some(Err(error)) => editor.notices.error(error),
        None => {}
    }
}

fn apply(repair: &Repair, editor: &mut Editor) {
    if repair.fixed.is_empty() {
        editor.notices.info("no finding has a fix that is safe to apply unseen");
    } else if editor.apply_as("Apply safe fixes", repair.edit()) {
        editor.notices.success(format_args!(
            "fixed {} across all courses",
            counted(repair.fixed.len(), "finding")
        ));
    }
}
