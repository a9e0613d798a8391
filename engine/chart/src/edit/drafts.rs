//! Pending drafts, and writing them into a course.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::EditError;
use super::error::Result;
use crate::limits::MAX_BARS;
use crate::{Bar, Chart, Course, Draft, EventKind, Pos, Route, Track};

impl Chart {
    pub(super) fn mark_drafted(&mut self) {
        if !self.holds_drafted_notes() {
            self.headers.text =
                format!("{}{}{}", Self::DRAFTED, self.newline(), self.headers.text).into();
        }
    }
}

impl Course {
    pub(super) fn propose(&mut self, draft: &Draft) -> Result {
        let mut draft = draft.clone();
        Arc::make_mut(&mut draft.track).settle()?;
        draft.pending.retain(|&bar| bar < draft.track.bars.len());
        self.draft = Some(draft).filter(|draft| !draft.pending.is_empty());
        Ok(())
    }

    /// Removes `bars` from the pending draft and returns that part of it.
    pub(super) fn take_draft(&mut self, bars: &Range<usize>) -> Result<Draft> {
        let draft = self.draft.as_mut().ok_or(EditError::Missing("draft"))?;
        let pending: BTreeSet<_> = draft.pending.extract_if(.., |bar| bars.contains(bar)).collect();
        let taken = Draft { track: draft.track.clone(), pending };
        self.draft.take_if(|draft| draft.pending.is_empty());
        Ok(taken)
    }

    /// Takes the bars whose notes differ from `before` out of the draft, so that accepting it cannot undo the edit.
    pub(super) fn spare_edited_bars(&mut self, route: Route, before: &Track) {
        let now = self.track(route).clone();
        if let Some(draft) = &mut self.draft {
            draft.pending.retain(|&bar| {
                let bar = Pos::bar_start(bar)..Pos::bar_start(bar + 1);
                before.notes_in(bar.clone()) == now.notes_in(bar)
            });
        }
        self.draft.take_if(|draft| draft.pending.is_empty());
    }

    pub(super) fn accept_draft(&mut self, route: Route, bars: &Range<usize>) -> Result {
        let draft = self.take_draft(bars)?;
        let bars = draft.pending.iter().map(|&bar| bar..bar + 1);
        let mut runs = bars.coalesce(|run, next| {
            if run.end == next.start { Ok(run.start..next.end) } else { Err((run, next)) }
        });
        runs.try_for_each(|run| self.replace_bars(route, &run, &draft.track))
    }

    pub(super) fn replace_bars(
        &mut self,
        route: Route,
        bars: &Range<usize>,
        with: &Track,
    ) -> Result {
        let bars = bars.start..bars.end.min(with.bars.len());
        if bars.is_empty() {
            return Ok(());
        }
        let range = Pos::bar_start(bars.start)..Pos::bar_start(bars.end);
        let notes: Vec<_> = with
            .notes_in(range.clone())
            .iter()
            .filter(|note| !self.crosses_edge(note))
            .copied()
            .collect();
        self.change(route, |track| {
            let added = with.bars.iter().take(bars.end).skip(track.bars.len());
            track.bars.extend(added.map(|bar| Bar::new(bar.meter)));
            bars.clone().for_each(|bar| track.bars[bar].denominator = with.bars[bar].denominator);

            track.notes.retain(|note| !range.contains(&note.at));
            track.place(notes)?;

            let switches = with
                .events_in(range.clone())
                .iter()
                .filter(|event| matches!(event.kind, EventKind::GoGo(_)));
            let edges =
                [range.start].into_iter().chain(switches.map(|event| event.at)).chain([range.end]);
            edges.tuple_windows().try_for_each(|(from, to)| {
                track.switch(&(from..to), EventKind::GoGo, with.gogo_at(from))
            })
        })
    }

    pub(super) fn lock(&mut self, bars: &Range<usize>, locked: bool) -> Result {
        self.locked.retain(|bar| !bars.contains(bar));
        if locked {
            self.locked.extend(bars.start..bars.end.min(MAX_BARS));
        }
        Ok(())
    }
}
