//! How close drafts come to the authored charts of songs that were left out of training.

use std::sync::Arc;

use bachi_assist::Compute;
use bachi_assist::draft::{DraftError, Drafter, Model, Request, plainest_grid};
use bachi_audio::{Cancelled, Progress};
use bachi_chart::{AssistantSettings, Chart, Course, Difficulty, Hit, Timed};
use fastrand::Rng;

use super::Remark;
use super::library::Song;

/// A drafted hit this close to an authored one matches it.
const TOLERANCE: f64 = 0.025;
const RESAMPLES: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub songs: usize,
    /// The trained model, the shipped one, and the trained one made deaf. Empty without songs.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub name: &'static str,
    pub onset_f1: Estimate,
    /// The share of matched hits that have the authored colour.
    pub colour_accuracy: Estimate,
}

/// A mean over songs, with a 95% bootstrap interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Agreement {
    onset_f1: f64,
    colour_accuracy: f64,
}

impl Comparison {
    const NAMES: [&str; 3] = ["trained", "shipped", "deaf"];

    pub(super) fn on(
        songs: &[Song],
        trained: &Model,
        compute: &Compute,
        progress: &Progress,
        remark: &dyn Fn(Remark),
    ) -> Result<Self, Cancelled> {
        progress.set_stage("Comparing");
        let mut results = Vec::new();
        for (index, song) in songs.iter().enumerate() {
            progress.check()?;
            progress.set_fraction(index as f32 / songs.len() as f32);
            match contest(song, trained, compute) {
                Ok(result) => results.push(result),
                Err(reason) => remark(Remark::skipped(&song.path, reason)),
            }
        }
        let standing = |(model, name): (usize, &'static str)| {
            let over_songs = |figure: fn(&Agreement) -> f64| {
                Estimate::of(
                    &results.iter().map(|result| figure(&result[model])).collect::<Vec<_>>(),
                )
            };
            Some(Standing {
                name,
                onset_f1: over_songs(|song| song.onset_f1)?,
                colour_accuracy: over_songs(|song| song.colour_accuracy)?,
            })
        };
        Ok(Self {
            songs: results.len(),
            standings: Self::NAMES.into_iter().enumerate().filter_map(standing).collect(),
        })
    }
}

/// How each of [`Comparison::NAMES`] does on one song, given its grid and stars.
fn contest(
    song: &Song,
    trained: &Model,
    compute: &Compute,
) -> Result<Vec<Agreement>, Box<dyn std::error::Error>> {
    let analysis = Arc::new(song.listen(compute)?.ok_or("its audio is missing")?);
    let grid = plainest_grid(&song.chart).ok_or("it has no course")?;
    let (authored, empty): (Vec<_>, Vec<_>) = (Difficulty::LADDER.into_iter())
        .filter_map(|difficulty| song.chart.find(difficulty))
        .map(|index| (song.chart.timed(index), &song.chart.courses[index]))
        .filter(|(timed, _)| timed.hits().next().is_some())
        .map(|(timed, course)| (timed, Course::new(course.difficulty, course.level, &grid)))
        .unzip();
    if authored.is_empty() {
        return Err("it has no Easy, Normal, Hard, Oni or Edit course with notes".into());
    }
    let empty = Chart::new("", "", empty);
    let drafters = [
        Drafter::new(trained.clone(), analysis.clone()),
        Drafter::new(Model::shipped(compute), analysis.clone()),
        Drafter::deaf(trained.clone(), analysis.mel().seconds()),
    ];
    let agreement = |drafter: &Drafter| -> Result<Agreement, DraftError> {
        let request = Request::whole(empty.lanes(), AssistantSettings::default());
        let drafted =
            empty.edited(&drafter.draft(&empty, &request, &Progress::new())?.accept(&empty))?;
        let courses: Vec<_> = authored
            .iter()
            .enumerate()
            .map(|(index, authored)| Agreement::of(authored, &drafted.timed(index)))
            .collect();
        let over_courses = |figure: fn(&Agreement) -> f64| {
            courses.iter().map(figure).sum::<f64>() / courses.len() as f64
        };
        Ok(Agreement {
            onset_f1: over_courses(|course| course.onset_f1),
            colour_accuracy: over_courses(|course| course.colour_accuracy),
        })
    };
    Ok(drafters.iter().map(agreement).collect::<Result<_, _>>()?)
}

impl Agreement {
    fn of(authored: &Timed, drafted: &Timed) -> Self {
        let [authored, drafted] = [authored, drafted].map(|course| {
            let mut hits: Vec<_> = course
                .hits()
                .map(|note| (note.seconds, note.as_hit().is_some_and(Hit::is_ka)))
                .collect();
            hits.sort_by(|a, b| a.0.total_cmp(&b.0));
            hits
        });
        let mut unmatched = drafted.iter().peekable();
        let (mut matched, mut same_colour) = (0, 0);
        for &(seconds, ka) in &authored {
            while unmatched.next_if(|hit| hit.0 < seconds - TOLERANCE).is_some() {}
            if let Some(hit) = unmatched.next_if(|hit| hit.0 <= seconds + TOLERANCE) {
                matched += 1;
                same_colour += u32::from(hit.1 == ka);
            }
        }
        Self {
            onset_f1: 2.0 * f64::from(matched) / (authored.len() + drafted.len()) as f64,
            colour_accuracy: f64::from(same_colour) / f64::from(matched.max(1)),
        }
    }
}

impl Estimate {
    fn of(values: &[f64]) -> Option<Self> {
        let count = Some(values.len()).filter(|&count| count > 0)?;
        let mut rng = Rng::with_seed(0);
        let mut resample =
            || (0..count).map(|_| values[rng.usize(..count)]).sum::<f64>() / count as f64;
        let mut means: Vec<_> = (0..RESAMPLES).map(|_| resample()).collect();
        means.sort_by(f64::total_cmp);
        let tail = RESAMPLES / 40;
        Some(Self {
            mean: values.iter().sum::<f64>() / count as f64,
            low: means[tail],
            high: means[RESAMPLES - 1 - tail],
        })
    }
}

#[cfg(test)]
mod tests {
    use bachi_chart::tja;

    use super::*;

    fn course(bar: &str) -> Timed {
        tja::parse(&format!("BPM:120\n#START\n{bar},\n#END\n")).unwrap().chart.timed(0)
    }

    #[test]
    fn hits_match_by_time_and_then_by_colour() {
        let agreement = Agreement::of(&course("10201020"), &course("10100001"));
        assert_eq!(agreement, Agreement { onset_f1: 4.0 / 7.0, colour_accuracy: 0.5 });
    }

    #[test]
    fn an_interval_narrows_with_more_songs() {
        let [few, many] = [2, 50].map(|copies| Estimate::of(&[0.4, 0.8].repeat(copies)).unwrap());
        assert!(few.low < many.low && many.low < 0.6 && 0.6 < many.high && many.high < few.high);
        assert_eq!(Estimate::of(&[]), None);
    }
}
