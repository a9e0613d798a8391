//! Estimates a course's star level, by one linear regression for each course.
//!
//! The weights come from the `star_estimate` corpus test, which prints them and fails if they differ.

use itertools::Itertools;

use crate::{Difficulty, Timed, TimedNote};

/// The length of what [`measures`] returns.
pub const MEASURES: usize = 6;
/// The run of hits whose speed stands for the hardest passage.
const PASSAGE: usize = 16;
/// Gimmicks stack hits closer than this, which makes them no harder.
const SHORTEST_GAP: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StarModel {
    pub weights: [f64; MEASURES],
    /// The highest level that charters give this course.
    pub most_stars: f64,
}

impl StarModel {
    /// Oni's model also serves Edit, Tower and Dan.
    pub const fn of(difficulty: Difficulty) -> Self {
        let (weights, most_stars) = match difficulty {
            Difficulty::Easy => ([-1.493, 0.894, 0.675, 1.227, 0.202, 0.566], 7.0),
            Difficulty::Normal => ([-1.882, 1.699, 0.492, 1.661, 0.334, -0.767], 8.0),
            Difficulty::Hard => ([-6.568, 1.426, 0.993, 2.157, 0.324, 1.941], 9.0),
            _ => ([-6.021, 2.940, 0.650, 1.240, 0.866, 2.569], 13.0),
        };
        Self { weights, most_stars }
    }

    pub fn estimate(&self, measures: &[f64; MEASURES]) -> f64 {
        let stars: f64 =
            self.weights.iter().zip(measures).map(|(weight, measure)| weight * measure).sum();
        stars.clamp(1.0, self.most_stars)
    }
}

/// `None` with too few hits to tell.
pub fn estimate_stars(difficulty: Difficulty, timed: &Timed) -> Option<f64> {
    measures(timed).map(|measures| StarModel::of(difficulty).estimate(&measures))
}

/// What the estimate is made from: a constant, the speed of a typical hit, the combo, the speed of the
/// hardest passage, the speed of colour changes, and how often the rhythm turns between twos and threes.
pub fn measures(timed: &Timed) -> Option<[f64; MEASURES]> {
    let hits = timed.hits().sorted_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let steps = hits.tuple_windows().map(|(a, b)| {
        let is_ka = |note: &TimedNote| note.as_hit().is_some_and(|hit| hit.is_ka());
        ((b.seconds - a.seconds).max(SHORTEST_GAP), is_ka(a) != is_ka(b))
    });
    let (gaps, changes): (Vec<f64>, Vec<bool>) = steps.unzip();
    let passage =
        gaps.windows(PASSAGE).map(|run| run.iter().sum::<f64>()).min_by(f64::total_cmp)?;
    let count = gaps.len() as f64;
    let speed = gaps.iter().map(|gap| gap.recip()).sum::<f64>() / count;
    let changing = gaps.iter().zip(&changes).filter(|(_, changed)| **changed);
    let colour_speed = changing.map(|(gap, _)| gap.recip()).sum::<f64>() / count;
    let turns = gaps.array_windows().filter(|[a, b]| a.max(*b) < 1.0 && !is_power_of_two(a / b));
    Some([
        1.0,
        speed.ln(),
        count.ln(),
        (PASSAGE as f64 / passage).ln(),
        (0.1 + colour_speed).ln(),
        turns.count() as f64 / count,
    ])
}

fn is_power_of_two(ratio: f64) -> bool {
    let octaves = ratio.log2();
    (octaves - octaves.round()).abs() < 0.1
}
