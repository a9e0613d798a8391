use bachi_chart::check::Severity;
use egui::{Color32, Label, Ui, WidgetText};

use super::{Icon, icon};
use crate::window::theme;

/// How good or bad a piece of news is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Info,
    Success,
    Warning,
    Error,
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Hint => Self::Info,
            Severity::Warning => Self::Warning,
            Severity::Error => Self::Error,
        }
    }
}

impl Tone {
    pub fn mark(self) -> (Icon, Color32) {
        match self {
            Self::Info => (Icon::Info, theme::HINT),
            Self::Success => (Icon::CircleCheck, theme::SUCCESS),
            Self::Warning => (Icon::TriangleAlert, theme::WARNING),
            Self::Error => (Icon::CircleAlert, theme::ERROR),
        }
    }

    /// A row of the tone's mark and `text`.
    pub fn remark(self, ui: &mut Ui, text: impl Into<WidgetText>) {
        let (mark, colour) = self.mark();
        ui.horizontal(|ui| {
            ui.label(icon(mark).color(colour));
            ui.add(Label::new(text).wrap());
        });
    }
}
