//! `rutland fit`: the second half of training, for a batch system to run.

use std::{fs, io::Write, path::PathBuf};

use rutland::lab::{Design, Shard, StreamingFit};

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
    /// Make the network the whole evaluation, and no correction of the one by the rules
    #[arg(long)]
    alone: bool,
    /// Give it N lanes, a multiple of 32 [default: as the one that it builds on, or 64, or 256 for --alone]
    #[arg(long, value_name = "N")]
    lanes: Option<usize>,
    /// First teach it the present evaluation of N positions [default: 400,000 for each lane of a new one]
    #[arg(long, value_name = "N", requires = "alone", value_parser = clap::value_parser!(u64).range(..=1 << 40))]
    lessons: Option<u64>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "What to build on")]
    net: NetArgs,
}

/// The lanes of a new network that stands alone.
const LANES_ALONE: usize = 256;

impl Args {
    /// `usual`, with what is asked for.
    fn design(&self, usual: Design) -> Result<Design> {
        let lanes = |usual| self.lanes.unwrap_or(usual);
        let design = match (usual.stands_alone(), self.alone) {
            (true, _) => Design::alone(lanes(usual.lanes()))?,
            (false, true) => Design::alone(lanes(LANES_ALONE))?,
            (false, false) => Design::correction(lanes(usual.lanes()))?,
        };
        Ok(self.lessons.into_iter().fold(design, Design::lessons))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let rules = args.game.rules()?;
    let data = args.data.iter().map(PathBuf::as_path);
    let inputs: Vec<_> = args.game.files().chain(args.net.net.as_deref()).chain(data).collect();
    let output = args.output.check(&args.out, Kind::Network, &inputs)?;
    let bar = Bar::new("Fitting");
    let read = |index: usize| -> Result<Shard> {
        let path = &args.data[index];
        let contents = fs::read(path).map_err(|error| Failure::cannot_read(path, &error))?;
        Ok(Shard::parse(&path.to_string_lossy(), &contents)?)
    };
    let (origin, budget) = (args.net.network(&rules)?, args.threads.budget());
    let design = args.design(Design::like(origin.as_ref()))?;
    let mut fit =
        StreamingFit::new(&rules, origin.as_ref(), design, args.data.len(), read, &budget)?;
    if fit.positions() == 0 {
        return Err(Failure::new("these games hold no calm position to learn from"));
    }
    fit.run(&budget.control(&interrupt::listen()?), |share| bar.show(share))?;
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
