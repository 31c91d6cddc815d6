//! A position as the page needs it: what stands where, and each move as the squares to click.

use axum::{Json, extract::State};
use rutland::{Change, Game, Move, Side, describe};
use serde_json::{Map, Value, json};

use super::{
    Shared,
    clicks::Clicks,
    library::Line,
    problem::{Answer, aside},
};

/// What the page calls a wall, in place of a piece's symbol.
const WALL: &str = "*";

pub async fn position(State(studio): Shared, Json(line): Json<Line>) -> Answer<Json<Value>> {
    aside(move || describe(studio.library.game(&line)?).map(Json)).await
}

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

fn describe(mut game: Game) -> Answer<Value> {
    let pieces = game
        .rules()
        .squares()
        .filter_map(|square| Some((square.to_string(), game.piece_on(square)?.to_string().into())));
    let walls = game.walls().iter().map(|square| (square.to_string(), WALL.into()));
    let clicks = Clicks::new(&game);
    let legal = game.legal_moves().map(|mv| describe_move(&game, mv, &clicks));
    let hands = [Side::White, Side::Black].into_iter().flat_map(|side| game.hand(side));
    let outcome = game.outcome().map(|outcome| {
        json!({
            "winner": outcome.winner().map(side_name),
            "reason": outcome.reason().to_string(),
            "needsClaim": outcome.needs_claim(),
        })
    });
    let mut shown = json!({
        "fen": game.fen(),
        "turn": side_name(game.turn()),
        "board": pieces.chain(walls).collect::<Map<_, _>>(),
        "hands": hands.map(|(it, count)| (it.to_string(), count.into())).collect::<Map<_, _>>(),
        "tallies": {
            "white": describe::tallies(&game, Side::White),
            "black": describe::tallies(&game, Side::Black),
        },
        "checked": game.checked().iter().map(|square| square.to_string()).collect::<Value>(),
        "outcome": outcome,
        "legal": legal.collect::<Answer<Value>>()?,
    });
    shown["last"] = game.undo().map(|mv| ply(&game, mv)).transpose()?.into();
    Ok(shown)
}

/// The legal move `mv` as a list of moves shows it.
pub fn ply(game: &Game, mv: Move) -> Answer<Value> {
    Ok(json!({
        "uci": game.uci(mv)?,
        "san": game.san(mv)?,
        "side": side_name(game.turn()),
        "number": game.move_number(),
        "from": mv.from().map(|square| square.to_string()),
        "to": mv.to().map(|square| square.to_string()),
        "site": mv.site().map(|square| square.to_string()),
    }))
}

fn describe_move(game: &Game, mv: Move, clicks: &Clicks) -> Answer<Value> {
    let changes = game.changes(mv)?;
    let content = |change: &Change| match change.is_wall {
        true => Some(WALL.to_owned()),
        false => change.piece.as_ref().map(ToString::to_string),
    };
    let edits = changes.iter().map(|change| (change.square.to_string(), content(change).into()));
    let on = |square| changes.iter().find(|change| Some(change.square) == square);
    let wall = mv.site().filter(|_| on(mv.site()).is_some_and(|change| change.is_wall));
    // A piece that enters through a gate tells moves apart, and otherwise what the mover becomes.
    let telling = on(mv.site()).filter(|_| wall.is_none()).or(on(mv.to()));
    Ok(json!({
        "uci": game.uci(mv)?,
        "san": game.san(mv)?,
        "paths": clicks.paths(mv, wall),
        "shows": telling.and_then(content),
        "changes": edits.collect::<Map<_, _>>(),
    }))
}
