//! Why a command failed, and how that is shown.

use std::{
    fmt,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    Input(rutland::Error),
    Io(io::Error),
    Other { message: String, help: Option<String> },
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Other { message: message.into(), help: None }
    }

    pub fn with_help(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Other { message: message.into(), help: Some(help.into()) }
    }

    pub fn cannot_read(path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot read {}: {error}", path.display()))
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot write {}: {error}", path.display()))
    }

    /// `error`, said to have come up in `context`.
    pub fn during(context: &str, error: &rutland::Error) -> Self {
        Self::Other {
            message: format!("{context}: {}", error.message()),
            help: error.help().map(str::to_owned),
        }
    }

    /// Prints the failure. A reader that has stopped listening is no failure.
    pub fn report(&self) -> ExitCode {
        if matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(self);
        ExitCode::FAILURE
    }
}

/// Prints to stderr, if anyone is there to read it.
pub fn warn(text: &impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Io(error) => write!(f, "error: {error}"),
            Self::Other { message, help: None } => write!(f, "error: {message}"),
            Self::Other { message, help: Some(help) } => {
                write!(f, "error: {message}\n  |\n  = help: {help}")
            }
        }
    }
}

impl From<rutland::Error> for Failure {
    fn from(error: rutland::Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
