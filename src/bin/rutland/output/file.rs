//! The check of an output's path, and the writing of a whole file.

use std::{
    env,
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{atomic, kind::Kind};
use crate::failure::{Failure, Result, warn};

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to the file even if it holds something else
    #[arg(long)]
    pub force: bool,
}

/// A path that may be written.
pub struct Output {
    pub(super) path: PathBuf,
    /// What can only be written to, and not replaced: a device, a pipe, or where we print.
    pub(super) stream: Option<File>,
    is_stdout: bool,
}

impl OutputArgs {
    /// Fails now, and not after all the work, if `path` is no place for a `kind` of output.
    pub fn check(&self, path: &Path, kind: Kind, inputs: &[&Path]) -> Result<Output> {
        let (name, cannot_write) = (path.display(), |error| Failure::cannot_write(path, &error));
        let mut output = Output { path: path.into(), stream: None, is_stdout: false };
        let file = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return atomic::probe(path).map(|()| output).map_err(cannot_write);
            }
            other => other.map_err(cannot_write)?,
        };
        if file.is_file() && inputs.iter().any(|input| is_same(input, path)) {
            let message = format!("{name} is an input of this command, and cannot be its output");
            return Err(Failure::with_help(message, "write to another file"));
        }
        let [stdout, stderr] = own_streams(&file);
        (output.is_stdout, output.stream) = (stdout.is_some(), stdout.or(stderr));
        if output.stream.is_some() {
            return Ok(output);
        }
        if !file.is_file() {
            output.stream = Some(File::options().append(true).open(path).map_err(cannot_write)?);
            return Ok(output);
        }
        // Games are added in place, so their folder need not be writable.
        let probe = if kind == Kind::Pgn { atomic::check_writable } else { atomic::probe };
        probe(path).map_err(cannot_write)?;
        let is_in = |path| kind.is_in(path).map_err(|error| Failure::cannot_read(path, &error));
        if file.len() > 0 && !self.force && !is_in(path)? {
            let help = "write to another file, or add --force to write to this one all the same";
            return Err(Failure::with_help(format!("{name} exists, and is not {kind}"), help));
        }
        Ok(output)
    }
}

impl Output {
    /// Makes `contents` all that the file holds. It is whole or unchanged whenever we are killed.
    pub fn save(&self, contents: &[u8]) -> Result {
        self.write(contents).map_err(|error| self.failure(error))
    }

    /// As [`Output::save`], for work that would otherwise be lost: if that fails, it is put among
    /// the temporary files.
    pub fn save_or_rescue(&self, contents: &[u8]) -> Result {
        let rescue = || -> io::Result<PathBuf> {
            let mut file =
                tempfile::Builder::new().prefix("rutland-").tempfile_in(env::temp_dir())?;
            file.write_all(contents)?;
            Ok(file.keep()?.1)
        };
        self.save(contents).map_err(|failure| match failure {
            Failure::Other { message, .. } => {
                let help = rescue().ok().map(|copy| format!("it is saved as {}", copy.display()));
                Failure::Other { message, help }
            }
            other => other,
        })
    }

    /// Says what was written, on stderr if stdout is the output itself.
    pub fn announce(&self, summary: &str, out: &mut impl Write) -> Result {
        let line = format!("{}: {summary}", self.path.display());
        if self.is_stdout {
            warn(&line);
            return Ok(());
        }
        Ok(writeln!(out, "{line}")?)
    }

    pub(super) fn write(&self, contents: &[u8]) -> io::Result<()> {
        match self.stream.as_ref() {
            Some(mut stream) => stream.write_all(contents),
            None => atomic::replace(&self.path, contents),
        }
    }

    pub(super) fn failure(&self, error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe if self.is_stdout => error.into(),
            _ => Failure::cannot_write(&self.path, &error),
        }
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Whether both name one file, through any links.
fn is_same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identify = |path| fs::metadata(path).ok().as_ref().map(identity);
    #[cfg(not(unix))]
    let identify = |path| fs::canonicalize(path).ok();
    identify(a).is_some_and(|a| Some(a) == identify(b))
}

/// Our stdout and our stderr, each if it is `file`, as `/dev/stdout` is wherever that leads.
#[cfg(unix)]
fn own_streams(file: &Metadata) -> [Option<File>; 2] {
    use std::os::fd::AsFd;
    [io::stdout().as_fd(), io::stderr().as_fd()].map(|stream| {
        let stream = File::from(stream.try_clone_to_owned().ok()?);
        (identity(&stream.metadata().ok()?) == identity(file)).then_some(stream)
    })
}

#[cfg(not(unix))]
fn own_streams(_: &Metadata) -> [Option<File>; 2] {
    [None, None]
}
