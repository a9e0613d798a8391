//! One draft, from a snapshot of the chart to an edit for the chart as it is by then.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use bachi_assist::draft::{Drafter, Proposal, Request};
use bachi_audio::Progress;
use bachi_chart::{AssistantSettings, Chart, Difficulty, Draft, Edit, Grid, Lane, Pos};

use super::EVERY_BAR;

#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    pub lanes: Vec<Lane>,
    pub bars: Range<usize>,
}

pub struct Finished {
    pub proposal: Proposal,
    pub drafter: Arc<Drafter>,
    pub model: Option<PathBuf>,
    snapshot: Chart,
}

impl Scope {
    pub fn of(lane: Lane, bars: Range<usize>) -> Self {
        Self { lanes: vec![lane], bars }
    }

    /// The courses that are still empty, which then follow the charter's own; or else all.
    pub fn song(chart: &Chart) -> Self {
        let mut lanes: Vec<_> = Difficulty::LADDER
            .into_iter()
            .filter_map(|rung| chart.find(rung))
            .map(Lane::from)
            .collect();
        if lanes.is_empty() {
            lanes.push(Lane::default());
        }
        let empty: Vec<_> =
            lanes.iter().copied().filter(|&lane| chart.track(lane).notes.is_empty()).collect();
        Self { lanes: if empty.is_empty() { lanes } else { empty }, bars: EVERY_BAR }
    }

    /// Drafts that are still pending count as context, and stay pending outside this scope.
    pub fn draft(
        mut self,
        snapshot: Chart,
        settings: AssistantSettings,
        drafter: Arc<Drafter>,
        progress: &Progress,
    ) -> Result<Finished> {
        self.lanes.retain(|lane| lane.course < snapshot.courses.len());
        let lane_of = |course: usize| {
            self.lanes.iter().copied().find(|lane| lane.course == course).unwrap_or(course.into())
        };
        let pending =
            (0..snapshot.courses.len()).filter(|&course| snapshot.courses[course].draft.is_some());
        let accept =
            pending.map(|course| Edit::AcceptDraft { lane: lane_of(course), bars: EVERY_BAR });
        let context = snapshot.edited(&Edit::Batch(accept.collect()))?;

        let model = settings.model.clone();
        let mut proposal = drafter.draft(
            &context,
            &Request { lanes: self.lanes, bars: self.bars, settings, gauge: Some(gauge(&context)) },
            progress,
        )?;
        let drafted = context.edited(&proposal.accept(&context))?;
        for (lane, draft) in &mut proposal.drafts {
            if let Some(earlier) = &snapshot.courses[lane.course].draft {
                draft.pending.extend(&earlier.pending);
                draft.track = drafted.track(*lane).clone();
            }
        }
        Ok(Finished { proposal, drafter, model, snapshot })
    }
}

impl Finished {
    /// Proposes the draft for the bars that have not been touched since it started.
    /// `None` if the courses or their timing have changed, and it must be drafted again.
    pub fn edit_for(mut self, chart: &Chart) -> Option<Edit> {
        for (lane, draft) in &mut self.proposal.drafts {
            let (then, now) =
                (&self.snapshot.courses[lane.course], chart.courses.get(lane.course)?);
            let bars = draft.track.bars.len();
            let timing = |course| Grid { meters: Vec::new(), ..Grid::of(course) };
            let meters_agree = (0..bars)
                .all(|bar| then.track(lane.route).meter(bar) == now.track(lane.route).meter(bar));
            if then.name() != now.name() || timing(then) != timing(now) || !meters_agree {
                return None;
            }
            leave_edited_bars(draft, &self.snapshot, chart, *lane);
        }
        Some(self.proposal.propose())
    }
}

/// The course whose figures the knobs show, whichever is drafted: Oni, or else the hardest.
pub fn gauge(chart: &Chart) -> Lane {
    let mut rungs = [Difficulty::Oni].into_iter().chain(Difficulty::LADDER.into_iter().rev());
    rungs.find_map(|rung| chart.find(rung)).unwrap_or(0).into()
}

fn leave_edited_bars(draft: &mut Draft, then: &Chart, now: &Chart, lane: Lane) {
    draft.pending.retain(|&bar| {
        let notes = |chart: &'_ Chart| {
            chart.track(lane).notes_in(Pos::bar_start(bar)..Pos::bar_start(bar + 1)).to_vec()
        };
        notes(then) == notes(now) && !now.courses[lane.course].locked.contains(&bar)
    });
}
