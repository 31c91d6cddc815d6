//! All that a training keeps, so that it can resume.

use std::{collections::BTreeMap, io};

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use crate::{
    Network, Rules,
    error::{Error, ErrorKind, Result},
    lab::statistics::Tally,
};

/// Where a [`Training`](super::Training) keeps its work: bytes under names that are fit for files.
pub trait Store {
    /// What was last written under `name`, if anything was.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces what is under `name`, wholly or not at all.
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()>;

    /// Forgets `name`, which may be unknown.
    fn remove(&mut self, name: &str) -> io::Result<()>;
}

/// A store in memory.
impl Store for BTreeMap<String, Vec<u8>> {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.get(name).cloned())
    }

    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.insert(name.to_owned(), contents.to_vec());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        BTreeMap::remove(self, name);
        Ok(())
    }
}

pub const STATE: &str = "state.json";
/// What each fit builds on: the network that the training began with, or the best once that stands alone.
pub const ORIGIN: &str = "origin.safetensors";
pub const CANDIDATE: &str = "candidate.safetensors";
pub const CHECKPOINT: &str = "fit.safetensors";

const FORMAT: u32 = 1;

/// The name of a shard, and the one that it has in a training begun by release f34f3de.
fn shard_names(number: u32) -> [String; 2] {
    ["gz", "txt"].map(|ending| format!("games-{number:05}.{ending}"))
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Tally")]
struct StoredTally {
    games: [u64; 3],
    pairs: [u64; 5],
}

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
        #[serde(with = "StoredTally")]
        tally: Tally,
    },
    /// The best plays the rules-only evaluation.
    Rating {
        until: f64,
        #[serde(with = "StoredTally")]
        tally: Tally,
    },
    Done {
        #[serde(with = "StoredTally")]
        tally: Tally,
    },
}

#[derive(Default, Deserialize, Serialize)]
pub struct State {
    format: u32,
    pub seconds: f64,
    pub rounds: u32,
    /// The shards that are complete.
    pub shards: u32,
    pub stage: Stage,
    /// Those of the last fit.
    #[serde(default)]
    pub positions: usize,
    /// The lanes of the challenger that is being fitted or tested.
    #[serde(default)]
    pub challenger: Option<usize>,
    /// The positions of the last challenger's fit.
    #[serde(default)]
    pub challenged_at: usize,
}

/// A store, with what is in it as values.
pub struct TypedStore<'s>(pub &'s mut dyn Store);

fn failure(error: io::Error) -> Error {
    Error::new(ErrorKind::Io, error.to_string())
}

impl TypedStore<'_> {
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.0.read(name).map_err(failure)
    }

    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.0.write(name, contents.as_ref()).map_err(failure)
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.0.remove(name).map_err(failure)
    }

    pub fn network(&self, name: &str, rules: &Rules) -> Result<Option<Network>> {
        let read = |bytes: Vec<u8>| {
            let network = Network::from_bytes(&bytes)?;
            network.check(rules).map(|()| network)
        };
        self.read(name)?.map(read).transpose().map_err(|error| error.during(name))
    }

    pub fn shard(&self, number: u32) -> Result<Shard> {
        let names = shard_names(number);
        for name in &names {
            if let Some(contents) = self.read(name)? {
                return Shard::parse(name, &contents);
            }
        }
        Err(Error::new(ErrorKind::Network, format!("{} is missing", names[0])))
    }

    pub fn write_shard(&mut self, number: u32, shard: &Shard) -> Result<()> {
        self.write(&shard_names(number)[0], shard.to_gzip())
    }

    pub fn state(&self) -> Result<State> {
        let Some(bytes) = self.read(STATE)? else {
            return Ok(State { format: FORMAT, ..State::default() });
        };
        let cause = match serde_json::from_slice::<State>(&bytes) {
            Ok(state) if state.format == FORMAT => return Ok(state),
            Ok(state) => format!("has format {}, not {FORMAT}", state.format),
            Err(error) => format!("is damaged: {error}"),
        };
        Err(Error::new(ErrorKind::Network, format!("{STATE} {cause}"))
            .with_help("train to another file; `rutland fit` can still use the games"))
    }

    pub fn write_state(&mut self, state: &State) -> Result<()> {
        self.write(STATE, serde_json::to_string(state).expect("plain data"))
    }
}
