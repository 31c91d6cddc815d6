//! Matches, balance studies and training.

mod balance;
#[cfg(unix)]
mod matches;
mod training;
