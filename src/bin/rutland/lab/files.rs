//! Files that are either whole or not there, whenever the process is killed.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use rutland::{
    Error, Network, Rules,
    lab::{Dataset, Regression, Shard},
};

use crate::failure::{Failure, Result};

/// `path` with `suffix` after its whole name.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    let draft = beside(path, ".part");
    let attempt = || {
        // Something like a pipe or `/dev/stdout` can only be written to, not replaced.
        if path.exists() && !path.is_file() {
            return fs::write(path, &contents);
        }
        let mut file = File::create(&draft)?;
        file.write_all(contents.as_ref())?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    attempt().map_err(|error| cannot_write(path, &error))
}

/// Fails now if [`save`] would fail after all the work.
pub fn check_writable(path: &Path) -> Result {
    let draft = beside(path, ".part");
    match path.exists() && !path.is_file() {
        true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        true => Ok(()),
        false => File::create(&draft).and_then(|_| fs::remove_file(&draft)),
    }
    .map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {error}", path.display()))
}

/// The positions of the games in the files at `paths`, the oldest first, for a fit that builds on
/// `origin`.
pub fn load_games(rules: &Rules, origin: Option<&Network>, paths: &[PathBuf]) -> Result<Dataset> {
    let mut dataset = match origin.and_then(|origin| Dataset::building_on(rules, origin)) {
        Some(dataset) => dataset,
        None => Dataset::new(rules, sample_games(rules, paths)?),
    };
    paths.iter().try_for_each(|path| with_shard(path, |shard| dataset.add(shard)))?;
    Ok(dataset)
}

fn sample_games(rules: &Rules, paths: &[PathBuf]) -> Result<Regression> {
    let mut regression = Regression::default();
    // The newest games are the best played.
    for path in paths.iter().rev() {
        if !regression.has_enough() {
            with_shard(path, |shard| shard.check(rules).and_then(|()| regression.add(shard)))?;
        }
    }
    Ok(regression)
}

pub fn with_shard(
    path: &Path,
    work: impl FnOnce(&Shard) -> std::result::Result<(), Error>,
) -> Result {
    let bytes = fs::read(path).map_err(|error| Failure::cannot_read(path, &error))?;
    Shard::parse(bytes)
        .and_then(|shard| work(&shard))
        .map_err(|error| Failure::during(&path.display().to_string(), &error))
}
