//! The bar grid and the ruler, and the range and playhead that lie across them.

use bachi_chart::{Frac, Meter, Pos};
use egui::{Align2, Color32, Rangef, Rect, Shape, Stroke, pos2, remap_clamp, vec2};

use super::rows::Row;
use super::scene::{Hotspot, Lines, Scene};
use crate::window::{theme, widgets};

/// Lines fade in as their spacing grows through this range, in points.
const FADE: Rangef = Rangef {
    min: 4.0,
    max: 11.0,
};

/// Bar numbers are at least this many points apart.
const NUMBERED_EVERY: f32 = 44.0;

pub fn lines(scene: &mut Scene) {
    let (map, mut lines) = (scene.map(), Lines::new(&scene.painter));
    let bars = scene.bars_of(map);
    let (numbered, stride) = (stride(scene, NUMBERED_EVERY), stride(scene, 14.0));
    let lanes_end = scene.rows.lanes().last().map_or(0.0, |(_, y)| y.max);
    let stack = Rangef::new(scene.row(Row::Sound).min, lanes_end);
    for bar in bars.filter(|bar| bar % stride == 0) {
        if stride == 1 {
            subdivide(scene, &mut lines, bar, stack);
        }
        let colour = if bar % numbered == 0 {
            theme::GRID_BAR
        } else {
            theme::GRID_BEAT
        };
        lines.add(scene.x(Pos::bar_start(bar)), 1.0, scene.body(), colour);
    }

    let proposal = scene
        .editor
        .proposal(scene.editor.view())
        .map(|proposal| &proposal.laid.timed.map);
    if let Some(other) = proposal {
        for bar in scene.bars_of(other).filter(|bar| bar % stride == 0) {
            let seconds = other.bar_start(bar);
            if (seconds - map.bar_start(bar)).abs() > 1e-4 {
                lines.add(scene.axis.x_from_time(seconds), 1.0, stack, theme::ACCENT);
            }
        }
    }
    lines.paint(&scene.painter);

    let (visible, outside) = (scene.axis.visible(1.0), theme::WELL.gamma_multiply(0.5));
    let lanes = Rangef::new(scene.row(Row::Sound).max, lanes_end);
    scene.band(
        &(visible.start..map.bar_start(0).max(visible.start)),
        lanes,
        outside,
    );
    scene.band(&(map.end().min(visible.end)..visible.end), lanes, outside);
}

/// The power of two of bars that takes at least `points` on screen.
fn stride(scene: &Scene, points: f32) -> usize {
    let (map, times) = (scene.map(), scene.axis.visible(0.0));
    let bars = map.bars_at(times.end) - map.bars_at(times.start);
    let per_bar = f64::from(scene.axis.x.span()) / bars.max(1e-9);
    ((f64::from(points) / per_bar).ceil().min(1e9) as usize).next_power_of_two()
}

/// Beats cross every lane. Steps of the editing grid cross only the waveform and the active lane.
fn subdivide(scene: &Scene, lines: &mut Lines, bar: usize, stack: Rangef) {
    let meter = scene.map().meter(bar);
    let width = (scene.x(Pos::bar_start(bar + 1)) - scene.x(Pos::bar_start(bar))).abs();
    let shown = |count: u32| remap_clamp(width / count as f32, FADE, 0.0..=1.0);
    let on_screen = |at: Pos| Some(scene.x(at)).filter(|&x| scene.axis.x.contains(x));

    let (beats, grid) = (beats_in(meter), scene.editor.settings.grid);
    let step = grid.step(meter);
    let opacity = shown(step.count());
    for index in (1..step.count()).take_while(|_| opacity > 0.0) {
        let at = step.place(bar, index);
        if let Some(x) = on_screen(at).filter(|_| at.slot(beats).is_none()) {
            let colour = step_colour(Frac::new(index.into(), u32::from(grid).into()))
                .gamma_multiply(opacity);
            lines.add(x, 1.0, scene.active_lane(), colour);
            lines.add(x, 1.0, scene.row(Row::Sound), colour.gamma_multiply(0.6));
        }
    }
    let opacity = shown(beats);
    for x in (1..beats)
        .take_while(|_| opacity > 0.0)
        .filter_map(|beat| on_screen(Pos::new(bar, beat, beats)))
    {
        lines.add(
            x,
            1.0,
            stack,
            theme::GRID_BEAT.gamma_multiply(opacity * 0.7),
        );
        lines.add(
            x,
            1.0,
            scene.active_lane(),
            theme::GRID_BAR.gamma_multiply(opacity * 0.6),
        );
    }
}

/// The beats that a musician would count.
pub fn beats_in(meter: Meter) -> u32 {
    let beats = if meter.is_compound() {
        meter.beats / 3
    } else {
        meter.beats
    };
    beats.unsigned_abs().clamp(1, 256) as u32
}

/// `into_bar` is in whole notes.
fn step_colour(into_bar: Frac) -> Color32 {
    let denominator = *into_bar.denom();
    match denominator >> denominator.trailing_zeros() {
        1 if denominator <= 8 => theme::GRID_BEAT,
        1 => theme::GRID_STEP,
        3 => theme::GRID_TRIPLET,
        _ => theme::GRID_TUPLET,
    }
}

pub fn ruler(scene: &mut Scene) {
    let (y, map, painter) = (scene.row(Row::Ruler), scene.map(), scene.painter.clone());
    painter.rect_filled(Rect::from_x_y_ranges(scene.axis.x, y), 0, theme::PANEL);
    if let Some(looped) = scene.editor.playback.looped() {
        scene.band(&looped, y, theme::SUCCESS.gamma_multiply(0.14));
        scene.band(&looped, Rangef::new(y.min, y.min + 2.0), theme::SUCCESS);
    }
    let (stride, mut lines, mut free_from) = (
        stride(scene, NUMBERED_EVERY),
        Lines::new(&painter),
        f32::MIN,
    );
    for bar in scene.bars_of(map).filter(|bar| bar % stride == 0) {
        let (x, next) = (
            scene.x(Pos::bar_start(bar)),
            scene.x(Pos::bar_start(bar + stride)),
        );
        lines.add(x, 1.0, Rangef::new(y.min + 6.0, y.max), theme::GRID_BAR);
        // The first bar's label stays in view for as long as the bar does.
        let left = if next - scene.axis.x.min > 70.0 {
            x.max(scene.axis.x.min)
        } else {
            x
        };
        if left >= free_from {
            free_from = bar_label(scene, bar, Rangef::new(left, next), stride == 1);
        }
    }
    lines.paint(&painter);
}

/// The bar's number, then as room allows its denominator and time. Returns where they end.
fn bar_label(scene: &mut Scene, bar: usize, room: Rangef, alone: bool) -> f32 {
    let (painter, middle) = (&scene.painter, scene.row(Row::Ruler).center());
    let view = scene.editor.view();
    let proposed = scene
        .editor
        .proposal(view)
        .filter(|proposal| proposal.bars.contains(&bar));
    let written = proposed
        .map_or(&view.current, |proposal| &proposal.laid)
        .timed
        .bars
        .get(bar);
    let ink = if written.is_some() {
        theme::TEXT
    } else {
        theme::TEXT_FAINT
    };
    let number = painter.text(
        pos2(room.min + 6.0, middle),
        Align2::LEFT_CENTER,
        bar + 1,
        theme::strong_font(11.5),
        ink,
    );
    if let Some(written) = written.filter(|_| alone && room.span() > 64.0) {
        let label = painter.layout_no_wrap(
            format!("/{}", written.denominator),
            theme::font(10.0),
            theme::TEXT_SUBDUED,
        );
        let chip = Align2::LEFT_CENTER.anchor_size(
            pos2(number.right() + 5.0, middle),
            label.size() + vec2(8.0, 2.0),
        );
        painter.rect_filled(chip, 3, theme::CONTROL);
        painter.galley(chip.min + vec2(4.0, 1.0), label, theme::TEXT_SUBDUED);
        scene.hotspots.push((chip, Hotspot::Denominator(bar)));
        if room.span() > 150.0 {
            let time = widgets::clock(scene.map().bar_start(bar));
            painter.text(
                pos2(chip.right() + 7.0, middle),
                Align2::LEFT_CENTER,
                time,
                theme::font(10.0),
                theme::TEXT_FAINT,
            );
        }
    }
    number.right()
}

pub fn range(scene: &mut Scene) {
    let Some(range) = scene.editor.selection.range.clone() else {
        return;
    };
    let (times, ruler) = (scene.editor.seconds(range), scene.row(Row::Ruler));
    let rect = scene.band(&times, scene.body(), theme::ACCENT.gamma_multiply(0.06));
    scene.band(
        &times,
        scene.active_lane(),
        theme::ACCENT.gamma_multiply(0.12),
    );
    scene.band(
        &times,
        Rangef::new(ruler.max - 3.0, ruler.max),
        theme::ACCENT,
    );
    for x in [rect.left(), rect.right()] {
        scene.painter.vline(
            x,
            scene.body(),
            Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.7)),
        );
    }
}

pub fn playhead(scene: &mut Scene) {
    let (editor, painter) = (scene.editor, &scene.painter);
    let (x, body) = (scene.axis.x_from_time(editor.playhead()), scene.body());
    painter.line_segment(
        [pos2(x, body.min - 2.0), pos2(x, body.max)],
        Stroke::new(1.5, theme::PLAYHEAD),
    );
    let head = vec![
        pos2(x - 5.5, body.min - 7.0),
        pos2(x + 5.5, body.min - 7.0),
        pos2(x, body.min + 1.0),
    ];
    painter.add(Shape::convex_polygon(head, theme::PLAYHEAD, Stroke::NONE));

    if !editor.playback.is_playing() {
        let (lane, x) = (scene.active_lane(), scene.x(editor.cursor()));
        for (edge, inward) in [(lane.min, 5.0), (lane.max, -5.0)] {
            let points = vec![
                pos2(x - inward, edge),
                pos2(x + inward, edge),
                pos2(x, edge + inward),
            ];
            painter.add(Shape::convex_polygon(points, theme::ACCENT, Stroke::NONE));
        }
    }
}
