//! Everything that can be opened, read in full before the open chart is let go.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bachi_audio::{Song, demo};
use bachi_chart::file::{self, Audio};
use bachi_chart::tja::{Doubt, Encoding};
use bachi_chart::{Chart, Course, Difficulty, Grid, Meter, Project};

use super::autosave::Leftover;
use super::home::Home;
use crate::window::Command;

pub const UNTITLED: &str = "Untitled";
const COURSES: [Difficulty; 4] =
    [Difficulty::Oni, Difficulty::Hard, Difficulty::Normal, Difficulty::Easy];

pub struct Loaded {
    pub project: Project,
    pub doubts: Vec<Doubt>,
    pub audio: Audio,
    pub home: Option<Home>,
    pub unsaved: bool,
    /// What to list among the recent files.
    pub recent: Option<PathBuf>,
    pub then: Option<Command>,
}

impl Loaded {
    fn new(chart: Chart, audio: Audio) -> Self {
        let project = Project { chart, ..Project::default() };
        Self {
            project,
            doubts: Vec::new(),
            audio,
            home: None,
            unsaved: false,
            recent: None,
            then: None,
        }
    }

    pub fn blank() -> Self {
        Self::new(Chart::new(UNTITLED, "", empty_courses(120.0, 0.0)), Audio::Missing)
    }

    pub fn file(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        let loaded =
            if file::is_chart(path) { Self::chart(path, encoding)? } else { Self::song(path)? };
        Ok(Self { recent: Some(path.to_owned()), ..loaded })
    }

    pub fn demo(folder: &Path) -> Result<Self> {
        let path = folder.join("Bachi demo.wav");
        let written = fs::create_dir_all(folder).and_then(|()| demo::song().write_wav(&path));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { then: Some(Command::DraftSong), ..Self::song(&path)? })
    }

    pub fn recovered(leftover: &Leftover) -> Result<Self> {
        let snapshot = &leftover.snapshot;
        let (project, doubts) =
            Project::parse(&snapshot.project).context("cannot recover that work")?;
        let audio = snapshot
            .audio
            .clone()
            .filter(|audio| audio.is_file())
            .map_or(Audio::Missing, Audio::Found);
        Ok(Self {
            project,
            doubts,
            home: snapshot.home.clone(),
            unsaved: true,
            ..Self::new(Chart::default(), audio)
        })
    }

    fn song(path: &Path) -> Result<Self> {
        let path = check_audio(path)?;
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        let chart = Chart::new(&title, &super::name_of(&path), empty_courses(120.0, 0.0));
        Ok(Self::new(chart, Audio::Found(path)))
    }

    fn chart(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        let home = Home::at(path);
        let file::Opened { mut chart, assistant, doubts } = file::open_as(path, encoding)?;
        if chart.courses.is_empty() {
            let number = |name| chart.header(name).and_then(bachi_chart::tja::number::parse);
            chart.courses = empty_courses(
                number("BPM").filter(|&bpm| bpm > 0.0).unwrap_or(120.0),
                number("OFFSET").unwrap_or(0.0),
            );
        }
        let audio = file::locate_audio(&home.path, &chart);
        Ok(Self {
            project: Project { chart, assistant },
            doubts,
            home: Some(home),
            ..Self::new(Chart::default(), audio)
        })
    }
}

fn empty_courses(bpm: f64, offset: f64) -> Vec<Course> {
    let grid = Grid::steady(0.0 - offset, bpm, Meter::COMMON);
    COURSES.map(|difficulty| Course::new(difficulty, difficulty.usual_stars(), &grid)).into()
}

/// The absolute path of a file that has been found to start like audio.
pub fn check_audio(path: &Path) -> Result<PathBuf> {
    Song::check(path)?;
    Ok(std::path::absolute(path)?)
}
