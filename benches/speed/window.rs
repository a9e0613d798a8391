//! What a user waits for in the window: opening, frames, commands and the assistant.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bachi::window::{Command, Editor, Menu, RightTab, Row, View};
use bachi_chart::{Part, Pos, tja};
use egui::{Event, Key, Modifiers, PointerButton};
use strum::IntoEnumIterator;

use crate::driver::Driver;
use crate::inputs::Input;
use crate::table::{Column, median};

pub fn measure(input: &Input, list_each_command: bool) -> Result<Column> {
    let mut column = Column::default();
    let driver = &mut Driver::open(&input.fresh_chart()?)?;
    driver.wait_for_disk();
    column.time("Open: chart on screen", driver.time_until(|_| true)?);
    column.time("… waveform begins", driver.time_until(|view| view.audio.seconds() > 0.0)?);
    column
        .time("… whole waveform, playable", driver.time_until(|view| view.audio.song().is_some())?);
    column.time("… analysed", driver.time_until(|view| view.audio.analysis().is_some())?);
    let is_mapped = |view: &View| !view.song_map.sections(view).is_empty();
    column.time("… sections and chords", driver.time_until(is_mapped)?);
    column.add("Stops repainting when idle", if driver.comes_to_rest() { "yes" } else { "no" });

    driver.editor().settings.layout.right.show(RightTab::Findings);
    frames(driver, &mut column)?;
    assistant(driver, &mut column)?;
    column.time("Export a song folder", export(driver, &input.scratch()?.join("chart"))?);
    // Last, since some leave a job running or a dialog open.
    commands(driver, &mut column, list_each_command);
    Ok(column)
}

/// From confirming the dialog as it opens, which writes `folder`.
fn export(driver: &mut Driver, folder: &Path) -> Result<Duration> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)?;
    }
    driver.run(Command::Export);
    driver.typical_frame(|_| None);
    driver.wait_for_disk();
    let start = Instant::now();
    driver.press(Key::Enter);
    driver.wait_for_disk();
    let time = start.elapsed();
    ensure!(folder.join("chart.tja").exists(), "nothing was exported");
    Ok(time)
}

/// Puts the playhead on a note in the middle of the course, and selects eight bars from there.
fn go_to_middle(mut editor: Editor) -> Pos {
    let notes = &editor.track().notes;
    let at = notes.get(notes.len() / 2).map_or(Pos::ZERO, |note| note.at);
    editor.go_to(at);
    editor.select_range(Pos::bar_start(at.bar)..Pos::bar_start(at.bar + 8));
    at
}

fn frames(driver: &mut Driver, column: &mut Column) -> Result<()> {
    go_to_middle(driver.editor());
    driver.run(Command::Deselect);
    driver.run(Command::PlayPause);
    column.time("Frame: playing", driver.typical_frame(|_| None));
    driver.run(Command::PlayPause);

    let close = driver.editor().camera.clone();
    let mut slowest = Duration::ZERO;
    for _ in 0..6 {
        (0..4).for_each(|_| _ = driver.run(Command::ZoomOut));
        slowest = slowest.max(driver.typical_frame(|_| None));
    }
    column.time("… at the slowest zoom", slowest);

    driver.editor().open.camera = close;
    let at = go_to_middle(driver.editor());
    driver.typical_frame(|_| None);
    let (lane, seconds) = (driver.editor().lane(), driver.editor().timed().map.seconds(at));
    let pos = driver.window.locate(Row::Lane(lane), seconds).context("the lane is hidden")?;
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    driver.frame([Event::PointerMoved(pos)]);
    driver.frame([button(true)]);
    let drag = |step: usize| {
        Some(Event::PointerMoved(pos + egui::vec2(40.0 * (step % 8 + 1) as f32, 0.0)))
    };
    column.time("… dragging eight bars of notes", driver.typical_frame(drag));
    driver.frame([button(false), Event::PointerGone]);
    driver.editor().jump_to(0);
    Ok(())
}

/// Times the frame that runs each command, which includes bringing the findings up to date.
fn commands(driver: &mut Driver, column: &mut Column, list_each: bool) {
    let note = quickest(driver, |driver| {
        driver.run(Command::Deselect);
        driver.run(Command::BigKa)
    });
    column.time("Place a note, to updated findings", note);
    let text = tja::write(driver.editor().chart());
    let is_bar = |line: &&str| line.ends_with(',') && !line.contains(':');
    let bars: Vec<&str> = text.lines().rev().filter(is_bar).skip(8).take(8).collect();
    column.time(
        "Paste eight bars",
        quickest(driver, |driver| driver.frame([Event::Paste(bars.join("\n"))])),
    );
    let undo = quickest(driver, |driver| {
        driver.run(Command::SwapColours);
        driver.run(Command::Undo)
    });
    column.time("Undo", undo);
    let save = quickest(driver, |driver| {
        driver.run(Command::SwapColours);
        let start = Instant::now();
        driver.run(Command::Save);
        driver.wait_for_disk();
        start.elapsed()
    });
    column.time("Save, with the wait for the disk", save);

    for menu in Menu::iter().filter(|&menu| menu != Menu::File) {
        let mut slowest = Duration::ZERO;
        for command in Command::iter()
            .filter(|&command| command.menu() == menu && !runs_in_background(command))
        {
            let time = quickest(driver, |driver| driver.run(command));
            slowest = slowest.max(time);
            if list_each {
                column.time(command.label(), time);
            }
        }
        column.time(&format!("Slowest command in the {menu:?} menu"), slowest);
    }
}

fn runs_in_background(command: Command) -> bool {
    use Command::*;
    matches!(
        command,
        FindTiming
            | RetimeFromHere
            | RetimeSelection
            | DraftSong
            | DraftCourse
            | DraftBars
            | CarryBars
            | Onsets
            | DrumOnsets
            | MelodyOnsets
            | VocalOnsets
            | BassOnsets
            | NextAlternative
            | PreviousAlternative
    )
}

/// The quicker of two tries of an action, each from the same state.
fn quickest(driver: &mut Driver, action: impl Fn(&mut Driver) -> Duration) -> Duration {
    let mut attempt = || {
        let (settings, lane) = (driver.editor().settings.clone(), driver.editor().lane());
        let camera = driver.editor().camera.clone();
        go_to_middle(driver.editor());
        let time = action(driver);

        driver.press(Key::Escape);
        let mut editor = driver.editor();
        editor.playback.pause();
        editor.playback.set_loop(None);
        editor.playback.set_speed(1.0);
        editor.jump_to(0);
        editor.activate(lane);
        editor.open.camera = camera;
        editor.notices.clear();
        *editor.settings = settings;
        driver.frame([]);
        time
    };
    attempt().min(attempt())
}

/// The median over notes typed at the start of eight emptied bars, with every frame on the way.
fn suggestions(driver: &mut Driver) -> Result<Duration> {
    let bar = go_to_middle(driver.editor()).bar;
    driver.run(Command::Delete);
    driver.editor().go_to(Pos::bar_start(bar));
    driver.time_until(|view| !view.assistant.is_suggestion_due())?;
    let mut times = Vec::new();
    for _ in 0..9 {
        let start = Instant::now();
        driver.run(Command::Don);
        driver.run_while(|window| window.view().is_some_and(|it| it.assistant.is_suggestion_due()));
        times.push(start.elapsed());
        let is_shown = |view: View| view.assistant.suggestion().is_some();
        ensure!(driver.window.view().is_some_and(is_shown), "nothing was suggested");
        driver.run(Command::StepForward);
    }
    driver.editor().jump_to(0);
    Ok(median(times))
}

fn assistant(driver: &mut Driver, column: &mut Column) -> Result<()> {
    let has_draft = |view: &View| view.course().draft.is_some();
    column.time("Place a note, to updated suggestions", suggestions(driver)?);
    go_to_middle(driver.editor());
    column.time("Draft eight bars", driver.run_until(Command::DraftBars, has_draft)?);
    let first = driver.editor().course().draft.clone();
    let changed = |view: &View| view.course().draft != first;
    column.time("… an alternative for them", driver.run_until(Command::NextAlternative, changed)?);
    driver.editor().jump_to(0);
    go_to_middle(driver.editor());
    let is_idle = |view: &View| !view.assistant.is_drafting();
    column.time("Carry eight bars", driver.run_until(Command::CarryBars, is_idle)?);
    driver.editor().jump_to(0);
    column.time("Draft the song", driver.run_until(Command::DraftSong, has_draft)?);
    column.time("Accept the drafts", driver.run(Command::AcceptDrafts));
    column.time(
        "Find the timing",
        driver.run_until(Command::FindTiming, |view| !view.timing.is_searching(view))?,
    );
    let has_onsets = |view: &View| {
        view.audio.analysis().is_some_and(|song| song.cached_part_peaks(Part::Drums).is_some())
    };
    column.time("Show the onsets of the parts", driver.run_until(Command::Onsets, has_onsets)?);
    driver.run(Command::Onsets);
    Ok(())
}
