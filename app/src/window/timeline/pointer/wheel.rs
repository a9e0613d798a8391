use egui::{PointerButton, Response};

use crate::window::timeline::axis::Axis;
use crate::window::{Command, Editor};

/// The wheel, the middle button and the side buttons. Returns whether the view was scrolled.
pub fn scroll(response: &Response, editor: &mut Editor, axis: &Axis, looking_away: bool) -> bool {
    let mut points =
        if response.dragged_by(PointerButton::Middle) { response.drag_delta().x } else { 0.0 };
    if let Some(pos) = response.hover_pos() {
        let (wheel, zoom, fast) = response.ctx.input(|input| {
            (input.smooth_scroll_delta(), input.zoom_delta(), input.modifiers.shift)
        });
        points += (wheel.x + wheel.y) * if fast { 6.0 } else { 2.0 };
        if zoom != 1.0 {
            let following = editor.playback.is_playing() && editor.settings.follow && !looking_away;
            editor.camera.zoom(
                zoom.into(),
                if following { editor.playhead() } else { axis.time_from_x(pos.x) },
            );
            response.ctx.request_repaint();
        }
        for (button, command) in [
            (PointerButton::Extra1, Command::CoarserGrid),
            (PointerButton::Extra2, Command::FinerGrid),
        ] {
            if response.clicked_by(button) {
                editor.send(command);
            }
        }
    }
    if points != 0.0 {
        editor.camera.pan(-f64::from(points) / axis.points_per_second);
        response.ctx.request_repaint();
    }
    points != 0.0
}
