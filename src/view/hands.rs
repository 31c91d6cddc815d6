//! Pieces that enter the board from outside.

use crate::game::Rules;

/// How pieces come to hand, and leave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hands {
    /// A captured piece changes sides and goes to its captor's hand.
    pub keeps_captures: bool,
    /// A promoted piece is marked `~` in a FEN, and goes to hand as the pawn that it was.
    pub demotes: bool,
    /// There is no end to the pieces in hand, and so they are not counted.
    pub is_endless: bool,
    /// A piece in hand may enter on a square that another leaves for the first time.
    pub has_gates: bool,
}

impl Rules {
    /// `None` if no piece ever enters the board from a hand.
    pub fn hands(&self) -> Option<Hands> {
        self.set().hands.as_ref().map(|hands| Hands {
            keeps_captures: hands.keep_captures,
            demotes: hands.demote_to.is_some(),
            is_endless: hands.endless,
            has_gates: self.set().gates.as_ref().is_some_and(|gates| gates.admit),
        })
    }
}
