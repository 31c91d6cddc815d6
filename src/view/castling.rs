//! The ways to castle.

use crate::{
    board::{Side, Square},
    game::Rules,
};

/// One way to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Castling {
    /// Who castles.
    pub side: Side,
    /// The squares that the king leaves and ends on.
    pub king: (Square, Square),
    /// The same for its partner.
    pub partner: (Square, Square),
}

impl Rules {
    /// Both sides' ways to castle from the start position.
    pub fn castlings(&self) -> impl Iterator<Item = Castling> + '_ {
        self.set().castling.moves.iter().map(|way| Castling {
            side: way.side,
            king: (way.king_from, way.king_to),
            partner: (way.partner_from, way.partner_to),
        })
    }

    /// Whether castling is as in Chess960. See [`Rules::with_shuffled_castling`].
    pub fn has_shuffled_castling(&self) -> bool {
        self.set().castling.shuffled
    }
}
