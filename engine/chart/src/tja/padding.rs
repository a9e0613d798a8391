//! What stands in for the bars that a branch's shorter routes lack.

use std::ops::Range;

use num_integer::Integer;

use crate::{Bar, Event, Pos, Track};

/// Rests over `bars` with the timing of `longest`, less what the short route has already `written` at their start.
pub fn padding(longest: &Track, bars: Range<usize>, written: &[Event]) -> (Vec<Bar>, Vec<Event>) {
    let mut rests: Vec<_> =
        longest.bars[bars.clone()].iter().map(|bar| Bar::new(bar.meter)).collect();
    let mut written: Vec<_> = written.iter().filter(|event| event.kind.is_timing()).rev().collect();
    let events = longest.events_in(Pos::bar_start(bars.start)..Pos::bar_start(bars.end)).iter();
    let missing = events
        .filter(|event| event.kind.is_timing() && written.pop_if(|own| own == event).is_none());
    let events: Vec<_> = missing.cloned().collect();
    for event in &events {
        let slots = &mut rests[event.at.bar - bars.start].denominator;
        *slots = slots.lcm(&event.at.denominator());
    }
    (rests, events)
}
