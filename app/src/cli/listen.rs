//! From an audio file to its analysis.

use std::path::Path;

use anyhow::Result;
use bachi_assist::{Analysis, Compute};
use bachi_audio::{Mel, Progress};

use super::warn;

/// Warns of damage to the file and of a GPU that failed.
pub fn listen(audio: &Path, compute: &Compute, progress: &Progress) -> Result<Analysis> {
    // The graphics drivers load while the song is decoded.
    let (mel, damage) = std::thread::scope(|scope| {
        scope.spawn(|| compute.name());
        Mel::from_file(audio, progress)
    })?;
    if let Some(damage) = damage {
        warn(format_args!("{}: {damage}", audio.display()));
    }
    let analysis = Analysis::new(mel, compute, progress)?;
    compute.notice().into_iter().for_each(warn);
    Ok(analysis)
}
