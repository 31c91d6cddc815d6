//! What the commands `balance`, `selfplay`, `fit` and `train` are made of.
//!
//! This module serves the binary and is no part of the library's stable interface.

#![allow(missing_docs)]

mod algebra;
mod balance;
mod crew;
mod dataset;
mod learner;
mod record;
mod regression;
mod selfplay;

use self::{
    algebra::Symmetric,
    record::{Record, SCALE, expectation},
};
pub use self::{
    balance::{Balance, CONFIDENCE, PieceValue, balance},
    crew::Budget,
    dataset::Dataset,
    learner::{Learner, blank_network, network_bytes},
    record::Shard,
    regression::Regression,
    selfplay::{Teacher, duel},
};
pub use crate::{drawing::picture::escape, engine::fitting::WEIGHTS};
