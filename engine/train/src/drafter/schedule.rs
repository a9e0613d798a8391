//! The order of training, and how long and hard each network is trained.

use bachi_assist::draft::learning::Stage;

/// Fine-tuning takes this share of the steps and of the learning rate.
const GENTLY: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Habit,
    /// Trained on what the finished habit gets wrong.
    Ear,
}

/// The training of one network. A checkpoint follows each.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub stage: Stage,
    pub part: Part,
    /// How often each row is seen.
    pub passes: f64,
    pub batch: usize,
    pub learning_rate: f64,
    pub weight_decay: f32,
    /// The deviation of the noise added to the sound. A few songs are otherwise learned by heart.
    pub noise: f32,
}

pub fn rounds(from_scratch: bool) -> Vec<Round> {
    let habit = |stage, passes, batch, learning_rate| Round {
        stage,
        part: Part::Habit,
        passes,
        batch,
        learning_rate,
        weight_decay: 0.05,
        noise: 0.0,
    };
    let ear = |stage, passes, batch, weight_decay, noise| Round {
        stage,
        part: Part::Ear,
        passes,
        batch,
        learning_rate: 3e-3,
        weight_decay,
        noise,
    };
    let mut rounds = vec![
        Round { weight_decay: 0.01, ..habit(Stage::Norms, 300.0, 64, 1e-2) },
        habit(Stage::Division, 10.0, 256, 1e-2),
        habit(Stage::GoGo, 20.0, 256, 2e-2),
        Round { weight_decay: 0.2, ..habit(Stage::Spans, 2.0, 512, 4e-3) },
        habit(Stage::Skeleton, 3.0, 512, 4e-3),
        Round { weight_decay: 0.7, ..habit(Stage::Realization, 3.0, 512, 4e-3) },
        ear(Stage::Division, 100.0, 128, 0.1, 0.1),
        ear(Stage::GoGo, 150.0, 64, 0.1, 0.5),
        ear(Stage::Spans, 6.0, 512, 1.5, 0.8),
        ear(Stage::Skeleton, 6.0, 512, 1.5, 0.7),
        ear(Stage::Realization, 12.0, 512, 1.5, 1.0),
    ];
    for round in rounds.iter_mut().filter(|_| !from_scratch) {
        round.passes = (round.passes * GENTLY).max(2.0);
        round.learning_rate *= GENTLY;
    }
    rounds
}
