//! `rutland selfplay`: the first half of training, for a batch system to spread.

use std::{io::Write, path::PathBuf, time::Duration};

use rutland::lab::SelfPlay;

use crate::{
    budget::{BudgetArgs, parse_time},
    failure::Result,
    networks::NetArgs,
    output::Output,
    progress::Bar,
    select::GameArgs,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("amount").required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop after N games. With a seed, the file is then the same on every run
    #[arg(long, value_name = "N", group = "amount", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Stop after this long, such as 10m
    #[arg(long, group = "amount", value_parser = parse_time)]
    time: Option<Duration>,
    /// Search about N positions for each move
    #[arg(long, value_name = "N", default_value_t = SelfPlay::USUAL_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    net: NetArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let rules = args.game.rules()?;
    let self_play = SelfPlay::new(&rules).nodes(args.nodes);
    let self_play = args.net.network(&rules)?.iter().fold(self_play, SelfPlay::network);
    let output = Output::check(&args.out)?;
    let (budget, bar) = (args.budget.budget(args.games, args.time), Bar::new("Playing"));
    let shard = self_play.play(&budget, |share| bar.show(share));
    drop(bar);
    output.save(shard.to_string())?;
    let (games, plies) = (shard.games(), shard.plies());
    Ok(writeln!(out, "{}: {games} games, {plies} half-moves", args.out.display())?)
}
