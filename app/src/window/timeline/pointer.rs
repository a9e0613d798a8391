//! What the pointer is over, and what pressing there does.

use bachi_chart::{Edit, EventKind, Hit, Lane, Note, NoteKind, Pos, SpanKind};
use egui::{CursorIcon, Modifiers, PointerButton, Popup, Pos2, Rangef, Rect, Response, vec2};

use super::camera::Axis;
use super::drag::Drag;
use super::rows::{EventRow, Row, Rows};
use super::scene::{Hotspot, Scene, note_radius};
use crate::window::editor::Selection;
use crate::window::inspector::{self, Field};
use crate::window::notes::{self, NoteBatch};
use crate::window::{Command, Editor, actions, chrome, theme};

/// How far beyond a span's ends its grips reach.
const GRIP: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Hit(Hit),
    Span(SpanKind),
    Erase,
}

impl Tool {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Select, "Select tool"),
        (Self::Hit(Hit::Don), "Don tool"),
        (Self::Hit(Hit::Ka), "Ka tool"),
        (Self::Span(SpanKind::Roll), "Drumroll tool"),
        (Self::Span(SpanKind::Balloon), "Balloon tool"),
        (Self::Erase, "Eraser"),
    ];

    pub fn next(self) -> Self {
        let index = Self::ALL
            .iter()
            .position(|&(tool, _)| tool == self)
            .unwrap_or(0);
        Self::ALL[(index + 1) % Self::ALL.len()].0
    }

    /// Shift or Alt makes what is drawn big.
    fn with(self, modifiers: Modifiers) -> Self {
        match self {
            _ if !modifiers.shift && !modifiers.alt => self,
            Self::Hit(hit) => Self::Hit(Hit::new(hit.is_ka(), true)),
            Self::Span(SpanKind::Roll) => Self::Span(SpanKind::BigRoll),
            Self::Span(_) => Self::Span(SpanKind::Kusudama),
            _ => self,
        }
    }

    /// The note that the tool would draw at a place.
    pub fn note(self, at: Pos) -> Option<Note> {
        match self {
            Self::Hit(hit) => Some(Note::hit(at, hit)),
            Self::Span(kind) => Some(Note::span(at, at, kind)),
            Self::Select | Self::Erase => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Body,
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq)]
enum Target {
    Hotspot(Hotspot),
    Note(Lane, Note, Part),
    Row(Row),
}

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
            (
                input.modifiers,
                input.pointer.latest_pos(),
                input.pointer.press_origin(),
            )
        });
        let aim = |pos: Pos2| Aim {
            pos,
            seconds: axis.time_from_x(pos.x),
            modifiers,
        };
        let pressed = |button| {
            let ours = response.is_pointer_button_down_on() || response.clicked_by(button);
            ours && ctx.input(|input| input.pointer.button_pressed(button))
        };
        editor.overlays.barline_drag = None;
        if let Some(aim) = origin
            .or(latest)
            .map(aim)
            .filter(|_| !Popup::is_any_open(ctx))
        {
            let target = self.target(editor, axis, rows, aim.pos);
            if let Some(target) = target.filter(|_| pressed(PointerButton::Primary)) {
                self.drag = self.press(editor, target, &aim);
            } else if pressed(PointerButton::Secondary) {
                self.drag = Some(Drag::boxed(editor, rows, &aim));
            }
        }
        if let Some(aim) = latest.map(aim) {
            let (held, moved) = ctx.input(|input| {
                (
                    input.pointer.any_down(),
                    input.pointer.is_decidedly_dragging(),
                )
            });
            self.drag
                .take_if(|drag| !drag.update(editor, axis, rows, &aim, moved, held));
        }

        let hover = response.hover_pos().filter(|_| self.drag.is_none());
        self.hover = hover.and_then(|pos| Some((self.target(editor, axis, rows, pos)?, aim(pos))));
        if let Some((target, aim)) = &self.hover {
            if response.double_clicked() && self.tool == Tool::Select {
                double_click(editor, target, aim);
            } else if response.secondary_clicked() {
                aim_menu(editor, target, aim);
            }
            self.explain(response, editor, target);
        }
        Popup::context_menu(response)
            .style(chrome::menu_style)
            .show(|ui| menu(ui, editor));
    }

    fn target(&self, editor: &Editor, axis: &Axis, rows: &Rows, pos: Pos2) -> Option<Target> {
        if let Some((_, hotspot)) = self.hotspots.iter().rfind(|(rect, _)| rect.contains(pos)) {
            return Some(Target::Hotspot(hotspot.clone()));
        }
        let (row, y) = rows.at(pos.y)?;
        let note = match row {
            Row::Lane(lane) => note_under(editor, axis, lane, y, pos)
                .map(|(note, part)| Target::Note(lane, note, part)),
            _ => None,
        };
        Some(note.unwrap_or(Target::Row(row)))
    }

    fn press(&self, editor: &mut Editor, target: Target, aim: &Aim) -> Option<Drag> {
        if let Target::Note(lane, ..) | Target::Row(Row::Lane(lane)) = target {
            editor.activate(lane);
        }
        let at = editor.snap(aim.seconds);
        match (target, self.tool.with(aim.modifiers)) {
            (Target::Hotspot(hotspot), _) => press_hotspot(editor, hotspot, aim),
            (
                Target::Note(_, note, part @ (Part::Start | Part::End)),
                Tool::Select | Tool::Span(_),
            ) => Some(Drag::resize(editor, note, part, aim)),
            (Target::Note(_, note, _), Tool::Select) => press_note(editor, note, aim),
            (Target::Note(..) | Target::Row(Row::Lane(_)), Tool::Hit(hit)) => {
                Some(Drag::paint(editor, at, hit))
            }
            (Target::Note(..) | Target::Row(Row::Lane(_)), Tool::Span(kind)) => {
                Some(Drag::draw(editor, at, kind))
            }
            (Target::Note(..) | Target::Row(Row::Lane(_)), Tool::Erase) => {
                Some(Drag::erase(editor, aim))
            }
            (Target::Row(_), _) if aim.modifiers.shift => Some(Drag::range(editor, at)),
            (Target::Row(Row::Events(row @ (EventRow::GoGo | EventRow::Barlines))), _) => {
                Some(Drag::switch(editor, row, aim))
            }
            (Target::Row(row), _) => {
                let on_grid = !matches!(row, Row::Ruler | Row::Sound);
                if on_grid && editor.selection.anchor.is_none() {
                    editor.selection = Selection::default();
                }
                Some(Drag::scrub(editor, on_grid))
            }
        }
    }

    /// Sets the cursor and tooltip that say what a press would do.
    fn explain(&self, response: &Response, editor: &Editor, target: &Target) {
        let (cursor, tip) = match target {
            Target::Hotspot(Hotspot::Barline(_)) => (
                CursorIcon::ResizeHorizontal,
                "Drag this barline onto the beat",
            ),
            Target::Hotspot(Hotspot::Denominator(_)) => (
                CursorIcon::PointingHand,
                "The slots this bar is written in. Click to change.",
            ),
            Target::Hotspot(Hotspot::Mark(index)) => (
                CursorIcon::PointingHand,
                editor
                    .overlays
                    .marks
                    .get(*index)
                    .map_or("", |mark| &mark.text),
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
            grips(scene, &only);
        }
        match &self.hover {
            Some((Target::Note(lane, note, _), _))
                if *lane == editor.lane() && self.tool == Tool::Select =>
            {
                grips(scene, note)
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
            None => {
                _ = scene
                    .painter
                    .vline(scene.x(at), y, (1.0, theme::TEXT_FAINT))
            }
        }
    }
}

/// The earliest note wins, as it is drawn on top.
fn note_under(
    editor: &Editor,
    axis: &Axis,
    lane: Lane,
    y: Rangef,
    pos: Pos2,
) -> Option<(Note, Part)> {
    let view = editor.views().iter().find(|view| view.lane == lane)?;
    let small = note_radius(axis, y).max(3.0);
    let near = view
        .current
        .notes_near(&(axis.time_from_x(pos.x - 40.0)..axis.time_from_x(pos.x + 40.0)));
    let across = (pos.y - y.center()).abs();
    let ends = |note: &bachi_chart::TimedNote| {
        (
            axis.x_from_time(note.seconds),
            axis.x_from_time(note.end_seconds),
        )
    };
    let on_head = near.iter().find(|note| {
        vec2(pos.x - ends(note).0, across).length() <= notes::radius(note.kind, small)
    });
    on_head.map(|note| (note.note, Part::Body)).or_else(|| {
        near.iter()
            .filter(|note| note.as_span().is_some())
            .find_map(|note| {
                let ((head, tail), radius) = (ends(note), notes::radius(note.kind, small));
                let part = match pos.x {
                    x if across > radius + 2.0
                        || x < head - radius - GRIP
                        || x > tail + radius + GRIP =>
                    {
                        return None;
                    }
                    x if x < head => Part::Start,
                    x if x > tail - radius => Part::End,
                    _ => Part::Body,
                };
                Some((note.note, part))
            })
    })
}

fn grips(scene: &Scene, note: &Note) {
    if let NoteKind::Span(_) = note.kind {
        let spot = scene.spot(note);
        let reach = notes::radius(note.kind, spot.small) + GRIP * 0.7;
        for x in [spot.head.x - reach, spot.tail + reach] {
            let grip =
                Rect::from_center_size(egui::pos2(x, spot.head.y), vec2(3.0, spot.small * 1.3));
            scene.painter.rect_filled(grip, 1.5, theme::TEXT_STRONG);
        }
    }
}

/// Shift or Ctrl adds the note to the selection, or takes it out.
fn press_note(editor: &mut Editor, note: Note, aim: &Aim) -> Option<Drag> {
    let selection = &mut editor.selection;
    if aim.modifiers.shift || aim.modifiers.command {
        (selection.range, selection.anchor) = (None, None);
        _ = selection.notes.remove(&note.at) || selection.notes.insert(note.at);
        return None;
    }
    if !selection.notes.contains(&note.at) {
        *selection = Selection::of_notes([note.at]);
    }
    selection.anchor = None;
    actions::strike(editor, note);
    Some(Drag::carry(editor, note.at, aim))
}

fn press_hotspot(editor: &mut Editor, hotspot: Hotspot, aim: &Aim) -> Option<Drag> {
    let mut inspect = |bar: usize, field| {
        editor.selection = Selection::default();
        editor.scrub_to(Pos::bar_start(bar));
        inspector::focus(editor, field);
    };
    match hotspot {
        Hotspot::OpeningTempo => inspect(0, Field::Tempo),
        Hotspot::Meter(bar) => inspect(bar, Field::Meter),
        Hotspot::Branch(bar) => inspect(bar, Field::Condition),
        Hotspot::Mark(index) => editor.overlays.clicked_mark = Some(index),
        Hotspot::Barline(bar) => return Some(Drag::barline(editor, bar)),
        Hotspot::Denominator(bar) => {
            editor.select_range(Pos::bar_start(bar)..Pos::bar_start(bar + 1));
            editor.send(Command::Denominator);
        }
        Hotspot::Event(event) => {
            let at = event.at;
            if !editor.selection.events.contains(&event) {
                if !aim.modifiers.shift && !aim.modifiers.command {
                    editor.selection = Selection::default();
                }
                editor.selection.events.push(event);
            }
            editor.settings.layout.right.tab = crate::window::settings::RightTab::Inspector;
            return Some(Drag::carry(editor, at, aim));
        }
    }
    None
}

fn double_click(editor: &mut Editor, target: &Target, aim: &Aim) {
    let (at, bar) = (
        editor.snap(aim.seconds),
        editor.timed().map.bar_at(aim.seconds),
    );
    match target {
        Target::Row(Row::Ruler) => {
            editor.select_range(Pos::bar_start(bar)..Pos::bar_start(bar + 1))
        }
        Target::Row(Row::Lane(lane)) if editor.track().note_over(at).is_none() => {
            let note = Note::hit(at, Hit::Don);
            actions::strike(editor, note);
            editor.apply(Edit::Place {
                lane: *lane,
                notes: vec![note],
            });
        }
        Target::Row(Row::Events(row)) => editor.send(match row {
            EventRow::Tempo => Command::AddTempo,
            EventRow::Branches => Command::AddBranch,
            EventRow::Scroll => Command::AddScroll,
            EventRow::Delay => Command::AddDelay,
            EventRow::Lyrics => Command::AddLyric,
            EventRow::Commands => Command::AddCommand,
            EventRow::GoGo | EventRow::Barlines => return,
        }),
        Target::Hotspot(Hotspot::Event(event))
            if !matches!(event.kind, EventKind::GoGo(_) | EventKind::Barlines(_)) =>
        {
            inspector::focus(editor, Field::Event);
        }
        Target::Note(_, note, _) if note.as_span().is_some_and(|span| span.kind.takes_count()) => {
            inspector::focus(editor, Field::Count)
        }
        _ => {}
    }
}

/// Makes the menu's commands act on what was clicked.
fn aim_menu(editor: &mut Editor, target: &Target, aim: &Aim) {
    if let Target::Note(lane, ..) | Target::Row(Row::Lane(lane)) = *target {
        editor.activate(lane);
    }
    match target {
        Target::Note(_, note, _) if !editor.selection.notes.contains(&note.at) => {
            editor.selection = Selection::of_notes([note.at])
        }
        Target::Hotspot(Hotspot::Event(event)) if !editor.selection.events.contains(event) => {
            editor.selection = Selection {
                events: vec![event.clone()],
                ..Selection::default()
            };
        }
        Target::Row(_) if editor.selection.anchor.take().is_none() => {
            editor.scrub_to(editor.snap(aim.seconds))
        }
        _ => {}
    }
}

fn menu(ui: &mut egui::Ui, editor: &mut Editor) {
    use Command::*;
    let sections: [&[Command]; 3] = [
        &[Cut, Copy, Paste, Duplicate, Delete],
        &[SwapColours, ToggleAccents, ConvertSpans, Reverse],
        &[Audition, Loop, ToggleGogo, Denominator],
    ];
    for (index, commands) in sections.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        commands
            .iter()
            .for_each(|&command| chrome::menu_item(ui, editor, command));
    }
}

/// The wheel, the middle button and the side buttons. Returns whether the view was scrolled.
pub fn scroll(response: &Response, editor: &mut Editor, axis: &Axis, looking_away: bool) -> bool {
    let mut points = if response.dragged_by(PointerButton::Middle) {
        response.drag_delta().x
    } else {
        0.0
    };
    if let Some(pos) = response.hover_pos() {
        let (wheel, zoom, fast) = response.ctx.input(|input| {
            (
                input.smooth_scroll_delta(),
                input.zoom_delta(),
                input.modifiers.shift,
            )
        });
        points += (wheel.x + wheel.y) * if fast { 6.0 } else { 2.0 };
        if zoom != 1.0 {
            let following = editor.playback.is_playing() && editor.settings.follow && !looking_away;
            editor.camera.zoom(
                zoom.into(),
                if following {
                    editor.playhead()
                } else {
                    axis.time_from_x(pos.x)
                },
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
        editor
            .camera
            .pan(-f64::from(points) / axis.points_per_second);
        response.ctx.request_repaint();
    }
    points != 0.0
}
