//! Engines at play: balance studies, matches and the training of networks.
//!
//! | To | Use |
//! |---|---|
//! | Learn whether a game is fair, and what its pieces are worth | [`Balance`] |
//! | Tell which of two [`Player`]s is stronger | [`Match`] |
//! | Make puzzles | [`Puzzle`] |
//! | Train a network | [`Training`], or its two halves [`SelfPlay`] and [`Fit`] or [`StreamingFit`] |
//! | Tune the search | [`Spsa`] |
//!
//! Each works within a [`Budget`], and none touches a file or starts a process.
//!
//! ```
//! use rutland::{
//!     Rules,
//!     lab::{Budget, Fit, SelfPlay},
//! };
//!
//! let rules = Rules::builtin("gardner")?;
//! let shard = SelfPlay::new(&rules).play(&Budget::new().games(4).seed(1), |_| {});
//! let mut fit = Fit::new(&rules, None, [Ok::<_, rutland::Error>(shard)].into_iter())?;
//! fit.run(&Budget::new(), |_| {});
//! fit.network().check(&rules)?;
//! # Ok::<(), rutland::Error>(())
//! ```

mod algebra;
mod balance;
mod budget;
mod matches;
mod play;
mod puzzles;
mod spsa;
mod starts;
mod statistics;
mod training;

pub use self::{
    balance::{Balance, Estimate, PieceValue, Section},
    budget::Budget,
    matches::{Match, MatchGame, MatchReport, Openings, Participant},
    play::{
        Adjudication, Clock, EnginePlayer, Fault, MoveRequest, Offence, Player, Reply, TimeControl,
    },
    puzzles::Puzzle,
    spsa::Spsa,
    starts::Starts,
    statistics::{Hypothesis, Sprt, Tally},
    training::{
        Design, Fit, Progress, SelfPlay, Shard, Store, StreamingFit, Training, fit_evaluation,
    },
};
