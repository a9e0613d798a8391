//! What is known of a song before any note is written.

use std::ops::Range;

use bachi_chart::SongSection;

use super::audio_features::AudioFeatures;
use super::form::Form;
use super::lattice::{Division, Lattice, Slot};
use super::tokens::{Token, Tokens};

pub struct SongFeatures {
    pub lattice: Lattice,
    /// `None` for a chart without audio.
    pub audio: Option<AudioFeatures>,
    /// The measures from the song's start to its end.
    pub extent: Range<usize>,
    pub form: Form,
}

/// The part of the plan that all courses share, by measure.
#[derive(Clone)]
pub struct SongPlan {
    pub divisions: Vec<Division>,
    pub gogo: Vec<bool>,
    /// From 1 inside the chart to 0 before its start and after its end.
    pub charted: Vec<f32>,
}

impl SongFeatures {
    pub fn with_audio(lattice: Lattice, audio: AudioFeatures, sections: &[SongSection]) -> Self {
        let novelty = audio.novelty[..lattice.measures.len()].to_vec();
        Self {
            extent: audio.extent(&lattice),
            form: Form::of(sections, &lattice, novelty),
            audio: Some(audio),
            lattice,
        }
    }

    /// With a new section at each measure that `starts` one.
    pub fn without_audio(
        lattice: Lattice,
        extent: Range<usize>,
        starts: impl Fn(usize) -> bool,
    ) -> Self {
        Self { form: Form::split_at(lattice.measures.len(), starts), lattice, audio: None, extent }
    }

    pub fn audible(&self, slot: usize) -> bool {
        match &self.audio {
            Some(audio) => audio.slots[slot].audible,
            None => self.extent.contains(&self.lattice.slots[slot].measure),
        }
    }

    /// How far through the song a measure is, from 0 to 1.
    pub fn progress(&self, measure: usize) -> f32 {
        let passed = measure.saturating_sub(self.extent.start) as f32;
        ((passed + 0.5) / self.extent.len().max(1) as f32).min(1.0)
    }
}

impl SongPlan {
    /// The audible slots that their measure's division holds.
    pub fn live_slots(&self, song: &SongFeatures) -> Vec<usize> {
        let slots = &song.lattice.slots;
        (0..slots.len())
            .filter(|&slot| {
                self.divisions[slots[slot].measure].holds(slots[slot].tick) && song.audible(slot)
            })
            .collect()
    }

    /// Changes the division of each measure that cannot hold what `tokens` has there.
    pub fn make_room_for(&mut self, tokens: &Tokens, lattice: &Lattice) {
        for (division, measure) in self.divisions.iter_mut().zip(&lattice.measures) {
            let struck = tokens.pattern(measure, Token::is_hit);
            if lattice.ticks(measure, struck).any(|tick| !division.holds(tick)) {
                *division = Division::holding(lattice.ticks(measure, struck));
            }
        }
    }

    /// How far `slot` is inside the chart. A chart often ends on the downbeat after its last bar.
    pub fn charted_at(&self, slot: &Slot) -> f32 {
        let before = slot.measure.saturating_sub(usize::from(slot.tick == 0));
        self.charted[slot.measure].max(self.charted[before])
    }

    /// Whether go-go is on `ahead` measures after `measure`.
    pub fn gogo_at(&self, measure: usize, ahead: isize) -> bool {
        measure.checked_add_signed(ahead).and_then(|index| self.gogo.get(index)) == Some(&true)
    }
}
