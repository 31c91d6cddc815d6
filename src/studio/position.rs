//! A position as the page needs it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Answer,
    json::{BySide, Side},
    moves::{self, Move, Ply, WALL},
};
use crate::{Game, describe};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Position {
    fen: String,
    turn: Side,
    /// The symbol on each occupied square; `*` is a wall.
    board: BTreeMap<String, String>,
    /// The count of each symbol that is in hand.
    hands: BTreeMap<String, u32>,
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
    let pieces = (game.rules().squares())
        .filter_map(|square| Some((square.to_string(), game.piece_on(square)?.to_string())));
    let walls = game.walls().iter().map(|square| (square.to_string(), WALL.to_owned()));
    let hands = crate::Side::BOTH.into_iter().flat_map(|side| game.hand(side));
    let is_dead =
        game.outcome().is_some_and(|it| it.reason() == crate::Reason::InsufficientMaterial);
    Ok(Position {
        fen: game.fen(),
        turn: game.turn().into(),
        board: pieces.chain(walls).collect(),
        hands: hands.map(|(piece, count)| (piece.to_string(), count)).collect(),
        tallies: BySide::from_fn(|side| describe::tallies(&game, side)),
        checked: game.checked().iter().map(|square| square.to_string()).collect(),
        outcome: game.outcome().map(|outcome| Outcome {
            winner: outcome.winner().map(Side::from),
            reason: outcome.reason().to_string(),
            needs_claim: outcome.needs_claim(),
        }),
        can_win: BySide::from_fn(|_| !is_dead),
        legal,
        last: game.undo().map(|mv| Ply::new(&game, mv)).transpose()?,
    })
}
