//! How a game stands, in words.

use crate::{game::Game, position::Outcome};

impl Outcome {
    /// The result and its reason: `White wins: checkmate`, `Draw on a claim: repetition`.
    pub fn describe(&self) -> String {
        let result = self.winner().map_or("Draw".to_owned(), |winner| format!("{winner} wins"));
        let claim = if self.needs_claim() { " on a claim" } else { "" };
        format!("{result}{claim}: {}", self.reason())
    }
}

impl Game {
    /// The outcome in words, or else whose turn it is: `Black to move, in check`.
    pub fn status(&self) -> String {
        match self.outcome() {
            Some(outcome) => outcome.describe(),
            None if self.is_check() => format!("{} to move, in check", self.turn()),
            None => format!("{} to move", self.turn()),
        }
    }
}
