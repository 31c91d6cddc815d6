//! `rutland match`: two UCI engines play each other, refereed by our rules. See `docs/matches.md`.

mod archive;
mod entrant;
mod lineup;
mod openings;
mod pace;
mod player;
mod process;
mod referee;
mod report;
mod schedule;

use std::{
    io::Write,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use self::{
    archive::Archive,
    entrant::Entrant,
    lineup::Lineup,
    openings::{OpeningArgs, Openings},
    pace::Pace,
    process::Patience,
    referee::Referee,
    report::Report,
    schedule::Schedule,
};
use crate::{
    failure::{Failure, Result},
    lab::statistics::Sprt,
};

const USUAL_GAMES: u64 = 100;
/// A sequential test is meant to end by itself.
const USUAL_GAMES_OF_SPRT: u64 = 1_000_000;
/// The exit status by which shells know that Ctrl-C ended a program.
const INTERRUPTED: i32 = 130;

const EXAMPLES: &str = "\
The settings of an engine:
  PROGRAM or cmd=PROGRAM  Its path, with any arguments [default: this program]
  name=NAME               What to call it
  option.NAME=VALUE       A UCI option
  rules=FILE              The file to give it as VariantPath; `rules=` gives it none
  variant=NAME            Its name for the game; with several games, variant.GAME=NAME
  tc=, movetime=, depth=, nodes=   Its own limits, in place of the common ones

Examples:
  rutland match rutland --second \"option.Skill Level=10\" --nodes 20000
  rutland match --rules invented.ini --second ./fairy-stockfish --tc 2+0.02 --games 240
  rutland match chess gross --first ./new --second ./old --sprt 0,10 --concurrency 4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Names of games, or rules files [default: every game of --rules, or else chess]
    #[arg(value_name = "GAME")]
    names: Vec<String>,
    /// A rules file whose games GAME may name; the engines get it as VariantPath
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The engine from whose side the score is given
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    first: Vec<String>,
    /// Its opponent
    #[arg(long, value_name = "SETTING", num_args = 1..)]
    second: Vec<String>,
    /// A UCI option for both engines
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// Play N games in all, rounded up to as many pairs of each GAME [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,
    /// Play N games at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop once it is clear whether the first engine is ELO0 or ELO1 stronger [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Add each game to the end of FILE as it finishes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// An engine has hung if it takes SECONDS to start, or to move without a clock
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = pace::seconds)]
    timeout: Duration,
    #[command(flatten, next_help_heading = "Limits [default: --tc 2+0.02]")]
    pace: Pace,
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArgs,
    #[command(flatten, next_help_heading = "Referee")]
    referee: Referee,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result {
    static IS_STOPPED: AtomicBool = AtomicBool::new(false);
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| {
        [&IS_INTERRUPTED, &IS_STOPPED].iter().for_each(|flag| flag.store(true, Relaxed))
    })
    .map_err(|error| Failure::new(format!("cannot listen for Ctrl-C: {error}")))?;

    let result = play(args, Patience { timeout: args.timeout, is_stopped: &IS_STOPPED }, out);
    if IS_INTERRUPTED.load(Relaxed) {
        out.flush()?;
        std::process::exit(INTERRUPTED);
    }
    result
}

fn play(args: &Args, patience: Patience, out: &mut impl Write) -> Result {
    let entrant = |settings| Entrant::new(settings, &args.option, args.pace);
    let mut entrants = [entrant(&args.first)?, entrant(&args.second)?];
    let mut lineup = Lineup::load(&args.names, args.rules.as_deref())?;
    lineup.audition(&mut entrants, patience)?;
    let openings = Openings::new(&args.openings, &lineup)?;
    let mut archive = args.pgn.as_deref().map(Archive::open).transpose()?;

    let usual = if args.sprt.is_some() { USUAL_GAMES_OF_SPRT } else { USUAL_GAMES };
    let count = lineup.events.len() as u64;
    let pairs = args.games.unwrap_or(usual).div_ceil(2 * count) * count;
    let schedule = Schedule {
        entrants: &entrants,
        lineup: &lineup,
        openings: &openings,
        referee: &args.referee,
        patience,
        pairs,
    };
    let mut report = Report::new(&schedule, args.sprt);
    let result = schedule.play(args.concurrency.into(), |finished| {
        report.add(&finished);
        archive.iter_mut().try_for_each(|archive| archive.add(&finished, &schedule))?;
        Ok(report.is_decided())
    });
    report.print(args.json, out)?;
    result
}
