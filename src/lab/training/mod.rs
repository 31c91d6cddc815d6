//! From self-play to a network: the games, their positions, the fit, and rounds of all that.

mod dataset;
mod evaluation;
mod fit;
mod regression;
mod rounds;
mod selfplay;
mod shard;
mod store;

pub use self::{
    evaluation::fit_evaluation,
    fit::Fit,
    rounds::{Progress, Training},
    selfplay::SelfPlay,
    shard::Shard,
    store::Store,
};
