//! Each subcommand as a whole process, from start to exit.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::inputs::{BACHI, Input};
use crate::table::{Column, median};

/// A command is repeated until this has passed.
const BUDGET: Duration = Duration::from_secs(1);
const MOST_RUNS: usize = 9;

pub struct Cost {
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_bytes: u64,
}

pub fn measure(input: &Input) -> Result<Column> {
    let (scratch, chart, audio) = (input.scratch()?, input.fresh_chart()?, &input.audio);
    let bachi = |words: &str, file: &Path| {
        cost(Command::new(BACHI).args(words.split(' ')).arg(file).current_dir(&scratch))
    };
    let mut column = Column::default();

    let ffmpeg = cost(Command::new("ffmpeg").arg("-i").arg(audio).args(["-f", "null", "-"]))?;
    let draft = bachi("draft --force -o draft.tja", audio)?;
    column.time("`ffmpeg -i AUDIO -f null -`", ffmpeg.wall);
    column.time("`draft`, four courses", draft.wall);
    column.add(
        "… as a multiple of ffmpeg",
        format_args!("{:.1}×", draft.wall.div_duration_f64(ffmpeg.wall)),
    );
    column.time("… CPU time", draft.cpu);
    column.add("… peak memory", format_args!("{} MB", draft.peak_bytes / 1_000_000));
    for (row, words) in [
        (
            "… eight bars of a begun chart",
            "draft --force -o bars.tja --from draft.tja --course oni --bars 9-16",
        ),
        ("… following the vocal", "draft --force -o vocal.tja --follow vocal"),
    ] {
        column.time(row, bachi(words, audio)?.wall);
    }
    column.time("`grid`", bachi("grid", audio)?.wall);
    column.time("… around two pins", bachi("grid --barline 10 --tempo-at 20=150", audio)?.wall);
    column.time("`structure`", bachi("structure", audio)?.wall);

    for (row, words) in [
        ("`check`, with sync", "check"),
        ("`check --no-audio`", "check --no-audio"),
        ("… with `--fix`", "check --no-audio --fix --force -o fixed.tja"),
        ("`inspect --json`", "inspect --json"),
        ("`export --target OpenTaiko`", "export --target OpenTaiko --force -o export.tja"),
        (
            "… as a zip, with the volume levelled",
            "export --target OpenTaiko --level-volume --force -o export.zip",
        ),
        ("`export` as an `.osz`", "export --force -o export.osz"),
        ("… with a lead-in, so encoding Vorbis", "export --lead-in 30 --force -o late.osz"),
        ("`image`", "image --force -o sheet.png"),
    ] {
        column.time(row, bachi(words, &chart)?.wall);
    }
    column.time(
        "`inspect --json` of the `.osz`",
        bachi("inspect --json", "export.osz".as_ref())?.wall,
    );
    Ok(column)
}

pub fn cost(command: &mut Command) -> Result<Cost> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let (begun, mut walls, mut cpus, mut peak_bytes) = (Instant::now(), Vec::new(), Vec::new(), 0);
    while walls.is_empty() || (begun.elapsed() < BUDGET && walls.len() < MOST_RUNS) {
        let start = Instant::now();
        let used = command.spawn()?.wait4()?;
        walls.push(start.elapsed());
        // `check` exits with 1 when it finds an error in the chart.
        ensure!(matches!(used.status.code(), Some(0 | 1)), "{command:?} failed");
        cpus.push(used.rusage.utime + used.rusage.stime);
        peak_bytes = used.rusage.maxrss.max(peak_bytes);
    }
    Ok(Cost { wall: median(walls), cpu: median(cpus), peak_bytes })
}
