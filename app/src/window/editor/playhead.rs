//! Where the user is in the song: the playhead in seconds, and the cursor on the grid.

use std::ops::Range;

use bachi_chart::Pos;

use super::{Editor, Selection};

/// The playhead counts whole samples, so it rests this close to where it was sent.
const SAME_MOMENT: f64 = 2e-4;

impl Editor {
    /// The moment that is being heard, in seconds of audio.
    pub fn playhead(&self) -> f64 {
        self.playback.position()
    }

    /// Where a note would go: the place the playhead was sent to, or else the nearest grid line.
    pub fn cursor(&self) -> Pos {
        self.resting_place().unwrap_or_else(|| self.snap(self.playhead()))
    }

    /// The grid line of the active lane that is nearest to `seconds`.
    pub fn snap(&self, seconds: f64) -> Pos {
        self.settings.grid.nearest(&self.timed().map, seconds)
    }

    /// Moves the playhead to a place in the active lane, and scrolls to it.
    pub fn go_to(&mut self, at: Pos) {
        self.placed = at;
        self.seek(self.timed().map.seconds(at));
    }

    /// Moves the playhead to a moment, and scrolls to it.
    pub fn seek(&mut self, seconds: f64) {
        self.playback.seek(seconds);
        self.camera.reveal(seconds);
        self.ctx.request_repaint();
    }

    /// Moves the playhead to a place with a grain of sound, leaving the view still.
    pub fn scrub_to(&mut self, at: Pos) {
        if self.resting_place() != Some(at) {
            self.placed = at;
            let seconds = self.timed().map.seconds(at);
            self.playback.scrub(seconds);
        }
    }

    pub fn select_range(&mut self, range: Range<Pos>) {
        self.selection = Selection::of_range(self.track(), range.start, range.end);
    }

    /// The bars that the selection touches, if anything is selected.
    pub fn selected_bars(&self) -> Option<Range<usize>> {
        let extent = self.selection.extent(self.track())?;
        let ends_on_barline = self.selection.range.is_some() && extent.end.is_bar_start();
        Some(extent.start.bar..extent.end.bar + usize::from(!ends_on_barline))
    }

    /// The selected bars, or else the one that holds the cursor.
    pub fn bars_in_hand(&self) -> Range<usize> {
        let bar = self.cursor().bar;
        self.selected_bars().unwrap_or(bar..bar + 1)
    }

    pub fn seconds(&self, places: Range<Pos>) -> Range<f64> {
        let map = &self.timed().map;
        map.seconds(places.start)..map.seconds(places.end)
    }

    pub(super) fn resting_place(&self) -> Option<Pos> {
        let apart = (self.timed().map.seconds(self.placed) - self.playhead()).abs();
        (!self.playback.is_playing() && apart < SAME_MOMENT).then_some(self.placed)
    }
}
