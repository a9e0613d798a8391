//! Brings the headers before a course up to date with it.

use super::{Style, course};
use crate::tja::balloons;
use crate::tja::header::{DEFAULT_BPM, Settings};
use crate::{Course, Headers, Player};

/// The headers that lead up to one course.
pub(super) struct Block<'a> {
    /// The song's, if this is its first course.
    pub head: Option<&'a mut Headers>,
    pub own: Headers,
    pub before: &'a Settings,
    pub newline: &'static str,
}

impl Block<'_> {
    pub fn settings(&self) -> Settings {
        self.head
            .as_deref()
            .into_iter()
            .chain([&self.own])
            .fold(self.before.clone(), Settings::after)
    }

    /// Rewrites the headers that no longer say what `course` holds.
    pub fn describe(&mut self, course: &Course, style: Style) {
        let said = self.settings();
        let fresh = course.source.0.is_none() || style.is_tidy();
        let first = self.head.is_some();
        if said.bpm.unwrap_or(DEFAULT_BPM) != course.bpm || (fresh && first) {
            self.set("BPM", &course.bpm.to_string(), true);
        }
        if said.offset != course.offset || (fresh && first) {
            self.set("OFFSET", &(course.offset + 0.0).to_string(), true);
        }
        let joins_course = !first && course.player.is_some();
        if said.difficulty != course.difficulty || (fresh && !joins_course) {
            if self.own.get("COURSE").is_none() {
                self.own.text =
                    format!("{0}COURSE:{0}{1}", self.newline, self.own.text.trim_start()).into();
            }
            self.own.set("COURSE", &course.difficulty.to_string(), self.newline);
        }
        if said.level != course.level || fresh {
            self.set("LEVEL", &course.level.to_string(), false);
        }
        // Some simulators forget STYLE at each COURSE, and others do not.
        let restyle = said.two_players != course.player.is_some()
            || (fresh && course.player == Some(Player::P1));
        if restyle && (fresh || course::start_line(course).is_none()) {
            self.own.set(
                "STYLE",
                if course.player.is_some() { "Double" } else { "Single" },
                self.newline,
            );
        }
        let lists = self.settings().balloons;
        if !lists.fit(course) || fresh {
            let per_route = lists.are_per_route() || (style.is_tidy() && course.is_branched());
            balloons::headers(course, per_route)
                .iter()
                .for_each(|(name, list)| self.set(name, list, false));
        }
    }

    /// Sets a header where it stands already, or else at the top if it is `song_wide`, or else before the course.
    fn set(&mut self, name: &str, value: &str, song_wide: bool) {
        let head = self
            .head
            .as_deref_mut()
            .filter(|head| self.own.get(name).is_none() && (song_wide || head.get(name).is_some()));
        head.unwrap_or(&mut self.own).set(name, value, self.newline);
    }
}
