//! Replacing a file without ever losing the old one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{FileError, attempt, folder_of};

/// Writes a file so that a crash or a full disk leaves either the old one or the new one, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    attempt("write", path, || Ok(replace(path, bytes)?))
}

pub(super) fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    // A link keeps pointing at the file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut new = tempfile::Builder::new()
        .prefix(".bachi-")
        .make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut content, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

/// Copies a file to the first free name of `song.tja.bak`, `song.tja.2.bak` and so on, unless one holds it already.
pub fn back_up(path: &Path) -> Result<PathBuf, FileError> {
    attempt("back up", path, || {
        let bytes = fs::read(path)?;
        let mut backup = path.with_added_extension("bak");
        for number in 2.. {
            match fs::read(&backup) {
                Ok(kept) if kept == bytes => return Ok(backup),
                _ if backup.exists() => backup = path.with_added_extension(format!("{number}.bak")),
                _ => break,
            }
        }
        replace(&backup, &bytes[..])?;
        Ok(backup)
    })
}
