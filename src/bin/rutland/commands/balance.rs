//! `rutland balance`.

use std::{io::Write, path::PathBuf, time::Duration};

use rutland::lab::Balance;

use crate::{
    budget::{BudgetArgs, StartArgs, parse_time},
    failure::{Failure, Result},
    interrupt,
    output::{Kind, OutputArgs},
    progress::Bar,
    select::GameArgs,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to play [default: 2m, unless --games is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after N games from the start position. With a seed, the result is then repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Also write the report, with charts, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let rules = args.game.rules()?;
    let starts = args.start.starts(&rules)?;
    let inputs: Vec<_> = args.game.files().collect();
    let check = |path| args.output.check(path, Kind::Report, &inputs);
    let html = args.html.as_deref().map(check).transpose()?;
    let time = args.time.or(args.games.is_none().then_some(Balance::USUAL_TIME));
    let budget = args.budget.budget(args.games, time).control(&interrupt::listen()?);
    let bar = Bar::new(rules.title());
    let balance = Balance::study(starts, &budget, |share| bar.show(share));
    drop(bar);
    // An earlier report is worth more than one that was stopped before its first game.
    let html = html.filter(|_| balance.games() > 0 || !interrupt::has_happened());
    let saved = html.map_or(Ok(()), |html| html.save(balance.to_html().as_bytes()));
    let printed = match args.json {
        true => writeln!(out, "{}", balance.to_json()),
        false => write!(out, "{balance}"),
    };
    saved.and(printed.map_err(Failure::from))
}
