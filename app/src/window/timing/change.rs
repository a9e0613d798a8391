//! Applies a change of timing, asking first what any notes should hold on to.

use bachi_chart::{Chart, Edit, Grid, Keep};
use itertools::Itertools;

use crate::window::{Editor, widgets};

pub struct Change {
    name: &'static str,
    grid: Grid,
    /// Set if the grid only moves by these seconds, so that each course can keep its own tempos.
    nudge: Option<f64>,
}

impl Change {
    pub fn retime(name: &'static str, grid: Grid) -> Self {
        Self { name, grid, nudge: None }
    }

    pub fn nudge(name: &'static str, mut grid: Grid, seconds: f64) -> Self {
        grid.start = ((grid.start + seconds) * 1e6).round() / 1e6;
        Self { name, grid, nudge: Some(seconds) }
    }

    fn apply(self, keep: Keep, editor: &mut Editor) {
        let edit = match (self.nudge, keep) {
            (Some(seconds), Keep::Beats) => Edit::ShiftOffset(-seconds),
            _ => Edit::Retime { grid: self.grid, keep },
        };
        editor.apply_as(self.name, edit);
    }
}

#[derive(Default)]
pub struct Changes {
    /// The user's standing answer, if they gave one.
    pub keep: Option<Keep>,
    asking: Option<Change>,
    remember: bool,
}

impl Changes {
    pub fn propose(&mut self, change: Change, editor: &mut Editor) {
        let unneeded = (!has_notes(editor.chart())).then_some(Keep::Beats);
        match unneeded.or(self.keep) {
            Some(keep) => change.apply(keep, editor),
            None => (self.asking, self.remember) = (Some(change), false),
        }
    }

    /// Shows the question while there is one.
    pub fn ask(&mut self, editor: &mut Editor) {
        let Some(change) = &self.asking else { return };
        let tempos = editor.chart().courses.iter().map(|course| Grid::of(course).tempos);
        let courses_differ = change.nudge.is_none() && !tempos.into_iter().all_equal();
        let dialog = widgets::dialog(&editor.ctx, "What should the notes keep?", 400.0, |ui| {
            ui.label("Keeping their beats moves the notes with the grid. Keeping their times leaves them where they are heard, on other beats.");
            if courses_differ {
                widgets::hint(
                    ui,
                    "The courses have different tempo changes. All of them will take this timing.",
                );
            }
            ui.checkbox(&mut self.remember, "Do not ask again for this chart");
            widgets::dialog_buttons(ui, |ui| {
                let beats = widgets::primary_button(ui, "Keep beats").clicked();
                let times = ui.button("Keep times").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                beats.then_some(Keep::Beats).or(times.then_some(Keep::Times))
            })
        });
        let over = dialog.inner.is_some() || dialog.should_close();
        if let Some((change, keep)) = self.asking.take_if(|_| over).zip(dialog.inner) {
            self.keep = self.remember.then_some(keep);
            change.apply(keep, editor);
        }
    }
}

pub fn has_notes(chart: &Chart) -> bool {
    let drafted = chart.courses.iter().any(|course| course.draft.is_some());
    drafted || chart.lanes().any(|lane| !chart.track(lane).notes.is_empty())
}
