//! The mouse on the timeline.

mod begin;
mod boxed;
mod click;
mod drag;
mod target;
mod tool;
mod wheel;

use bachi_chart::Lane;
use egui::{CursorIcon, Modifiers, PointerButton, Popup, Pos2, Rect, Response};

use self::drag::Drag;
use self::target::{Part, Target, paint_grips};
pub use self::tool::Tool;
pub use self::wheel::scroll;
use super::axis::Axis;
use super::rows::{EventRow, Row, Rows};
use super::scene::{Hotspot, Scene};
use crate::window::notes::NoteBatch;
use crate::window::{Editor, chrome, theme};

/// The pointer as the timeline sees it in one frame.
pub struct Aim {
    pub pos: Pos2,
    pub seconds: f64,
    pub modifiers: Modifiers,
}

#[derive(Default)]
pub struct Pointer {
    pub tool: Tool,
    drag: Option<Drag>,
    hover: Option<(Target, Aim)>,
    /// As painted in the last frame.
    hotspots: Vec<(Rect, Hotspot)>,
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Abandons a drag, or with nothing selected puts the tool down. Returns whether it did.
    pub fn back_out(&mut self, editor: &mut Editor) -> bool {
        if self.drag.take().is_some() {
            editor.cancel_drag();
            return true;
        }
        editor.selection.is_empty() && std::mem::take(&mut self.tool) != Tool::Select
    }

    pub fn update(&mut self, response: &Response, editor: &mut Editor, axis: &Axis, rows: &Rows) {
        let ctx = &response.ctx;
        let (modifiers, latest, origin) = ctx.input(|input| {
            (input.modifiers, input.pointer.latest_pos(), input.pointer.press_origin())
        });
        let aim = |pos: Pos2| Aim { pos, seconds: axis.time_from_x(pos.x), modifiers };
        let pressed = |button| {
            let ours = response.is_pointer_button_down_on() || response.clicked_by(button);
            ours && ctx.input(|input| input.pointer.button_pressed(button))
        };
        editor.overlays.barline_drag = None;
        if let Some(aim) = origin.or(latest).map(aim).filter(|_| !Popup::is_any_open(ctx)) {
            let target = target::find(&self.hotspots, editor, axis, rows, aim.pos);
            if let Some(target) = target.filter(|_| pressed(PointerButton::Primary)) {
                self.drag = click::press(self.tool, editor, target, &aim);
            } else if pressed(PointerButton::Secondary) {
                self.drag = Some(Drag::boxed(editor, rows, &aim));
            }
        }
        if let Some(aim) = latest.map(aim) {
            let (held, moved) = ctx
                .input(|input| (input.pointer.any_down(), input.pointer.is_decidedly_dragging()));
            self.drag.take_if(|drag| !drag.update(editor, axis, rows, &aim, moved, held));
        }

        let hover = response.hover_pos().filter(|_| self.drag.is_none());
        self.hover = hover.and_then(|pos| {
            Some((target::find(&self.hotspots, editor, axis, rows, pos)?, aim(pos)))
        });
        if let Some((target, aim)) = &self.hover {
            if response.double_clicked() && self.tool == Tool::Select {
                click::double_click(editor, target, aim);
            } else if response.secondary_clicked() {
                click::aim_menu(editor, target, aim);
            }
            self.explain(response, editor, target);
        }
        Popup::context_menu(response).style(chrome::menu_style).show(|ui| click::menu(ui, editor));
    }

    /// Sets the cursor and tooltip that say what a press would do.
    fn explain(&self, response: &Response, editor: &Editor, target: &Target) {
        let (cursor, tip) = match target {
            Target::Hotspot(Hotspot::Barline(_)) => {
                (CursorIcon::ResizeHorizontal, "Drag this barline onto the beat")
            }
            Target::Hotspot(Hotspot::Denominator(_)) => {
                (CursorIcon::PointingHand, "The slots this bar is written in. Click to change.")
            }
            Target::Hotspot(Hotspot::Mark(index)) => (
                CursorIcon::PointingHand,
                editor.overlays.marks.get(*index).map_or("", |mark| &mark.text),
            ),
            Target::Hotspot(_) => (CursorIcon::PointingHand, ""),
            Target::Note(_, _, Part::Start | Part::End)
                if matches!(self.tool, Tool::Select | Tool::Span(_)) =>
            {
                (CursorIcon::ResizeHorizontal, "")
            }
            Target::Note(..) if self.tool == Tool::Select => (CursorIcon::Grab, ""),
            Target::Row(Row::Events(EventRow::GoGo)) => {
                (CursorIcon::Default, "Drag to add or remove go-go")
            }
            Target::Row(Row::Events(EventRow::Barlines)) => {
                (CursorIcon::Default, "Drag to hide or show barlines")
            }
            Target::Row(Row::Events(_)) => (CursorIcon::Default, "Double-click to add"),
            _ => return,
        };
        response.ctx.set_cursor_icon(cursor);
        if !tip.is_empty() {
            response.clone().on_hover_text_at_pointer(tip);
        }
    }

    /// Call this last: it also takes the scene's hotspots, for the next frame.
    pub fn paint(&mut self, scene: &mut Scene) {
        let editor = scene.editor;
        let mut selected = editor.selection.notes(editor.track());
        if let (Some(only), None) = (selected.next(), selected.next()) {
            paint_grips(scene, &only);
        }
        match &self.hover {
            Some((Target::Note(lane, note, _), _))
                if *lane == editor.lane() && self.tool == Tool::Select =>
            {
                paint_grips(scene, note)
            }
            Some((Target::Note(lane, ..) | Target::Row(Row::Lane(lane)), aim)) => {
                self.paint_ghost(scene, *lane, aim)
            }
            _ => {}
        }
        self.drag.iter().for_each(|drag| drag.show(scene));
        self.hotspots = std::mem::take(&mut scene.hotspots);
    }

    fn paint_ghost(&self, scene: &Scene, lane: Lane, aim: &Aim) {
        let (at, y) = (scene.editor.snap(aim.seconds), scene.row(Row::Lane(lane)));
        match self.tool.with(aim.modifiers).note(at) {
            Some(note) => {
                let (mut spot, mut batch) = (scene.spot(&note), NoteBatch::new(&scene.editor.ctx));
                spot.head.y = y.center();
                batch.ghost(note.kind, spot, 0.85);
                batch.paint(&scene.painter);
            }
            None => _ = scene.painter.vline(scene.x(at), y, (1.0, theme::TEXT_FAINT)),
        }
    }
}
