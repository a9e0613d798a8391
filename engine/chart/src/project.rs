//! The `.bachi` project file: a chart as TJA text, and the work in progress that TJA cannot hold.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::tja::{self, Doubt, Encoding};
use crate::{Chart, Course, Dismissal, Draft};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub chart: Chart,
    pub assistant: AssistantSettings,
}

/// What the charter asked of the assistant. `None` leaves a choice to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AssistantSettings {
    /// Notes a second.
    pub density: Option<f64>,
    pub big_share: Option<f64>,
    pub spans_per_minute: Option<f64>,
    pub stream: Option<f64>,
    pub syncopation: Option<f64>,
    pub seed: Option<u64>,
    pub model: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    #[error("it was saved by a newer Bachi (project version {0}; this one reads up to {max}), so update Bachi to open it", max = Project::VERSION)]
    Newer(u32),
    #[error("it is not a Bachi project, or is damaged: {0}")]
    Syntax(#[from] Box<ron::error::SpannedError>),
    #[error("its chart cannot be read: {0}")]
    Chart(#[from] tja::ReadError),
    #[error("the draft for course {} is damaged", .0 + 1)]
    Draft(usize),
    #[error(transparent)]
    Unwritable(#[from] Box<ron::Error>),
}

/// The part that every version shares.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// What the chart is written in as a TJA file.
    encoding: Encoding,
    #[serde(default)]
    assistant: AssistantSettings,
    /// Parallel to the courses in `tja`.
    #[serde(default)]
    courses: Vec<StoredCourse>,
    tja: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredCourse {
    draft: Option<StoredDraft>,
    locked: BTreeSet<usize>,
    dismissed: BTreeSet<Dismissal>,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    pending: BTreeSet<usize>,
    tja: String,
}

impl Project {
    pub const VERSION: u32 = 1;
    pub const EXTENSION: &str = "bachi";

    /// The project, and the doubts about its chart's text.
    pub fn parse(text: &str) -> Result<(Self, Vec<Doubt>), ProjectError> {
        let text = text.trim_start_matches('\u{feff}');
        let Versioned { version } = ron::from_str(text).map_err(Box::new)?;
        if version > Self::VERSION {
            return Err(ProjectError::Newer(version));
        }
        let stored: Stored = ron::from_str(text).map_err(Box::new)?;
        let tja::Parsed { mut chart, doubts } = tja::parse_as(&stored.tja, stored.encoding)?;
        for (index, (course, stored)) in chart.courses.iter_mut().zip(stored.courses).enumerate() {
            (course.locked, course.dismissed) = (stored.locked, stored.dismissed);
            if let Some(StoredDraft { mut pending, tja }) = stored.draft {
                let (track, _) = tja::parse_track(&tja).ok_or(ProjectError::Draft(index))?;
                pending.retain(|&bar| bar < track.bars.len());
                course.draft = Some(Draft { track, pending });
            }
        }
        Ok((Self { chart, assistant: stored.assistant }, doubts))
    }

    pub fn text(&self) -> Result<String, ProjectError> {
        let draft = |draft: &Draft| StoredDraft {
            pending: draft.pending.clone(),
            tja: tja::write_track(&draft.track),
        };
        let course = |course: &Course| StoredCourse {
            draft: course.draft.as_ref().map(draft),
            locked: course.locked.clone(),
            dismissed: course.dismissed.clone(),
        };
        let stored = Stored {
            version: Self::VERSION,
            encoding: self.chart.encoding(),
            assistant: self.assistant.clone(),
            courses: self.chart.courses.iter().map(course).collect(),
            tja: tja::write(&self.chart),
        };
        let style =
            ron::ser::PrettyConfig::new().new_line("\n").escape_strings(false).depth_limit(3);
        Ok(ron::ser::to_string_pretty(&stored, style).map_err(Box::new)? + "\n")
    }
}

impl Chart {
    /// Whether it holds pending drafts, locks or dismissals, which saving as TJA would leave out.
    pub fn needs_project_file(&self) -> bool {
        self.courses.iter().any(|course| {
            course.draft.is_some() || !course.locked.is_empty() || !course.dismissed.is_empty()
        })
    }
}
