//! The folder beside a network in which its training keeps its work.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use rutland::lab::{Store, Training};

use super::{
    atomic,
    file::{Output, OutputArgs},
};
use crate::failure::{Failure, Result};

const LOCK: &str = "lock";
/// A training writes one of these before anything else.
const FIRST_FILES: [&str; 2] = ["state.json", "origin.safetensors"];

pub struct WorkFolder {
    folder: PathBuf,
    network: PathBuf,
    /// Whether the file at `network` is of this training, and not about to be replaced.
    has_network: bool,
    /// Held while this process trains, and released by the system however it ends.
    _lock: File,
}

impl WorkFolder {
    pub fn beside(network: &Path) -> PathBuf {
        let mut name = network.as_os_str().to_owned();
        name.push(".work");
        name.into()
    }

    pub fn holds_training(folder: &Path) -> bool {
        FIRST_FILES.iter().any(|name| folder.join(name).exists())
    }

    pub fn open(args: &OutputArgs, network: Output, has_network: bool) -> Result<Self> {
        let (folder, name) = (Self::beside(&network.path), network.path.display());
        if network.stream.is_some() {
            return Err(Failure::new(format!(
                "a training needs a file to resume from, not {name}"
            )));
        }
        let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        if entries.any(|entry| entry.file_name() != LOCK)
            && !Self::holds_training(&folder)
            && !args.force
        {
            return Err(Failure::with_help(
                format!("{} holds files, but no training", folder.display()),
                "train to another file, or add --force to use this folder all the same",
            ));
        }
        let created = if folder.is_dir() { Ok(()) } else { fs::create_dir(&folder) };
        let lock = created
            .and_then(|()| File::options().create(true).append(true).open(folder.join(LOCK)));
        let lock = lock.map_err(|error| Failure::cannot_write(&folder, &error))?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Failure::new(format!("another process is training {name}")));
        }
        Ok(Self { folder, network: network.path, has_network, _lock: lock })
    }

    fn path(&self, name: &str) -> PathBuf {
        if name == Training::BEST { self.network.clone() } else { self.folder.join(name) }
    }
}

/// `None` in place of the error that there is no such file.
fn found<T>(result: io::Result<T>, action: &str, path: &Path) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some).map_err(|error| cannot(action, path, &error)),
    }
}

fn cannot(action: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot {action} {}: {error}", path.display()))
}

impl Store for WorkFolder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if name == Training::BEST && !self.has_network {
            return Ok(None);
        }
        let path = self.path(name);
        found(fs::read(&path), "read", &path)
    }

    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let path = self.path(name);
        atomic::replace(&path, contents).map_err(|error| cannot("write", &path, &error))?;
        self.has_network |= name == Training::BEST;
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let path = self.path(name);
        found(fs::remove_file(&path), "remove", &path).map(drop)
    }
}
