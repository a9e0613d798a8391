//! The file that a subcommand makes, which replaces nothing unasked.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bachi_chart::{Chart, file};

// A doc comment here would become the help of each subcommand that flattens this.
#[derive(Clone, Debug, clap::Args)]
pub struct Output {
    /// The file to write
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
}

impl Output {
    /// Refuses a path that cannot be written or must not be, so that no work is done in vain.
    pub fn check(&self) -> Result<()> {
        let (path, folder) = (self.path.display(), file::folder_of(&self.path));
        ensure!(!self.path.is_dir(), "cannot write {path}: it is a folder");
        ensure!(folder.is_dir(), "cannot write {path}: there is no folder {}", folder.display());
        ensure!(
            self.force || !self.path.is_file(),
            "{path} exists already; add --force to replace it"
        );
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.check()?;
        Ok(file::write_atomically(&self.path, bytes)?)
    }

    /// Writes a chart as TJA, or as a project if the path ends in `.bachi`.
    pub fn save(&self, chart: Chart) -> Result<()> {
        self.check()?;
        Ok(file::save(&self.path, &bachi_chart::Project { chart, ..Default::default() })?)
    }
}
