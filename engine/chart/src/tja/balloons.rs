//! Matches the numbers in `BALLOON` headers to the spans that take them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::line::Header;
use crate::{Course, EventKind, Note, NoteKind, Pos, Route, Span};

const PER_ROUTE: [&str; 3] = ["BALLOONNOR", "BALLOONEXP", "BALLOONMAS"];

#[derive(Clone, Debug, Default)]
pub struct Lists {
    /// `BALLOON`: every balloon in the order written.
    whole: Vec<u32>,
    /// Every balloon that each route plays.
    routes: [Option<Vec<u32>>; 3],
}

/// A span that takes a count, and its route unless all three share it.
struct Balloon {
    route: Option<Route>,
    at: Pos,
    count: Option<u32>,
}

fn numbers(value: &str) -> Vec<u32> {
    let runs = value.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    runs.map(|digits| digits.parse().unwrap_or(u32::MAX)).collect()
}

fn balloons(
    course: &Course,
    route: Option<Route>,
    bars: Range<usize>,
) -> impl Iterator<Item = Balloon> {
    let notes = course
        .track(route.unwrap_or_default())
        .notes_in(Pos::bar_start(bars.start)..Pos::bar_start(bars.end));
    let pops = |note: &Note| note.as_span().filter(|span| span.kind.takes_count());
    notes
        .iter()
        .filter_map(move |note| Some(Balloon { route, at: note.at, count: pops(note)?.count }))
}

fn in_written_order(course: &Course) -> Vec<Balloon> {
    let (mut all, mut bar) = (Vec::new(), 0);
    for section in &course.sections {
        all.extend(balloons(course, None, bar..section.bars.start));
        for route in section.written_order() {
            all.extend(balloons(course, Some(route), section.bars.clone()));
        }
        bar = section.bars.end;
    }
    all.extend(balloons(course, None, bar..course.bar_count()));
    all
}

impl Lists {
    pub fn set(&mut self, name: &str, value: &str) {
        match PER_ROUTE.iter().position(|route| *route == name) {
            Some(route) => self.routes[route] = Some(numbers(value)),
            None => self.whole = numbers(value),
        }
    }

    /// The count that these lists give each of `balloons`.
    fn counts(&self, course: &Course, balloons: &[Balloon]) -> Vec<Option<u32>> {
        let by_route = self.routes.iter().flatten().any(|list| !list.is_empty())
            && (self.whole.is_empty() || self.routes[0].is_none());
        if !by_route {
            let list = if self.whole.is_empty() && !balloons.is_empty() {
                &list_inside(course)
            } else {
                &self.whole
            };
            return (0..balloons.len()).map(|index| list.get(index).copied()).collect();
        }
        // TJAPlayer3 takes BALLOON as the Normal route's list.
        let lists = [
            self.routes[0].as_ref().or(Some(&self.whole)),
            self.routes[1].as_ref(),
            self.routes[2].as_ref(),
        ];
        let mut lists = lists.map(|list| list.into_iter().flatten().copied());
        let next = |balloon: &Balloon| match balloon.route {
            Some(route) => lists[route as usize].next(),
            None => lists.each_mut().map(Iterator::next).into_iter().flatten().next(),
        };
        balloons.iter().map(next).collect()
    }

    pub fn assign(&self, course: &mut Course) {
        let balloons = in_written_order(course);
        let counts = balloons.iter().zip(self.counts(course, &balloons));
        let counts: HashMap<_, _> =
            counts.map(|(balloon, count)| ((balloon.route, balloon.at), count)).collect();
        for &route in course.routes().iter().filter(|_| !counts.is_empty()) {
            for note in &mut Arc::make_mut(&mut course.tracks[route as usize]).notes {
                if let NoteKind::Span(span) = &mut note.kind
                    && span.kind.takes_count()
                {
                    span.count = counts
                        .get(&(Some(route), note.at))
                        .or(counts.get(&(None, note.at)))
                        .copied()
                        .flatten();
                }
            }
        }
    }

    /// Whether reading these lists gives the course's balloons the counts they have.
    pub fn fit(&self, course: &Course) -> bool {
        let balloons = in_written_order(course);
        balloons.iter().map(|balloon| balloon.count).eq(self.counts(course, &balloons))
    }

    pub fn are_per_route(&self) -> bool {
        self.routes.iter().any(Option::is_some)
    }
}

/// The list of a `BALLOON` header that was put after `#START`.
fn list_inside(course: &Course) -> Vec<u32> {
    let header = course.track(Route::Master).events.iter().find_map(|event| match &event.kind {
        EventKind::Other(text) => Header::parse_named(text, "BALLOON"),
        _ => None,
    });
    header.map_or_else(Vec::new, |header| numbers(header.value))
}

/// The headers that give the course's balloons their counts.
pub fn headers(course: &Course, per_route: bool) -> Vec<(&'static str, String)> {
    let all = in_written_order(course);
    let list = |route: Option<Route>| {
        let played = all
            .iter()
            .filter(|balloon| route.is_none() || balloon.route.is_none() || balloon.route == route);
        let mut counts: Vec<_> = played.map(|balloon| balloon.count).collect();
        while counts.pop_if(|count| count.is_none()).is_some() {}
        counts.iter().map(|count| count.unwrap_or(Span::DEFAULT_COUNT)).join(",")
    };
    let routes = Route::ALL
        .into_iter()
        .filter(|_| per_route)
        .map(|route| (PER_ROUTE[route as usize], list(Some(route))));
    routes.chain([("BALLOON", list(None))]).collect()
}
