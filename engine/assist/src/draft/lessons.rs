//! Turns an authored chart into rows and the answers that the networks should give.

use bachi_chart::{Chart, Difficulty, Grid, Timed};

use super::lattice::{Division, Lattice};
use super::script::{Mark, Script};
use super::sheet::{Layout, Sheet};
use super::stage::norms::Norms;
use super::stage::{
    Brief, Inputs, Setting, Stage, division, gogo, norms, realization, skeleton, spans,
};
use super::table::Table;
use crate::Analysis;

/// A course with fewer hits than this on the lattice teaches nothing.
const FEWEST_HITS: usize = 16;
/// Beats of three sixteenths or three eighths turn straight music into triplets.
const TRIPLET_TEMPOS: [f64; 2] = [4.0 / 3.0, 2.0 / 3.0];

/// Rows for one stage, with a target from 0 to 1 for each output, or a negative one if unknown.
pub struct Lesson {
    pub stage: Stage,
    pub inputs: Inputs,
    pub targets: Table,
}

/// The single-player courses of a chart, on one lattice.
struct Family {
    sheet: Sheet,
    layout: Layout,
    /// For each measure, the share of courses that are in go-go time.
    gogo_shares: Vec<f32>,
    /// Easiest first.
    courses: Vec<(Brief, Script)>,
}

/// The timing of the easiest course: harder ones bend theirs for visual effect.
pub fn plainest_grid(chart: &Chart) -> Option<Grid> {
    let easiest = Difficulty::LADDER.into_iter().find_map(|difficulty| chart.find(difficulty));
    Some(Grid::of(chart.courses.get(easiest.unwrap_or(0))?))
}

/// Everything that `chart` has to teach; nothing if it has no ordinary course with notes.
pub fn lessons(chart: &Chart, analysis: Option<&Analysis>) -> Vec<Lesson> {
    let Some(grid) = plainest_grid(chart) else {
        return Vec::new();
    };
    let Some(family) = Family::new(chart, &grid, analysis) else {
        return Vec::new();
    };
    let mut lessons = vec![family.division_lesson(), family.gogo_lesson()];
    for (index, (brief, script)) in family.courses.iter().enumerate() {
        lessons.push(family.norms_lesson(brief, script));
        lessons.extend(family.course_lessons(*brief, script, None));
        if let Some((_, harder)) = family.courses.get(index + 1) {
            lessons.extend(family.course_lessons(*brief, script, Some(harder)));
        }
    }
    // Few songs shuffle, so the ear for thirds also practises on steady songs counted in threes.
    if analysis.is_some() && grid.tempos.iter().all(|&(_, bpm)| bpm == grid.bpm) {
        for factor in TRIPLET_TEMPOS {
            let counted = Grid::steady(grid.start, grid.bpm * factor, Default::default())
                .covering(grid.map().end());
            lessons.extend(
                Family::new(chart, &counted, analysis).map(|family| family.division_lesson()),
            );
        }
    }
    lessons
}

impl Family {
    fn new(chart: &Chart, grid: &Grid, analysis: Option<&Analysis>) -> Option<Self> {
        let seconds =
            analysis.map_or(bachi_audio::MAX_SECONDS.into(), |analysis| analysis.mel().seconds());
        let lattice = Lattice::new(&grid.map(), seconds);
        let read = |difficulty| {
            let course = chart.find(difficulty)?;
            let (timed, stars) = (chart.timed(course), chart.courses[course].level);
            let script = Script::of(&timed, &lattice);
            let stars = if stars > 0.0 { stars } else { difficulty.usual_stars() };
            let brief = Brief { difficulty, stars, density: script.density(&lattice) };
            // A course that is mostly off this grid would teach silence.
            let hits = script.hits().count();
            (hits >= FEWEST_HITS.max(timed.hits().count() * 4 / 5))
                .then_some((timed, (brief, script)))
        };
        let (timed, courses): (Vec<Timed>, Vec<_>) =
            Difficulty::LADDER.into_iter().filter_map(read).unzip();
        let extent = courses.last()?.1.extent(&lattice);

        let (mut divisions, mut gogo_shares) = (Vec::new(), Vec::new());
        for measure in &lattice.measures {
            let struck = courses
                .iter()
                .fold(0, |all, (_, script)| all | script.pattern(measure, Mark::is_hit));
            divisions.push(Division::holding(lattice.ticks(measure, struck)));
            gogo_shares.push(
                timed.iter().filter(|course| course.gogo_at(measure.middle())).count() as f32
                    / timed.len() as f32,
            );
        }
        let gogo: Vec<_> = gogo_shares.iter().map(|&share| share >= 0.5).collect();
        let sheet = match analysis {
            Some(analysis) => Sheet::heard(lattice, analysis),
            None => Sheet::deaf(lattice, extent, &gogo),
        };
        Some(Self { sheet, layout: Layout { divisions, gogo }, gogo_shares, courses })
    }

    fn division_lesson(&self) -> Lesson {
        self.measure_lesson(
            Stage::Division,
            &division::inputs(&self.sheet),
            &division::targets(&self.layout.divisions),
        )
    }

    fn gogo_lesson(&self) -> Lesson {
        self.measure_lesson(
            Stage::GoGo,
            &gogo::inputs(&self.sheet),
            &Table::from_values(1, self.gogo_shares.clone()),
        )
    }

    fn measure_lesson(&self, stage: Stage, inputs: &Inputs, targets: &Table) -> Lesson {
        let rows: Vec<_> = self.sheet.extent.clone().collect();
        Lesson { stage, inputs: inputs.select(&rows), targets: targets.select(&rows) }
    }

    fn norms_lesson(&self, brief: &Brief, script: &Script) -> Lesson {
        let lattice = &self.sheet.lattice;
        Lesson {
            stage: Stage::Norms,
            inputs: norms::inputs(brief.difficulty, brief.stars, lattice.usual_beat()),
            targets: Norms::of(script, lattice).targets(),
        }
    }

    fn course_lessons(
        &self,
        brief: Brief,
        script: &Script,
        harder: Option<&Script>,
    ) -> [Lesson; 3] {
        let Self { sheet, layout, .. } = self;
        let setting = Setting { sheet, layout, brief, harder };
        let live = layout.live_slots(sheet);
        let eighths = spans::rows(&sheet.lattice, &live);
        let notes = realization::rows(script);
        [
            (
                Stage::Spans,
                spans::inputs(&setting, &eighths),
                spans::targets(script, &sheet.lattice, &eighths),
            ),
            (
                Stage::Skeleton,
                skeleton::inputs(&setting, &live),
                skeleton::targets(script, &sheet.lattice, &live),
            ),
            (
                Stage::Realization,
                realization::inputs(&setting, script, &notes),
                realization::targets(script, &notes),
            ),
        ]
        .map(|(stage, inputs, targets)| Lesson { stage, inputs, targets })
    }
}
