//! One frame of the window: read the keys, run the commands, then lay everything out.

use std::path::Path;

use egui::Ui;

use super::actions::Actions;
use super::assistant::Assistant;
use super::chrome::{self, Chrome, Panes};
use super::files::Files;
use super::inspector;
use super::keyboard::{Keyboard, Stroke};
use super::preview::Preview;
use super::review::Review;
use super::settings::{LeftTab, RightTab, Store};
use super::timeline::{self, Timeline};
use super::timing::Timing;
use super::{Command, Editor, Feature, Launch, placement, theme};
use crate::playback::Playback;

pub struct Window {
    pub editor: Editor,
    store: Store,
    keyboard: Keyboard,
    chrome: Chrome,
    files: Files,
    session: Session,
}

/// The features that start afresh with each chart. They run only while one is open.
#[derive(Default)]
struct Session {
    document: u64,
    actions: Actions,
    review: Review,
    assistant: Assistant,
    preview: Preview,
    timeline: Timeline,
    timing: Timing,
}

impl Session {
    /// In the order in which they are offered each command.
    fn features(&mut self) -> Vec<&mut dyn Feature> {
        vec![
            &mut self.preview,
            &mut self.timing,
            &mut self.review,
            &mut self.timeline,
            &mut self.actions,
            &mut self.assistant,
        ]
    }

    fn left_ui(&mut self, ui: &mut Ui, editor: &mut Editor, tab: LeftTab) {
        match tab {
            LeftTab::Timing => self.timing.ui(ui, editor),
            LeftTab::Assistant => self.assistant.ui(ui, editor),
            LeftTab::Song => inspector::song_ui(ui, editor),
        }
    }

    fn right_ui(&mut self, ui: &mut Ui, editor: &mut Editor, tab: RightTab) {
        match tab {
            RightTab::Inspector => inspector::selection_ui(ui, editor),
            RightTab::Findings => self.review.findings_ui(ui, editor),
            RightTab::Statistics => self.review.statistics_ui(ui, editor),
            RightTab::History => inspector::history_ui(ui, editor),
        }
    }

    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let panes = Panes::new(ui, editor);
        panes.left(ui, editor, |ui, editor, tab| self.left_ui(ui, editor, tab));
        panes.right(ui, editor, |ui, editor, tab| self.right_ui(ui, editor, tab));
        // After the side panes, so that a field commits its text before a press changes the selection.
        panes.lower(ui, |ui| self.timeline.ui(ui, editor));
        panes.centre(ui, |ui| self.preview.ui(ui, editor));
        panes.splitters(ui, editor);
    }
}

impl Window {
    /// `folder` holds the settings, the keymap and recovery files.
    pub fn new(
        creation: &eframe::CreationContext,
        folder: &Path,
        playback: Playback,
        launch: Launch,
    ) -> Self {
        let ctx = &creation.egui_ctx;
        theme::apply(ctx);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
            options.input_options.zoom_modifier |= egui::Modifiers::ALT;
        });
        creation.wgpu_render_state.iter().for_each(timeline::install);

        let store = Store::open(folder);
        placement::restore(creation, &store.settings().layout);
        let mut editor = Editor::new(ctx, folder, store.settings().clone(), playback);
        store.problem.iter().for_each(|problem| editor.notices.error(problem));
        chrome::load_keymap(&mut editor);
        let files = Files::new(&mut editor, launch);
        Self {
            editor,
            store,
            keyboard: Keyboard::default(),
            chrome: Chrome::default(),
            files,
            session: Session::default(),
        }
    }

    /// Where things are in the timeline, as of the last frame.
    pub fn timeline(&self) -> &Timeline {
        &self.session.timeline
    }

    fn each_feature(&mut self, mut visit: impl FnMut(&mut dyn Feature, &mut Editor) -> bool) {
        let editor = &mut self.editor;
        let always: Vec<&mut dyn Feature> = vec![&mut self.chrome, &mut self.files];
        let taken = always.into_iter().any(|feature| visit(feature, editor));
        if self.session.document != editor.stamp().document {
            self.session = Session { document: editor.stamp().document, ..Session::default() };
        }
        for feature in self.session.features() {
            if taken || !editor.is_open() || visit(feature, editor) {
                break;
            }
        }
    }

    fn run(&mut self, command: Command) {
        if self.editor.can_run(command) {
            self.each_feature(|feature, editor| feature.run(command, editor));
        }
    }

    fn read_keys(&mut self) {
        for stroke in self.keyboard.read(&self.editor.ctx, &self.editor.keymap) {
            match stroke {
                Stroke::Press(command) => self.run(command),
                _ if !self.editor.is_open() => {}
                Stroke::Release(command) => {
                    self.session.timeline.release(command, &mut self.editor)
                }
                Stroke::Paste(text) => super::actions::paste(&mut self.editor, &text),
            }
        }
    }
}

impl eframe::App for Window {
    /// Runs before each frame, and alone while the window is minimized or covered.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.files.guard_work(&mut self.editor);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.editor.begin_frame();
        self.read_keys();
        while let Some(command) = self.editor.next_command() {
            self.run(command);
        }
        self.each_feature(|feature, editor| {
            feature.update(editor);
            false
        });

        let editor = &mut self.editor;
        chrome::top_bar(ui, editor);
        if editor.is_open() {
            self.session.ui(ui, editor);
        } else {
            chrome::welcome(ui, editor);
        }
        editor.notices.ui(ui.ctx());

        editor.end_frame();
        self.keyboard.end_frame(ui.ctx());
        placement::remember(editor);
        if let Err(error) = self.store.update(ui.ctx(), &editor.settings) {
            editor.notices.error(error);
        }
    }

    fn on_exit(&mut self) {
        if let Err(error) = self.store.flush() {
            eprintln!("warning: {error:#}");
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::WELL.to_normalized_gamma_f32()
    }
}
