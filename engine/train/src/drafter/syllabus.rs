//! The rows of a whole library, gathered by stage.

use bachi_assist::Compute;
use bachi_assist::draft::learning::{Inputs, Lesson, Stage, Table, lessons};
use bachi_audio::Progress;
use fastrand::Rng;
use rayon::prelude::*;

use super::library::{Library, Song};
use super::{DrafterTrainingError, Remark};

/// A library of more charts than this is sampled down to as many rows, which bounds memory.
const CHARTS_IN_FULL: usize = 150;
/// The same for songs with audio, whose rows are twice as wide and are kept twice.
const SONGS_IN_FULL: usize = 50;
/// Songs read at a time.
const GROUP: usize = 8;

#[derive(Default)]
pub struct Examples {
    pub inputs: Inputs,
    pub targets: Table,
}

#[derive(Default)]
pub struct Syllabus {
    /// By stage: rows of every chart, without their sound.
    habits: [Examples; Stage::ALL.len()],
    /// By stage: rows of the songs with audio.
    ears: [Examples; Stage::ALL.len()],
}

impl Syllabus {
    pub fn gather(
        library: &Library,
        compute: &Compute,
        progress: &Progress,
        remark: &(dyn Fn(Remark) + Sync),
    ) -> Result<Self, DrafterTrainingError> {
        progress.set_stage("Reading songs");
        let songs = &library.training;
        let habit_share = CHARTS_IN_FULL as f32 / songs.len() as f32;
        let ear_share =
            SONGS_IN_FULL as f32 / songs.iter().filter(|song| song.audio.is_some()).count() as f32;
        let (mut syllabus, mut rng) = (Self::default(), Rng::with_seed(0));
        let (mut charts, mut with_audio) = (0, 0);
        for (index, group) in songs.chunks(GROUP).enumerate() {
            progress.check()?;
            progress.set_fraction((index * GROUP) as f32 / songs.len() as f32);
            let read: Vec<_> = group.par_iter().map(|song| read(song, compute)).collect();
            for (song, lessons) in group.iter().zip(read) {
                let Ok(lessons) =
                    lessons.inspect_err(|reason| remark(Remark::skipped(&song.path, reason)))
                else {
                    continue;
                };
                charts += 1;
                with_audio += usize::from(song.audio.is_some());
                for Lesson { stage, inputs, targets } in lessons {
                    if !inputs.heard.is_empty() {
                        syllabus.ears[stage as usize].add(&inputs, &targets, ear_share, &mut rng);
                    }
                    let unheard = Inputs { heard: Table::default(), ..inputs };
                    syllabus.habits[stage as usize].add(&unheard, &targets, habit_share, &mut rng);
                }
            }
        }
        if charts == 0 {
            return Err(DrafterTrainingError::NoCharts);
        }
        remark(Remark::Learning { charts, with_audio, left_out: library.left_out.len() });
        Ok(syllabus)
    }

    pub fn habit(&self, stage: Stage) -> &Examples {
        &self.habits[stage as usize]
    }

    pub fn ear(&self, stage: Stage) -> &Examples {
        &self.ears[stage as usize]
    }
}

impl Examples {
    fn add(&mut self, inputs: &Inputs, targets: &Table, share: f32, rng: &mut Rng) {
        let rows: Vec<_> = (0..targets.len()).filter(|_| rng.f32() < share).collect();
        let inputs = inputs.select(&rows);
        self.inputs.written.append(&inputs.written);
        self.inputs.heard.append(&inputs.heard);
        self.targets.append(&targets.select(&rows));
    }
}

/// The song's lessons, or why it has none.
fn read(song: &Song, compute: &Compute) -> Result<Vec<Lesson>, String> {
    let analysis = song.listen(compute).map_err(|error| error.to_string())?;
    let lessons = lessons(&song.chart, analysis.as_ref());
    if lessons.is_empty() {
        return Err("it has no Easy, Normal, Hard, Oni or Edit course with enough notes".into());
    }
    Ok(lessons)
}
