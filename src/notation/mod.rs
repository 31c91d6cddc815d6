//! Positions and moves as text.

pub(crate) mod coordinate;
pub(crate) mod fen;
mod pattern;
mod reading;
mod refusal;
mod rights;
pub(crate) mod san;

pub(crate) use reading::parse_move;

use crate::{
    board::{Bits, Sq, Square},
    position::{Move, Position, Tables},
    rules::{Kind, PieceRules},
};

/// A position with its legal moves: all that naming a move takes.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a, B> {
    pub tables: &'a Tables<B>,
    pub position: &'a Position<B>,
    pub legal: &'a [Move],
}

impl<B: Bits> Moment<'_, B> {
    fn square(&self, sq: Sq) -> Square {
        self.tables.grid.square(sq)
    }

    /// `None` for a square that the board's frame lacks.
    fn sq(&self, square: Square) -> Option<Sq> {
        let shape = &self.tables.rules.shape;
        (square.file() < shape.files && square.rank() < shape.ranks)
            .then(|| self.tables.grid.sq(square))
    }

    fn kind_on(&self, sq: Sq) -> Kind {
        self.position.board.at(sq).kind()
    }

    fn piece(&self, kind: Kind) -> &PieceRules {
        self.tables.rules.piece(kind)
    }

    /// What `mv` promotes to, unless the change is automatic and so goes unwritten.
    pub fn promotion(&self, mv: Move) -> Option<Kind> {
        mv.becomes().filter(|_| {
            let movement = self.tables.movement(self.position.board.at(mv.from()));
            !movement.changes_automatically(mv, self.position.victims(mv))
        })
    }

    /// `+` or `-` if `mv` turns its piece over, as in shogi.
    fn turn_sign(&self, mv: Move) -> Option<char> {
        let (rules, old, new) = (&self.tables.rules, self.kind_on(mv.from()), self.promotion(mv)?);
        let is_back = |kind| self.piece(kind).symbol.starts_with('+');
        let mut results =
            self.piece(old).promotions.iter().flat_map(|rule| &rule.to[self.position.side()]);
        if is_back(new) && results.all(|&result| result == new || !is_back(result)) {
            Some('+')
        } else {
            (rules.unturned(old) == Some(new)).then_some('-')
        }
    }

    /// The square of the victim aside, if the move's other squares do not tell it from another move.
    fn telling_victim(&self, mv: Move) -> Option<Sq> {
        let is_twin = |other: &Move| {
            (other.from(), other.to()) == (mv.from(), mv.to())
                && other.leaves()
                && other.partner().is_none()
                && other.victim() != mv.victim()
        };
        mv.victim().filter(|_| mv.from() == mv.to() || self.legal.iter().any(is_twin))
    }
}
