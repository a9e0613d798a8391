//! From the networks' scores to notes: plan, skeleton, then realization.
//!
//! Sampling loses accuracy, so every stage takes its best choice. Taken alone, that would overuse
//! the commonest patterns; so patterns are *priced* until they occur about as often as the network
//! expects. The knobs are further prices, and a seed is noise on the scores.

mod accents;
mod colours;
mod layout;
mod prices;
mod repeats;
mod rhythm;
mod spans;

use std::ops::Range;

use bachi_chart::check::Limits;
use bachi_chart::{Hit, SpanKind, TimedNote};
use fastrand::Rng;
pub use layout::layout;
use repeats::Repeats;
use rhythm::Rhythm;

use super::Model;
use super::grammar::Grammar;
use super::network::Scores;
use super::script::{Mark, Script};
use super::stage::norms::Norms;
use super::stage::{self, Inputs, Setting, Stage};

/// How far a course follows a harder one that is itself only a draft, rather than the music.
const TRUST_IN_DRAFTS: f32 = 0.2;

/// Measures either side of a range that count as its context.
const CONTEXT: usize = 96;

/// One course to write.
pub struct Task<'a> {
    pub model: &'a Model,
    pub setting: Setting<'a>,
    /// Whether the harder course is the charter's own.
    pub harder_is_authored: bool,
    pub limits: Limits,
    pub aim: Norms,
    pub stream: f32,
    pub syncopation: f32,
    pub seed: u64,
    pub kept: Kept<'a>,
}

/// What is already in the course and stays there.
pub struct Kept<'a> {
    /// Whether each measure is to be drafted.
    pub open: Vec<bool>,
    pub script: Script,
    /// The notes of the other bars, including those that the lattice cannot hold.
    pub notes: &'a [TimedNote],
}

/// Seed 0 is the network's own reading; any other disturbs it.
struct Noise(Option<Rng>);

impl Noise {
    /// Roughly normal, with deviation 1.
    fn next(&mut self) -> f32 {
        self.0.as_mut().map_or(0.0, |rng| 2.0 * (rng.f32() + rng.f32() + rng.f32() - 1.5))
    }
}

impl Task<'_> {
    /// The marks of the open measures, and rests elsewhere.
    pub fn write(&self) -> Script {
        let Setting { sheet, layout, brief, .. } = self.setting;
        let lattice = &sheet.lattice;
        let stream_of_noise = self.seed.wrapping_mul(8).wrapping_add(brief.difficulty as u64);
        let mut noise = Noise((self.seed != 0).then(|| Rng::with_seed(stream_of_noise)));
        let focus = self.focus();
        let in_focus = |slot: &usize| focus.contains(&lattice.slots[*slot].measure);
        let mut live = layout.live_slots(sheet);
        live.retain(in_focus);
        let hit_scores =
            self.score(Stage::Skeleton, |setting| stage::skeleton::inputs(setting, &live));
        let mut rhythm = Rhythm::new(self, &live, &hit_scores);

        // Prices are set on the whole focus, so that a quiet range stays quiet when drafted alone.
        let mut unhindered = Grammar::new(sheet, &self.limits);
        let planned = spans::plan(self, &live, rhythm.chances(), &mut unhindered, &mut noise);
        let repeats = Repeats::find(self, rhythm.chances(), &planned);
        rhythm.share(&repeats, &mut noise);
        let prices = rhythm.prices(&unhindered, &repeats);

        let mut grammar = self.grammar_around_kept();
        let mut script = self.kept.script.clone();
        for span in planned.into_iter().filter(|span| grammar.try_span(span.clone())) {
            script.hold(span, SpanKind::Roll);
        }
        for slot in rhythm.write(&grammar, &repeats, &prices) {
            script.marks[slot] = Mark::Hit(Hit::Don);
        }

        let mut notes = stage::realization::rows(&script);
        notes.retain(in_focus);
        let scores = self.score(Stage::Realization, |setting| {
            stage::realization::inputs(setting, &script, &notes)
        });
        let realization = Realization {
            task: self,
            grammar: &grammar,
            repeats: &repeats,
            notes: &notes,
            scores: &scores,
        };
        colours::paint(&realization, &mut script, &mut noise);
        accents::place(&realization, &mut script);
        for (measure, _) in lattice.measures.iter().zip(&self.kept.open).filter(|(_, open)| !**open)
        {
            script.marks[measure.slots.clone()].fill(Mark::Rest);
        }
        script
    }

    /// The measures that bear on the open ones. A long mix is then as quick to redraft as a song.
    fn focus(&self) -> Range<usize> {
        let (open, song) = (&self.kept.open, &self.setting.sheet.extent);
        let first = open.iter().position(|&open| open).unwrap_or(0);
        let last = open.iter().rposition(|&open| open).unwrap_or(0);
        let start = first.saturating_sub(CONTEXT).max(song.start);
        start..(last + 1 + CONTEXT).min(song.end).max(start)
    }

    fn grammar_around_kept(&self) -> Grammar<'_> {
        let sheet = self.setting.sheet;
        let mut grammar = Grammar::new(sheet, &self.limits);
        for (measure, _) in
            sheet.lattice.measures.iter().zip(&self.kept.open).filter(|(_, open)| !**open)
        {
            grammar.close(measure.slots.clone());
        }
        self.kept.notes.iter().for_each(|note| grammar.respect(note));
        grammar
    }

    fn score(&self, stage: Stage, inputs: impl Fn(&Setting) -> Inputs) -> Scores {
        let guided = self.model.score(stage, &inputs(&self.setting));
        if self.setting.harder.is_none() || self.harder_is_authored {
            return guided;
        }
        let alone = self.model.score(stage, &inputs(&Setting { harder: None, ..self.setting }));
        alone.blend(&guided, TRUST_IN_DRAFTS)
    }

    fn is_open(&self, slot: usize) -> bool {
        self.kept.open[self.setting.sheet.lattice.slots[slot].measure]
    }
}

/// A written skeleton and the network's opinion of each of its notes.
struct Realization<'a> {
    task: &'a Task<'a>,
    grammar: &'a Grammar<'a>,
    repeats: &'a Repeats,
    /// The slot of each row of `scores`.
    notes: &'a [usize],
    scores: &'a Scores,
}

impl Realization<'_> {
    /// For each slot, `value` of its row, averaged over the notes that its repeats have there.
    fn shared(&self, value: impl Fn(usize) -> f32) -> Vec<f32> {
        let values = self.notes.iter().enumerate().map(|(row, &slot)| (slot, value(row)));
        self.repeats.average(&self.task.setting.sheet.lattice, values)
    }
}
