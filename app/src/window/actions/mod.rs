//! What the editing, moving and playing commands do.

mod clipboard;
mod denominator;
mod navigate;
mod notes;
mod prompt;
mod select;
mod structure;
mod transport;

pub use self::clipboard::paste;
use self::denominator::Denominator;
pub use self::notes::{new_span, strike};
use self::prompt::Prompt;
pub use self::transport::SPEEDS;

use super::editor::Selection;
use super::{Command, Editor, Feature};

#[derive(Default)]
pub struct Actions {
    prompt: Option<Prompt>,
    denominator: Option<Denominator>,
}

impl Feature for Actions {
    fn update(&mut self, editor: &mut Editor) {
        self.prompt.take_if(|prompt| prompt.show(editor));
        self.denominator.take_if(|dialog| dialog.show(editor));
        stretch_open_range(editor);
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        match command {
            Command::Undo => editor.jump_to(editor.document().position() - 1),
            Command::Redo => editor.jump_to(editor.document().position() + 1),
            Command::GoToBar => self.prompt = Some(Prompt::place()),
            Command::CustomGrid => self.prompt = Some(Prompt::grid()),
            Command::Denominator => self.denominator = Some(Denominator::new(editor)),
            _ => {
                let runs = [
                    notes::run,
                    select::run,
                    navigate::run,
                    transport::run,
                    clipboard::run,
                    structure::run,
                ];
                let taken = runs.iter().any(|run| run(command, editor));
                stretch_open_range(editor);
                return taken;
            }
        }
        true
    }
}

/// A range that has been started and not ended reaches to the cursor.
fn stretch_open_range(editor: &mut Editor) {
    if let Some(anchor) = editor.selection.anchor {
        let range = Selection::of_range(editor.track(), anchor, editor.cursor());
        editor.selection = Selection { anchor: Some(anchor), ..range };
    }
}

/// The selection, or else the note under the cursor.
fn in_hand(editor: &Editor) -> bachi_chart::Selection {
    if editor.selection.is_empty() {
        bachi_chart::Selection::of(editor.track().note_over(editor.cursor()).map(|note| note.at))
    } else {
        editor.selection.items()
    }
}
