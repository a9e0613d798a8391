//! What surrounds the work: menus, course tabs, panes, the welcome screen and general dialogs.

mod menus;
mod palette;
mod panes;
mod preferences;
mod shortcuts;
mod top_bar;
mod welcome;

use egui::{FocusDirection, ViewportCommand};

pub use self::menus::{menu_item, menu_style};
use self::palette::Palette;
pub use self::panes::Panes;
pub use self::top_bar::top_bar;
pub use self::welcome::welcome;

use super::{Command, Editor, Feature, Keymap, RightTab, keymap};

/// The general dialogs, and the commands that arrange the window.
#[derive(Default)]
pub struct Chrome(Option<Dialog>);

enum Dialog {
    Palette(Palette),
    Shortcuts,
    Settings,
}

impl Feature for Chrome {
    fn update(&mut self, editor: &mut Editor) {
        self.0.take_if(|dialog| match dialog {
            Dialog::Palette(palette) => palette.show(editor),
            Dialog::Shortcuts => shortcuts::show(editor),
            Dialog::Settings => preferences::show(editor),
        });
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        let (ctx, layout) = (&editor.ctx, &mut editor.settings.layout);
        match command {
            Command::Palette => self.0 = Some(Dialog::Palette(Palette::default())),
            Command::Shortcuts => self.0 = Some(Dialog::Shortcuts),
            Command::Settings => self.0 = Some(Dialog::Settings),
            Command::LargerInterface => layout.scale += 0.1,
            Command::SmallerInterface => layout.scale -= 0.1,
            Command::ResetInterface => layout.scale = 1.0,
            Command::LeftPanel => layout.left.open ^= true,
            Command::RightPanel => layout.right.open ^= true,
            Command::ShowHistory => layout.right.show(RightTab::History),
            Command::FocusControls => {
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::Next))
            }
            Command::FullScreen => {
                let full = ctx.input(|input| input.viewport().fullscreen == Some(true));
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full));
            }
            _ => return false,
        }
        true
    }
}

/// Reads the user's keymap, and says what in it could not be used.
pub fn load_keymap(editor: &mut Editor) {
    let problems;
    (editor.keymap, problems) = Keymap::load(&editor.folder);
    let path = editor.folder.join(keymap::FILE_NAME);
    for problem in problems {
        editor.notices.error(format!("In {}: {problem:#}", path.display()));
    }
}
