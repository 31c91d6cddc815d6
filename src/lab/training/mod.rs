//! From self-play to a network: the games, their positions, the fit, and rounds of all that.

mod challengers;
mod evaluation;
mod fit;
mod regression;
mod rounds;
mod schedule;
mod selfplay;
mod shard;
mod store;

pub use self::{
    evaluation::fit_evaluation,
    fit::{Design, Fit, StreamingFit},
    rounds::{Progress, Training},
    selfplay::SelfPlay,
    shard::Shard,
    store::Store,
};
