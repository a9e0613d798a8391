//! Sound for the editor: a [`Player`] joined to the sound card, or to a silent clock without one.

mod autoplay;
mod output;
mod settings;
mod silent;

use std::ops::{Deref, DerefMut};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use bachi_audio::Player;

pub use self::autoplay::{Strokes, hit_sound, metronome, schedule, strokes_to_pop};
use self::output::Output;
pub use self::output::{Device, devices};
pub use self::settings::AudioSettings;
use self::silent::SilentClock;

/// Dereferences to the [`Player`], which takes the transport's orders.
pub struct Playback {
    player: Player,
    sink: Sink,
    /// Opening a device can block, so a thread does it.
    opening: Option<JoinHandle<Result<Output>>>,
    /// Tests run without looking for a device.
    uses_devices: bool,
    settings: AudioSettings,
    /// Why sound is not going where the settings say.
    trouble: Option<String>,
    /// The time of the last update, if it left the song playing.
    playing_since: Option<f64>,
    last_loss: f64,
}

enum Sink {
    Device(Output),
    Silent(Box<SilentClock>),
}

impl Playback {
    pub fn new(settings: &AudioSettings) -> Self {
        let mut playback =
            Self { uses_devices: true, settings: settings.clone(), ..Self::silent() };
        playback.player.set_volumes(settings.volumes());
        playback.reopen();
        playback
    }

    /// Keeps time by the clock given to [`update`](Self::update), and never opens a device.
    pub fn silent() -> Self {
        let mut player = Player::default();
        Self {
            sink: Sink::Silent(SilentClock::connect(&mut player).into()),
            player,
            opening: None,
            uses_devices: false,
            settings: AudioSettings::default(),
            trouble: None,
            playing_since: None,
            last_loss: f64::NEG_INFINITY,
        }
    }

    pub fn apply(&mut self, settings: &AudioSettings) {
        self.player.set_volumes(settings.volumes());
        if *settings != self.settings {
            let old = std::mem::replace(&mut self.settings, settings.clone());
            if old.device != settings.device {
                self.trouble = None;
                self.reopen();
            }
        }
    }

    /// Moves the playhead; call it once a frame with the frame's time. Returns any news for the user.
    pub fn update(&mut self, now: f64) -> Option<String> {
        let elapsed = now - self.playing_since.unwrap_or(now);
        let just_started = self.playing_since.is_none() && self.player.is_playing();
        if just_started && self.trouble.is_some() && self.opening.is_none() {
            // The device may have been plugged in since.
            self.open(None);
        }
        let heard = match &mut self.sink {
            Sink::Device(output) => output.heard_frame(self.settings.latency_seconds()),
            Sink::Silent(clock) => Some(clock.advance(elapsed, self.settings.latency_seconds())),
        };
        let news = match heard {
            Some(frame) => {
                self.player.follow(frame);
                self.take_opened()
            }
            None => self.survive_loss(now),
        };
        self.playing_since = self.player.is_playing().then_some(now);
        news
    }

    /// Whether [`update`](Self::update) has work to do, so the window should keep drawing.
    pub fn is_active(&self) -> bool {
        self.player.is_playing() || self.opening.is_some()
    }

    /// Whether a device is playing the sound.
    pub fn is_audible(&self) -> bool {
        matches!(self.sink, Sink::Device(_))
    }

    /// Why sound is not going to the chosen device.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Looks for another output, unless the last one was lost only just now.
    fn survive_loss(&mut self, now: f64) -> Option<String> {
        const RETRY_SECONDS: f64 = 5.0;
        if now - std::mem::replace(&mut self.last_loss, now) > RETRY_SECONDS {
            self.reopen();
            return Some("The sound output was disconnected.".into());
        }
        let old = self.go_silent();
        thread::spawn(|| drop(old));
        self.trouble = Some("The sound output keeps failing, so playback is silent.".into());
        self.trouble.clone()
    }

    /// Returns the old sink, whose closing can block.
    fn go_silent(&mut self) -> Sink {
        let silent = Sink::Silent(SilentClock::connect(&mut self.player).into());
        std::mem::replace(&mut self.sink, silent)
    }

    fn reopen(&mut self) {
        if self.uses_devices {
            let old = self.go_silent();
            self.open(Some(old));
        }
    }

    fn open(&mut self, to_close: Option<Sink>) {
        let (wanted, may_fall_back) = (self.settings.device.clone(), !self.is_audible());
        let earlier = self.opening.take();
        self.opening = Some(thread::spawn(move || {
            // Some devices serve only one stream at a time.
            drop((to_close, earlier.map(JoinHandle::join)));
            let falls_back = may_fall_back && wanted.is_some();
            Output::open(wanted)
                .or_else(|error| if falls_back { Output::open(None) } else { Err(error) })
        }));
    }

    fn take_opened(&mut self) -> Option<String> {
        let opened = self.opening.take_if(|thread| thread.is_finished())?.join();
        let trouble = match opened.unwrap_or_else(|_| Err(anyhow!("its driver failed"))) {
            Ok(mut output) => {
                let fell_back = output.device != self.settings.device;
                output.connect(&mut self.player);
                self.sink = Sink::Device(output);
                fell_back.then(|| {
                    "The chosen sound output is not available, so the default is playing.".into()
                })
            }
            Err(_) if self.is_audible() => return None,
            Err(error) => Some(silence_notice(&error)),
        };
        let is_news = trouble != self.trouble;
        self.trouble = trouble;
        self.trouble.clone().filter(|_| is_news)
    }
}

fn silence_notice(error: &anyhow::Error) -> String {
    let notice = "There is no sound output, so playback is silent";
    match error.downcast_ref().map(cpal::Error::kind) {
        Some(cpal::ErrorKind::DeviceNotAvailable) => format!("{notice}."),
        _ => format!("{notice}: {error}"),
    }
}

impl Deref for Playback {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

impl DerefMut for Playback {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}
