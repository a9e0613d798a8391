//! What the meter network is fed for each tick, in training and in use alike.
//!
//! It is told where sounds start, what changes and what repeats, but hardly how anything sounds,
//! so that what it learns from rendered music holds for recordings.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use bachi_audio::Mel;
use itertools::Itertools;

use super::frames::{CURVES, LEVELS, MeterFrames, PITCH_BANDS};

/// Where in a tick the curves are read: on it, and on its quarters and thirds.
const PLACES: [f64; 6] = [0.0, 0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 0.75];
const RHYTHM: usize = CURVES * PLACES.len();
const BROAD_BANDS: [Range<usize>; 8] = [0..3, 3..7, 7..14, 14..28, 28..48, 48..64, 64..66, 66..68];
const BASS_BANDS: usize = 8;
const PARTIALS: usize = PITCH_BANDS - BASS_BANDS;
/// Ticks compared on each side to hear a new note, a new chord and a new phrase.
const CHANGE_SPANS: [usize; 4] = [1, 2, 4, 8];
/// Ticks back and ahead at which a repeat is looked for: beats, the usual bars, and phrases.
const LAGS: [usize; 10] = [2, 3, 4, 6, 7, 8, 10, 12, 16, 32];
/// The tick of a usual tempo, in seconds.
const USUAL_TICK: f64 = 0.185;

/// Values for each tick: rhythm, broad levels, four kinds of change, repeats, loudness and tempo.
pub const FEATURES: usize =
    RHYTHM + BROAD_BANDS.len() + 4 * CHANGE_SPANS.len() + 4 * LAGS.len() + 2;
/// Those that come from the encoder's own beats and downbeats.
pub const BEAT_FEATURES: Range<usize> = 0..2 * PLACES.len();

// The parts of a `TickSound`, each a whole number of `LANES`.
const BROAD: Range<usize> = 0..BROAD_BANDS.len();
const BASS: Range<usize> = BROAD.end..BROAD.end + BASS_BANDS;
const TONE: Range<usize> = BASS.end..BASS.end + PARTIALS;
const CHROMA: Range<usize> = TONE.end..TONE.end + 16;
const LANES: usize = 8;

type TickSound = [f32; CHROMA.end];

/// The features of each tick. `times` are when each starts, and the last one ends.
pub fn features(frames: &MeterFrames, times: &[f64]) -> Vec<f32> {
    let ticks = times.array_windows().map(|&[start, end]| start..end).collect_vec();
    let rhythms = ticks.iter().map(|tick| rhythm(frames, tick)).collect_vec();
    let sounds = ticks.iter().map(|tick| sound(frames.levels_within(tick.clone()))).collect_vec();
    let rhythm_repeats = repeats(ticks.len(), |a, b| difference(&rhythms[a], &rhythms[b]));
    let tone_repeats = repeats(ticks.len(), |a, b| difference(&sounds[a][TONE], &sounds[b][TONE]));

    let mut out = Vec::with_capacity(ticks.len() * FEATURES);
    for (index, tick) in ticks.iter().enumerate() {
        out.extend(rhythms[index].map(|value| 2.0 * value));
        let before = running_means(sounds[..index].iter().rev());
        let after = running_means(sounds[index..].iter());
        for (before, after) in before.iter().zip(&after) {
            out.extend(
                [BASS, TONE, CHROMA].map(|of| 3.0 * difference(&before[of.clone()], &after[of])),
            );
            out.push(BROAD.map(|band| (after[band] - before[band]).abs()).sum::<f32>() / 4.0);
        }
        let widest = CHANGE_SPANS.len() - 1;
        let usual = |band: usize| (before[widest][band] + after[widest][band]) / 2.0;
        out.extend(BROAD.map(|band| 1.5 * (sounds[index][band] - usual(band))));
        out.extend(rhythm_repeats[index].iter().chain(&tone_repeats[index]).map(|it| 6.0 * it));
        out.push(BROAD.map(usual).sum::<f32>().min(16.0) / 16.0);
        out.push(4.0 * ((tick.end - tick.start) / USUAL_TICK).clamp(0.25, 4.0).ln() as f32);
    }
    out
}

/// Each curve at each of the [`PLACES`].
fn rhythm(frames: &MeterFrames, tick: &Range<f64>) -> [f32; RHYTHM] {
    let places = PLACES.map(|part| frames.curves_at(tick.start + part * (tick.end - tick.start)));
    from_fn(|index| places[index % PLACES.len()][index / PLACES.len()])
}

fn sound(levels: [f32; LEVELS]) -> TickSound {
    static PITCH_CLASSES: LazyLock<[usize; PITCH_BANDS]> = LazyLock::new(|| {
        from_fn(|band| (12.0 * (Mel::band_hz(band) / 27.5).log2()).round() as usize % 12)
    });
    let mean = |bands: Range<usize>| levels[bands.clone()].iter().sum::<f32>() / bands.len() as f32;
    let mut sound = [0.0; CHROMA.end];
    sound[BROAD].copy_from_slice(&BROAD_BANDS.map(mean));
    let bass_level = mean(0..BASS_BANDS);
    for band in 0..BASS_BANDS {
        sound[BASS.start + band] = levels[band] - bass_level;
    }
    for (index, band) in (BASS_BANDS..PITCH_BANDS).enumerate() {
        let partial = (levels[band] - mean(band - 3..PITCH_BANDS.min(band + 4))).max(0.0);
        sound[TONE.start + index] = partial;
        sound[CHROMA.start + PITCH_CLASSES[band]] += partial;
    }
    sound
}

/// The mean of the first so many sounds, for each of the [`CHANGE_SPANS`].
fn running_means<'a>(
    mut sounds: impl Iterator<Item = &'a TickSound>,
) -> [TickSound; CHANGE_SPANS.len()] {
    let (mut sum, mut taken) = ([0.0; CHROMA.end], 0);
    CHANGE_SPANS.map(|span| {
        for sound in sounds.by_ref().take(span - taken) {
            sum.iter_mut().zip(sound).for_each(|(sum, value)| *sum += value);
            taken += 1;
        }
        let share = 1.0 / taken.max(1) as f32;
        sum.map(|sum| sum * share)
    })
}

/// For each tick, how unlike it is to those at each lag back and ahead, less the mean of these.
fn repeats(ticks: usize, unlike: impl Fn(usize, usize) -> f32) -> Vec<[f32; 2 * LAGS.len()]> {
    let mut rows = vec![[None; 2 * LAGS.len()]; ticks];
    for later in 0..ticks {
        for (column, lag) in LAGS.into_iter().enumerate().filter(|&(_, lag)| lag <= later) {
            let value = Some(unlike(later - lag, later));
            (rows[later][column], rows[later - lag][LAGS.len() + column]) = (value, value);
        }
    }
    let centred = |row: [Option<f32>; 2 * LAGS.len()]| {
        let mean = row.iter().flatten().sum::<f32>() / row.iter().flatten().count() as f32;
        row.map(|value| value.map_or(0.0, |value| value - mean))
    };
    rows.into_iter().map(centred).collect()
}

/// From 0 for equals to 1 for vectors with nothing in common. Faint ones count as equal.
fn difference(a: &[f32], b: &[f32]) -> f32 {
    const FAINT: f32 = 0.05;
    let (mut apart, mut whole) = ([0.0_f32; LANES], [0.0_f32; LANES]);
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            apart[lane] += (a[lane] - b[lane]).powi(2);
            whole[lane] = whole[lane] + a[lane].powi(2) + b[lane].powi(2);
        }
    }
    (apart.iter().sum::<f32>() / (whole.iter().sum::<f32>() + FAINT)).sqrt()
}
