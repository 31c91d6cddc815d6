//! The way out to the client and its files.

use std::{fmt::Display, io, sync::Arc};

use crate::error::{Error, ErrorKind, Result};

/// What the engine needs from the program that runs it.
pub trait Host: Send + Sync + 'static {
    /// Sends the client one line, given without its ending. Any of the engine's threads may call it.
    fn say(&self, line: &str);

    /// The contents of a file that the client has named as `VariantPath` or `EvalFile`.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

#[derive(Clone)]
pub(super) struct Client(Arc<dyn Host>);

impl Client {
    pub fn new(host: impl Host) -> Self {
        Self(Arc::new(host))
    }

    pub fn say(&self, text: impl Display) {
        text.to_string().split('\n').for_each(|line| self.0.say(line));
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let failure = |error| Error::new(ErrorKind::Io, format!("cannot read {path}: {error}"));
        self.0.read(path).map_err(failure)
    }
}

/// The lines of an error, without those that only draw its frame.
pub(super) fn explanation(error: &Error) -> Vec<String> {
    error.to_string().lines().filter(|line| line.trim() != "|").map(str::to_owned).collect()
}
