//! The rules in play, and the engine.

#[cfg(feature = "engine")]
mod engine;
mod perft;
mod rules;
mod starts;
