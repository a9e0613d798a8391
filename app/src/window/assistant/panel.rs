//! The assistant's panel: what to draft, what to do with a draft, and the knobs.

use std::ops::RangeInclusive;

use bachi_assist::draft::{Knob, Norms};
use bachi_chart::AssistantSettings;
use egui::{Slider, Ui};

use super::{Assistant, drafted_lanes};
use crate::window::widgets::{self, Icon};
use crate::window::{Command, Editor, Job};

impl Assistant {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.start_ui(ui, editor);
        verdict_ui(ui, editor);
        let before = editor.assistant.clone();
        knobs_ui(ui, &mut editor.assistant.clone());
        if editor.assistant != before {
            self.redraft(editor);
        }
    }
}
