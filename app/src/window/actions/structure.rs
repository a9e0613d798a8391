//! Bars, events, branches and courses.

use std::ops::Range;

use bachi_chart::{Course, Difficulty, Edit, Event, EventKind, Grid, Player, Pos};

use crate::window::editor::Selection;
use crate::window::settings::{LeftTab, RightTab};
use crate::window::{Command, Editor, inspector};

const DEFAULT_CONDITION: &str = "p,60,80";

pub fn run(command: Command, editor: &mut Editor) -> bool {
    let (lane, cursor, bars) = (editor.lane(), editor.cursor(), editor.bars_in_hand());
    match command {
        Command::InsertBar => {
            _ = editor.apply(Edit::InsertBars { at: bars.start, count: bars.len() })
        }
        Command::DeleteBars => delete_bars(editor, bars),
        Command::ToggleGogo => {
            switch(editor, false, EventKind::GoGo, |range, on| Edit::SetGoGo { lane, range, on })
        }
        Command::ToggleBarlines => {
            switch(editor, true, EventKind::Barlines, |range, on| Edit::SetBarlines {
                lane,
                range,
                on,
            });
        }
        Command::LinkTiming => editor.settings.link_timing ^= true,
        Command::AddTempo => {
            add_event(editor, cursor, EventKind::Tempo(editor.timed().map.bpm(cursor)))
        }
        Command::AddScroll => add_event(editor, cursor, scroll_at(editor, cursor)),
        Command::AddDelay => add_event(editor, cursor, EventKind::Delay(0.0)),
        Command::AddLyric => add_event(editor, cursor, EventKind::Lyric("".into())),
        Command::AddCommand => add_event(editor, cursor, EventKind::Other("#SECTION".into())),
        Command::AddMeter => {
            editor.selection = Selection::default();
            inspector::focus(editor, inspector::Field::Meter);
        }
        Command::AddBranch => {
            editor.selection.anchor = None;
            editor.apply(Edit::AddSection {
                course: lane.course,
                bars,
                condition: DEFAULT_CONDITION.into(),
            });
            editor.settings.layout.right.show(RightTab::Inspector);
        }
        Command::RemoveBranch => {
            let sections = &editor.course().sections;
            let section = sections.partition_point(|section| section.bars.end <= cursor.bar);
            editor.apply(Edit::RemoveSection { course: lane.course, section, keep: lane.route });
        }
        Command::AddCourse => add_course(editor, None),
        Command::CopyCourse => add_course(editor, Some(editor.course().clone())),
        Command::AddPlayers => add_players(editor),
        Command::DeleteCourse => delete_course(editor),
        _ => return false,
    }
    true
}

/// Adds an event, and hands the keyboard to its value in the inspector.
fn add_event(editor: &mut Editor, at: Pos, kind: EventKind) {
    let event = Event::new(at, kind);
    let mut here = editor.track().events.iter().filter(|other| other.at == at);
    let existing = here.rfind(|other| other.kind.replaces(&event.kind)).cloned();
    if editor.apply(Edit::SetEvent { lane: editor.lane(), event: existing.unwrap_or(event) }) {
        inspector::focus(editor, inspector::Field::Event);
    }
}

fn scroll_at(editor: &Editor, at: Pos) -> EventKind {
    let plain = EventKind::Scroll { x: 1.0, y: 0.0 };
    last_set(editor, at, &plain).unwrap_or(plain)
}

/// The event of this kind that is in force at a place.
fn last_set(editor: &Editor, at: Pos, kind: &EventKind) -> Option<EventKind> {
    let mut events = editor.track().events.iter();
    let last = events.rfind(|event| event.at <= at && event.kind.replaces(kind));
    last.map(|event| event.kind.clone())
}

/// Flips a switch over the marked range, or else from the cursor to where it next changes.
fn switch(
    editor: &mut Editor,
    initially: bool,
    kind: fn(bool) -> EventKind,
    edit: impl FnOnce(Range<Pos>, bool) -> Edit,
) {
    let (cursor, track) = (editor.cursor(), editor.track());
    let next =
        track.events.iter().find(|event| event.at > cursor && event.kind.replaces(&kind(true)));
    let end = next.map_or(track.end().max(Pos::bar_start(cursor.bar + 1)), |event| event.at);
    let range = editor.selection.range.clone().unwrap_or(cursor..end);
    let on =
        last_set(editor, range.start, &kind(true)).map_or(initially, |last| last == kind(true));
    editor.selection.anchor = None;
    editor.apply(edit(range, !on));
}

fn delete_bars(editor: &mut Editor, bars: Range<usize>) {
    if editor.apply(Edit::DeleteBars { bars: bars.clone() }) {
        editor.selection = Selection::default();
        editor.go_to(Pos::bar_start(bars.start));
    }
}

/// Adds `copy`, or an empty course with the active one's timing and go-go, as the nearest
/// difficulty that the chart lacks.
fn add_course(editor: &mut Editor, copy: Option<Course>) {
    let (index, active) = (editor.chart().courses.len(), editor.course());
    let missing =
        Difficulty::LADDER.into_iter().map(|difficulty| (difficulty, difficulty.usual_stars()));
    let missing = missing.filter(|&(difficulty, _)| editor.chart().find(difficulty).is_none());
    let nearest =
        missing.min_by_key(|&(difficulty, _)| (difficulty as u8).abs_diff(active.difficulty as u8));
    let (difficulty, level) = nearest.unwrap_or((active.difficulty, active.level));

    let mut edits = Vec::new();
    if copy.is_none() {
        let gogo =
            editor.track().events.iter().filter(|event| matches!(event.kind, EventKind::GoGo(_)));
        edits.extend(gogo.map(|event| Edit::SetEvent { lane: index.into(), event: event.clone() }));
    }
    let course = copy.unwrap_or_else(|| Course::new(difficulty, level, &Grid::of(active)));
    edits.insert(0, Edit::AddCourse(Box::new(course)));
    edits.push(Edit::SetCourse { course: index, difficulty, level, player: None });
    if editor.apply_as(&format!("Add {difficulty}"), Edit::Batch(edits)) {
        editor.activate(index);
        editor.settings.layout.left.tab = LeftTab::Song;
    }
}

/// Adds P1 and P2 as copies of the active course.
fn add_players(editor: &mut Editor) {
    let (first, active) = (editor.chart().courses.len(), editor.course());
    let (difficulty, level) = (active.difficulty, active.level);
    let taken = |player| {
        editor
            .chart()
            .courses
            .iter()
            .any(|course| (course.difficulty, course.player) == (difficulty, Some(player)))
    };
    let players = [Player::P1, Player::P2].into_iter().filter(|&player| !taken(player));
    let edits = players.zip(first..).flat_map(|(player, course)| {
        let become_player = Edit::SetCourse { course, difficulty, level, player: Some(player) };
        [Edit::AddCourse(Box::new(active.clone())), become_player]
    });
    let edits: Vec<_> = edits.collect();
    if edits.is_empty() {
        editor.notices.info(format!("{difficulty} has both players' charts already"));
    } else if editor.apply_as("Add two-player charts", Edit::Batch(edits)) {
        editor.activate(first);
    }
}

fn delete_course(editor: &mut Editor) {
    let name = editor.course().name();
    if editor.apply_as(&format!("Delete {name}"), Edit::DeleteCourse(editor.lane().course)) {
        editor.selection = Selection::default();
        let undo = editor.keymap.hint(Command::Undo);
        editor.notices.info(format!("Deleted {name}. {undo} brings it back."));
    }
}
