use std::sync::Arc;

use super::Sound;

/// A sound and the second of the song at which it is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub seconds: f64,
    pub sound: Sound,
}

/// Cues in time order. Collect it from cues in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule(Arc<[Cue]>);

impl Schedule {
    pub fn cues(&self) -> &[Cue] {
        &self.0
    }

    /// The index of the first cue at or after this second.
    pub(super) fn index_at(&self, seconds: f64) -> usize {
        self.0.partition_point(|cue| cue.seconds < seconds)
    }
}

impl FromIterator<Cue> for Schedule {
    fn from_iter<I: IntoIterator<Item = Cue>>(cues: I) -> Self {
        let mut cues: Vec<Cue> = cues.into_iter().filter(|cue| cue.seconds.is_finite()).collect();
        cues.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        // Gimmick charts stack many notes on one instant, which would only be louder.
        let mut last_heard = [f64::NEG_INFINITY; Sound::ALL.len()];
        cues.retain(|cue| {
            let last = &mut last_heard[cue.sound as usize];
            let distinct = cue.seconds - *last > 0.002;
            if distinct {
                *last = cue.seconds;
            }
            distinct
        });
        Self(cues.into())
    }
}
