//! Live review of the open chart: findings and their fixes, sync with the music, and statistics.

mod current;
mod findings;
mod panel;
mod repair;
mod statistics;
mod sync;

use egui::Ui;

use self::findings::Findings;
use self::statistics::Statistics;
use self::sync::SyncWatch;
use super::settings::RightTab;
use super::{Command, Editor, Feature, Job};

#[derive(Default)]
pub struct Review {
    findings: Findings,
    repairing: Option<repair::Repairing>,
    sync: SyncWatch,
    statistics: Statistics,
}

impl Review {
    pub fn findings_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        // The timeline may have changed the chart earlier in this frame.
        self.findings.refresh(editor);
        panel::toolbar_ui(ui, &self.findings, editor);
        Job::ui(&mut self.repairing, ui);
        self.sync.ui(ui, editor);
        panel::list_ui(ui, &mut self.findings, editor);
    }

    pub fn statistics_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.statistics.ui(ui, editor);
    }
}

impl Feature for Review {
    fn update(&mut self, editor: &mut Editor) {
        repair::finish(&mut self.repairing, editor);
        self.findings.update(editor);
        self.sync.update(editor);
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        match command {
            Command::ShowFindings => editor.settings.layout.right.show(RightTab::Findings),
            Command::ShowStatistics => editor.settings.layout.right.show(RightTab::Statistics),
            Command::FixSafely => self.repairing = Some(repair::start(editor)),
            Command::FixOffset => self.sync.fix_offset(editor),
            _ => return self.findings.run(command, editor),
        }
        true
    }
}
