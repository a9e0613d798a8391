//! The game as a player would see it, and drumming on the keys: test play and recording.

mod backdrop;
mod drum;
mod effects;
mod judge;
mod lane;
mod recording;
mod results;
mod scene;
mod sound;
mod stage;
mod test_play;

use bachi_chart::{EventKind, Hit, Timed};
use egui::{Align, Align2, Layout, Rect, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use self::judge::Score;
use self::recording::Recording;
use self::scene::Scene;
pub use self::sound::{output_ui, volumes_ui};
use self::stage::Stage;
use self::test_play::TestPlay;
use super::{Command, Editor, Feature, Menu, theme};
use crate::text::counted;

const HEADER_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Preview {
    test: Option<TestPlay>,
    /// The last test play's score, until it is dismissed.
    result: Option<Score>,
    recording: Option<Recording>,
}

impl Feature for Preview {
    fn update(&mut self, editor: &mut Editor) {
        self.recording.take_if(|recording| !recording.update(editor));
        if self.test.as_mut().is_some_and(|test| !test.update(editor)) {
            self.stop_test(editor);
        }
        editor.set_on(Command::TestPlay, self.test.is_some());
    }

    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        match (&mut self.test, stroke(command), command) {
            (Some(test), Some(hit), _) => test.strike(hit, editor),
            (Some(_), _, Command::TestPlay | Command::PlayPause | Command::Deselect) => {
                self.stop_test(editor)
            }
            // A finger that slips off the drum keys must not edit the chart.
            (Some(_), ..) => return !matches!(command.menu(), Menu::Play | Menu::Go | Menu::View),
            (None, _, Command::TestPlay) => {
                (self.test, self.result) = (TestPlay::start(editor), None)
            }
            (None, Some(hit), _) if editor.playback.is_playing() => {
                self.recording.get_or_insert_with(|| Recording::new(editor)).strike(hit, editor);
            }
            _ => return false,
        }
        true
    }
}

impl Preview {
    fn stop_test(&mut self, editor: &mut Editor) {
        let score = self.test.take().map(|test| test.stop(editor));
        self.result = score.filter(|score| !score.lateness.is_empty());
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (header, body) =
            ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + HEADER_HEIGHT);
        let stage = Stage::new(body);
        let (now, speed, timed) =
            (editor.playhead(), editor.playback.speed(), &editor.heard().timed);
        let scene = match &self.test {
            Some(test) => test.judge.scene(now, speed),
            None => Scene::autoplay(timed, now, editor.playback.is_playing().then_some(speed)),
        };
        let painter = ui.painter();
        backdrop::paint(painter, &stage, body.top() - HEADER_HEIGHT / 3.0, now, timed.gogo_at(now));
        lane::paint(painter, &stage, timed, &scene, now);
        drum::paint(painter, &stage, &scene);
        effects::paint(painter, &stage, timed, &scene, now);
        match (&self.test, &self.result) {
            (Some(test), _) => results::paint_timing(painter, stage.below, &test.judge),
            (None, None) => {
                let font = theme::font((0.65 * stage.unit).round().max(11.0));
                painter.text(
                    stage.below.center(),
                    Align2::CENTER_CENTER,
                    lyric(timed, now),
                    font,
                    theme::TEXT,
                );
            }
            _ => {}
        }
        let gogo = if timed.gogo_at(now) { ", go-go" } else { "" };
        let response = ui.interact(stage.lane, ui.make_persistent_id("lane"), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Image,
                true,
                format!("Game preview: combo {}{gogo}", scene.combo),
            )
        });

        self.header_ui(&mut row(ui, header, "header"), editor);
        let footer = &mut row(ui, stage.below, "result");
        self.result.take_if(|score| results::summary_ui(footer, score, editor));
    }

    fn header_ui(&self, ui: &mut Ui, editor: &mut Editor) {
        let course = editor.course();
        ui.label(
            RichText::new(course.name()).font(theme::strong_font(13.0)).color(theme::TEXT_STRONG),
        );
        if course.is_branched() {
            ui.weak(format!("{} route", editor.lane().route));
        }
        ui.add_space(8.0);
        let score = self.test.as_ref().map(|test| &test.judge.score).or(self.result.as_ref());
        match (&self.recording, score) {
            (Some(recording), _) => {
                ui.colored_label(
                    theme::ERROR,
                    format!("Recording: {}", counted(recording.count(), "note")),
                );
            }
            (None, Some(score)) => results::tally_ui(ui, score),
            (None, None) => {
                let room = vec2(ui.available_width() - 120.0, theme::CONTROL_HEIGHT);
                let title =
                    egui::Label::new(RichText::new(editor.chart().title()).weak()).truncate();
                ui.allocate_ui(room, |ui| ui.add(title));
            }
        }
        let text = if self.test.is_some() { "Stop the test" } else { "Test play" };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            editor.command_button(ui, Command::TestPlay, text)
        });
    }
}

fn row(ui: &mut Ui, rect: Rect, name: &str) -> Ui {
    let rect = rect.shrink2(vec2(theme::PANEL_MARGIN.into(), 0.0));
    ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::left_to_right(Align::Center)),
    )
}

fn stroke(command: Command) -> Option<Hit> {
    match command {
        Command::Don => Some(Hit::Don),
        Command::Ka => Some(Hit::Ka),
        Command::BigDon => Some(Hit::BigDon),
        Command::BigKa => Some(Hit::BigKa),
        _ => None,
    }
}

/// The second of the song that was being heard when this frame's key went down. Key events carry
/// no time, so the best guess is halfway through the last frame.
fn stroke_time(editor: &Editor) -> f64 {
    let frame = editor.ctx.input(|input| input.unstable_dt).min(0.1);
    editor.playhead() - f64::from(frame) / 2.0 * editor.playback.speed()
}

fn lyric(timed: &Timed, now: f64) -> &str {
    let mut begun = timed.events.iter().rev().filter(|event| event.seconds <= now);
    let latest = begun.find_map(|event| match &event.kind {
        EventKind::Lyric(text) => Some(&**text),
        _ => None,
    });
    latest.unwrap_or_default()
}
