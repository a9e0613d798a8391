//! Versions of the chart that are seen or heard without being applied.

use std::collections::HashMap;
use std::sync::Arc;

use bachi_chart::{Chart, Lane};
use egui::Context;

use super::{Editor, Laid, LaneView, Proposal, views};

/// Another version of the chart, for as long as some feature asks for it in every frame.
#[derive(Default)]
pub struct Alternative {
    chart: Option<Arc<Chart>>,
    views: Vec<LaneView>,
    proposals: HashMap<Lane, Proposal>,
    wanted: bool,
}

impl Alternative {
    fn want(&mut self, ctx: &Context, chart: &Arc<Chart>, current: &[LaneView]) {
        if !self.chart.as_ref().is_some_and(|known| Arc::ptr_eq(known, chart)) {
            self.chart = Some(chart.clone());
            self.views = views::lane_views(chart, current);
            let proposal = |other: &LaneView| {
                let view = current.iter().find(|view| view.lane == other.lane)?;
                Some((other.lane, view.compared_with(other)?))
            };
            self.proposals = self.views.iter().filter_map(proposal).collect();
            ctx.request_repaint();
        }
        self.wanted = true;
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        if !std::mem::take(&mut self.wanted) && self.chart.is_some() {
            *self = Self::default();
            ctx.request_repaint();
        }
    }
}

impl Editor {
    /// Call this in every frame in which the timeline should show, as ghost notes and barlines,
    /// how `chart` differs. Pass the same `Arc` each time.
    pub fn preview(&mut self, chart: &Arc<Chart>) {
        self.previewed.want(&self.ctx, chart, &self.views);
    }

    /// Call this in every frame in which `chart` should be heard instead, metronome included.
    pub fn audition(&mut self, chart: &Arc<Chart>) {
        self.auditioned.want(&self.ctx, chart, &self.views);
    }

    /// What is drawn as ghosts in a lane: a preview, or else its draft.
    pub fn proposal<'a>(&'a self, view: &'a LaneView) -> Option<&'a Proposal> {
        self.previewed.proposals.get(&view.lane).or(view.drafted.as_ref())
    }

    /// The active lane as it sounds: an audition, else with its draft, else as it is.
    pub fn heard(&self) -> &Arc<Laid> {
        let view = self.view();
        let auditioned = self.auditioned.views.iter().find(|other| other.lane == self.lane);
        let drafted = view.drafted.as_ref().filter(|_| self.hear_drafts);
        (auditioned.map(|other| &other.current))
            .or(drafted.map(|proposal| &proposal.laid))
            .unwrap_or(&view.current)
    }
}
