//! What the headers before a course mean for it.

use super::balloons::Lists;
use super::doubt::excerpt;
use super::line::Header;
use super::{DoubtKind, command, number};
use crate::{Difficulty, Headers};

pub const DEFAULT_BPM: f64 = 120.0;

/// Names that may end in a language or a digit.
const SONG_FAMILIES: [&str; 2] = ["TITLE", "SUBTITLE"];
const COURSE_FAMILIES: [&str; 2] = ["EXAM", "NOTESDESIGNER"];
#[rustfmt::skip]
const SONG: &[&str] = &[
    "WAVE", "DEMOSTART", "SONGVOL", "SEVOL", "GENRE", "MAKER", "ARTIST", "AUTHOR", "SIDE", "SIDEREV", "PREIMAGE",
    "BGIMAGE", "BGMOVIE", "MOVIEOFFSET", "BGOFFSET", "BGA", "LYRICS", "LYRICFILE", "SELECTBG", "SCENEPRESET",
    "TAIKOWEBSKIN", "TOWERTYPE", "DANTICK", "DANTICKCOLOR", "EXPLICIT",
];
const COURSE: &[&str] = &[
    "SCOREMODE",
    "SCOREINIT",
    "SCOREDIFF",
    "HEADSCROLL",
    "HIDDENBRANCH",
    "GAME",
    "LIFE",
    "TOTAL",
    "GAUGEINCR",
];

fn is_among(name: &str, names: &[&str], families: &[&str]) -> bool {
    let starts = |family: &&str| {
        name.get(..family.len()).is_some_and(|start| start.eq_ignore_ascii_case(family))
    };
    names.iter().any(|known| known.eq_ignore_ascii_case(name)) || families.iter().any(starts)
}

/// Whether a header describes the song rather than one course.
pub fn is_song_wide(name: &str) -> bool {
    is_among(name, SONG, &SONG_FAMILIES)
}

pub fn is_known(name: &str) -> bool {
    is_among(name, &Headers::DERIVED, &[])
        || is_among(name, COURSE, &COURSE_FAMILIES)
        || is_song_wide(name)
}

/// The values in force for a course. All but the balloons run on until a later header changes them.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub difficulty: Difficulty,
    pub level: f64,
    pub bpm: Option<f64>,
    pub offset: f64,
    pub two_players: bool,
    pub balloons: Lists,
    /// Whether `balloons` were given for an earlier course.
    inherited_balloons: bool,
}

impl Settings {
    pub fn after(mut self, headers: &Headers) -> Self {
        for header in super::line::lines(&headers.text).filter_map(Header::parse) {
            self.take(&header);
        }
        self
    }

    pub fn end_course(&mut self) {
        self.inherited_balloons = true;
    }

    /// Takes in one header, and says what is doubtful about it.
    pub fn take(&mut self, &Header { name, value, .. }: &Header) -> Option<DoubtKind> {
        let Some(&name) =
            Headers::DERIVED.iter().find(|derived| derived.eq_ignore_ascii_case(name))
        else {
            return (!is_known(name)).then(|| DoubtKind::UnknownHeader(excerpt(name)));
        };
        if (name == "COURSE" || name.starts_with("BALLOON"))
            && std::mem::take(&mut self.inherited_balloons)
        {
            self.balloons = Lists::default();
        }
        let mut clean = value.is_empty() || number::parse(value).is_some();
        match name {
            "COURSE" => {
                self.difficulty = value.parse().unwrap_or_default();
                let unknown = !value.is_empty() && value.parse::<Difficulty>().is_err();
                return unknown.then(|| DoubtKind::UnknownCourse(excerpt(value)));
            }
            "LEVEL" => self.level = number::leading(value).unwrap_or(0.0),
            "OFFSET" => self.offset = number::leading(value).unwrap_or(0.0),
            "BPM" => {
                self.bpm = number::leading(value).filter(|&bpm| command::is_tempo(bpm));
                clean &= value.is_empty() || self.bpm.is_some();
            }
            "STYLE" => {
                self.two_players = is_among(value, &["Double", "Couple", "2"], &[]);
                return None;
            }
            _ => {
                self.balloons.set(name, value);
                clean = value.bytes().all(|byte| byte.is_ascii_digit() || b", \t".contains(&byte));
            }
        }
        (!clean).then(|| DoubtKind::BadValue(excerpt(&format!("{name}:{value}"))))
    }
}
