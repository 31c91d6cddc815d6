//! One module for each command.

mod analyze;
mod balance;
mod bench;
mod check;
mod completions;
mod endgame;
mod fit;
mod games;
pub mod genfens;
mod link;
mod matches;
mod perft;
mod pgn;
mod play;
mod puzzles;
mod rules;
mod selfplay;
mod show;
mod solve;
mod terminal;
mod train;
mod tune;

use std::io::Write;

use clap::Subcommand;

use crate::{failure::Result, select::GameArgs};

#[derive(Subcommand)]
pub enum Command {
    /// Play against the computer or a friend
    Play(play::Args),
    /// Find the best moves in a position
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Prove a direct mate, a helpmate or a selfmate, and list every key
    Solve(solve::Args),
    /// Work out an ending with few men exactly
    Endgame(endgame::Args),
    /// Find positions in self-play with just one way to win, and write them as PGN
    Puzzles(puzzles::Args),
    /// Print a position, or the squares that a piece attacks
    Show(show::Args),
    /// Print a game's rules in words, or write them as a page with diagrams
    Rules(rules::Args),
    /// Print a link that opens a game in the studio
    Link(link::Args),
    /// Count the series of legal moves of some length
    Perft(perft::Args),
    /// Replay the games of a PGN file
    Pgn(pgn::Args),
    /// Play two engines against each other
    Match(Box<matches::Args>),
    /// Find out by self-play whether a game is fair, and what its pieces are worth
    Balance(balance::Args),
    /// Learn a network with which the engine plays a game better
    Train(train::Args),
    /// Play games to learn from: one half of `train`, for many machines
    Selfplay(selfplay::Args),
    /// Fit a network to such games: the other half
    Fit(fit::Args),
    /// Tune the numbers of the search, for those who work on the engine
    Tune(tune::Args),
    /// Be an engine that knows the games of some rules files
    Load {
        /// Rules files
        #[arg(value_name = "FILE", required = true)]
        files: Vec<std::path::PathBuf>,
    },
    /// Measure the engine's speed
    Bench,
    /// Print level openings, as OpenBench asks for them
    Genfens(genfens::Args),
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
    /// `grammar` is that of the whole command line.
    pub fn run(self, grammar: clap::Command, out: &mut (impl Write + Send)) -> Result {
        match self {
            Self::Play(args) => play::run(&args, out),
            Self::Analyze(args) => analyze::run(&args, out),
            Self::Solve(args) => solve::run(&args, out),
            Self::Endgame(args) => endgame::run(&args, out),
            Self::Puzzles(args) => puzzles::run(&args, out),
            Self::Show(args) => show::run(&args, out),
            Self::Rules(args) => rules::run(&args, out),
            Self::Link(args) => link::run(&args, out),
            Self::Perft(args) => perft::run(&args, out),
            Self::Pgn(args) => pgn::run(&args, out),
            Self::Match(args) => matches::run(&args, out),
            Self::Balance(args) => balance::run(&args, out),
            Self::Train(args) => train::run(&args, out),
            Self::Selfplay(args) => selfplay::run(&args, out),
            Self::Fit(args) => fit::run(&args, out),
            Self::Tune(args) => tune::run(&args, out),
            Self::Load { files } => crate::protocol::run(&files),
            Self::Bench => bench::run(out),
            Self::Completions(args) => completions::run(&args, grammar, out),
            Self::Genfens(args) => genfens::run(&args, out),
            Self::Games(args) => games::run(&args, out),
            Self::Check(args) => check::run(&args, out),
            Self::Convert(args) => Ok(write!(out, "{}", args.rules()?.to_toml())?),
        }
    }
}
