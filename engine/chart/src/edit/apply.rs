//! Sends each edit to the code that makes it.

use super::error::Result;
use super::{Edit, EditError, Outcome, Selection, bars, events, headers, notes};
use crate::limits::MAX_COURSES;
use crate::{Chart, Course, EventKind, Lane, Pos, Track};

impl Chart {
    /// This chart as it would be after `edit`.
    pub fn edited(&self, edit: &Edit) -> Result<Self> {
        self.edited_with_outcome(edit).map(|(chart, _)| chart)
    }

    pub(super) fn edited_with_outcome(&self, edit: &Edit) -> Result<(Self, Outcome)> {
        let mut chart = self.clone();
        let outcome = chart.apply(edit)?;
        chart.check_reads_back(self)?;
        Ok((chart, outcome))
    }

    fn apply(&mut self, edit: &Edit) -> Result<Outcome> {
        match edit {
            Edit::Place { lane, notes } => {
                self.in_lane(*lane, None, |track| track.place(notes.clone()))
            }
            Edit::Remove { lane, selection } => self.in_lane(*lane, selection.start(), |track| {
                track.take(selection);
                Ok(Selection::default())
            }),
            Edit::Transform { lane, selection, how } => {
                self.in_lane(*lane, None, |track| notes::transform(track, selection, *how))
            }
            Edit::Resize { lane, at, to } => {
                self.in_lane(*lane, None, |track| notes::resize(track, *at, to))
            }
            Edit::Fill { lane, range, step, hit } => {
                self.in_lane(*lane, None, |track| notes::fill(track, range, *step, *hit))
            }
            Edit::Paste { lane, at, clip } => {
                self.in_lane(*lane, Some(*at), |track| clip.paste(track, *at))
            }
            Edit::SetDenominator { lane, bars, slots } => {
                self.over(*lane, Pos::bar_start(bars.start), |track| {
                    track.regrid(bars, *slots).map(drop)
                })
            }
            Edit::SetEvent { lane, event } => {
                self.in_lane(*lane, None, |track| events::set(track, event))
            }
            Edit::SetGoGo { lane, range, on } => {
                self.over(*lane, range.start, |track| track.switch(range, EventKind::GoGo, *on))
            }
            Edit::SetBarlines { lane, range, on } => {
                self.over(*lane, range.start, |track| track.switch(range, EventKind::Barlines, *on))
            }
            Edit::SetMeter { course, bars, meter } => {
                self.over((*course).into(), Pos::bar_start(bars.start), |track| {
                    bars::set_meter(track, bars, *meter)
                })
            }
            Edit::InsertBars { at, count } => {
                self.in_all(Some(*at), |course| course.insert_bars(*at, *count))
            }
            Edit::DeleteBars { bars } => {
                self.in_all(Some(bars.start), |course| course.delete_bars(bars))
            }
            Edit::SetBpm(bpm) => self.set_opening("BPM", *bpm, Course::set_bpm),
            Edit::SetOffset(offset) => self.set_opening("OFFSET", *offset, Course::set_offset),
            Edit::ShiftOffset(by) => {
                self.in_all(None, |course| course.set_offset(course.offset + by))
            }
            Edit::Retime { grid, keep } => self.in_all(None, |course| course.retime(grid, *keep)),
            Edit::SetHeader { course, name, value } => {
                match headers::as_edit(self, *course, name, value.as_deref())? {
                    Some(edit) => self.apply(&edit),
                    None => self
                        .set_header(*course, name, value.as_deref())
                        .map(|()| Outcome::default()),
                }
            }
            Edit::AddCourse(course) => {
                if self.courses.len() >= MAX_COURSES {
                    return Err(EditError::TooManyCourses);
                }
                self.courses.push(Course::clone(course));
                self.in_course(self.courses.len() - 1, None, |course| course.set_bpm(course.bpm))
            }
            Edit::DeleteCourse(course) => self.delete_course(*course).map(|()| Outcome::default()),
            &Edit::SetCourse { course, difficulty, level, player } => {
                self.in_course(course, None, |course| {
                    (course.difficulty, course.level, course.player) = (difficulty, level, player);
                    EditError::unless(
                        level.is_finite() && level >= 0.0,
                        "LEVEL",
                        "must be a number of stars",
                    )
                })
            }
            Edit::AddSection { course, bars, condition } => {
                self.in_course(*course, Some(bars.start), |course| {
                    course.add_section(bars, condition)
                })
            }
            Edit::SetCondition { course, section, condition } => {
                self.in_course(*course, None, |course| course.set_condition(*section, condition))
            }
            Edit::RemoveSection { course, section, keep } => {
                self.in_course(*course, None, |course| course.remove_section(*section, *keep))
            }
            Edit::ReplaceBars { lane, bars, with } => {
                self.mark_drafted();
                self.in_course(lane.course, Some(bars.start), |course| {
                    course.replace_bars(lane.route, bars, with)
                })
            }
            Edit::Propose { course, draft } => {
                self.in_course(*course, None, |course| course.propose(draft))
            }
            Edit::AcceptDraft { lane, bars } => {
                self.mark_drafted();
                self.in_course(lane.course, None, |course| course.accept_draft(lane.route, bars))
            }
            Edit::RejectDraft { course, bars } => {
                self.in_course(*course, None, |course| course.take_draft(bars).map(drop))
            }
            Edit::Lock { course, bars, locked } => {
                self.in_course(*course, Some(bars.start), |course| course.lock(bars, *locked))
            }
            Edit::Dismiss { course, findings, dismissed } => {
                self.in_course(*course, None, |course| {
                    course.dismissed.retain(|finding| !findings.contains(finding));
                    course.dismissed.extend(findings.iter().filter(|_| *dismissed).cloned());
                    Ok(())
                })
            }
            Edit::Batch(edits) => edits.iter().try_fold(Outcome::default(), |earlier, edit| {
                let outcome = self.apply(edit)?;
                Ok(if outcome.lane.is_some() { outcome } else { earlier })
            }),
        }
    }

    pub(super) fn course_mut(&mut self, course: usize) -> Result<&mut Course> {
        self.courses.get_mut(course).ok_or(EditError::Missing("course"))
    }

    fn in_lane(
        &mut self,
        lane: Lane,
        at: Option<Pos>,
        change: impl FnOnce(&mut Track) -> Result<Selection>,
    ) -> Result<Outcome> {
        let course = self.course_mut(lane.course)?;
        let before = course.track(lane.route).clone();
        let selection = course.change(lane.route, change)?;
        course.spare_edited_bars(lane.route, &before);
        Ok(Outcome { lane: Some(lane), at: at.or(selection.start()), selection })
    }

    fn over(
        &mut self,
        lane: Lane,
        at: Pos,
        change: impl FnOnce(&mut Track) -> Result,
    ) -> Result<Outcome> {
        self.in_lane(lane, Some(at), |track| change(track).map(|()| Selection::default()))
    }

    fn in_course(
        &mut self,
        course: usize,
        bar: Option<usize>,
        change: impl FnOnce(&mut Course) -> Result,
    ) -> Result<Outcome> {
        change(self.course_mut(course)?)?;
        Ok(Outcome { lane: Some(course.into()), at: bar.map(Pos::bar_start), ..Outcome::default() })
    }

    fn in_all(
        &mut self,
        bar: Option<usize>,
        change: impl FnMut(&mut Course) -> Result,
    ) -> Result<Outcome> {
        self.courses.iter_mut().try_for_each(change)?;
        Ok(Outcome { at: bar.map(Pos::bar_start), ..Outcome::default() })
    }

    fn set_opening(
        &mut self,
        name: &str,
        value: f64,
        set: fn(&mut Course, f64) -> Result,
    ) -> Result<Outcome> {
        if self.courses.is_empty() {
            return Err(EditError::Invalid {
                what: name.to_owned(),
                why: "belongs to courses, and there is none yet",
            });
        }
        self.in_all(None, |course| set(course, value))
    }
}
