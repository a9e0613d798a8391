//! The sound card: a cpal stream that pulls from a mixer, and a clock of what it has played.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bachi_audio::{Mixer, Player};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};

/// About 10 ms, so that a struck key answers at once.
const BUFFER_FRAMES: u32 = 512;
/// A device that asks for no sound for this long is taken to be gone.
const STALL_SECONDS: f64 = 3.0;
/// The clock eases over smaller errors, which are scheduling noise, and jumps over larger ones.
const JITTER_SECONDS: f64 = 0.02;

/// An output that the user can choose.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub id: String,
    pub name: String,
}

/// Lists the outputs. This can take a moment, so keep it off the interface's thread.
pub fn devices() -> Result<Vec<Device>> {
    let describe = |device: cpal::Device| {
        Some(Device {
            id: device.id().ok()?.to_string(),
            name: device.description().ok()?.name().into(),
        })
    };
    // ALSA's null device discards sound as fast as it can be made.
    Ok(host()?
        .output_devices()?
        .filter_map(describe)
        .filter(|device| device.id != "alsa:null")
        .collect())
}

fn host() -> Result<cpal::Host> {
    // ALSA otherwise prints a page of complaints when there is no sound card.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler()?;
    // `default_host` panics on a broken ALSA configuration.
    let id = cpal::available_hosts().into_iter().next().context("no sound system")?;
    Ok(cpal::host_from_id(id)?)
}

/// What the callback tells the interface.
struct Clock {
    epoch: Instant,
    /// The bits of the second, after `epoch`, at which frame 0 was heard had there been no dropouts.
    origin: AtomicU64,
    rendered: AtomicU64,
    lost: AtomicBool,
}

pub struct Output {
    _stream: cpal::Stream,
    /// `None` for the system's default.
    pub device: Option<String>,
    rate: u32,
    mixer_slot: Producer<Mixer>,
    clock: Arc<Clock>,
    origin: f64,
}

impl Output {
    /// Starts a device, which plays silence until it is [connected](Self::connect).
    pub fn open(id: Option<String>) -> Result<Self> {
        let host = host()?;
        let device = match &id {
            Some(id) => host.device_by_id(&id.parse()?),
            None => host.default_output_device(),
        };
        let device = device.context("it is not connected")?;
        let supported = device.default_output_config()?;
        let start = |buffer_size| {
            let config = StreamConfig { buffer_size, ..supported.config() };
            match supported.sample_format() {
                SampleFormat::F32 => Self::start::<f32>(&device, config),
                SampleFormat::F64 => Self::start::<f64>(&device, config),
                SampleFormat::I32 => Self::start::<i32>(&device, config),
                SampleFormat::I24 => Self::start::<cpal::I24>(&device, config),
                SampleFormat::I16 => Self::start::<i16>(&device, config),
                other => bail!("its sample format, {other}, is not supported"),
            }
        };
        let output =
            start(BufferSize::Fixed(BUFFER_FRAMES)).or_else(|_| start(BufferSize::Default))?;
        Ok(Self { device: id, ..output })
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &cpal::Device,
        config: StreamConfig,
    ) -> Result<Self> {
        let (mixer_slot, arriving) = RingBuffer::new(1);
        let clock = Arc::new(Clock {
            epoch: Instant::now(),
            origin: 0.into(),
            rendered: 0.into(),
            lost: false.into(),
        });
        let mut callback = Callback { arriving, mixer: None, config, clock: clock.clone() };
        let on_error = {
            let clock = clock.clone();
            move |error: cpal::Error| {
                let passes = matches!(
                    error.kind(),
                    ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
                );
                if !passes {
                    clock.lost.store(true, Relaxed);
                    // cpal retries at once, which would spin until an idle window noticed.
                    std::thread::sleep(Duration::from_millis(50));
                }
            }
        };
        let on_data =
            move |samples: &mut [T], info: &cpal::OutputCallbackInfo| callback.fill(samples, info);
        let stream = device.build_output_stream(config, on_data, on_error, None)?;
        stream.play()?;
        Ok(Self {
            _stream: stream,
            device: None,
            rate: config.sample_rate,
            mixer_slot,
            clock,
            origin: 0.0,
        })
    }

    pub fn connect(&mut self, player: &mut Player) {
        self.origin = self.clock.epoch.elapsed().as_secs_f64();
        self.clock.origin.store(self.origin.to_bits(), Relaxed);
        // The slot is empty: an output is connected once.
        let _ = self.mixer_slot.push(player.connect(self.rate));
    }

    /// The mixer's frame that is being heard, or `None` if the device has gone.
    pub fn heard_frame(&mut self, extra_latency: f64) -> Option<f64> {
        let now = self.clock.epoch.elapsed().as_secs_f64();
        let error = f64::from_bits(self.clock.origin.load(Relaxed)) - self.origin;
        self.origin += if error.abs() < JITTER_SECONDS { error / 8.0 } else { error };
        let rate = f64::from(self.rate);
        let (elapsed, rendered) =
            (now - self.origin, self.clock.rendered.load(Relaxed) as f64 / rate);
        let lost = self.clock.lost.load(Relaxed) || elapsed > rendered + STALL_SECONDS;
        (!lost).then(|| (elapsed.min(rendered) - extra_latency) * rate)
    }
}

/// The audio thread's state.
struct Callback {
    arriving: Consumer<Mixer>,
    mixer: Option<Mixer>,
    config: StreamConfig,
    clock: Arc<Clock>,
}

impl Callback {
    fn fill<T: SizedSample + FromSample<f32>>(
        &mut self,
        samples: &mut [T],
        info: &cpal::OutputCallbackInfo,
    ) {
        samples.fill(T::EQUILIBRIUM);
        if self.mixer.is_none() {
            self.mixer = self.arriving.pop().ok();
        }
        let Some(mixer) = &mut self.mixer else { return };
        let timestamp = info.timestamp();
        let heard_at = self.clock.epoch.elapsed()
            + timestamp.playback.saturating_duration_since(timestamp.callback);
        let origin =
            heard_at.as_secs_f64() - mixer.rendered() as f64 / f64::from(self.config.sample_rate);
        for (slots, [left, right]) in
            samples.chunks_exact_mut(self.config.channels.into()).zip(mixer.frames())
        {
            match slots {
                [first, second, ..] => {
                    (*first, *second) = (T::from_sample(left), T::from_sample(right))
                }
                _ => slots.fill(T::from_sample(left.midpoint(right))),
            }
        }
        self.clock.origin.store(origin.to_bits(), Relaxed);
        self.clock.rendered.store(mixer.rendered(), Relaxed);
    }
}
