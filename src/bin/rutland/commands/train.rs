//! `rutland train`, and the folder beside the network in which it keeps its work.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use rutland::{
    Error, ErrorKind,
    lab::{Progress, Store, Training},
};

use crate::{
    budget::{BudgetArgs, parse_time},
    failure::{Failure, Result},
    networks::{NetArgs, read_network},
    output,
    progress::Bar,
    select::GameArgs,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to train in all, over any number of runs [default: 30m]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The network to write. The folder FILE.work holds its games, and lets a run resume
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten, next_help_heading = "What to build on, unless --out holds a network")]
    net: NetArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let (rules, file) = (args.game.rules()?, args.out.display());
    // What is not this game's network is refused here, and so never overwritten.
    let is_empty = fs::metadata(&args.out).map_or(true, |file| file.is_file() && file.len() == 0);
    let earlier = (!is_empty).then(|| read_network(&args.out, Some(&rules))).transpose()?;
    let mut folder = args.out.clone().into_os_string();
    folder.push(".work");
    let folder = PathBuf::from(folder);
    if earlier.is_some() && args.net.is_given() && !folder.exists() {
        return Err(Failure::with_help(
            format!("{file} holds a network already"),
            "train to another file, or build on this one without --net and --rules-only",
        ));
    }
    let (origin, mut store) = (args.net.network(&rules)?, WorkFolder::open(&folder, &args.out)?);
    let in_folder = |error: Error| match error.kind() {
        ErrorKind::Io => error.into(),
        _ => Failure::during(&folder.display().to_string(), &error),
    };
    let mut training = Training::open(&rules, &mut store, origin.as_ref()).map_err(in_folder)?;
    let bar = Bar::new("Starting");
    let gain = training.run(&args.budget.budget(None, args.time), |progress| match progress {
        Progress::Share(share) => bar.show(share),
        Progress::Activity(activity) => bar.announce(activity),
        Progress::Note(note) => bar.note(note),
        _ => {}
    });
    drop(bar);
    let gain = match gain.map_err(in_folder)? {
        None => "The same command goes on from there.".to_owned(),
        Some(tally) if tally.games() == 0 => "There was no time to measure the gain.".to_owned(),
        Some(tally) => format!("Against the rules alone, at equal nodes: {tally}"),
    };
    let time = humantime::format_duration(Duration::from_secs(training.time().as_secs()));
    Ok(writeln!(out, "{file} has trained for {time}. {gain}")?)
}

struct WorkFolder<'a> {
    folder: &'a Path,
    network: &'a Path,
    /// Held while this process trains, and released by the system however it ends.
    _lock: File,
}

impl<'a> WorkFolder<'a> {
    fn open(folder: &'a Path, network: &'a Path) -> Result<Self> {
        let created = if folder.is_dir() { Ok(()) } else { fs::create_dir(folder) };
        let lock = created.and_then(|()| File::create(folder.join("lock")));
        let lock = lock.map_err(|error| Failure::cannot_write(folder, &error))?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Failure::new(format!("another process is training {}", network.display())));
        }
        Ok(Self { folder, network, _lock: lock })
    }

    fn path(&self, name: &str) -> PathBuf {
        if name == Training::BEST { self.network.into() } else { self.folder.join(name) }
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

impl Store for WorkFolder<'_> {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name);
        Ok(found(fs::read(&path), "read", &path)?.filter(|contents| !contents.is_empty()))
    }

    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        let path = self.path(name);
        output::replace(&path, contents).map_err(|error| cannot("write", &path, &error))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let path = self.path(name);
        found(fs::remove_file(&path), "remove", &path).map(drop)
    }
}
