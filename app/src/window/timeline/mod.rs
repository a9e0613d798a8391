//! The timeline: its toolbar, its rows over one time axis, and the overview under them.

mod axis;
mod beds;
mod effects;
mod events;
mod grid;
mod gutter;
mod held_span;
mod lanes;
mod markers;
mod overview;
mod pointer;
mod rows;
mod ruler;
mod scene;
mod scope;
mod sound_row;
mod strips;
mod toolbar;

use egui::{Pos2, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use self::axis::Axis;

use self::effects::Effects;
use self::held_span::HeldSpan;
use self::pointer::{Pointer, Tool};
use self::rows::Rows;
pub use self::rows::{EventRow, Row};
use self::scene::Scene;
pub use self::scope::install;
use self::strips::Density;

use super::{Command, Editor, Feature};

const TOOLBAR_HEIGHT: f32 = 40.0;
const OVERVIEW_HEIGHT: f32 = 38.0;
/// The width of the names at the left of the rows.
const GUTTER: f32 = 92.0;
const ZOOM_STEP: f64 = 1.5;

#[derive(Default)]
pub struct Timeline {
    pointer: Pointer,
    held_span: Option<HeldSpan>,
    effects: Effects,
    density: Density,
    /// The user has scrolled away from a moving playhead, and is left there until it stops.
    looking_away: bool,
    last_playhead: f64,
    last_layout: Option<(Axis, Rows)>,
}

impl Feature for Timeline {
    fn run(&mut self, command: Command, editor: &mut Editor) -> bool {
        if let Some(kind) = held_span::kind(command) {
            held_span::press(&mut self.held_span, kind, editor);
            return true;
        }
        match command {
            Command::Deselect => {
                return self.held_span.take().is_some() || self.pointer.back_out(editor);
            }
            Command::NextTool => self.pointer.tool = self.pointer.tool.next(),
            Command::LaneAbove => change_lane(editor, -1),
            Command::LaneBelow => change_lane(editor, 1),
            Command::ZoomIn => editor.camera.zoom(ZOOM_STEP, editor.playhead()),
            Command::ZoomOut => editor.camera.zoom(1.0 / ZOOM_STEP, editor.playhead()),
            Command::ZoomToFit => {
                let selected =
                    editor.selection.extent(editor.track()).map(|places| editor.seconds(places));
                editor.camera.fit(selected.unwrap_or_else(|| editor.extent()));
            }
            Command::Follow => {
                (editor.settings.follow, self.looking_away) = (!editor.settings.follow, false)
            }
            Command::Spectrogram => editor.settings.spectrogram ^= true,
            Command::AllCourses => editor.settings.all_courses ^= true,
            Command::AllEventRows => editor.settings.all_event_rows ^= true,
            _ => return false,
        }
        true
    }
}

impl Timeline {
    /// The key that ran `command` has come up.
    pub(super) fn release(&mut self, command: Command, editor: &mut Editor) {
        if held_span::kind(command).is_some() {
            held_span::release(&mut self.held_span, editor);
        }
    }

    /// The middle of a row at a moment, if the row is shown.
    pub fn locate(&self, row: Row, seconds: f64) -> Option<Pos2> {
        let (axis, rows) = self.last_layout.as_ref()?;
        Some(pos2(axis.x_from_time(seconds), rows.y(row)?.center()))
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let whole = ui.max_rect();
        let (toolbar, rest) = whole.split_top_bottom_at_y(whole.top() + TOOLBAR_HEIGHT);
        let (body, overview) = rest.split_top_bottom_at_y(rest.bottom() - OVERVIEW_HEIGHT);
        let (gutter, canvas) = body.split_left_right_at_x(body.left() + GUTTER);
        toolbar::ui(ui, toolbar, editor, &mut self.pointer.tool);

        let axis = self.move_camera(ui, editor, canvas.x_range());
        let response =
            ui.interact(canvas, ui.make_persistent_id("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
        self.looking_away |= pointer::scroll(&response, editor, &axis, self.looking_away);
        self.pointer.update(&response, editor, &axis, &Rows::new(editor, canvas.y_range()));

        let rows = Rows::new(editor, canvas.y_range());
        self.density.update(editor);
        self.effects.update(editor, &axis, self.pointer.is_dragging());
        self.paint(ui, editor, canvas, &axis, &rows);
        sound_row::status_ui(ui, editor, canvas, &rows);
        gutter::ui(ui, editor, gutter, &rows);
        self.looking_away |= overview::ui(ui, editor, overview, &self.density);
        self.last_layout = Some((axis, rows));
    }

    fn move_camera(&mut self, ui: &Ui, editor: &mut Editor, x: Rangef) -> Axis {
        let (playhead, mut extent) = (editor.playhead(), editor.extent());
        let played = playhead - std::mem::replace(&mut self.last_playhead, playhead);
        self.looking_away &= editor.playback.is_playing();
        if editor.playback.is_playing()
            && editor.settings.follow
            && !self.looking_away
            && !self.pointer.is_dragging()
        {
            editor.camera.follow(playhead, if played < 0.25 { played } else { 0.0 });
        }
        extent = extent.start.min(playhead)..extent.end.max(playhead);
        if editor.camera.advance(ui.input(|input| input.stable_dt), x.span(), &extent) {
            ui.request_repaint();
        }
        Axis::new(x, editor.camera.times())
    }

    /// From the back to the front.
    fn paint(&mut self, ui: &Ui, editor: &Editor, canvas: Rect, axis: &Axis, rows: &Rows) {
        let scene = &mut Scene::new(ui.painter_at(canvas), editor, axis, rows);
        beds::paint(scene);
        sound_row::paint(scene);
        grid::lines(scene);
        sound_row::annotate(scene);
        ruler::paint(scene);
        events::paint(scene);
        strips::paint(scene, &self.density);
        markers::range(scene);
        markers::playhead(scene);
        lanes::paint(scene);
        self.effects.paint(scene);
        self.held_span.iter().for_each(|span| span.paint(scene));
        self.pointer.paint(scene);
    }
}

fn change_lane(editor: &mut Editor, by: isize) {
    let index = editor.views().iter().position(|view| view.lane == editor.lane());
    let next = index.and_then(|index| editor.views().get(index.checked_add_signed(by)?));
    if let Some(lane) = next.map(|view| view.lane) {
        editor.activate(lane);
    }
}
