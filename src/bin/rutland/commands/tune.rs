//! `rutland tune`.

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use rutland::lab::{Openings, Spsa};

use super::matches::Variants;
use crate::{
    budget::{BudgetArgs, parse_time},
    failure::Result,
    interrupt,
    output::{Kind, OutputArgs},
    progress::Bar,
    select::read,
};

/// The most work that a killed process loses.
const BETWEEN_SAVES: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// Names of games, or rules files [default: every game of --rules, or else chess]
    #[arg(value_name = "GAME")]
    variants: Vec<String>,
    /// A rules file whose games GAME may name
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Where the tuning is kept. If one is there, it goes on
    #[arg(long, value_name = "FILE", required_unless_present = "openbench")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// Play N games in all, over any number of runs
    #[arg(long, value_name = "N", default_value_t = Spsa::USUAL_GAMES, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Stop this run after so long, such as 2h
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Search about N positions for each move
    #[arg(long, value_name = "N", default_value_t = 5_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Play nothing, and print the numbers as the input of a tuning under OpenBench
    #[arg(long, exclusive = true)]
    openbench: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    let Some(path) = &args.out else { return Ok(write!(out, "{}", Spsa::new().to_openbench())?) };
    let variants = Variants::load(&args.variants, args.rules.as_deref())?;
    variants.warn_of_skipped();
    let inputs: Vec<_> = variants.played.iter().filter_map(|it| it.file.as_deref()).collect();
    let output = args.output.check(path, Kind::Tuning, &inputs)?;
    // The check has refused any other file, unless it is to be replaced.
    let saved = path.is_file().then(|| read(path)).transpose()?;
    let mut tuning = saved.and_then(|bytes| Spsa::from_json("", &bytes).ok()).unwrap_or_default();

    let openings: Vec<_> = variants.played.iter().map(|it| Openings::new(&it.rules)).collect();
    let budget = args.budget.budget(Some(args.games), args.time).control(&interrupt::listen()?);
    let (bar, mut last_save) = (Bar::new("Tuning"), Instant::now());
    tuning.run(&openings, args.nodes, &budget, |tuning| {
        bar.show(tuning.games() as f64 / args.games as f64);
        // If this fails, so does the last save, which says why.
        if last_save.elapsed() >= BETWEEN_SAVES && path.metadata().map_or(true, |it| it.is_file()) {
            let _ = output.save(tuning.to_json().as_bytes());
            last_save = Instant::now();
        }
    });
    drop(bar);
    output.save_or_rescue(tuning.to_json().as_bytes())?;
    output.announce(
        &format!("{} of {} games\n{}", tuning.games(), args.games, tuning.to_string().trim_end()),
        out,
    )
}
