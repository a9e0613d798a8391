//! Hearing the song against a candidate's metronome, without changing the chart.

use std::sync::Arc;

use bachi_chart::Chart;

use crate::window::Editor;

#[derive(Default)]
pub struct Audition(Option<Playing>);

struct Playing {
    candidate: usize,
    chart: Arc<Chart>,
    metronome_was_on: bool,
}

impl Audition {
    pub fn candidate(&self) -> Option<usize> {
        self.0.as_ref().map(|playing| playing.candidate)
    }

    pub fn start(&mut self, candidate: usize, chart: Arc<Chart>, editor: &mut Editor) {
        self.stop(editor);
        self.0 = Some(Playing {
            candidate,
            chart,
            metronome_was_on: std::mem::replace(&mut editor.settings.audio.metronome_on, true),
        });
        editor.playback.play();
    }

    /// An audition lasts as long as the playback.
    pub fn update(&mut self, editor: &mut Editor) {
        match &self.0 {
            Some(playing) if editor.playback.is_playing() => {
                editor.preview(&playing.chart);
                editor.audition(&playing.chart);
            }
            _ => self.stop(editor),
        }
    }

    pub fn stop(&mut self, editor: &mut Editor) {
        if let Some(playing) = self.0.take() {
            editor.settings.audio.metronome_on = playing.metronome_was_on;
        }
    }
}
