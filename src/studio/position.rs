//! A position as the page needs it.

use serde::Serialize;

use super::{
    Answer,
    json::{BySide, Side},
    moves::{self, Move, Ply},
    setup::Arrangement,
};
use crate::{Game, describe};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Position {
    fen: String,
    #[serde(flatten)]
    arrangement: Arrangement,
    /// What the rules count, such as checks.
    tallies: BySide<Vec<String>>,
    checked: Vec<String>,
    outcome: Option<Outcome>,
    /// False for a side that provably cannot win, so that its opponent's flag fall is a draw.
    can_win: BySide<bool>,
    legal: Vec<Move>,
    last: Option<Ply>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Outcome {
    winner: Option<Side>,
    reason: String,
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    needs_claim: bool,
}

pub fn describe(mut game: Game) -> Answer<Position> {
    let legal = moves::legal(&mut game)?;
    Ok(Position {
        fen: game.fen(),
        arrangement: Arrangement::of(&game),
        tallies: BySide::from_fn(|side| describe::tallies(&game, side)),
        checked: game.checked().iter().map(|square| square.to_string()).collect(),
        outcome: game.outcome().map(|outcome| Outcome {
            winner: outcome.winner().map(Side::from),
            reason: outcome.reason().to_string(),
            needs_claim: outcome.needs_claim(),
        }),
        can_win: BySide::from_fn(|side| game.can_win(side)),
        legal,
        last: game.undo().map(|mv| Ply::new(&game, mv)).transpose()?,
    })
}
