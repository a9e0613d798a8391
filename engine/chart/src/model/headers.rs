use std::sync::Arc;

use crate::tja::line::{self, Header};

/// A block of `NAME:value` lines, kept as written, with its comments and whatever else stands among them.
#[derive(Clone, Debug, Default)]
pub struct Headers {
    pub(crate) text: Arc<str>,
}

impl Headers {
    /// Headers that mirror a field of [`Course`](super::Course) or its balloons.
    pub const DERIVED: [&str; 9] = [
        "COURSE",
        "LEVEL",
        "BPM",
        "OFFSET",
        "STYLE",
        "BALLOON",
        "BALLOONNOR",
        "BALLOONEXP",
        "BALLOONMAS",
    ];

    /// Each name and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        line::lines(&self.text).filter_map(Header::parse).map(|header| (header.name, header.value))
    }

    /// Those that [`Edit::SetHeader`](crate::Edit::SetHeader) changes freely.
    pub fn free(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter(|(name, _)| {
            !Self::DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name))
        })
    }

    /// The last value given for `name`, in any letter case.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter()
            .filter(|(found, _)| found.eq_ignore_ascii_case(name))
            .last()
            .map(|(_, value)| value)
    }

    /// Rewrites the value in place, or adds a line after the last header. `value` must fit on a line.
    pub(crate) fn set(&mut self, name: &str, value: &str, newline: &str) {
        let (mut existing, mut after_last, mut at) = (None, None, 0);
        for line in line::lines(&self.text) {
            if let Some(header) = Header::parse(line) {
                if header.name.eq_ignore_ascii_case(name) {
                    existing =
                        Some(at + header.value_at..at + header.value_at + header.value.len());
                }
                after_last = Some(at + line.len());
            }
            at += line.len();
        }
        let mut text = self.text.to_string();
        if let Some(range) = existing {
            text.replace_range(range, value);
        } else {
            let at = after_last.unwrap_or(at);
            let lead = if line::is_open(&text[..at]) { newline } else { "" };
            text.insert_str(at, &format!("{lead}{name}:{value}{newline}"));
        }
        self.text = text.into();
    }

    pub(crate) fn remove(&mut self, name: &str) {
        let kept: String = line::lines(&self.text)
            .filter(|line| Header::parse_named(line, name).is_none())
            .collect();
        self.text = kept.into();
    }
}

impl PartialEq for Headers {
    fn eq(&self, other: &Self) -> bool {
        self.free().eq(other.free())
    }
}
