//! The folder beside a network in which its training keeps all that it needs to resume.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::files;
use crate::{
    failure::{Failure, Result},
    lab::statistics::Tally,
};

const FORMAT: u32 = 1;

/// What the training is doing. Times are seconds since it began, over all its runs.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Planning,
    Playing {
        until: f64,
    },
    Fitting,
    /// The new network plays the best so far.
    Gating {
        until: f64,
        tally: Tally,
    },
    /// The best plays the rules-only evaluation.
    Rating {
        until: f64,
        tally: Tally,
    },
    Done {
        tally: Tally,
    },
}

#[derive(Default, Deserialize, Serialize)]
pub struct State {
    format: u32,
    pub seconds: f64,
    pub rounds: u32,
    /// The files of games that are complete.
    pub shards: u32,
    pub stage: Stage,
}

pub struct Workspace {
    folder: PathBuf,
    /// Held while this process trains, and released by the system however it ends.
    _lock: File,
}

impl Workspace {
    pub fn open(network: &Path) -> Result<Self> {
        let folder = files::beside(network, ".work");
        let created = if folder.is_dir() { Ok(()) } else { fs::create_dir(&folder) };
        let lock = created.and_then(|()| File::create(folder.join("lock")));
        let lock = lock.map_err(|error| files::cannot_write(&folder, &error))?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Failure::new(format!("another process is training {}", network.display())));
        }
        Ok(Self { folder, _lock: lock })
    }

    pub fn shard(&self, number: u32) -> PathBuf {
        self.folder.join(format!("games-{number:05}.txt"))
    }

    /// The network that the training began with, on which each fit builds.
    pub fn origin(&self) -> PathBuf {
        self.folder.join("origin.safetensors")
    }

    pub fn candidate(&self) -> PathBuf {
        self.folder.join("candidate.safetensors")
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.folder.join("fit.safetensors")
    }

    pub fn load(&self) -> Result<State> {
        let path = self.folder.join("state.json");
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(State { format: FORMAT, ..State::default() });
            }
            other => other.map_err(|error| Failure::cannot_read(&path, &error))?,
        };
        let refusal = |cause: String| {
            let help =
                "train to another file; `rutland fit` can still use the games in that folder";
            Failure::with_help(format!("{} {cause}", path.display()), help)
        };
        match serde_json::from_slice::<State>(&bytes) {
            Ok(state) if state.format == FORMAT => Ok(state),
            Ok(state) => Err(refusal(format!("has format {}, not {FORMAT}", state.format))),
            Err(error) => Err(refusal(format!("is damaged: {error}"))),
        }
    }

    pub fn save(&self, state: &State) -> Result {
        let text = serde_json::to_string(state).expect("a state is plain data");
        files::save(&self.folder.join("state.json"), text)
    }
}
