//! pyffish's code for what is wrong with a FEN.

use super::variant::Variant;
use crate::{
    board::Square,
    game::Game,
    notation::fen::Written,
    rules::{Piece, Placement, RuleSet},
};

#[derive(Clone, Copy)]
enum Code {
    Ok = 1,
    Empty = 0,
    MoveNumber = -1,
    Clock = -2,
    NumberOfKings = -3,
    EnPassant = -4,
    Castling = -5,
    SideToMove = -6,
    Hands = -7,
    Geometry = -8,
    TouchingKings = -9,
    Character = -10,
    NumberOfFields = -11,
    PromotedPiece = -12,
    CheckCount = -13,
    Countdown = -14,
}

impl Variant {
    /// `validate_fen`: 1 if `fen` is sound, or else the code for the first thing that is wrong with it.
    pub fn validate_fen(&self, fen: &str) -> i32 {
        self.code(&fen.split_whitespace().collect::<Vec<_>>()) as i32
    }

    fn code(&self, fields: &[&str]) -> Code {
        if fields.is_empty() {
            Code::Empty
        } else if fields.len() > 6 + usize::from(self.counts_checks()) {
            Code::NumberOfFields
        } else if let Some(game) = self.game(fields) {
            if loses_rights(fields, &game) { Code::Castling } else { Code::Ok }
        } else if ["w", "b"].iter().all(|side| self.game(&[fields[0], side]).is_none()) {
            placement_code(fields[0], self.rules.set(), &self.rules.start().placement)
        } else {
            self.later_code(fields)
        }
    }

    fn counts_checks(&self) -> bool {
        self.rules.set().endings.checks_to_win().is_some()
    }

    /// We pass over a count of checks that the game has no use for, and pyffish does not.
    fn game(&self, fields: &[&str]) -> Option<Game> {
        let is_sound = self.counts_checks() || fields[1..].iter().all(|field| !field.contains('+'));
        Some(self.read(&fields.join(" ")).ok().filter(|_| is_sound)?.1)
    }

    /// The code of the first field after the board that is wrong.
    fn later_code(&self, fields: &[&str]) -> Code {
        let counts_down = self.rules.set().endings.countdown.is_some();
        let fourth = if counts_down { Code::Countdown } else { Code::EnPassant };
        let codes = [Code::SideToMove, Code::Castling, fourth]
            .into_iter()
            .chain((fields.len() == 7).then_some(Code::CheckCount))
            .chain([Code::Clock, Code::MoveNumber]);
        let wrong =
            codes.zip(2..).find(|&(_, end)| self.game(&fields[..fields.len().min(end)]).is_none());
        wrong.map_or(Code::NumberOfFields, |(code, _)| code)
    }
}

/// Whether `fields` grant a castling that the pieces rule out, which we only drop.
fn loses_rights(fields: &[&str], game: &Game) -> bool {
    let kept = Written::of(&game.setup(), game.rules().set()).rights;
    let wings = "KQkq".chars().filter(|&wing| fields.get(2).is_some_and(|it| it.contains(wing)));
    wings.count() > kept.trim_matches('-').len() && game.rules().castlings().next().is_some()
}

fn placement_code(field: &str, rules: &RuleSet, start: &Placement) -> Code {
    let is_symbol = |text: &str| matches!(rules.split_piece(text), Some((_, "")));
    let has_backs = rules.pieces.iter().any(|piece| piece.symbol.starts_with('+'));
    let is_known = |character: char| {
        "0123456789/*~[]-".contains(character)
            || character == '+' && has_backs
            || is_symbol(&character.to_string())
    };
    if !field.chars().all(is_known) {
        return Code::Character;
    } else if field.match_indices('+').any(|(at, _)| rules.split_piece(&field[at..]).is_none()) {
        return Code::PromotedPiece;
    }

    let (board, hands) =
        field.split_once('[').map_or((field, None), |(board, it)| (board, Some(it)));
    let is_list = |hands: &str| hands == "-" || hands.chars().all(|it| it.is_ascii_alphabetic());
    let Ok(mut placement) = Placement::parse(board, rules) else { return Code::Geometry };
    if hands.is_some_and(|hands| !hands.strip_suffix(']').is_some_and(is_list)) {
        return Code::Hands;
    }
    placement = Placement::parse(field, rules).unwrap_or(placement);

    let is_royal = |piece: Piece| piece.is_piece() && rules.piece(piece.kind()).royal;
    let royalty = |placement: &Placement| {
        let pieces = placement.pieces.iter().map(|it| it.piece).chain(placement.held.clone());
        let mut royal: Vec<_> = pieces.filter(|&it| is_royal(it)).map(Piece::index).collect();
        royal.sort_unstable();
        royal
    };
    if royalty(&placement) != royalty(start) {
        return Code::NumberOfKings;
    }
    let kings = placement.pieces.iter().filter(|placed| is_royal(placed.piece));
    match kings.map(|placed| placed.square).collect::<Vec<_>>()[..] {
        [one, other] if touch(one, other) => Code::TouchingKings,
        // pyffish has no code for the rest, such as a pawn on its first rank.
        _ => Code::Geometry,
    }
}

fn touch(one: Square, other: Square) -> bool {
    one.file().abs_diff(other.file()) <= 1 && one.rank().abs_diff(other.rank()) <= 1
}
