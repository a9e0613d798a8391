//! Refuses an edit whose result could not be saved.
//!
//! Routes share the text outside their sections, so a span that is unclosed or crosses an edge can be
//! edited into a state that no text describes. Reading the course back catches every such state.

use super::EditError;
use super::error::Result;
use crate::{Chart, Course, tja};

impl Chart {
    /// Checks the courses that differ from those of `before`.
    pub(super) fn check_reads_back(&self, before: &Self) -> Result {
        let courses = self.courses.iter().enumerate();
        courses
            .filter(|&(index, course)| {
                course.has_branch_commands() && before.courses.get(index) != Some(course)
            })
            .try_for_each(|(_, course)| self.check_course(course))
    }

    fn check_course(&self, course: &Course) -> Result {
        let alone = Self {
            headers: self.headers.clone(),
            courses: vec![course.clone()],
            source: self.source.clone(),
        };
        let again = tja::parse(&tja::write(&alone)).or(Err(EditError::TooLarge))?;
        tja::compare(&alone, &again.chart).map_err(|mismatch| EditError::Unwritable(mismatch.0))
    }
}

impl Course {
    /// Without them, [`Track::settle`](crate::Track::settle) is enough, and far cheaper.
    fn has_branch_commands(&self) -> bool {
        let text = self.source.0.as_ref();
        self.is_branched() || text.is_some_and(|text| text.has_branch_commands)
    }
}
