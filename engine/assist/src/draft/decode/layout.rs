//! The plan that all courses share: each measure's division, and go-go time.

use super::prices::bisect;
use crate::draft::Model;
use crate::draft::lattice::{Division, Measure};
use crate::draft::sheet::{Layout, Sheet};
use crate::draft::stage::division::{FINE, MIXED, THIRDS};
use crate::draft::stage::{Stage, division, gogo};
use crate::draft::viterbi::best_path;

/// The share of a song that is given go-go time; charters give a little over a third.
const GOGO_SHARE: f64 = 0.4;
/// The logit from which a division is offered. The skeleton can still leave it unused.
const OFFERED: f32 = -0.4;
/// The logit above which a shuffle goes on, and what it costs to start or stop one.
const SHUFFLE_GOES_ON: f32 = -0.8;
const SHUFFLE_SWITCH: f32 = 2.0;
/// What it costs, in logits, to start or stop go-go at the start of a phrase and elsewhere.
const GOGO_SWITCH: [f32; 2] = [2.5, 5.0];

pub fn layout(model: &Model, sheet: &Sheet) -> Layout {
    Layout { divisions: divisions(model, sheet), gogo: gogo(model, sheet) }
}

fn divisions(model: &Model, sheet: &Sheet) -> Vec<Division> {
    let scores = model.score(Stage::Division, &division::inputs(sheet));
    let measures = &sheet.lattice.measures;
    // A shuffle lasts, so its less clear measures go with their neighbours.
    let shuffles = best_path(measures.len(), 2, |row, from, to| {
        let gain = if to == 1 { scores.logit(row, THIRDS) - SHUFFLE_GOES_ON } else { 0.0 };
        gain - if from.unwrap_or(to) == to { 0.0 } else { SHUFFLE_SWITCH }
    });
    let choose = |(row, measure): (usize, &Measure)| {
        let likely = |output| scores.logit(row, output) > OFFERED;
        match shuffles[row] == 1 {
            _ if measure.compound => Division::Triple,
            true if scores.logit(row, MIXED) < 0.0 => Division::Triple,
            true => Division::Mixed,
            false if likely(THIRDS) => Division::Mixed,
            false if likely(FINE) => Division::Fine,
            false => Division::Duple,
        }
    };
    measures.iter().enumerate().map(choose).collect()
}

fn gogo(model: &Model, sheet: &Sheet) -> Vec<bool> {
    let scores = model.score(Stage::GoGo, &gogo::inputs(sheet));
    let first = sheet.extent.start;
    let path = |price: f32| {
        best_path(sheet.extent.len(), 2, |step, from, to| {
            let measure = first + step;
            let switch = GOGO_SWITCH[usize::from(sheet.phrase[measure] != 0)];
            let gain = if to == 1 { scores.logit(measure, 0) - price } else { 0.0 };
            gain - if from.unwrap_or(0) == to { 0.0 } else { switch }
        })
    };
    let share = |price| path(price).iter().sum::<usize>() as f64 / sheet.extent.len().max(1) as f64;
    let mut gogo = vec![false; sheet.lattice.measures.len()];
    for (on, state) in gogo[first..].iter_mut().zip(path(bisect(-6.0..4.0, 10, GOGO_SHARE, share)))
    {
        *on = state == 1;
    }
    gogo
}
