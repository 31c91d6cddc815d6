//! Files that are either whole or not there, whenever the process is killed.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

pub struct Output(PathBuf);

impl Output {
    /// Fails now if [`Output::save`] would fail after all the work.
    pub fn check(path: &Path) -> Result<Self> {
        match path.exists() && !path.is_file() {
            true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            true => Ok(()),
            false => draft(path).map(drop),
        }
        .map_err(|error| Failure::cannot_write(path, &error))?;
        Ok(Self(path.into()))
    }

    pub fn save(&self, contents: impl AsRef<[u8]>) -> Result {
        replace(&self.0, contents.as_ref()).map_err(|error| Failure::cannot_write(&self.0, &error))
    }
}

fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Something like a pipe or `/dev/stdout` can only be written to, not replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, contents);
    }
    let mut file = draft(path)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
