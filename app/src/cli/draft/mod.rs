//! `bachi draft`.

mod args;
mod song;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bachi_audio::Progress;
use bachi_chart::file;
use itertools::Itertools;

pub use self::args::DraftArgs;
use self::song::SongDrafter;
use super::{BAD_INPUT, Output, batch, listen, watch};

pub fn run(args: DraftArgs) -> Result<ExitCode> {
    let drafter = SongDrafter::new(&args)?;
    if let [audio] = args.audio.as_slice()
        && !audio.is_dir()
    {
        let audio = &listen::audio_of(audio)?;
        watch::follow(|progress| drafter.draft(audio, &args.output, progress))?;
        return Ok(ExitCode::SUCCESS);
    }

    let folder = &args.output.path;
    ensure!(
        drafter.grid.is_none(),
        "one chart's bars cannot fit several songs; draft them one at a time"
    );
    ensure!(
        !file::is_chart(folder),
        "with several songs, -o must name a folder, not {}",
        folder.display()
    );
    let songs = batch::find(&args.audio, "audio file", bachi_audio::is_audio)?;
    let target = |song: &batch::FoundFile| folder.join(&song.relative).with_extension("tja");
    let claims = songs.iter().map(target).counts();
    let results = batch::each(&songs, |song| {
        // Songs that differ only in their extension keep it.
        let plain = target(song);
        let path = if claims[&plain] > 1 {
            folder.join(&song.relative).with_added_extension("tja")
        } else {
            plain
        };
        let twins = songs.iter().filter(|other| other.relative == song.relative).count();
        ensure!(
            twins == 1,
            "{} was not drafted: another song would also become {}",
            song.path.display(),
            path.display()
        );
        std::fs::create_dir_all(file::folder_of(&path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        drafter.draft(&song.path, &Output { path, force: args.output.force }, &Progress::new())
    });
    Ok(if results.iter().all(Option::is_some) { ExitCode::SUCCESS } else { BAD_INPUT.into() })
}
