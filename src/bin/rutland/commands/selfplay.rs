//! `rutland selfplay`: the first half of training, for a batch system to spread.

use std::{io::Write, path::PathBuf, time::Duration};

use rutland::lab::SelfPlay;

use crate::{
    budget::{BudgetArgs, StartArgs, parse_time},
    failure::{Failure, Result},
    interrupt,
    networks::NetArgs,
    output::{Kind, OutputArgs},
    progress::Bar,
    select::GameArgs,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("amount").required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write. If its name ends in .gz, it is compressed
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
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
    #[command(flatten)]
    start: StartArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let rules = args.game.rules()?;
    let self_play = SelfPlay::new(args.start.starts(&rules)?).nodes(args.nodes);
    let self_play = args.net.network(&rules)?.iter().fold(self_play, SelfPlay::network);
    let inputs: Vec<_> = args.game.files().chain(args.net.net.as_deref()).collect();
    let output = args.output.check(&args.out, Kind::Shard, &inputs)?;
    let budget = args.budget.budget(args.games, args.time).control(&interrupt::listen()?);
    let bar = Bar::new("Playing");
    let shard = self_play.play(&budget, |share| bar.show(share));
    drop(bar);
    if shard.games() == 0 && interrupt::has_happened() {
        let file = args.out.display();
        return Err(Failure::new(format!("no game was played, so {file} is not written")));
    }
    let is_compact = args.out.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    output.save_or_rescue(&if is_compact { shard.to_gzip() } else { shard.to_string().into() })?;
    output.announce(&format!("{} games, {} half-moves", shard.games(), shard.plies()), out)
}
