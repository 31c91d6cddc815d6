//! The starts of a shuffled game.

use serde::{Deserialize, Serialize};

use super::{
    Answer, Refusal,
    source::{Shelf, Source},
};
use crate::{Game, game::digest};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShuffleRequest {
    source: Source,
    /// As it was typed. Without one, the seed decides.
    #[cfg_attr(test, ts(optional))]
    number: Option<String>,
    /// Any text. A whole number gives the start that it gives on the command line.
    seed: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    number: u64,
    fen: String,
}

pub fn start(
    shelf: &Shelf,
    ShuffleRequest { source, number, seed }: &ShuffleRequest,
) -> Answer<Start> {
    let rules = shelf.rules(source)?;
    let number = match number {
        Some(text) => text.parse().map_err(|_| {
            Refusal::new(format!("a start is a whole number from 0 to {}", rules.start_count() - 1))
        })?,
        None => rules.start_for_seed(number_of(seed.trim())),
    };
    Ok(Start { number, fen: Game::from_start(&rules, number)?.fen() })
}

fn number_of(seed: &str) -> u64 {
    let hashed = |_| u64::from_str_radix(&digest([seed.as_bytes()]), 16);
    seed.parse().or_else(hashed).expect("a digest is hexadecimal")
}
