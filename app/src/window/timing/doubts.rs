//! Keeps track of where the active course's grid may not fit the song.

use bachi_assist::grid::GridReview;
use bachi_chart::Grid;
use egui::Ui;

use super::panel::text_ui;
use crate::window::editor::Stamp;
use crate::window::{Editor, Job, widgets};

#[derive(Default)]
pub struct Doubts {
    /// The chart and course as last looked at.
    seen: Option<(Stamp, usize)>,
    grid: Option<Grid>,
    reviewing: Option<Job<GridReview>>,
    review: Option<GridReview>,
}

impl Doubts {
    pub fn update(&mut self, editor: &mut Editor) {
        if let Some(Ok(review)) = Job::finish(&mut self.reviewing) {
            editor.overlays.unsure = review.unsure.iter().map(|u| u.seconds.clone()).collect();
            self.review = Some(review);
        }
        let Some(analysis) = editor.audio.analysis() else {
            *self = Self::default();
            editor.overlays.unsure.clear();
            return;
        };
        let now = (editor.stamp(), editor.lane().course);
        if editor.timing_song || self.seen.replace(now) == Some(now) {
            return;
        }
        let grid = Grid::of(editor.course()).covering(editor.audio.seconds());
        if self.grid.as_ref() != Some(&grid) {
            let (grid, analysis) = (self.grid.insert(grid).clone(), analysis.clone());
            let review = move |_: &_| Ok(GridReview::new(&analysis, &grid));
            self.reviewing = Some(Job::spawn(&editor.ctx, "Checking the timing", review));
        }
    }

    pub fn ui(&self, ui: &mut Ui, editor: &mut Editor) {
        let Some(review) = &self.review else { return };
        widgets::section(ui, "Worth a listen");
        if review.unsure.is_empty() {
            widgets::hint(ui, "The grid fits the music throughout.");
        }
        for stretch in &review.unsure {
            let text = format!("{}: {}", widgets::bars_text(&stretch.bars), stretch.doubt);
            let is_here = stretch.seconds.contains(&editor.playhead());
            let row = widgets::list_row(ui, &text, is_here, |ui| text_ui(ui, &text));
            if row.response.clicked() {
                editor.seek(stretch.seconds.start);
                editor.settings.audio.metronome_on = true;
                editor.playback.audition(stretch.seconds.clone());
            }
        }
    }
}

pub fn go_to_next(editor: &mut Editor) {
    let starts = || editor.overlays.unsure.iter().map(|seconds| seconds.start);
    let next = starts().find(|&start| start > editor.playhead() + 0.01);
    match next.or(starts().next()) {
        Some(seconds) => editor.seek(seconds),
        None => editor.notices.info("No stretch of the timing is in doubt"),
    }
}
