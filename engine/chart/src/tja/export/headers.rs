//! Puts the song's headers once at the top, and each course's after its `COURSE`.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{Caveats, Target};
use crate::tja::header::is_song_wide;
use crate::tja::line::{self, DEFAULT_NEWLINE, Header};
use crate::{Chart, Course, Event, EventKind, Headers, Pos};

pub(super) fn adapt(chart: &mut Chart, original: &Chart, caveats: &mut Caveats) {
    share_opening(&mut chart.courses);
    let given = |&(_, value): &(&str, &str)| !value.is_empty();
    let mut named: HashSet<_> =
        chart.headers.iter().filter(given).map(|(name, _)| name.to_ascii_uppercase()).collect();
    let mut head = chart.headers.text.to_string();
    for (name, value) in
        original.courses.iter().flat_map(|course| course.headers.iter()).filter(given)
    {
        if is_song_wide(name) && named.insert(name.to_ascii_uppercase()) {
            head += &format!("{name}:{value}{DEFAULT_NEWLINE}");
        }
    }
    chart.headers = tidied(&Headers { text: head.into() }, |_| true);
    chart.headers.set("TITLE", original.header("TITLE").unwrap_or("Untitled"), DEFAULT_NEWLINE);
    for course in &mut chart.courses {
        course.headers = tidied(&course.headers, |name| !is_song_wide(name));
        let stars = course.level.floor().max(1.0);
        if course.level < 1.0 || (caveats.target != Target::OpenTaiko && stars != course.level) {
            caveats.add(Some(course), format!("LEVEL:{} is written as {stars}", course.level));
            course.level = stars;
        }
    }
}

/// Gives all courses the first one's `BPM`, and moves an opening delay into `OFFSET` if they then agree on that.
fn share_opening(courses: &mut [Course]) {
    let delay = |event: &Event| match event.kind {
        EventKind::Delay(seconds) if event.at == Pos::ZERO => Some(seconds),
        _ => None,
    };
    let mut starts = courses.iter().flat_map(|course| {
        course.routes().iter().map(|&route| course.tempo_map(route).bar_start(0))
    });
    let start = starts.all_equal_value().ok();
    let bpm = courses.first().map_or(0.0, |course| course.bpm);
    for course in courses {
        for track in &mut course.tracks {
            if start.is_some() && track.events.iter().any(|event| delay(event).is_some()) {
                Arc::make_mut(track).events.retain(|event| delay(event).is_none());
            }
            if course.bpm != bpm {
                Arc::make_mut(track)
                    .events
                    .insert(0, Event::new(Pos::ZERO, EventKind::Tempo(course.bpm)));
            }
        }
        course.bpm = bpm;
        course.offset = (start.map_or(course.offset, |start| -start) * 1000.0).round() / 1000.0;
    }
}

/// The block with each wanted header once and in upper case, and without those that the writer supplies.
fn tidied(headers: &Headers, wanted: impl Fn(&str) -> bool) -> Headers {
    let mut tidy = Headers::default();
    let mut seen = HashSet::new();
    let mut lines = Vec::new();
    for text in line::lines(&headers.text).collect_vec().into_iter().rev() {
        let (content, comment) = line::split_comment(text);
        let Some(Header { name, value, value_at }) = Header::parse(text) else {
            // Some simulators take loose text for notes.
            let loose = !content.is_empty() && !content.starts_with('#');
            lines.push(format!(
                "{}{}",
                if loose { "// " } else { "" },
                text.trim_matches(line::is_blank)
            ));
            continue;
        };
        let name = name.to_ascii_uppercase();
        if wanted(&name) && !Headers::DERIVED.contains(&name.as_str()) && seen.insert(name.clone())
        {
            lines.push(format!("{name}:{value}"));
        }
        // TaikoJiro would show a comment on a header's line as part of its value.
        if !comment.is_empty() {
            lines.extend(
                Some(line::split_comment(&text[value_at + value.len()..]).1.to_owned())
                    .filter(|comment| !comment.is_empty()),
            );
        }
    }
    tidy.text =
        lines.iter().rev().flat_map(|text| [text, DEFAULT_NEWLINE]).collect::<String>().into();
    tidy
}
