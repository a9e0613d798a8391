//! Judges sync again after each change, off the UI thread, and offers the OFFSET fix.

use std::sync::{Arc, OnceLock};

use bachi_assist::Analysis;
use bachi_assist::sync::{Listener, Report, Verdict};
use bachi_chart::Edit;
use egui::{Label, RichText, Sides, Ui};

use crate::text::percent;
use crate::window::editor::Stamp;
use crate::window::widgets::{self, Icon};
use crate::window::{Command, Editor, Job, theme};

#[derive(Default)]
pub struct SyncWatch {
    song: Option<Arc<Song>>,
    judging: Option<Job<Option<Report>>>,
    /// The chart that the latest job was given.
    asked: Stamp,
    /// The latest answer, which is about an earlier chart while `judging`.
    report: Option<Report>,
    /// The course whose trace the timeline has.
    traced: Option<usize>,
}

struct Song {
    analysis: Arc<Analysis>,
    listener: OnceLock<Listener>,
}

impl SyncWatch {
    pub fn update(&mut self, editor: &mut Editor) {
        let analysis = editor.audio.analysis();
        if self.song.as_ref().map(|song| Arc::as_ptr(&song.analysis)) != analysis.map(Arc::as_ptr) {
            let song = analysis
                .cloned()
                .map(|analysis| Arc::new(Song { analysis, listener: OnceLock::new() }));
            *self = Self { song, ..Self::default() };
        }
        match Job::finish(&mut self.judging) {
            Some(Ok(report)) => (self.report, self.traced) = (report, None),
            Some(Err(error)) => editor.notices.error(error),
            None => {}
        }
        if let Some(song) =
            self.song.clone().filter(|_| self.judging.is_none() && self.asked != editor.stamp())
        {
            let chart = editor.chart().clone();
            let judge = move |_: &_| {
                Ok(song.listener.get_or_init(|| Listener::new(&song.analysis)).judge(&chart))
            };
            (self.judging, self.asked) =
                (Some(Job::spawn(&editor.ctx, "Judging sync", judge)), editor.stamp());
        }
        let course = editor.lane().course;
        if self.traced.replace(course) != Some(course) {
            let judged = self.report.as_ref().and_then(|report| report.course(course));
            editor.overlays.sync = judged.map(|judged| judged.trace.clone()).unwrap_or_default();
        }
    }

    pub fn fix_offset(&self, editor: &mut Editor) {
        match &self.report {
            _ if self.song.is_none() => {
                editor.notices.info("sync is judged once the audio has been analysed")
            }
            _ if self.judging.is_some() || self.asked != editor.stamp() => {
                editor.notices.info("sync is still being judged")
            }
            None => editor.notices.info("there are too few hits to judge sync"),
            Some(report) => match report.offset_fix() {
                Some(by) => drop(editor.apply_as("Fix OFFSET", Edit::ShiftOffset(by))),
                None => editor.notices.info(report.describe(editor.chart())),
            },
        }
    }

    pub fn ui(&self, ui: &mut Ui, editor: &mut Editor) {
        let Some(report) = &self.report else { return };
        let score = report.course(editor.lane().course).map_or(report.score, |judged| judged.score);
        let colour =
            if report.verdict == Verdict::InSync { theme::SUCCESS } else { theme::WARNING };
        let text = RichText::new(report.describe(editor.chart()));
        let verdict = |ui: &mut Ui| {
            ui.label(widgets::icon(Icon::AudioWaveform).color(colour));
            ui.add(
                Label::new(if report.verdict == Verdict::InSync { text.weak() } else { text })
                    .wrap(),
            );
        };
        let action = |ui: &mut Ui| {
            if report.offset_fix().is_some() {
                let button = widgets::primary_button(ui, "Fix OFFSET");
                editor.send_on_click(button, Command::FixOffset);
            } else if let Verdict::Slips { during, .. } = &report.verdict {
                if ui.button("Go there").clicked() {
                    let culprit =
                        report.culprit.filter(|&course| course < editor.chart().courses.len());
                    editor.activate(culprit.unwrap_or(editor.lane().course));
                    editor.seek(during.start);
                }
            } else {
                ui.weak(percent(score.into()))
                    .on_hover_text("How well this course's hits match attacks in the music");
            }
        };
        Sides::new().height(theme::CONTROL_HEIGHT).shrink_left().show(ui, verdict, action);
    }
}
