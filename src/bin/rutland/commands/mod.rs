//! One module for each command.

mod analyze;
mod bench;
mod check;
mod completions;
mod games;
mod perft;
mod pgn;
mod play;
mod show;
mod terminal;

use std::io::Write;

use clap::Subcommand;

pub use self::pgn::open as open_pgn;
use crate::{
    failure::Result,
    lab::{self, matches},
    select::GameArgs,
};

#[derive(Subcommand)]
pub enum Command {
    /// Play against the computer or a friend
    Play(play::Args),
    /// Find the best moves in a position
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Print a position, or the squares that a piece attacks
    Show(show::Args),
    /// Count the series of legal moves of some length
    Perft(perft::Args),
    /// Replay the games of a PGN file
    Pgn(pgn::Args),
    /// Play two engines against each other
    Match(Box<matches::Args>),
    /// Find out by self-play whether a game is fair, and what its pieces are worth
    Balance(lab::BalanceArgs),
    /// Learn a network with which the engine plays a game better
    Train(lab::TrainArgs),
    /// Play games to learn from: one half of `train`, for many machines
    Selfplay(lab::SelfplayArgs),
    /// Fit a network to such games: the other half
    Fit(lab::FitArgs),
    /// Measure the engine's speed
    Bench,
    /// List the games
    Games(games::Args),
    /// Look for mistakes in rules files
    Check(check::Args),
    /// Print a game's rules as a TOML file to edit
    Convert(GameArgs),
    /// Print a script with which a shell completes these commands
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: &mut (impl Write + Send)) -> Result {
        match self {
            Self::Play(args) => play::run(&args, out),
            Self::Analyze(args) => analyze::run(&args, out),
            Self::Show(args) => show::run(&args, out),
            Self::Perft(args) => perft::run(&args, out),
            Self::Pgn(args) => pgn::run(&args, out),
            Self::Match(args) => matches::run(&args, out),
            Self::Balance(args) => args.run(out),
            Self::Train(args) => args.run(out),
            Self::Selfplay(args) => args.run(out),
            Self::Fit(args) => args.run(out),
            Self::Bench => bench::run(out),
            Self::Completions(args) => completions::run(&args, out),
            Self::Games(args) => games::run(&args, out),
            Self::Check(args) => check::run(&args, out),
            Self::Convert(args) => Ok(write!(out, "{}", args.rules()?.to_toml())?),
        }
    }
}
