//! The window without a display. A frame is its logic, layout and tessellation; nothing is drawn.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bachi::playback::Playback;
use bachi::window::{Command, Editor, Launch, View, Window};
use cpu_time::ThreadTime;
use eframe::App;
use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use tempfile::TempDir;

use crate::table::median;

const FRAME: Duration = Duration::from_micros(16_667);
/// Finer than a frame, so that quick jobs do not all read as one frame.
const POLL: Duration = Duration::from_millis(4);
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Driver {
    pub window: Window,
    ctx: Context,
    clock: Duration,
    opened: Instant,
    /// How soon the last frame asked for another.
    repaint_delay: Duration,
    _settings: TempDir,
}

impl Driver {
    pub fn open(path: &Path) -> Result<Self> {
        let (ctx, settings, opened) = (Context::default(), tempfile::tempdir()?, Instant::now());
        let creation = eframe::CreationContext::_new_kittest(ctx.clone());
        let window = Window::new(
            &creation,
            settings.path(),
            Playback::silent(),
            Default::default(),
            Launch::File(path.into()),
        );
        Ok(Self {
            window,
            ctx,
            clock: Duration::ZERO,
            opened,
            repaint_delay: Duration::ZERO,
            _settings: settings,
        })
    }

    pub fn editor(&mut self) -> Editor<'_> {
        self.window.editor().expect("the chart has been opened")
    }

    /// Returns the CPU time that the interface's thread spent.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> Duration {
        self.clock += FRAME;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(self.clock.as_secs_f64()),
            events: events.into_iter().collect(),
            ..RawInput::default()
        };
        let start = ThreadTime::now();
        let mut output =
            self.ctx.run_ui(input, |ui| self.window.ui(ui, &mut eframe::Frame::_new_kittest()));
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        let time = start.elapsed();
        output.textures_delta.clear();
        self.repaint_delay = output.viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        time
    }

    /// The median of a second of frames.
    pub fn typical_frame(&mut self, mut events: impl FnMut(usize) -> Option<Event>) -> Duration {
        median((0..60).map(|index| self.frame(events(index))).collect())
    }

    /// The frame that runs a command.
    pub fn run(&mut self, command: Command) -> Duration {
        self.editor().send(command);
        self.frame([])
    }

    pub fn press(&mut self, key: Key) {
        let modifiers = Modifiers::NONE;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([event(true), event(false)]);
    }

    /// Runs frames until files have been read or written.
    pub fn wait_for_disk(&mut self) {
        self.run_while(Window::is_waiting_for_disk);
    }

    /// Runs frames without waiting for a display, as when a job wakes the window.
    pub fn run_while(&mut self, is_busy: impl Fn(&Window) -> bool) {
        while is_busy(&self.window) {
            std::thread::sleep(Duration::from_micros(200));
            self.frame([]);
        }
    }

    /// From opening the file until background work makes `done` true.
    pub fn time_until(&mut self, done: impl Fn(&View) -> bool) -> Result<Duration> {
        let start = Instant::now();
        self.frame([]);
        while !self.window.view().is_some_and(|view| done(&view)) {
            let notices: Vec<&str> = self.window.workspace.notices.texts().collect();
            ensure!(start.elapsed() < PATIENCE, "gave up waiting: {notices:?}");
            std::thread::sleep(POLL);
            self.frame([]);
        }
        Ok(self.opened.elapsed())
    }

    /// From sending a command until its background work makes `done` true.
    pub fn run_until(
        &mut self,
        command: Command,
        done: impl Fn(&View) -> bool,
    ) -> Result<Duration> {
        let sent = self.opened.elapsed();
        self.run(command);
        Ok(self.time_until(done)? - sent)
    }

    /// Whether the window stops asking for frames once its notices and background work are over.
    pub fn comes_to_rest(&mut self) -> bool {
        (0..250).any(|_| {
            self.clock += Duration::from_secs(1);
            std::thread::sleep(FRAME);
            self.frame([]);
            self.repaint_delay == Duration::MAX
        })
    }
}
