//! Which measures sound alike.

use super::{SlotSound, sixteenths};
use crate::draft::lattice::{Lattice, Measure};

/// Only this many measures either way are compared, which keeps the work linear in a long mix.
const REACH: usize = 160;
const KEPT: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// A measure of the same length.
    pub measure: usize,
    /// From -1 to 1.
    pub cosine: f32,
}

impl Likeness {
    /// How much the twin counts beside the measure itself.
    pub fn weight(&self) -> f32 {
        self.cosine.max(0.0).powi(3)
    }
}

/// For each measure, those that sound most like it, closest first.
pub fn find(sounds: &[SlotSound], lattice: &Lattice) -> Vec<Vec<Likeness>> {
    let measures = &lattice.measures;
    let prints: Vec<_> =
        measures.iter().map(|measure| fingerprint(sounds, lattice, measure)).collect();
    let mut alike = vec![Vec::new(); measures.len()];
    for later in 0..measures.len() {
        for earlier in later.saturating_sub(REACH)..later {
            if measures[earlier].ticks == measures[later].ticks {
                let cosine = dot(&prints[earlier], &prints[later]);
                alike[earlier].push(Likeness { measure: later, cosine });
                alike[later].push(Likeness { measure: earlier, cosine });
            }
        }
    }
    for twins in &mut alike {
        twins.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        twins.truncate(KEPT);
    }
    alike
}

/// A unit vector of the measure's rhythm and timbre.
fn fingerprint(sounds: &[SlotSound], lattice: &Lattice, measure: &Measure) -> Vec<f32> {
    let print: Vec<f32> = sixteenths(lattice, measure.slots.clone())
        .flat_map(|slot| sounds[slot].attack.into_iter().chain(sounds[slot].level))
        .collect();
    let length = dot(&print, &print).sqrt() + f32::EPSILON;
    print.into_iter().map(|value| value / length).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
