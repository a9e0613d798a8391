//! Measures the built-in timing on generated songs and on a corpus.

mod verdict;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bachi_assist::grid::{self, GridError, GridHints};
use bachi_assist::{Analysis, Compute};
use bachi_audio::Progress;
use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;
use rustysynth::SoundFont;

use self::verdict::{KnownTiming, SongVerdict};
use super::compose::{Phrase, compose};
use super::forms::{SongForm, lay_out};
use super::styles::{self, MusicStyle};
use crate::encoder::EncoderTrainingError as Error;
use crate::encoder::clip::TrainingClip;
use crate::encoder::dataset::{AudioDataset, open_soundfont};
use crate::encoder::parts::mix::{self, Instruments};
use crate::encoder::random::RandomExt;

const SONG_SECONDS: f64 = 50.0;
/// A wrong grid that claims to fit this well is confidently wrong.
const CONFIDENT_FIT: f64 = 0.9;
/// The kinds of song that are easily miscounted, and then those that they are mistaken for.
const KINDS: [(&str, &MusicStyle, SongForm); 10] = [
    ("Quarter-note triplets", &styles::TRIPLET_RIFFS, SongForm::Steady),
    ("Dotted eighths", &styles::DOTTED_RIFFS, SongForm::Steady),
    ("Ballads", &styles::BALLAD, SongForm::Steady),
    ("Very fast", &styles::VERY_FAST, SongForm::Steady),
    ("Tempo steps", &styles::MODERATE, SongForm::TempoSteps),
    ("Mixed meters", &styles::MODERATE, SongForm::MixedMeters),
    ("Slowdowns", &styles::MODERATE, SongForm::Slowdown),
    ("Half-time feel", &styles::HALF_TIME_FEEL, SongForm::Steady),
    ("Double-time feel", &styles::DOUBLE_TIME_FEEL, SongForm::Steady),
    ("Plain", &styles::STRAIGHT, SongForm::Steady),
];

#[derive(Clone, Debug)]
pub struct TimingTrial {
    /// Plays the generated songs. It should be one that nothing was trained on.
    pub soundfont: PathBuf,
    /// How many songs of each kind to generate.
    pub songs: u32,
    pub seed: u32,
    /// Searched for `.tja` charts with audio, and for `events.tsv` labels.
    pub corpus: Option<PathBuf>,
    /// Recordings whose path contains any of these were not trained on, and are measured apart.
    pub left_out: Vec<String>,
}

/// How one set of songs was timed from its audio alone.
#[derive(Clone, Debug)]
pub struct TimingAccuracy {
    pub set: &'static str,
    pub songs: usize,
    /// `None` for live playing, which has no one right grid.
    pub grids: Option<GridCounts>,
    /// The median over songs of the median distance from a known beat, in seconds.
    pub error: f64,
    pub mean_beat_f_measure: f64,
}

/// Numbers of songs, and the fit that the right ones claim.
#[derive(Clone, Debug)]
pub struct GridCounts {
    pub ready: usize,
    /// Ready, and with no tempo that the song does not have.
    pub exact: usize,
    /// With the main tempo among the candidates.
    pub offered: usize,
    pub confidently_wrong: usize,
    pub mean_fit_when_ready: f64,
}

impl TimingTrial {
    pub fn run(&self, progress: &Progress) -> Result<Vec<TimingAccuracy>, Error> {
        let mut rows = if self.songs > 0 { self.on_generated_songs(progress)? } else { Vec::new() };
        if let Some(corpus) = &self.corpus {
            rows.extend(self.on_corpus(corpus, progress)?);
        }
        Ok(rows)
    }

    fn on_generated_songs(&self, progress: &Progress) -> Result<Vec<TimingAccuracy>, Error> {
        let font = open_soundfont(&self.soundfont)?;
        let mut rows = Vec::new();
        for (number, &(set, style, form)) in (0_u64..).zip(&KINDS) {
            progress.set_stage(set);
            progress.set_fraction(number as f32 / KINDS.len() as f32);
            let verdicts = (0..self.songs).into_par_iter().filter_map(|index| {
                // Training's seeds count up from zero.
                let seed = !(u64::from(self.seed) << 32 | number << 24 | u64::from(index));
                let (clip, known) = generated(style, form, &font, &mut Rng::with_seed(seed))?;
                Some(verdict(&clip, &known, progress))
            });
            rows.extend(TimingAccuracy::of(set, &verdicts.collect::<Result<Vec<_>, _>>()?, true));
        }
        Ok(rows)
    }

    fn on_corpus(&self, corpus: &Path, progress: &Progress) -> Result<Vec<TimingAccuracy>, Error> {
        let mut rows = Vec::new();
        let dataset = AudioDataset {
            corpus: corpus.into(),
            soundfont: self.soundfont.clone(),
            work: PathBuf::new(),
            leave_out: self.left_out.clone(),
            clips: 0,
        };
        for (is_left_out, steady_set, live_set) in [
            (true, "Recordings left out", "Live, left out"),
            (false, "Recordings trained on", "Live, trained on"),
        ] {
            progress.set_stage(steady_set);
            let clips = dataset.recordings(|path| dataset.is_left_out(path) == is_left_out)?;
            let songs = clips.iter().filter_map(|clip| Some((clip, KnownTiming::of(clip, None)?)));
            let (live, steady): (Vec<_>, Vec<_>) = songs.partition(|song| song.1.is_live());
            for (set, songs, has_grids) in [(steady_set, steady, true), (live_set, live, false)] {
                let verdicts = songs.par_iter().map(|(clip, known)| verdict(clip, known, progress));
                rows.extend(TimingAccuracy::of(
                    set,
                    &verdicts.collect::<Result<Vec<_>, _>>()?,
                    has_grids,
                ));
            }
        }
        Ok(rows)
    }
}

impl TimingAccuracy {
    fn of(set: &'static str, verdicts: &[SongVerdict], has_grids: bool) -> Option<Self> {
        let count =
            |holds: fn(&SongVerdict) -> bool| verdicts.iter().filter(|it| holds(it)).count();
        let ready = count(|it| it.is_ready);
        let fits = verdicts.iter().filter(|it| it.is_ready).map(|it| it.fit);
        let grids = GridCounts {
            ready,
            exact: count(|it| it.is_ready && it.has_right_tempos),
            offered: count(|it| it.is_offered),
            confidently_wrong: count(|it| !it.is_ready && it.fit >= CONFIDENT_FIT),
            mean_fit_when_ready: fits.sum::<f64>() / ready.max(1) as f64,
        };
        let songs = verdicts.len();
        Some(Self {
            set,
            songs,
            grids: has_grids.then_some(grids),
            error: verdicts.iter().map(|it| it.error).sorted_by(f64::total_cmp).nth(songs / 2)?,
            mean_beat_f_measure: verdicts.iter().map(|it| it.beat_f_measure).sum::<f64>()
                / songs as f64,
        })
    }
}

/// `None` if the SoundFont plays it as silence.
fn generated(
    style: &MusicStyle,
    form: SongForm,
    font: &Arc<SoundFont>,
    rng: &mut Rng,
) -> Option<(TrainingClip, KnownTiming)> {
    let first = Phrase { bars: 8, beats: style.beats, bpm: rng.u32(style.bpm.clone()).into() };
    let bars = compose(style, &form.phrases(first, SONG_SECONDS, rng), rng);
    let piece = lay_out(&bars, rng.uniform(0.1..1.5).into(), rng);
    let clip = mix::render(&piece, font, Instruments::Sampled, rng);
    let tempos = bars.iter().map(|bar| bar.bpm).dedup().collect();
    KnownTiming::of(&clip, Some(tempos)).map(|known| (clip, known))
}

fn verdict(
    clip: &TrainingClip,
    known: &KnownTiming,
    progress: &Progress,
) -> Result<SongVerdict, Error> {
    progress.check()?;
    let analysis = Analysis::new(clip.mel(), &Compute::cpu(), &Progress::new())?;
    let candidates = match grid::estimate(
        &analysis,
        &GridHints::default(),
        grid::EstimateScope::WithRivals,
        progress,
    ) {
        Ok(estimate) => estimate.candidates,
        Err(GridError::Cancelled(cancelled)) => return Err(cancelled.into()),
        Err(_) => Vec::new(),
    };
    Ok(known.judge(&candidates))
}
