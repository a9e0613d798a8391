//! What each network is told and what it answers. Training and drafting build their rows here.

pub mod accents;
pub mod averages;
pub mod colours;
pub mod division;
pub mod extent;
pub mod gogo;
pub mod network;
pub mod notes;
pub mod skeleton;
pub mod spans;
pub mod stars;

use bachi_chart::Difficulty;
use bachi_text::tr;

use self::averages::CourseAverages;
use super::form::PHRASE;
use super::lattice::{BEAT, Lattice};
use super::matrix::{Matrix, RowWriter};
use super::song::{SongFeatures, SongPlan};
use super::tokens::Tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    /// One row a course: the stars that suit the song.
    Stars,
    /// One row a course: the defaults of the knobs.
    Averages,
    /// One row a measure: whether the chart has begun, and not yet ended.
    Extent,
    /// One row a measure: its denominator.
    Division,
    /// One row a measure: whether it is go-go time.
    GoGo,
    /// One row an eighth: where spans run.
    Spans,
    /// One row a slot: whether it is struck.
    Skeleton,
    /// One row a note: don or ka.
    Colours,
    /// One row a note: its size, and the kind of a span.
    Accents,
}

pub struct StageShape {
    /// Columns that describe the place in the chart.
    pub chart: usize,
    pub prior_layers: &'static [usize],
    pub outputs: usize,
    /// Columns that describe the sound.
    pub audio: usize,
    pub residual_layers: &'static [usize],
    /// The audio residual adds to this many of the first outputs.
    pub residual_outputs: usize,
}

/// Rows for one stage. `audio` is empty for a chart without audio.
#[derive(Clone, Debug, Default)]
pub struct StageInputs {
    pub chart: Matrix,
    pub audio: Matrix,
}

/// The target of an output that a row says nothing about.
pub const UNKNOWN: f32 = -1.0;

/// The course being written.
#[derive(Clone, Copy, Debug)]
pub struct CourseSpec {
    pub difficulty: Difficulty,
    pub stars: f64,
    /// Hits a second.
    pub density: f64,
    pub big_share: f64,
    pub spans_per_minute: f64,
}

/// Everything that the rows of one course are made from.
#[derive(Clone, Copy)]
pub struct Conditioning<'a> {
    pub song: &'a SongFeatures,
    pub plan: &'a SongPlan,
    pub spec: CourseSpec,
    /// The next harder course.
    pub harder: Option<&'a Tokens>,
}

impl Stage {
    /// What it decides, as training reports it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Stars => tr!("model-stars"),
            Self::Averages => tr!("model-averages"),
            Self::Extent => tr!("model-extent"),
            Self::Division => tr!("model-division"),
            Self::GoGo => tr!("model-gogo"),
            Self::Spans => tr!("model-spans"),
            Self::Skeleton => tr!("model-skeleton"),
            Self::Colours => tr!("model-colours"),
            Self::Accents => tr!("model-accents"),
        }
    }

    pub const ALL: [Self; 9] = [
        Self::Stars,
        Self::Averages,
        Self::Extent,
        Self::Division,
        Self::GoGo,
        Self::Spans,
        Self::Skeleton,
        Self::Colours,
        Self::Accents,
    ];

    /// How many of the audio residual's first inputs are not sound: the prior's logit, and for
    /// some then density and metre.
    pub fn inputs_before_audio(self) -> usize {
        match self {
            Self::Skeleton | Self::Colours => 4,
            _ => 1,
        }
    }

    pub fn shape(self) -> &'static StageShape {
        match self {
            Self::Stars => &stars::SHAPE,
            Self::Averages => &averages::SHAPE,
            Self::Extent => &extent::SHAPE,
            Self::Division => &division::SHAPE,
            Self::GoGo => &gogo::SHAPE,
            Self::Spans => &spans::SHAPE,
            Self::Skeleton => &skeleton::SHAPE,
            Self::Colours => &colours::SHAPE,
            Self::Accents => &accents::SHAPE,
        }
    }
}

impl CourseSpec {
    pub fn new(difficulty: Difficulty, stars: f64, averages: &CourseAverages) -> Self {
        let CourseAverages { density, big: big_share, spans: spans_per_minute, .. } = *averages;
        Self { difficulty, stars, density, big_share, spans_per_minute }
    }
}

impl StageInputs {
    fn new(shape: &StageShape) -> Self {
        Self { chart: Matrix::new(shape.chart), audio: Matrix::new(shape.audio) }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let audio_rows = if self.audio.is_empty() { &[] } else { rows };
        Self { chart: self.chart.select(rows), audio: self.audio.select(audio_rows) }
    }
}

impl<'a> Conditioning<'a> {
    /// The harder course wherever it has been written, by measure.
    pub fn harder_by_measure(&self) -> impl Fn(usize) -> Option<&'a Tokens> + use<'a> {
        let harder = self.harder;
        let extent = harder.map_or(0..0, |harder| harder.extent(&self.song.lattice));
        move |measure| harder.filter(|_| extent.contains(&measure))
    }

    /// How busy the course is and how weak the slot: all that an audio residual is told besides the sound.
    fn write_density_and_metre(&self, row: &mut RowWriter, slot: usize) {
        let lattice = &self.song.lattice;
        let beat = lattice.measure_of(slot).beat_seconds();
        row.value((self.spec.density * beat).ln() as f32)
            .value(self.spec.density.ln() as f32 - 1.0)
            .value(2.0 * lattice.slots[slot].weakness() - 1.0);
    }

    /// The course, and the slot's place in its beat, measure, phrase and song.
    fn write_place(&self, row: &mut RowWriter, slot: usize) {
        let Self { song, plan, spec, .. } = self;
        let (place, measure) = (&song.lattice.slots[slot], song.lattice.measure_of(slot));
        let beats_left = ((measure.ticks - 1 - place.tick) / BEAT) as usize;
        row.flag(song.form.places[place.measure].is_second_phrase);
        self.write_density_and_metre(row, slot);
        row.one_hot(spec.difficulty as usize, Difficulty::LADDER.len())
            .value(spec.stars as f32 / 5.0 - 1.0)
            .value(tempo(measure.beat_seconds()))
            .one_hot(place.step(), 12)
            .one_hot(place.beat() % 4, 4)
            .flag(place.beat() >= 4)
            .one_hot(beats_left, 2)
            .flag(measure.ticks.is_multiple_of(4 * BEAT))
            .flag(measure.ticks.is_multiple_of(3 * BEAT))
            .one_hot(song.form.in_phrase(place.measure), PHRASE)
            .one_hot(plan.divisions[place.measure] as usize, 4)
            .values(&[-1, 0, 1].map(|ahead| f32::from(plan.gogo_at(place.measure, ahead))))
            .value(2.0 * song.progress(place.measure) - 1.0);
    }
}

/// Octaves above 160 BPM, doubled.
fn tempo(beat_seconds: f64) -> f32 {
    2.0 * (0.375 / beat_seconds).log2().clamp(-1.5, 1.5) as f32
}

fn known_if(known: bool, target: bool) -> f32 {
    if known { f32::from(target) } else { UNKNOWN }
}

/// The longest gap, in ticks, of each class but the last.
const GAP_EDGES: [u32; GAP_CLASSES - 1] = [4, 6, 9, 12, 18, 24, 36, 48, 4 * BEAT - 1];
pub const GAP_CLASSES: usize = 10;
/// The class of a whole bar or more, and of the gap before the first hit.
pub const LONG_GAP: usize = GAP_CLASSES - 1;

pub fn gap_class(ticks: u32) -> usize {
    /// The decoder asks for every pair of hits that it tries.
    static CLASSES: [u8; 4 * BEAT as usize] = {
        let (mut classes, mut ticks, mut class) = ([0; _], 0, 0);
        while ticks < 4 * BEAT {
            class += (ticks > GAP_EDGES[class]) as usize;
            classes[ticks as usize] = class as u8;
            ticks += 1;
        }
        classes
    };
    CLASSES.get(ticks as usize).map_or(LONG_GAP, |&class| class.into())
}

/// The class of the gap between two slots, either of which may be missing.
pub fn gap_between(lattice: &Lattice, from: Option<usize>, to: Option<usize>) -> usize {
    let tick = |slot: usize| lattice.slots[slot].song_tick;
    from.zip(to).map_or(LONG_GAP, |(from, to)| gap_class(tick(to) - tick(from)))
}
