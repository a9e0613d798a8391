use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};

use super::render::Rings;
use super::{Mark, Mixer, Order, Schedule, Setup, Sound, Take, Volumes};
use crate::Song;

const RING_SIZE: usize = 1024;
const SHORTEST_LOOP: f64 = 0.02;

/// The transport: what plays, from where, and how far it has got.
pub struct Player {
    setup: Setup,
    link: Option<Link>,
    position: f64,
    take: Option<Take>,
    takes: u64,
    /// The latest mark of this take that has been heard.
    mark: Option<Mark>,
    /// Where the playhead goes back to after an audition.
    resume_at: Option<f64>,
}

struct Link {
    rate: f64,
    orders: Producer<Order>,
    marks: Consumer<Mark>,
    retired: Consumer<Setup>,
}

impl Default for Player {
    fn default() -> Self {
        let setup = Setup {
            song: None,
            schedule: Schedule::default(),
            looped: None,
            end: 0.0,
            speed: 1.0,
            volumes: Volumes { music: 1.0, drums: 1.0, metronome: 0.0 },
        };
        Self { setup, link: None, position: 0.0, take: None, takes: 0, mark: None, resume_at: None }
    }
}

impl Player {
    pub const SPEEDS: RangeInclusive<f64> = 0.25..=2.0;

    /// Makes a mixer for an output at this rate. It takes over from any earlier one, in mid-play too.
    pub fn connect(&mut self, rate: u32) -> Mixer {
        let (orders, order_consumer) = RingBuffer::new(RING_SIZE);
        let (mark_producer, marks) = RingBuffer::new(RING_SIZE);
        let (retired_producer, retired) = RingBuffer::new(2 * RING_SIZE);
        self.link = Some(Link { rate: f64::from(rate), orders, marks, retired });
        if let Some(take) = self.take {
            self.start(take.until);
        }
        let rings =
            Rings { orders: order_consumer, marks: mark_producer, retired: retired_producer };
        Mixer::new(rate, self.setup.clone(), rings)
    }

    /// Moves the playhead to the moment when the mixer's frame `heard` reaches the listener.
    pub fn follow(&mut self, heard: f64) {
        let Some(link) = &mut self.link else { return };
        while link.retired.pop().is_ok() {}
        while let Ok(&mark) = link.marks.peek()
            && mark.frame as f64 <= heard
        {
            let _ = link.marks.pop();
            if mark.take == self.takes {
                self.mark = Some(mark);
            }
        }
        let (Some(_), Some(mark)) = (self.take, self.mark) else {
            return;
        };
        let elapsed = (heard - mark.frame as f64).max(0.0) / link.rate;
        self.position = mark.seconds + elapsed * mark.speed.unwrap_or(0.0);
        if mark.speed.is_none() {
            self.pause();
        }
    }

    /// The second of the song being heard. It is negative in a lead-in before the audio.
    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn is_playing(&self) -> bool {
        self.take.is_some()
    }

    /// Plays from the playhead, or from the start of the loop or song if the playhead is past it.
    pub fn play(&mut self) {
        if self.take.is_some_and(|take| take.until.is_none()) {
            return;
        }
        let whole = 0.0..self.setup.last_second();
        let range = self.setup.looped.clone().unwrap_or(whole);
        if self.position >= range.end {
            self.position = range.start;
        }
        self.resume_at = None;
        self.start(None);
    }

    pub fn pause(&mut self) {
        if self.take.take().is_some() {
            self.position = self.resume_at.take().unwrap_or(self.position);
            self.send(Order::Stop);
        }
    }

    pub fn seek(&mut self, seconds: f64) {
        if self.resume_at.is_some() {
            self.pause();
        }
        if seconds.is_finite() {
            self.position = seconds;
            if self.is_playing() {
                self.start(None);
            }
        }
    }

    /// Seeks, and if paused, sounds a moment of the song there.
    pub fn scrub(&mut self, seconds: f64) {
        if seconds != self.position {
            self.seek(seconds);
            if !self.is_playing() {
                self.send(Order::Scrub(self.position));
            }
        }
    }

    /// Plays a range once, then puts the playhead back.
    pub fn audition(&mut self, range: Range<f64>) {
        if range.start.is_finite() && !range.is_empty() {
            self.resume_at.get_or_insert(self.position);
            self.position = range.start;
            self.start(Some(range.end));
        }
    }

    /// Sounds at once.
    pub fn strike(&mut self, sound: Sound) {
        self.send(Order::Strike(sound));
    }

    pub fn set_song(&mut self, song: Option<Arc<Song>>) {
        self.change(|setup| setup.song = song);
    }

    /// Cues still ahead of the playhead are heard on this pass.
    pub fn set_schedule(&mut self, schedule: Schedule) {
        self.change(|setup| setup.schedule = schedule);
    }

    /// Lets play run to this second even if the song is shorter or missing.
    pub fn set_end(&mut self, seconds: f64) {
        if seconds != self.setup.end {
            self.change(|setup| setup.end = seconds);
        }
    }

    pub fn looped(&self) -> Option<Range<f64>> {
        self.setup.looped.clone()
    }

    pub fn set_loop(&mut self, range: Option<Range<f64>>) {
        let range = range
            .filter(|range| (SHORTEST_LOOP..f64::INFINITY).contains(&(range.end - range.start)));
        if range != self.setup.looped {
            self.change(|setup| setup.looped = range);
        }
    }

    pub fn speed(&self) -> f64 {
        self.setup.speed
    }

    /// The pitch stays as it is.
    pub fn set_speed(&mut self, speed: f64) {
        let speed = speed.clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end());
        if speed.is_finite() && speed != self.setup.speed {
            self.change(|setup| setup.speed = speed);
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if volumes != self.setup.volumes {
            self.change(|setup| setup.volumes = volumes);
        }
    }

    fn start(&mut self, until: Option<f64>) {
        self.takes += 1;
        let take = Take { number: self.takes, from: self.position, until };
        (self.take, self.mark) = (Some(take), None);
        self.send(Order::Play(take));
    }

    fn change(&mut self, edit: impl FnOnce(&mut Setup)) {
        edit(&mut self.setup);
        self.send(Order::Change(self.setup.clone()));
    }

    fn send(&mut self, order: Order) {
        if let Some(link) = &mut self.link {
            while link.retired.pop().is_ok() {}
            // A full ring means that the output has died. The next mixer starts from our state.
            let _ = link.orders.push(order);
        }
    }
}
