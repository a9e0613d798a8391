//! Writes a branched section.

use itertools::Itertools;

use super::Style;
use super::course::{CourseWriter, claimed};
use crate::tja::command::Command;
use crate::tja::line;
use crate::tja::scan::Scan;
use crate::tja::source::{Piece, RouteText, SectionText};
use crate::{Event, Pos, Route, Section};

impl Section {
    /// The routes as the file has them, then any it leaves out.
    pub(crate) fn written_order(&self) -> impl Iterator<Item = Route> {
        let read = self
            .source
            .0
            .iter()
            .flat_map(|text| &text.routes)
            .map(|text| text.route);
        read.chain(Route::ALL).unique()
    }

    fn route_text(&self, route: Route) -> Option<&RouteText> {
        self.source
            .0
            .as_ref()?
            .routes
            .iter()
            .find(|text| text.route == route)
    }

    fn tail(&self, route: Route) -> Option<&Piece> {
        self.route_text(route)?.tail.as_ref()
    }
}

impl CourseWriter<'_> {
    pub fn section(&mut self, index: usize) {
        let section = &self.course.sections[index];
        let blank = SectionText::default();
        let text = section.source.0.as_deref().unwrap_or(&blank);
        let bars = section.bars.clone();

        self.loose_lines(&Route::ALL, bars.start, text.before.as_ref(), None);
        self.owes_branch_end = false;
        let start = Command::BranchStart(&section.condition);
        if text.start.is_some() || !section.condition.is_empty() {
            let unchanged =
                |piece: &&Piece| Command::parse(line::split_comment(piece.text()).0) == start;
            self.out
                .marker(text.start.as_ref().filter(unchanged), &start.text());
        }
        self.loose_lines(&Route::ALL, bars.start, text.lead.as_ref(), None);

        let next_is_adjacent = self
            .course
            .sections
            .get(index + 1)
            .is_some_and(|next| next.bars.start == bars.end);
        if !next_is_adjacent {
            self.ceiling = self.ceilings(section);
        }
        let (before, mut after) = (self.meter, None);
        let restate = self.restate_meter;
        let mut changes_meter = false;
        for route in section.written_order() {
            let end = self.written_end(section, route);
            if end == bars.start && section.route_text(route).is_none() && end < bars.end {
                self.skip_to(route, bars.end);
                continue;
            }
            self.out.marker(
                section.route_text(route).map(|text| &text.marker),
                &Command::Route(route).text(),
            );
            (self.meter, self.restate_meter) = (
                before,
                self.out.style.is_tidy() && (restate || changes_meter),
            );
            self.bars(&[route], bars.start..end);
            let through =
                (!next_is_adjacent && end == bars.end).then_some(self.ceiling[route as usize]);
            self.loose_lines(&[route], end, section.tail(route), through);
            self.skip_to(route, bars.end);
            changes_meter |= self.meter != before;
            after = after.or((route == Route::Master).then_some(self.meter));
        }
        self.meter = after.unwrap_or(self.meter);
        self.restate_meter = self.out.style.is_tidy();
        self.ceiling = [usize::MAX; 3];

        self.owes_branch_end =
            text.end.is_none() && section.source.0.is_some() && self.out.style == Style::AsRead;
        if !self.owes_branch_end {
            self.out.marker(text.end.as_ref(), "#BRANCHEND");
        }
    }

    /// Of the events at the section's end, each route writes its own, and those that any route had in its text.
    fn ceilings(&self, section: &Section) -> [usize; 3] {
        let end = Pos::bar_start(section.bars.end);
        let own = self.course.own_events_at(end.bar);
        let past = |route: Route| {
            self.course
                .track(route)
                .events
                .partition_point(|event| event.at <= end)
        };
        let unclaimed = |route: Route| {
            let track = self.course.track(route);
            let all = track.events_at(end);
            let pending =
                &all[self.next_event[route as usize].saturating_sub(past(route) - all.len())..];
            let last_bar = section
                .bars
                .clone()
                .last()
                .map(|bar| track.bars[bar].source.0.as_ref());
            let pieces = match last_bar {
                Some(None) => [None, None],
                _ => [last_bar.flatten(), section.tail(route)],
            };
            let scans = pieces.map(Scan::of);
            (pending.len() - claimed(pending, scans.iter().flat_map(Scan::trailing_events)))
                .min(all.len() - own[route as usize])
        };
        let shared = Route::ALL.map(unclaimed).into_iter().min().unwrap_or(0);
        Route::ALL.map(|route| past(route) - shared)
    }

    /// Where a route's text stops. One that the file cut short stays so while a reader would fill it in the same way.
    fn written_end(&self, section: &Section, route: Route) -> usize {
        let bars = section.bars.clone();
        let read_to = |route: Route| {
            let track = self.course.track(route);
            bars.clone()
                .rfind(|&bar| track.bars[bar].source.0.is_some())
                .map_or(bars.start, |bar| bar + 1)
        };
        let longest = section
            .written_order()
            .find(|&route| read_to(route) == bars.end);
        let Some(longest) =
            longest.filter(|_| section.source.0.is_some() && self.out.style == Style::AsRead)
        else {
            return bars.end;
        };
        let (track, longest) = (self.course.track(route), self.course.track(longest));
        let rest = Pos::bar_start(read_to(route))..Pos::bar_start(bars.end);

        let marks = &self.marks[route as usize];
        let silent = marks
            .get(marks.partition_point(|mark| mark.0 < rest.start))
            .is_none_or(|mark| mark.0 >= rest.end);
        let same_meters =
            (rest.start.bar..bars.end).all(|bar| track.bars[bar].meter == longest.bars[bar].meter);

        let last_bar = (rest.start.bar > bars.start)
            .then(|| track.bars[rest.start.bar - 1].source.0.as_ref())
            .flatten();
        let scans = [last_bar, section.tail(route)].map(Scan::of);
        let first = track.events.partition_point(|event| event.at < rest.start);
        let written = self.next_event[route as usize].max(first);
        let pending = &track.events[written..];
        let at_start = &pending[..pending.partition_point(|event| event.at <= rest.start)];
        let written = written + claimed(at_start, scans.iter().flat_map(Scan::trailing_events));
        let stop = match self.ceiling[route as usize] {
            usize::MAX => track.events.partition_point(|event| event.at < rest.end),
            ceiling => ceiling,
        };
        let copied = |event: &&Event| {
            event.kind.is_timing() && !track.events[first..written].contains(event)
        };
        let same_events = track.events[written.min(stop)..stop]
            .iter()
            .eq(longest.events_in(rest.clone()).iter().filter(copied));
        if silent && same_meters && same_events {
            rest.start.bar
        } else {
            bars.end
        }
    }

    /// Passes over the events that a reader copies into the unwritten bars of a short route.
    fn skip_to(&mut self, route: Route, bar: usize) {
        let before = self
            .course
            .track(route)
            .events
            .partition_point(|event| event.at.bar < bar);
        self.next_event[route as usize] = self.next_event[route as usize].max(before);
    }
}
