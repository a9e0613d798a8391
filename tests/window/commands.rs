//! The command table, and everything that is made from it.

use bachi::window::{Command, Keymap, Menu, chord_text};
use egui::{Modifiers, PointerButton, pos2};
use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::rig::{Rig, oni};

#[test]
fn the_manual_lists_every_command_with_its_keys() {
    let (manual, keymap) = (include_str!("../../docs/keys.md"), Keymap::default());
    let missing = Command::iter().filter(|&command| {
        let row = manual.lines().find(|line| line.contains(&format!("| `{command:?}` |")));
        let keys = keymap
            .chords(command)
            .take(2)
            .map(|chord| format!("`{}`", chord_text(chord)))
            .join(" ");
        row.is_none_or(|row| !row.starts_with(&format!("| {} | {keys}", command.label())))
    });
    assert_eq!(missing.collect_vec(), [], "each needs a row in docs/keys.md");
}

#[test]
fn menus_and_the_palette_run_commands() {
    let mut rig = Rig::bars("12,");
    rig.keys("Ctrl+A");
    rig.click("Notes");
    rig.click("Swap don and ka");
    assert_eq!(rig.notes(), "21");
    rig.keys("Ctrl+K");
    rig.type_text("toggle big");
    rig.keys("Enter");
    assert_eq!(rig.notes(), "43");
    rig.click("Edit");
    rig.click("Undo: Toggle accents");
    assert_eq!(rig.notes(), "21");
}

/// The harness itself fails on a control with no accessible name, or a missing glyph.
#[test]
fn every_menu_tab_and_sheet_opens() {
    let mut rig = Rig::bars("7008,");
    for menu in Menu::iter() {
        use egui_kittest::kittest::Queryable;
        rig.harness.get_by_role_and_label(egui::Role::Button, menu.into()).click();
        rig.idle();
        let first = &menu.sections()[0];
        assert!(rig.shows(first.title().unwrap_or(first.commands[0].label())), "{menu:?}");
        rig.keys("Escape");
    }
    rig.keys("F1");
    assert!(rig.shows("Select in a box") && rig.shows("Alt+Shift+F"));
    rig.keys("F Escape Ctrl+Comma");
    assert!(rig.shows("Reset the layout"));
    assert_eq!(rig.notes(), "7008", "keys do not reach the chart through a dialog");
}

#[test]
fn the_keyboard_moves_to_the_controls_and_back() {
    let mut rig = Rig::bars(",");
    rig.keys("F6 Tab F Enter");
    assert!(rig.shows("Select all notes"), "the second menu is open");
    rig.keys("Escape Escape D");
    assert_eq!(rig.notes(), "2");
}

/// Time that stops, jumps and runs backwards, with branches and an unclosed roll.
const GIMMICKS: &str = "1122,\n#MEASURE 0/4\n1,\n#MEASURE 7/8\n#DELAY -3\n7080102,\n#BPMCHANGE -90\n33,\n#BPMCHANGE 99999\n,\n\
    #BPMCHANGE 140\n#BRANCHSTART p,1,2\n#N\n1,\n#E\n2,\n#M\n#SCROLL 1+2i\n58,\n#BRANCHEND\n#MEASURE 9999/1\nC0F5,";

#[test]
fn no_run_of_commands_and_clicks_breaks_the_window_or_the_history() {
    // These open the desktop's own dialogs, or leave the chart.
    let stays =
        |command: &Command| command.menu() != Menu::File && !command.label().contains("picture");
    let commands = Command::iter().filter(stays).collect_vec();
    for (seed, bars) in [(1, GIMMICKS), (2, GIMMICKS), (3, "1020,\n5008,"), (4, "")] {
        let (mut rig, mut random) = (Rig::bars(bars), fastrand::Rng::with_seed(seed));
        for _ in 0..150 {
            if random.u8(..3) > 0 {
                rig.workspace().send(random.choice(&commands).copied().unwrap());
                rig.frame([]);
            } else {
                let path =
                    [(); 2].map(|()| pos2(random.f32() * 1280.0, 360.0 + random.f32() * 350.0));
                let button =
                    if random.bool() { PointerButton::Primary } else { PointerButton::Secondary };
                rig.drag_with(button, Modifiers::NONE, &path);
            }
            if rig.harness.ctx.memory(|memory| memory.top_modal_layer().is_some()) {
                rig.keys("Escape");
            }
        }
        assert!(rig.open().document().history().len() > 5, "seed {seed} made edits");
        rig.editor().jump_to(0);
        assert_eq!(rig.tja(), oni(bars));
    }
}
