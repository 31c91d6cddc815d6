//! `rutland train`.

use std::{io::Write, path::PathBuf, time::Duration};

use rutland::{
    Error, ErrorKind,
    lab::{Progress, Training},
};

use crate::{
    budget::{BudgetArgs, parse_time},
    failure::{Failure, Result},
    interrupt,
    networks::{NetArgs, read_network},
    output::{Kind, OutputArgs, WorkFolder},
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
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten, next_help_heading = "What to build on, unless --out holds a network")]
    net: NetArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let (rules, file) = (args.game.rules()?, args.out.display());
    let inputs: Vec<_> = args.game.files().chain(args.net.net.as_deref()).collect();
    let output = args.output.check(&args.out, Kind::Network, &inputs)?;
    // A network for other rules cannot be built on, so it too is something else.
    let is_filled = args.out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let has_network = match is_filled.then(|| read_network(&args.out, Some(&rules))) {
        Some(Err(refusal)) if !args.output.force => return Err(refusal),
        found => matches!(found, Some(Ok(_))),
    };
    let folder = WorkFolder::beside(&args.out);
    if has_network && args.net.is_given() && !WorkFolder::holds_training(&folder) {
        return Err(Failure::with_help(
            format!("{file} holds a network already"),
            "train to another file, or build on this one without --net and --rules-only",
        ));
    }
    let origin = args.net.network(&rules)?;
    let mut store = WorkFolder::open(&args.output, output, has_network)?;
    let budget = args.budget.budget(None, args.time).control(&interrupt::listen()?);
    let in_folder = |error: Error| match error.kind() {
        ErrorKind::Io => error.into(),
        _ => Failure::during(&folder.display().to_string(), &error),
    };
    let mut training = Training::open(&rules, &mut store, origin.as_ref()).map_err(in_folder)?;
    let bar = Bar::new("Starting");
    let gain = training.run(&budget, |progress| match progress {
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
