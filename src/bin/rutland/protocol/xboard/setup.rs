//! Teaches XBoard a game that it does not know.

use rutland::{Rules, Side};

use super::{
    betza, fen, images,
    outline::{Entry, with_file},
};
use crate::{
    failure::{Failure, Result},
    protocol::say,
};

/// Sends the board and the pieces. It is an error if XBoard would lose track of the position.
pub fn send(rules: &Rules) -> Result {
    let pieces: Vec<_> = rules.pieces(Side::White).collect();
    let symbols: Vec<_> = pieces.iter().map(|piece| piece.symbol()).collect();
    with_file(rules, |file| {
        if let Some(what) = beyond_xboard(file) {
            return Err(Failure::with_help(
                format!("XBoard cannot show {what}"),
                "`rutland play` shows every game",
            ));
        }
        let (images, parent) = (images::table(&symbols, file)?, parent(file));
        let fronts = symbols.iter().filter(|symbol| !symbol.starts_with('+')).count();
        // Each kind in hand takes one rank beside the board.
        let holdings = if rules.has_hands() { fronts.min(rules.ranks().into()) } else { 0 };
        let (files, ranks, start) = (rules.files(), rules.ranks(), fen::start(rules));
        say(format_args!("setup ({images}) {files}x{ranks}+{holdings}_{parent} {start}"));
        for symbol in &symbols {
            let moves = betza::of(file.get("pieces").get(symbol), file);
            if !moves.is_empty() {
                say(format_args!("piece {symbol}& {moves}"));
            }
        }
        Ok(())
    })
}

/// XBoard's game whose moves have the same effects on the board and the hands.
fn parent(file: Entry) -> &'static str {
    let hands = file.get("hands");
    if file.has("blast") {
        "atomic"
    } else if file.get("gates").has("admit") {
        "seirawan"
    } else if file.get("style").text() == Some("wedges") {
        "shogi"
    } else if hands.has("keep_captures") {
        "crazyhouse"
    } else if file.has("hands") {
        "bughouse"
    } else {
        "fairy"
    }
}

/// What the game's moves do that none of XBoard's can.
fn beyond_xboard(file: Entry) -> Option<&'static str> {
    if file.has("walls") || file.get("blast").has("leaves_walls") {
        Some("walls that are built during the game")
    } else if file.has("flipping") {
        Some("pieces that change sides")
    } else if file.get("hands").has("endless") {
        Some("an endless supply of pieces")
    } else {
        None
    }
}
