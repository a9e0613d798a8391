//! Small dialogs that ask for one typed value.

use bachi_chart::Pos;
use bachi_chart::limits::MAX_BARS;
use bachi_chart::tja::number;

use crate::window::snap::Snap;
use crate::window::{Editor, widgets};

pub struct Prompt {
    title: &'static str,
    advice: &'static str,
    /// Acts on the text, or gives `None` if it makes no sense.
    accept: fn(&mut Editor, &str) -> Option<()>,
    text: String,
    refused: bool,
}

impl Prompt {
    pub fn place() -> Self {
        Self::new("Go to", "A bar number such as 33, or a time such as 1:05.5", go_to)
    }

    pub fn grid() -> Self {
        let advice = "Steps in a whole note, from 1 to 960: 20 gives quintuplets and 28 septuplets";
        Self::new("Grid", advice, set_grid)
    }

    fn new(
        title: &'static str,
        advice: &'static str,
        accept: fn(&mut Editor, &str) -> Option<()>,
    ) -> Self {
        Self { title, advice, accept, text: String::new(), refused: false }
    }

    /// Returns whether it has closed.
    pub fn show(&mut self, editor: &mut Editor) -> bool {
        let dialog = widgets::dialog(&editor.ctx.clone(), self.title, 300.0, |ui| {
            let entered = widgets::entry(ui, self.title, &mut self.text);
            if self.refused {
                ui.colored_label(ui.visuals().error_fg_color, self.advice);
            } else {
                widgets::hint(ui, self.advice);
            }
            entered
        });
        if dialog.inner {
            self.refused = (self.accept)(editor, self.text.trim()).is_none();
        }
        (dialog.inner && !self.refused) || dialog.should_close()
    }
}

fn go_to(editor: &mut Editor, text: &str) -> Option<()> {
    if let Some((minutes, seconds)) = text.split_once(':') {
        let seconds = number::parse(minutes)? * 60.0 + number::parse(seconds)?;
        let extent = editor.extent();
        editor.seek(seconds.clamp(extent.start, extent.end));
    } else {
        let bar = text.parse::<usize>().ok()?.checked_sub(1).filter(|&bar| bar < MAX_BARS)?;
        editor.go_to(Pos::bar_start(bar));
    }
    Some(())
}

fn set_grid(editor: &mut Editor, text: &str) -> Option<()> {
    let division: Option<u32> = text.strip_prefix("1/").unwrap_or(text).parse().ok();
    editor.settings.grid = division.filter(|division| Snap::RANGE.contains(division))?.into();
    Some(())
}
