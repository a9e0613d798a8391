//! Progress bars on standard error, drawn only when that is a terminal.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bachi_audio::Progress;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

const REFRESH: Duration = Duration::from_millis(100);
const STEPS: f32 = 1000.0;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that counts files. There is none for a single file.
pub fn counter(files: usize) -> ProgressBar {
    if files < 2 {
        ProgressBar::hidden()
    } else {
        bar(files as u64, "{bar:30} {pos}/{len} files, {eta} left")
    }
}

/// Runs `work` while a bar follows its progress.
pub fn follow<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, bar) = (&Progress::new(), bar(STEPS as u64, "{bar:30} {msg}"));
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(progress.stage());
                bar.set_position((progress.fraction() * STEPS) as u64);
            }
        });
        let _running = running;
        work(progress)
    })
}

/// Takes the bars off the screen while `print` writes a line.
pub fn above_bars(print: impl FnOnce()) {
    BARS.suspend(print);
}

fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    BARS.add(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}
