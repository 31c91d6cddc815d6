//! `rutland perft`.

use std::io::Write;

use rutland::protocol::divide;

use crate::{failure::Result, select::PositionArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The number of half-moves
    #[arg(long, value_name = "N")]
    depth: u8,
    /// Print the count after each first move too
    #[arg(long)]
    divide: bool,
    /// Count with N threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let divide = divide(&args.position.game()?, args.depth, args.threads.into())?;
    let counts = if args.divide { divide.to_string() } else { String::new() };
    Ok(writeln!(out, "{counts}{}", divide.total)?)
}
