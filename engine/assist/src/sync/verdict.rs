//! Chooses the simplest account of a chart's timing that the evidence supports.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::evidence::{Evidence, Lag};

/// Notes within this many seconds of the sound are in sync. Authored charts are usually within half of it.
pub const TOLERANCE: f64 = 0.012;
/// Parts of a chart that differ by less than this many seconds neither drift nor slip.
const LEAST_WANDER: f64 = 0.02;
/// How much better than one steady shift a drift or slip must fit.
const LEAST_GAIN: f32 = 3.0;
/// The head start of the shift that the chart's other courses have.
const AGREEMENT: f32 = 4.0;
/// Attacks this strong under the hits confirm that shift.
const AGREEING_STRENGTH: f32 = 0.4;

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
    let steady = evidence
        .steady(|late, fit| fit * plausibility(late) + if agrees(late) { AGREEMENT } else { 0.0 });
    let shift = evidence.refined(evidence.hits, steady.seconds());
    let (above_chance, strength) = support(evidence, |_| shift);
    let verdict = match wandering(evidence, steady) {
        Some(verdict) => verdict,
        None if !(fits(above_chance, strength)
            || agrees(shift) && strength > AGREEING_STRENGTH) =>
        {
            Verdict::Unrelated
        }
        None if shift.abs() > TOLERANCE => Verdict::Shifted(shift),
        None => Verdict::InSync,
    };
    (verdict, shift)
}

/// Small shifts are far commoner than large ones.
fn plausibility(late: f64) -> f32 {
    (1.0 - 2.0 * late.abs().min(0.1) - 0.05 * late.abs()) as f32
}

/// Random hits on the right grid land on fairly strong attacks, and get a little above chance, but not both.
fn fits(above_chance: f32, strength: f32) -> bool {
    above_chance > 8.0 || above_chance > 4.5 && above_chance + 4.0 * strength > 12.5
}

/// The support for the hits if the one at each number of seconds is `late`.
fn support(evidence: &Evidence, late: impl Fn(f64) -> f64) -> (f32, f32) {
    evidence.support(
        &evidence
            .hits
            .iter()
            .map(|&hit| hit - late(hit))
            .collect_vec(),
    )
}

fn wandering(evidence: &Evidence, steady: Lag) -> Option<Verdict> {
    let (drift, slip) = (evidence.drift(steady), evidence.slip(steady));
    if drift.gain.max(slip.gain) < LEAST_GAIN {
        return None;
    }
    let (first, last) = (evidence.hits[0], evidence.hits[evidence.hits.len() - 1]);
    let (verdict, wander, (above_chance, strength)) = if drift.gain > slip.gain {
        let (from, to) = drift.shape;
        let support = support(evidence, |hit| {
            from + (to - from) * (hit - first) / (last - first)
        });
        (Verdict::Drifts { from, to }, to - from, support)
    } else {
        let (inside, own, rest) = slip.shape;
        let outside = [&evidence.hits[..inside.start], &evidence.hits[inside.end..]].concat();
        let inside = &evidence.hits[inside];
        let (own, rest) = (
            evidence.refined(inside, own.seconds()),
            evidence.refined(&outside, rest.seconds()),
        );
        let stretch = inside[0]..inside[inside.len() - 1];
        let support = support(evidence, |hit| {
            if stretch.start <= hit && hit <= stretch.end {
                own
            } else {
                rest
            }
        });
        (blame(first..last, stretch, own, rest), own - rest, support)
    };
    // Two more free numbers find more by chance.
    (wander.abs() > LEAST_WANDER && fits(above_chance - 2.0, strength)).then_some(verdict)
}

/// Where the stretch that stands out is the one that is right, the slip is in the larger part beside it.
fn blame(all: Range<f64>, stretch: Range<f64>, own: f64, rest: f64) -> Verdict {
    let (during, late) = match own.abs() < rest.abs() {
        false => (stretch, own),
        true if all.end - stretch.end > stretch.start - all.start => (stretch.end..all.end, rest),
        true => (all.start..stretch.start, rest),
    };
    Verdict::Slips { during, late }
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
