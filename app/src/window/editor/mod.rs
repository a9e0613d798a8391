//! The state that every part of the window shares.

mod alternatives;
mod audio;
mod camera;
mod controls;
mod editing;
mod linked;
mod overlays;
mod playhead;
mod selection;
mod spectrogram;
mod views;

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bachi_chart::{Chart, Course, Document, Gesture, Lane, Timed, Track};
use egui::Context;

use self::alternatives::Alternative;
pub use self::audio::Audio;
pub use self::camera::Camera;
pub use self::overlays::{BarlineDrag, Mark, Overlays};
pub use self::selection::{Selection, whole_bars};
pub use self::spectrogram::Spectrogram;
pub use self::views::{Laid, LaneView, Proposal};

use super::{Command, Keymap, Notices, Settings};
use crate::playback::{self, Playback};

pub struct Editor {
    pub ctx: Context,
    /// Where settings, the keymap and recovery files are kept.
    pub folder: PathBuf,
    pub settings: Settings,
    pub keymap: Keymap,
    pub notices: Notices,
    pub audio: Audio,
    pub playback: Playback,
    pub camera: Camera,
    pub selection: Selection,
    pub overlays: Overlays,
    /// What was doubtful in the file when it was opened.
    pub doubts: Vec<bachi_chart::tja::Doubt>,
    /// A file that the user has picked somewhere in the window, waiting to be opened.
    pub open_request: Option<PathBuf>,
    /// Set while a fresh song is being timed, so that a draft waits for its grid.
    pub timing_song: bool,
    /// Whether pending drafts are heard in place of the notes under them.
    pub hear_drafts: bool,
    document: Document,
    stamp: Stamp,
    lane: Lane,
    views: Vec<LaneView>,
    previewed: Alternative,
    auditioned: Alternative,
    scheduled: Option<Arc<Laid>>,
    notes_muted: bool,
    /// The place the playhead was last sent to, which says more than its time does.
    placed: bachi_chart::Pos,
    gesture: Gesture,
    commands: VecDeque<Command>,
    lit: HashMap<Command, bool>,
}

/// Keep a copy, and compare it each frame to learn that the chart has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// How many documents have been opened.
    pub document: u64,
    /// The open document's revision.
    pub change: u64,
}

impl Editor {
    pub(super) fn new(
        ctx: &Context,
        folder: &Path,
        settings: Settings,
        playback: Playback,
    ) -> Self {
        Self {
            ctx: ctx.clone(),
            folder: folder.into(),
            settings,
            keymap: Keymap::default(),
            notices: Notices::default(),
            audio: Audio::default(),
            playback,
            camera: Camera::default(),
            selection: Selection::default(),
            overlays: Overlays::default(),
            doubts: Vec::new(),
            open_request: None,
            timing_song: false,
            hear_drafts: true,
            document: Document::new(Chart::default()),
            stamp: Stamp::default(),
            lane: Lane::default(),
            views: Vec::new(),
            previewed: Alternative::default(),
            auditioned: Alternative::default(),
            scheduled: None,
            notes_muted: false,
            placed: bachi_chart::Pos::ZERO,
            gesture: Gesture::begin(),
            commands: VecDeque::new(),
            lit: HashMap::new(),
        }
    }

    /// Replaces the open chart, and starts loading its audio if there is any.
    pub fn open(&mut self, document: Document, audio: Option<&Path>) {
        self.playback.pause();
        self.playback.set_loop(None);
        self.mute_notes(false);
        self.playback.seek(0.0);
        self.set_audio(audio);
        let chart = document.chart();
        self.lane = chart.find(bachi_chart::Difficulty::Oni).unwrap_or(0).into();
        self.document = document;
        self.stamp.document += 1;
        self.camera = Camera::default();
        self.selection = Selection::default();
        self.overlays = Overlays::default();
        self.doubts.clear();
        self.lit.clear();
        self.refresh();
    }

    pub fn set_audio(&mut self, path: Option<&Path>) {
        self.audio = path.map_or_else(Audio::default, |path| Audio::load(&self.ctx, path));
        self.playback.set_song(None);
    }

    /// False on the welcome screen. Everything about the active lane needs an open chart.
    pub fn is_open(&self) -> bool {
        !self.views.is_empty()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn chart(&self) -> &Chart {
        self.document.chart()
    }

    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn lane(&self) -> Lane {
        self.lane
    }

    pub fn course(&self) -> &Course {
        &self.chart().courses[self.lane.course]
    }

    pub fn track(&self) -> &Arc<Track> {
        self.chart().track(self.lane)
    }

    pub fn timed(&self) -> &Timed {
        &self.view().current.timed
    }

    /// Every lane, easiest course first.
    pub fn views(&self) -> &[LaneView] {
        &self.views
    }

    pub fn view(&self) -> &LaneView {
        let active = self.views.iter().find(|view| view.lane == self.lane);
        active.expect("the active lane is kept valid while a chart is open")
    }

    /// Makes a lane the active one. A marked range stays, so that it can be used there.
    pub fn activate(&mut self, lane: impl Into<Lane>) {
        let before = std::mem::replace(&mut self.lane, lane.into());
        self.keep_lane_valid();
        if self.lane != before {
            let range = self.selection.range.clone().unwrap_or_default();
            self.selection = Selection::of_range(self.track(), range.start, range.end);
        }
    }

    /// From the start of the audio or the first bar to the end of the audio or the last bar.
    pub fn extent(&self) -> Range<f64> {
        let map = &self.timed().map;
        let end = map.end().min(f64::from(bachi_audio::MAX_SECONDS) * 4.0);
        map.bar_start(0).clamp(-3600.0, 0.0)..end.max(self.audio.seconds()).max(1.0)
    }

    /// Queues a command, to run before the next frame is drawn.
    pub fn send(&mut self, command: Command) {
        self.commands.push_back(command);
        self.ctx.request_repaint();
    }

    /// Leaves the drumming to the user. The song and the metronome play on.
    pub fn mute_notes(&mut self, muted: bool) {
        (self.notes_muted, self.scheduled) = (muted, None);
    }

    pub(super) fn next_command(&mut self) -> Option<Command> {
        self.commands.pop_front()
    }

    pub(super) fn begin_frame(&mut self) {
        if self.audio.update(&self.ctx, self.settings.device, &mut self.notices) {
            self.playback.set_song(self.audio.song().cloned());
            self.scheduled = None;
        }
        if let Some(notice) = self.playback.update(self.ctx.time()) {
            self.notices.warning(notice);
        }
        if self.ctx.input(|input| input.pointer.any_pressed()) {
            self.gesture = Gesture::begin();
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.previewed.end_frame(&self.ctx);
        self.auditioned.end_frame(&self.ctx);
        self.playback.apply(&self.settings.audio);
        if self.playback.is_active() {
            self.ctx.request_repaint();
        }
        if self.is_open()
            && !self.scheduled.as_ref().is_some_and(|laid| Arc::ptr_eq(laid, self.heard()))
        {
            let heard = self.heard().clone();
            let schedule = if self.notes_muted { playback::metronome } else { playback::schedule };
            self.playback.set_schedule(schedule(&heard.timed, self.audio.seconds()));
            self.playback.set_end(heard.timed.map.end());
            self.scheduled = Some(heard);
        }
    }

    fn refresh(&mut self) {
        self.stamp.change = self.document.revision();
        self.views = views::lane_views(self.document.chart(), &self.views);
        (self.previewed, self.auditioned) = Default::default();
        if self.is_open() {
            self.keep_lane_valid();
            self.selection.prune(self.document.chart().track(self.lane));
        }
        self.ctx.request_repaint();
    }

    fn keep_lane_valid(&mut self) {
        self.lane.course = self.lane.course.min(self.chart().courses.len() - 1);
        if !self.course().is_branched() {
            self.lane = self.lane.course.into();
        }
    }
}
