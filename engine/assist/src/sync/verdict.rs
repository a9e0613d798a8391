//! Chooses the simplest account of a chart's timing that the evidence supports.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::evidence::{Evidence, Lag, Slip};

/// Notes within this many seconds of the sound are in sync. Authored charts are usually within half of it.
pub const TOLERANCE: f64 = 0.012;
/// Parts of a chart that differ by less than this many seconds neither drift nor slip.
const LEAST_WANDER: f64 = 0.02;
/// How much better than one steady shift a drift or slip must fit. Authored charts gain up to about 4.
const LEAST_GAIN: f32 = 5.0;
/// Likewise for a stretch in the middle, which takes about four blocks to reach it.
const LEAST_LAPSE: f32 = 6.5;
/// Likewise for a slip by whole beats, which a charter who moves to the off-beat can resemble.
const LEAST_GAIN_BY_BEATS: f32 = 8.0;
/// A slip must last this many seconds.
const SHORTEST_SLIP: f64 = 6.0;
/// A slip by whole beats leaves the hits on attacks, so it must have this many seconds on either side.
const SHORTEST_BY_BEATS: f64 = 20.0;
/// Hits on attacks weaker than this are between the sounds.
const OFF_THE_ATTACKS: f32 = 0.3;
/// How far above chance the extra free numbers of a drift or slip get by themselves.
const FREEDOM: f32 = 2.0;
/// The length of chart from which [`fits`] makes no allowance for being short.
const SONG_SECONDS: f64 = 90.0;
/// The head start of having no shift, which decides where a plain pattern fits a beat away as well.
const INNOCENCE: f32 = 1.0;
/// The head start of the shift that the chart's other courses have.
const AGREEMENT: f32 = 4.0;

/// Lateness is in seconds; negative is early.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    InSync,
    /// Every note is this late.
    Shifted(f64),
    /// The first note is `from` late and the last `to`, as with a slightly wrong tempo.
    Drifts {
        from: f64,
        to: f64,
    },
    /// Notes in `during` are `late`, unlike the rest.
    Slips {
        during: Range<f64>,
        late: f64,
    },
    /// No shift makes the notes fit.
    Unrelated,
}

/// The verdict and the best steady shift. `expected` is the shift of the chart as a whole.
pub(super) fn reach(evidence: &Evidence, expected: Option<f64>) -> (Verdict, f64) {
    let agrees = |late: f64| expected.is_some_and(|expected| (late - expected).abs() < TOLERANCE);
    let head_start = |earned: bool, amount: f32| if earned { amount } else { 0.0 };
    let steady = evidence.steady(|late, fit| {
        fit * plausibility(late)
            + head_start(late.abs() < 2.0 * TOLERANCE, INNOCENCE)
            + head_start(agrees(late), AGREEMENT)
    });
    let shift = evidence.refined(evidence.hits, steady.seconds());
    if let Some(verdict) = wandering(evidence, steady) {
        return (verdict, shift);
    }

    let borrowed = expected.map(|expected| evidence.refined(evidence.hits, expected));
    let borrowed =
        borrowed.filter(|&late| evidence.strength(evidence.hits, late) > OFF_THE_ATTACKS);
    match fits(evidence, 0.0, |_| shift).then_some(shift).or(borrowed) {
        None => (Verdict::Unrelated, shift),
        Some(shift) if shift.abs() > TOLERANCE => (Verdict::Shifted(shift), shift),
        Some(shift) => (Verdict::InSync, shift),
    }
}

/// Small shifts are far commoner than large ones.
fn plausibility(late: f64) -> f32 {
    (1.0 - 2.0 * late.abs().min(0.1) - 0.05 * late.abs()) as f32
}

/// Whether the hits follow the music if the one at each number of seconds is `late`, less a `handicap`.
///
/// Random hits on the right grid land on fairly strong attacks, and get a little above chance, but not both.
fn fits(evidence: &Evidence, handicap: f32, late: impl Fn(f64) -> f64) -> bool {
    let hits = evidence.hits;
    let (above_chance, strength) =
        evidence.support(&hits.iter().map(|&hit| hit - late(hit)).collect_vec());
    let above_chance = above_chance - handicap;
    // A clip has no time to get as far above chance as a song does, and one even pattern may fill it.
    let brevity = (SONG_SECONDS / (hits[hits.len() - 1] - hits[0])).clamp(1.0, 4.0);
    let as_a_song = above_chance * brevity.sqrt() as f32;
    let is_on_the_drums = brevity > 2.0 && strength > 2.0;
    above_chance > 8.0 || as_a_song > 4.5 && as_a_song + 4.0 * strength > 12.5 || is_on_the_drums
}

fn wandering(evidence: &Evidence, steady: Lag) -> Option<Verdict> {
    let drift = evidence.drift(steady);
    let slip = evidence.slip(steady).filter(|slip| slip.gain > LEAST_GAIN.max(drift.gain));
    let slipped =
        slip.and_then(|slip| slipping(evidence, slip.shape, slip.gain > LEAST_GAIN_BY_BEATS));
    let drifted = || (drift.gain > LEAST_GAIN).then(|| drifting(evidence, drift.shape))?;
    let lapsed = || {
        slipping(
            evidence,
            evidence.lapse(steady).filter(|lapse| lapse.gain > LEAST_LAPSE)?.shape,
            false,
        )
    };
    slipped.or_else(drifted).or_else(lapsed)
}

fn drifting(evidence: &Evidence, (from, to): (f64, f64)) -> Option<Verdict> {
    let (first, last) = (evidence.hits[0], evidence.hits[evidence.hits.len() - 1]);
    let late = |hit: f64| from + (to - from) * (hit - first) / (last - first);
    ((to - from).abs() > LEAST_WANDER && fits(evidence, FREEDOM, late))
        .then_some(Verdict::Drifts { from, to })
}

fn slipping(evidence: &Evidence, slip: Slip, may_be_whole_beats: bool) -> Option<Verdict> {
    let hits = evidence.hits;
    let (before, inside, after) =
        (&hits[..slip.hits.start], &hits[slip.hits.clone()], &hits[slip.hits.end..]);
    let outside = [before, after].concat();
    let (own, rest) = (
        evidence.refined(inside, slip.own.seconds()),
        evidence.refined(&outside, slip.rest.seconds()),
    );
    let seconds =
        |hits: &[f64]| hits.last().zip(hits.first()).map_or(0.0, |(last, first)| last - first);
    let (shorter, unslipped) =
        (seconds(inside).min(seconds(&outside)), evidence.strength(inside, rest));
    let is_plain = shorter >= SHORTEST_SLIP && unslipped < OFF_THE_ATTACKS;
    let is_long = may_be_whole_beats
        && shorter >= SHORTEST_BY_BEATS
        && evidence.strength(inside, own) > unslipped;
    let stretch = inside[0]..=inside[inside.len() - 1];
    let late = |hit: f64| if stretch.contains(&hit) { own } else { rest };
    ((own - rest).abs() > LEAST_WANDER && (is_plain || is_long) && fits(evidence, FREEDOM, late))
        .then(|| {
            // Where the stretch that stands out is the one that is right, the fault is beside it.
            let beside = if before.len() > after.len() { before } else { after };
            let (wrong, late) = if own.abs() < rest.abs() { (beside, rest) } else { (inside, own) };
            Verdict::Slips { during: wrong[0]..wrong[wrong.len() - 1], late }
        })
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lateness = |late: &f64| match (late * 1000.0).round() {
            0.0 => "on time".to_owned(),
            millis @ ..0.0 => format!("{} ms early", -millis),
            millis => format!("{millis} ms late"),
        };
        let clock = |seconds: f64| format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60);
        match self {
            Self::InSync => write!(f, "Notes are in sync with the music."),
            Self::Shifted(late) => write!(f, "Notes are {}.", lateness(late)),
            Self::Drifts { from, to } => {
                let tempo = if to > from { "low" } else { "high" };
                write!(
                    f,
                    "Notes drift from {} to {}. The BPM may be too {tempo}.",
                    lateness(from),
                    lateness(to)
                )
            }
            Self::Slips { during, late } => {
                write!(
                    f,
                    "Notes slip: from {} to {} they are {}.",
                    clock(during.start),
                    clock(during.end),
                    lateness(late)
                )
            }
            Self::Unrelated => write!(f, "Notes do not follow this music. Check WAVE and BPM."),
        }
    }
}
