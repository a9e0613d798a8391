use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

use super::EditError;
use super::error::Result;
use crate::limits::MAX_BARS;
use crate::{Event, Frac, Meter, Note, NoteKind, Pos, Track};

/// Measures a track in exact whole notes. Its last meter runs on without end.
pub(super) struct Ruler {
    /// The start and length of each bar, and of one more.
    bars: Vec<(Frac, Frac)>,
}

/// Gimmick bars that run backwards or take no time are measured as if they did not.
fn length(meter: Meter) -> Frac {
    if meter.beats == 0 { Frac::ONE } else { Frac::new(meter.beats.abs(), meter.unit) }
}

/// The result of checked arithmetic, which only absurd fractions overflow.
pub(super) fn exact<T>(value: Option<T>) -> Result<T> {
    value.ok_or(EditError::TooFine)
}

impl Ruler {
    pub fn new(track: &Track) -> Result<Self> {
        let mut start = Frac::ZERO;
        let bars = (0..=track.bars.len()).map(|bar| {
            let bar = (start, length(track.meter(bar)));
            start = exact(start.checked_add(&bar.1))?;
            Ok(bar)
        });
        Ok(Self { bars: bars.collect::<Result<_>>()? })
    }

    pub fn distance(&self, at: Pos) -> Result<Frac> {
        let bar = at.bar.min(self.bars.len() - 1);
        let (start, length) = self.bars[bar];
        let beyond =
            Some(at.bar - bar).filter(|&bars| bars <= MAX_BARS).ok_or(EditError::TooLong)?;
        exact(
            at.in_bar(beyond).bars().checked_mul(&length).and_then(|part| start.checked_add(&part)),
        )
    }

    pub fn place(&self, distance: Frac) -> Result<Pos> {
        let bar = self
            .bars
            .partition_point(|&(start, _)| start <= distance)
            .checked_sub(1)
            .ok_or(EditError::BeforeStart)?;
        let (start, length) = self.bars[bar];
        let at = exact(
            distance
                .checked_sub(&start)
                .and_then(|part| part.checked_div(&length))
                .and_then(Pos::from_bars),
        )?;
        Ok(at.in_bar(at.bar + bar))
    }

    /// The place as far from `to` on this ruler as `at` is from `from` on `source`.
    pub fn carry(&self, source: &Self, from: Pos, to: Pos, at: Pos) -> Result<Pos> {
        let part = exact(source.distance(at)?.checked_sub(&source.distance(from)?))?;
        self.place(exact(self.distance(to)?.checked_add(&part))?)
    }
}

/// Sends the ends of each note, and each event, through `map`.
pub(super) fn relocate(
    notes: &mut [Note],
    events: &mut [Event],
    mut map: impl FnMut(Pos) -> Result<Pos>,
) -> Result {
    for note in notes {
        note.at = map(note.at)?;
        if let NoteKind::Span(span) = &mut note.kind {
            span.end = map(span.end)?;
            if span.end < note.at {
                std::mem::swap(&mut span.end, &mut note.at);
            }
        }
    }
    for event in events {
        event.at = map(event.at)?;
    }
    Ok(())
}
