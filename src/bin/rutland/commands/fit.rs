//! `rutland fit`: the second half of training, for a batch system to run.

use std::{fs, io::Write, path::PathBuf};

use rutland::lab::{Fit, Shard};

use crate::{
    budget::ThreadArgs,
    failure::{Failure, Result},
    interrupt,
    networks::NetArgs,
    output::{Kind, OutputArgs},
    progress::Bar,
    select::GameArgs,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Files from `rutland selfplay`, the oldest first
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    data: Vec<PathBuf>,
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "What to build on")]
    net: NetArgs,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let rules = args.game.rules()?;
    let data = args.data.iter().map(PathBuf::as_path);
    let inputs: Vec<_> = args.game.files().chain(args.net.net.as_deref()).chain(data).collect();
    let output = args.output.check(&args.out, Kind::Network, &inputs)?;
    let bar = Bar::new("Fitting");
    let read = |path: &PathBuf| -> Result<Shard> {
        let contents = fs::read(path).map_err(|error| Failure::cannot_read(path, &error))?;
        Ok(Shard::parse(&path.to_string_lossy(), &contents)?)
    };
    let mut fit = Fit::new(&rules, args.net.network(&rules)?.as_ref(), args.data.iter().map(read))?;
    if fit.positions() == 0 {
        return Err(Failure::new("these games hold no calm position to learn from"));
    }
    fit.run(&args.threads.budget().control(&interrupt::listen()?), |share| bar.show(share));
    drop(bar);
    if !fit.is_done() {
        return Err(Failure::new(format!(
            "the fit was stopped, so {} is not written",
            args.out.display()
        )));
    }
    output.save_or_rescue(&fit.network().to_bytes())?;
    output.announce(&fit.to_string(), out)
}
