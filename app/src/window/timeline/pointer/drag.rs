//! What happens between a press on the timeline and its release. Each drag is one undo step.

use std::sync::Arc;

use bachi_chart::{Edit, Hit, Lane, Note, Pos, SpanKind, Transform};
use egui::{Align2, Pos2, Rangef, Rect, StrokeKind, pos2};

use super::Aim;
use super::boxed::{boxed, combine, touching};
use super::target::Part;
use crate::window::editor::{BarlineDrag, Laid, Selection, Stamp};
use crate::window::timeline::axis::Axis;
use crate::window::timeline::held_span;
use crate::window::timeline::rows::{EventRow, Row, Rows};
use crate::window::timeline::scene::{Scene, note_radius};
use crate::window::{Editor, actions, theme};

/// Dragging this close to a side scrolls the view.
const EDGE: f32 = 20.0;

pub struct Drag {
    kind: Kind,
    /// The lane as it was at the press, since the drag itself may move tempo changes.
    before: Arc<Laid>,
    /// The chart and lane as this drag last left them. Any other change ends the drag.
    stamp: (Stamp, Lane),
    last: Option<(Pos, Pos2)>,
}

pub enum Kind {
    Scrub {
        on_grid: bool,
    },
    Range {
        from: Pos,
    },
    Box {
        from: f64,
        y: f32,
        kept: Selection,
    },
    Carry {
        items: bachi_chart::Selection,
        from: Pos,
        grabbed: f64,
    },
    Resize {
        note: Note,
        part: Part,
        grabbed: f64,
    },
    /// A click places or removes one hit, and a drag lays one on every step it crosses.
    Paint {
        hit: Hit,
        from: Pos,
    },
    Draw {
        kind: SpanKind,
        from: Pos,
    },
    Erase {
        from: f64,
    },
    Switch {
        row: EventRow,
        from: Pos,
        on: bool,
    },
    Barline(usize),
}

impl Drag {
    pub fn new(editor: &Editor, kind: Kind) -> Self {
        Self {
            kind,
            before: editor.view().current.clone(),
            stamp: (editor.stamp(), editor.lane()),
            last: None,
        }
    }

    /// `moved` is whether the pointer has left the press far enough to mean a drag. Returns whether
    /// the drag goes on.
    pub fn update(
        &mut self,
        editor: &mut Editor,
        axis: &Axis,
        rows: &Rows,
        aim: &Aim,
        moved: bool,
        held: bool,
    ) -> bool {
        let edits =
            !matches!(self.kind, Kind::Scrub { .. } | Kind::Range { .. } | Kind::Box { .. });
        if edits && (editor.stamp(), editor.lane()) != self.stamp {
            return false;
        }
        let grabbed = match self.kind {
            Kind::Carry { grabbed, .. } | Kind::Resize { grabbed, .. } => grabbed,
            _ => 0.0,
        };
        let at = editor.settings.grid.nearest(&self.before.timed.map, aim.seconds - grabbed);
        let waits = !matches!(
            self.kind,
            Kind::Scrub { .. } | Kind::Paint { .. } | Kind::Draw { .. } | Kind::Erase { .. }
        );
        if moved || !waits || self.last.is_some() {
            let last = self.last.replace((at, aim.pos));
            if last.is_none_or(|last| last.0 != at) {
                self.reach_place(editor, at);
            }
            // A held barline is previewed for as long as it is reported, moving or not.
            if last != self.last || matches!(self.kind, Kind::Barline(_)) {
                self.reach_point(editor, axis, rows, aim, held);
            }
            scroll_at_edges(editor, axis, aim.pos.x, moved);
        }
        if !held {
            self.release(editor, at);
        }
        self.stamp = (editor.stamp(), editor.lane());
        held
    }

    /// The pointer has come to another line of the grid.
    fn reach_place(&self, editor: &mut Editor, at: Pos) {
        let (lane, grid, map) = (editor.lane(), editor.settings.grid, &self.before.timed.map);
        let edit = match self.kind {
            Kind::Scrub { on_grid: true } => return editor.scrub_to(at),
            Kind::Range { from } => return editor.select_range(from..at),
            Kind::Carry { ref items, from, .. } => Edit::Transform {
                lane,
                selection: items.clone(),
                how: Transform::Move { from, to: at },
            },
            Kind::Resize { note, part: Part::Start, .. } => Edit::Resize {
                lane,
                at: note.at,
                to: at.min(grid.before(map, note.end()))..note.end(),
            },
            Kind::Resize { note, .. } => {
                Edit::Resize { lane, at: note.at, to: note.at..at.max(grid.after(map, note.at)) }
            }
            Kind::Paint { hit, from } => {
                let same = |note: &bachi_chart::TimedNote| note.note == Note::hit(from, hit);
                if at == from && self.before.timed.notes.iter().any(same) {
                    Edit::Remove { lane, selection: bachi_chart::Selection::of([from]) }
                } else {
                    actions::strike(editor, Note::hit(at, hit));
                    let places = grid.places(map, from.min(at)..grid.after(map, from.max(at)));
                    Edit::Place { lane, notes: places.map(|at| Note::hit(at, hit)).collect() }
                }
            }
            Kind::Switch { row: EventRow::GoGo, from, on } => {
                Edit::SetGoGo { lane, range: from.min(at)..from.max(at), on }
            }
            Kind::Switch { from, on, .. } => {
                Edit::SetBarlines { lane, range: from.min(at)..from.max(at), on }
            }
            _ => return,
        };
        editor.apply_dragged(edit);
    }

    /// The pointer has moved, by however little.
    fn reach_point(&self, editor: &mut Editor, axis: &Axis, rows: &Rows, aim: &Aim, held: bool) {
        let between = |from: f64| from.min(aim.seconds)..from.max(aim.seconds);
        match self.kind {
            Kind::Scrub { on_grid: false } => {
                let extent = editor.extent();
                editor.playback.scrub(aim.seconds.clamp(extent.start, extent.end));
            }
            Kind::Box { from, y, ref kept } => {
                let boxed =
                    boxed(editor, rows, between(from), Rangef::new(y, aim.pos.y).as_positive());
                editor.selection = combine(kept, boxed, aim.modifiers);
            }
            Kind::Erase { from } => {
                let y = rows.y(Row::Lane(editor.lane())).unwrap_or(Rangef::point(0.0));
                let reach = f64::from(note_radius(axis, y).max(3.0) * 0.6) / axis.points_per_second;
                let times = between(from).start - reach..between(from).end + reach;
                let selection = bachi_chart::Selection::of(touching(&self.before, &times));
                editor.apply_dragged(Edit::Remove { lane: editor.lane(), selection });
            }
            Kind::Barline(bar) => {
                editor.overlays.barline_drag =
                    Some(BarlineDrag { bar, seconds: aim.seconds, dropped: !held })
            }
            _ => {}
        }
        editor.ctx.request_repaint();
    }

    fn release(&self, editor: &mut Editor, at: Pos) {
        match self.kind {
            Kind::Draw { kind, from } => held_span::place(editor, from, at, kind),
            Kind::Range { .. } if self.last.is_none() => editor.select_range(editor.cursor()..at),
            Kind::Carry { from, .. } if self.last.is_none() && !editor.playback.is_playing() => {
                if editor.selection.events.is_empty() {
                    editor.selection = Selection::of_notes([from]);
                }
                editor.scrub_to(from);
            }
            Kind::Switch { .. } if self.last.is_none() => editor.scrub_to(at),
            _ => {}
        }
    }

    pub fn show(&self, scene: &Scene) {
        let Some((at, pointer)) = self.last else {
            return;
        };
        match self.kind {
            Kind::Draw { kind, from } => {
                held_span::paint_ghost(scene, from, at, kind, "Drag to the end")
            }
            Kind::Box { from, y, .. } => {
                let rect = Rect::from_two_pos(pos2(scene.axis.x_from_time(from), y), pointer);
                scene.painter.rect(
                    rect,
                    2,
                    theme::ACCENT.gamma_multiply(0.1),
                    (1.0, theme::ACCENT),
                    StrokeKind::Inside,
                );
            }
            Kind::Barline(bar) => {
                let moved =
                    scene.axis.time_from_x(pointer.x) - self.before.timed.map.bar_start(bar);
                let text = format!("Bar {}: {:+.0} ms", bar + 1, moved * 1000.0);
                scene.painter.vline(pointer.x, scene.body(), (1.5, theme::ACCENT));
                scene.tag(
                    pos2(pointer.x + 8.0, scene.row(Row::Sound).min + 4.0),
                    Align2::LEFT_TOP,
                    text,
                    theme::TEXT_STRONG,
                );
            }
            _ => {}
        }
    }
}

fn scroll_at_edges(editor: &mut Editor, axis: &Axis, x: f32, moved: bool) {
    let beyond = x - axis.x.shrink(EDGE).clamp(x);
    if moved && beyond != 0.0 {
        let points =
            beyond.clamp(-80.0, 80.0) * 25.0 * editor.ctx.input(|input| input.stable_dt.min(0.05));
        editor.camera.pan(f64::from(points) / axis.points_per_second);
        editor.ctx.request_repaint();
    }
}
