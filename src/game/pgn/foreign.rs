//! Moves as other programs write them, where that is not our SAN.
//!
//! In Fairy-Stockfish, and so pychess, a piece that is turned over has the letter of what it moves
//! like (`G` for `+P`), and a pass is a move of the king to its own square. XBoard writes an
//! unusual castling as the king's move.

use crate::{
    board::Square,
    game::{Game, Move},
    rules::{PieceRules, RuleSet},
};

/// The one legal move that `text` names in that way.
pub(super) fn parse_move(game: &Game, text: &str) -> Option<Move> {
    let rules = game.rules().set();
    let text = text.trim_end_matches(['+', '#']);
    let (body, promotion) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
    let (letter, squares) = body.split_at_checked(1)?;
    let mut found = None;
    for mover in symbols_for(rules, letter) {
        let ends = match promotion {
            Some(letter) => symbols_for(rules, letter).map(|new| format!("={new}")).collect(),
            None => vec![String::new()],
        };
        for mv in
            ends.iter().filter_map(|end| game.parse_move(&[mover, squares, end].concat()).ok())
        {
            if found.replace(mv).is_some_and(|other| other != mv) {
                return None;
            }
        }
    }
    found.or_else(|| pass(game, squares)).or_else(|| castling(game, letter, squares))
}

fn castling(game: &Game, letter: &str, square: &str) -> Option<Move> {
    let is_meant = |&mv: &Move| {
        mv.partner().is_some()
            && mv.to() == square.parse().ok()
            && game.mover(mv).is_some_and(|king| king.symbol().eq_ignore_ascii_case(letter))
    };
    let mut found = game.legal_moves().filter(is_meant);
    found.next().filter(|_| found.next().is_none())
}

fn pass(game: &Game, square: &str) -> Option<Move> {
    let piece = game.piece_on(square.parse::<Square>().ok()?)?;
    game.legal_moves().find(|mv| mv.to().is_none()).filter(|_| piece.side() == game.turn())
}

/// The symbols of the kinds that `letter` may stand for.
fn symbols_for<'r>(rules: &'r RuleSet, letter: &'r str) -> impl Iterator<Item = &'r str> {
    let named = rules.kind_of(letter).map(|kind| rules.piece(kind));
    // A letter that is no symbol is the initial of a name: `D` and `H` for the dragon and its horse.
    let is_meant = move |piece: &PieceRules| match named {
        Some(named) => piece == named,
        None => initial(rules, piece).is_some_and(|initial| initial.eq_ignore_ascii_case(letter)),
    };
    let fits = move |piece: &&PieceRules| {
        let mut alike = rules.pieces.iter().filter(|other| other.moves == piece.moves);
        piece.symbol == letter || piece.symbol.starts_with('+') && alike.any(is_meant)
    };
    rules.pieces.iter().filter(fits).map(|piece| piece.symbol.as_str())
}

/// The first letter of the last word of its name that does not start with a symbol.
fn initial<'p>(rules: &RuleSet, piece: &'p PieceRules) -> Option<&'p str> {
    let mut initials = piece.name.rsplit(' ').filter_map(|word| word.get(..1));
    initials.find(|initial| rules.kind_of(initial).is_none())
}
