//! An authored chart on the lattice.

use bachi_chart::{Chart, Difficulty, Grid};
use itertools::Itertools;

use crate::draft::audio_features::AudioFeatures;
use crate::draft::context::WrittenCourse;
use crate::draft::lattice::{Division, Lattice};
use crate::draft::song::{SongFeatures, SongPlan};
use crate::draft::stage::CourseSpec;
use crate::draft::stage::averages::CourseAverages;
use crate::draft::tokens::Token;
use crate::{Analysis, structure};

/// A course with fewer hits than this on the lattice teaches nothing.
const FEWEST_HITS: usize = 16;

/// The single-player courses of a chart, on one lattice.
pub struct AuthoredSong<'a> {
    pub(super) chart: &'a Chart,
    pub(super) analysis: Option<&'a Analysis>,
    pub(super) grid: Grid,
    pub(super) song: SongFeatures,
    pub(super) plan: SongPlan,
    /// For each measure, the share of courses that are in go-go time.
    pub(super) gogo_shares: Vec<f32>,
    /// Easiest first.
    pub(super) courses: Vec<AuthoredCourse>,
}

pub struct AuthoredCourse {
    pub spec: CourseSpec,
    pub written: WrittenCourse,
}

/// The timing of the easiest course: harder ones bend theirs for visual effect.
pub fn plainest_grid(chart: &Chart) -> Option<Grid> {
    let easiest = Difficulty::LADDER.into_iter().find_map(|difficulty| chart.find(difficulty));
    Some(Grid::of(chart.courses.get(easiest.unwrap_or(0))?))
}

impl<'a> AuthoredSong<'a> {
    /// `None` if `chart` has no ordinary course with enough notes.
    pub fn new(chart: &'a Chart, analysis: Option<&'a Analysis>) -> Option<Self> {
        Self::on_grid(chart, analysis, plainest_grid(chart)?)
    }

    pub(super) fn on_grid(
        chart: &'a Chart,
        analysis: Option<&'a Analysis>,
        grid: Grid,
    ) -> Option<Self> {
        let seconds =
            analysis.map_or(bachi_audio::MAX_SECONDS.into(), |analysis| analysis.mel().seconds());
        let map = grid.map();
        let lattice = Lattice::new(&map, seconds);
        let read = |difficulty| AuthoredCourse::read(chart, difficulty, &lattice);
        let courses: Vec<_> = Difficulty::LADDER.into_iter().filter_map(read).collect();
        let extent = courses.last()?.written.tokens.extent(&lattice);

        let (mut divisions, mut gogo_shares) = (Vec::new(), Vec::new());
        for (index, measure) in lattice.measures.iter().enumerate() {
            let written = courses.iter().map(|course| &course.written);
            let struck = written
                .clone()
                .fold(0, |all, course| all | course.tokens.pattern(measure, Token::is_hit));
            divisions.push(Division::holding(lattice.ticks(measure, struck)));
            gogo_shares.push(
                written.filter(|course| course.gogo[index]).count() as f32 / courses.len() as f32,
            );
        }
        let gogo: Vec<_> = gogo_shares.iter().map(|&share| share >= 0.5).collect();
        let charted = charted_measures(&courses, &lattice);
        let song = match analysis {
            Some(analysis) => {
                let audio = AudioFeatures::new(analysis, &lattice);
                SongFeatures::with_audio(lattice, audio, &structure::sections(analysis, &map))
            }
            None => {
                // All that a chart tells of its song's sections.
                let starts = |at: usize| at == extent.start || gogo[at] != gogo[at - 1];
                SongFeatures::without_audio(lattice, extent.clone(), starts)
            }
        };
        Some(Self {
            chart,
            analysis,
            grid,
            song,
            plan: SongPlan { divisions, gogo, charted },
            gogo_shares,
            courses,
        })
    }
}

/// By measure, the share of `courses` that have a note there or on both sides of it.
fn charted_measures(courses: &[AuthoredCourse], lattice: &Lattice) -> Vec<f32> {
    let mut shares = vec![0.0; lattice.measures.len()];
    for course in courses {
        let notes = course.written.tokens.by_slot.iter().positions(|&token| token != Token::Rest);
        let measures = notes.map(|slot| lattice.slots[slot].measure).minmax();
        if let Some((first, last)) = measures.into_option() {
            shares[first..=last].iter_mut().for_each(|share| *share += 1.0 / courses.len() as f32);
        }
    }
    shares
}

impl AuthoredCourse {
    fn read(chart: &Chart, difficulty: Difficulty, lattice: &Lattice) -> Option<Self> {
        let course = chart.find(difficulty)?;
        let (timed, stars) = (chart.timed(course), chart.courses[course].level);
        let written = WrittenCourse::of(&timed, lattice, |_| 1.0);
        let stars = if stars > 0.0 { stars } else { difficulty.usual_stars() };
        let spec =
            CourseSpec::new(difficulty, stars, &CourseAverages::of(&written.tokens, lattice));
        // A course that is mostly off this grid would teach silence.
        let is_on_grid =
            written.tokens.hits().count() >= FEWEST_HITS.max(timed.hits().count() * 4 / 5);
        is_on_grid.then_some(Self { spec, written })
    }
}
