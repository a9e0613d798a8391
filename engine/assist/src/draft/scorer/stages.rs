//! Scores from the stages' networks alone: what any charter might write for this sound.

use std::array::from_fn;

use crate::draft::Model;
use crate::draft::scores::{NoteScore, Scorer, SlotScore, SpanStartScore};
use crate::draft::stage::accents::{self, BALLOON, BIG};
use crate::draft::stage::colours::{self, AFTER_COLOURS, KA};
use crate::draft::stage::network::StageLogits;
use crate::draft::stage::skeleton::{self, AFTER_GAP, HIT};
use crate::draft::stage::spans::{self, LENGTH, RUNS, STARTS};
use crate::draft::stage::{Conditioning, Stage, StageInputs};
use crate::draft::tokens::Tokens;

/// How far a course follows a harder one that is itself only a draft, rather than the music.
const TRUST_IN_DRAFTS: f32 = 0.2;

pub struct StageScorer<'a> {
    model: &'a Model,
    conditioning: Conditioning<'a>,
    harder_is_draft: bool,
    slots: Vec<SlotScore>,
}

impl<'a> StageScorer<'a> {
    /// Scores the slots of the measures that are `wanted`.
    pub fn new(
        model: &'a Model,
        conditioning: Conditioning<'a>,
        harder_is_draft: bool,
        wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let mut scorer = Self { model, conditioning, harder_is_draft, slots: Vec::new() };
        let lattice = &conditioning.song.lattice;
        let mut live = conditioning.plan.live_slots(conditioning.song);
        live.retain(|&slot| wanted(lattice.slots[slot].measure));
        let eighths = spans::rows(lattice, &live);
        let (hits, spans) = rayon::join(
            || scorer.score(Stage::Skeleton, |given| skeleton::inputs(given, &live)),
            || scorer.score(Stage::Spans, |given| spans::inputs(given, &eighths)),
        );

        let score = |(row, &slot): (usize, &usize)| {
            let eighth = eighths.partition_point(|&eighth| eighth <= slot).checked_sub(1);
            let span_start = |eighth| SpanStartScore {
                start: spans.logit(eighth, STARTS),
                lengths: from_fn(|length| spans.logit(eighth, LENGTH + length)),
            };
            let mut score = SlotScore {
                slot,
                hit: hits.logit(row, HIT),
                hit_after_gap: from_fn(|gap| hits.logit_sharing_audio(row, AFTER_GAP + gap, HIT)),
                in_span: eighth.map_or(f32::MIN, |eighth| spans.logit(eighth, RUNS)),
                span_start: eighth.filter(|&eighth| eighths[eighth] == slot).map(span_start),
            };
            score.fade(conditioning.plan.charted_at(&lattice.slots[slot]));
            score
        };
        scorer.slots = live.iter().enumerate().map(score).collect();
        scorer
    }

    /// The same scores for fewer measures.
    pub fn only(&self, measures: &[bool]) -> Self {
        let is_kept =
            |score: &&SlotScore| measures[self.conditioning.song.lattice.slots[score.slot].measure];
        Self { slots: self.slots.iter().filter(is_kept).copied().collect(), ..*self }
    }

    fn score(
        &self,
        stage: Stage,
        inputs: impl Fn(&Conditioning) -> StageInputs + Sync,
    ) -> StageLogits {
        let score = |given: Conditioning| self.model.score(stage, &inputs(&given));
        if self.conditioning.harder.is_none() || !self.harder_is_draft {
            return score(self.conditioning);
        }
        let (alone, guided) = rayon::join(
            || score(Conditioning { harder: None, ..self.conditioning }),
            || score(self.conditioning),
        );
        alone.blend(&guided, TRUST_IN_DRAFTS)
    }
}

impl Scorer for StageScorer<'_> {
    fn slots(&self) -> &[SlotScore] {
        &self.slots
    }

    fn notes(&self, rhythm: &Tokens, notes: &[usize]) -> Vec<NoteScore> {
        let (colours, accents) = rayon::join(
            || self.score(Stage::Colours, |given| colours::inputs(given, rhythm, notes)),
            || self.score(Stage::Accents, |given| accents::inputs(given, rhythm, notes)),
        );
        let score = |row| NoteScore {
            ka: colours.logit(row, KA),
            ka_after: from_fn(|history| {
                colours.logit_sharing_audio(row, AFTER_COLOURS + history, KA)
            }),
            big: accents.logit(row, BIG),
            balloon: accents.logit(row, BALLOON),
        };
        (0..notes.len()).map(score).collect()
    }
}
