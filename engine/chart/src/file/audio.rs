//! Between a chart's `WAVE` header and the audio file it means.

use std::fs;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::folder_of;
use crate::Chart;

/// Of the audio that Bachi reads, likeliest first.
const EXTENSIONS: [&str; 11] =
    ["ogg", "wav", "mp3", "flac", "m4a", "opus", "aac", "oga", "mp4", "webm", "mka"];

/// What a chart's `WAVE` leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audio {
    Found(PathBuf),
    /// Not there, but this file differs only in letter case or extension, or is named like the chart.
    Similar(PathBuf),
    Missing,
}

pub fn locate_audio(chart_path: &Path, chart: &Chart) -> Audio {
    let folder = folder_of(chart_path);
    let named = chart.wave().map(|wave| folder.join(wave.trim_matches('"').replace('\\', "/")));
    if let Some(path) = named.clone().filter(|path| path.is_file()) {
        return Audio::Found(path);
    }
    let beside = named.as_ref().and_then(|path| path.file_name()).map(|name| folder.join(name));
    let mut guesses = named.into_iter().chain(beside).chain([chart_path.to_owned()]);
    guesses.find_map(|path| similar(&path)).map_or(Audio::Missing, Audio::Similar)
}

/// The audio that `WAVE` names, or else a file that it very likely means.
pub fn find_audio(chart_path: &Path, chart: &Chart) -> Option<PathBuf> {
    match locate_audio(chart_path, chart) {
        Audio::Found(path) | Audio::Similar(path) => Some(path),
        Audio::Missing => None,
    }
}

/// Audio beside `wanted` with the same name but for case and extension, preferring the same extension.
fn similar(wanted: &Path) -> Option<PathBuf> {
    let lower =
        |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    let rank = |path: &Path| {
        let extension = lower(path.extension());
        let rank = EXTENSIONS.iter().position(|known| *known == extension)?;
        (lower(path.file_stem()) == lower(wanted.file_stem()))
            .then_some((extension != lower(wanted.extension()), rank))
    };
    let files = fs::read_dir(folder_of(wanted)).ok()?.flatten().map(|entry| entry.path());
    files.filter_map(|path| Some((rank(&path)?, path))).min().map(|(_, path)| path)
}

/// The `WAVE` that leads from a chart at `chart_path` to `audio`: a relative path wherever there is one.
pub fn wave_for(audio: &Path, chart_path: &Path) -> String {
    let real = |folder: &Path| {
        fs::canonicalize(folder)
            .or_else(|_| std::path::absolute(folder))
            .unwrap_or_else(|_| folder.to_owned())
    };
    let (from, to) = (
        real(folder_of(chart_path)),
        real(folder_of(audio)).join(audio.file_name().unwrap_or_default()),
    );
    let common = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    if common == 0 {
        return std::path::absolute(audio).unwrap_or(to).to_string_lossy().into_owned();
    }
    let up = from.components().skip(common).map(|_| Component::ParentDir);
    up.chain(to.components().skip(common)).map(|part| part.as_os_str().to_string_lossy()).join("/")
}
