//! Drafts one song into one file.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bachi_assist::Compute;
use bachi_assist::draft::{DraftRequest, Drafter, Knob, Model, plainest_grid, stars_for_density};
use bachi_assist::grid::{EstimateScope, GridSummary};
use bachi_audio::{MAX_SECONDS, Progress, Tags};
use bachi_chart::{BarRange, Chart, Edit, Grid, Lane, Steering, WantedCourse, file};
use itertools::Itertools;

use super::args::DraftArgs;
use crate::cli::{Output, listen, warn, watch};

/// Everything that is the same for each song.
pub struct SongDrafter<'a> {
    args: &'a DraftArgs,
    steering: Steering,
    compute: Compute,
    model: Model,
    /// The chart to draft into.
    base: Option<Chart>,
    pub grid: Option<Grid>,
}

impl<'a> SongDrafter<'a> {
    /// Checks every option before any song is read.
    pub fn new(args: &'a DraftArgs) -> Result<Self> {
        let steering = args.knobs.steering();
        Knob::check_all(steering)?;
        args.timing.hints().check(MAX_SECONDS.into())?;
        WantedCourse::check_distinct(&args.courses)?;
        let timed_by = args.grid.as_ref().or(args.from.as_ref());
        let chart = timed_by.map(|path| match args.grid {
            Some(_) => args.input.open_timing(path),
            None => args.input.open(path),
        });
        let chart = chart.transpose()?;
        let grid = chart.as_ref().zip(timed_by).map(|(chart, path)| {
            plainest_grid(chart)
                .with_context(|| format!("{} has no course to take bars from", path.display()))
        });
        let compute = Compute::new(args.device);
        Ok(Self {
            args,
            model: crate::model::open(args.model.as_deref(), &compute)?,
            steering,
            compute,
            grid: grid.transpose()?,
            base: chart.filter(|_| args.from.is_some()),
        })
    }

    pub fn draft(&self, audio: &Path, output: &Output, progress: &Progress) -> Result<()> {
        output.check()?;
        ensure!(
            !bachi_audio::is_audio(&output.path),
            "cannot write a chart to {}: that is a name for audio",
            output.path.display()
        );
        let analysis = Arc::new(listen(audio, &self.compute, progress)?);
        let grid = match &self.grid {
            Some(grid) => grid.clone().covering(analysis.mel().seconds()),
            None => {
                self.args.timing.find(&analysis, audio, EstimateScope::Best)?.best().grid.clone()
            }
        };
        let (chart, lanes) = self.with_courses(self.starting_chart(audio, &output.path), &grid)?;
        let request = DraftRequest::new(
            lanes.clone(),
            self.args.bars.unwrap_or(BarRange::ALL),
            self.steering,
        );
        let proposal = Drafter::new(self.model.clone(), analysis)
            .draft(&self.with_passage_density(&chart, &lanes)?, &request, progress)
            .with_context(|| format!("cannot draft {}", audio.display()))?;
        ensure!(
            proposal.drafts.iter().any(|draft| !draft.pending.is_empty()),
            "nothing was drafted: those bars are locked, or past the end of the song, which has {} bars",
            grid.meters.len()
        );
        let chart = chart.edited(&proposal.accept(&chart))?;
        for warning in
            proposal.warnings.iter().map(ToString::to_string).chain(self.compute.notice())
        {
            warn(format_args!("{}: {warning}", audio.display()));
        }

        let chart = output.with_audio(&chart, audio, !self.args.keep_audio, progress)?;

        let hits = |lane: &Lane| {
            format!("{} {}", chart.courses[lane.course].name(), chart.timed(*lane).hits().count())
        };
        let line = format!(
            "{}: {}; hits: {}",
            output.path.display(),
            GridSummary::of(&grid),
            lanes.iter().map(hits).join(", ")
        );
        output.save(chart)?;
        watch::above_bars(|| _ = writeln!(std::io::stdout(), "{line}"));
        Ok(())
    }

    /// The chart given, or else a new one.
    fn starting_chart(&self, audio: &Path, output: &Path) -> Chart {
        self.base.clone().unwrap_or_else(|| {
            let Tags { title, artist } = Tags::read(audio);
            file::new_chart(audio, Some(output), title.as_deref(), artist.as_deref()).chart
        })
    }

    /// `chart` with every course that is asked for, and their lanes, easiest first.
    fn with_courses(&self, mut chart: Chart, grid: &Grid) -> Result<(Chart, Vec<Lane>)> {
        let stars_by_density = |difficulty| {
            let stars = stars_for_density(difficulty, self.steering.density?);
            Some(stars.min(difficulty.most_official_stars()))
        };
        if self.args.bars.is_none() {
            return Ok(chart.prepare_courses(&self.args.courses, grid, stars_by_density)?);
        }
        let mut lanes = Vec::new();
        for &wanted in self.args.courses.iter().sorted_by_key(|wanted| wanted.difficulty) {
            let WantedCourse { difficulty, stars } = wanted;
            match chart.find(difficulty) {
                Some(course) => {
                    let restar = stars.map(|level| Edit::SetCourse {
                        course,
                        difficulty,
                        level,
                        player: None,
                    });
                    chart = chart.edited(&Edit::Batch(restar.into_iter().collect()))?;
                }
                None => (chart, _) = chart.prepare_courses(&[wanted], grid, |_| None)?,
            }
            lanes.extend(chart.find(difficulty).map(Lane::from));
        }
        Ok((chart, lanes))
    }

    /// With `--bars`, `--density` is that of those bars and not of the course.
    fn with_passage_density(&self, chart: &Chart, lanes: &[Lane]) -> Result<Chart> {
        let passage =
            self.args.bars.filter(|&bars| bars != BarRange::ALL).zip(self.steering.density);
        let steer = passage.zip(lanes.last()).map(|((bars, density), hardest)| Edit::Steer {
            course: hardest.course,
            bars: Some(bars.within(bachi_chart::limits::MAX_BARS)),
            set: Steering { density: Some(density), ..Steering::default() },
            clear: Vec::new(),
        });
        Ok(chart.edited(&Edit::Batch(steer.into_iter().collect()))?)
    }
}
