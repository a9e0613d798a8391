//! Fits the star models on authored charts, and measures them on songs left out of the fit.

use itertools::Itertools;

use super::stars::{MEASURES, StarModel, measures};
use crate::Difficulty;
use crate::check::fixture::corpus;

/// Keeps measures that nearly repeat each other from getting huge, opposed weights.
const RIDGE: f64 = 0.05;

struct Example {
    song: usize,
    difficulty: Difficulty,
    measures: [f64; MEASURES],
    level: f64,
}

/// Ridge regression, by Gauss-Jordan elimination of the normal equations.
fn fit<'a>(difficulty: Difficulty, examples: impl Iterator<Item = &'a Example>) -> StarModel {
    let mut rows = [[0.0; MEASURES + 1]; MEASURES];
    for example in examples {
        for (row, measure) in rows.iter_mut().zip(example.measures) {
            let terms = example.measures.into_iter().chain([example.level]);
            row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += measure * term);
        }
    }
    (1..MEASURES).for_each(|index| rows[index][index] += RIDGE);
    for index in 0..MEASURES {
        let pivot = rows[index].map(|value| value / rows[index][index]);
        rows =
            rows.map(|row| std::array::from_fn(|column| row[column] - row[index] * pivot[column]));
        rows[index] = pivot;
    }
    StarModel { weights: rows.map(|row| row[MEASURES]), ..StarModel::of(difficulty) }
}

fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    for (song, opened) in corpus().iter().enumerate() {
        for (index, course) in opened.chart.courses.iter().enumerate() {
            let (difficulty, level) = (course.difficulty.min(Difficulty::Oni), course.level);
            let measures = measures(&opened.chart.timed(index)).filter(|_| level > 0.0);
            examples.extend(measures.map(|measures| Example { song, difficulty, measures, level }));
        }
    }
    examples
}

#[test]
#[ignore = "needs BACHI_CORPUS"]
fn star_estimate() {
    let examples = examples();
    let (mut left_out, mut guessed, mut is_current) = (Vec::new(), Vec::new(), true);
    for &difficulty in &Difficulty::LADDER[..4] {
        let own = examples.iter().filter(|example| example.difficulty == difficulty);
        let weights = fit(difficulty, own.clone()).weights;
        println!("{difficulty}: {weights:.3?}");
        is_current &= weights
            .iter()
            .zip(StarModel::of(difficulty).weights)
            .all(|(a, b)| (a - b).abs() < 0.01);
        for example in own.clone() {
            let others = own.clone().filter(|other| other.song != example.song);
            left_out
                .push((fit(difficulty, others.clone()).estimate(&example.measures), example.level));
            let levels = others.map(|other| other.level).collect_vec();
            guessed.push((levels.iter().sum::<f64>() / levels.len() as f64, example.level));
        }
    }
    let report = |name: &str, pairs: &[(f64, f64)]| {
        let mean = |of: fn(f64, f64) -> f64| {
            pairs.iter().map(|pair| of(pair.0, pair.1)).sum::<f64>() / pairs.len() as f64
        };
        let whole =
            mean(|estimate, level| ((estimate.round() - level.floor()).abs() <= 1.0).into());
        let exact = mean(|estimate, level| ((estimate - level).abs() <= 1.0).into());
        let error = mean(|estimate, level| (estimate - level).abs());
        println!(
            "{name}: {} courses, within one star {whole:.3} (unrounded {exact:.3}), mean error {error:.2}",
            pairs.len()
        );
        whole
    };
    report("the course's mean level", &guessed);
    assert!(report("each song left out", &left_out) >= 0.97);
    assert!(is_current, "copy the weights above into StarModel::of");
}
