//! Ways of capturing other than by displacement, and pieces that change each other's moves.

use super::{Assumptions as A, KindSet};
use crate::board::{PerSide, Region};

/// The kinds that capture in each unusual way. One move makes every capture that it can.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Captures {
    /// They stay where they are, and do not promote.
    pub without_moving: KindSet,
    /// They change sides, unless they are royal.
    pub changing_side: KindSet,
    /// These may be taken by their own side, unless they are royal.
    pub of_own: KindSet,
    /// Indexed by [`Method`].
    pub by: [KindSet; 4],
    /// They take each kind in that kind's own way, with a move that it could make.
    pub imitating: KindSet,
}

/// A way to capture an enemy without landing on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Next to the square reached, along a rank or file, with a friend of the mover beyond it.
    Custodian,
    /// Next to the square left, straight behind the move.
    Withdrawal,
    /// On the other corners of the rectangle between the square reached and a king of the mover's.
    Coordination,
    /// On the way, along a line. The piece passes each such enemy that has an empty square behind it.
    Leap,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::Custodian, Self::Withdrawal, Self::Coordination, Self::Leap];
}

impl Captures {
    /// The kinds that can capture by some [`Method`].
    pub fn indirect(&self) -> KindSet {
        self.by.iter().fold(self.imitating, |all, &kinds| all | kinds)
    }

    pub(super) fn disturbs(&self) -> A {
        let Self { without_moving, changing_side, of_own, by: _, imitating: _ } = *self;
        let turning = A::PIECES_KEEP_SIDES | A::NOTHING_APPEARS | A::RIGHTS_ARE_ORTHODOX;
        A::CAPTURES_ARE_LOCAL
            | A::CAPTURES_ARE_MASKED
            | A::CAPTURES_ARE_CERTAIN
            | turning.when(!changing_side.is_empty())
            | A::CAPTURES_DISPLACE_ENEMIES.when(!(without_moving | of_own).is_empty())
            | (A::POWERS_ARE_FIXED | A::NOTHING_APPEARS).when(!self.indirect().is_empty())
    }
}

/// How one piece must stand to another to act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    /// It could capture on the other's square by its own kind's moves, even if it is paralysed.
    Attack,
    /// A king's step away.
    Adjacent,
    /// One step behind the other, as the other's side sees it.
    Behind,
}

/// Pieces that an enemy keeps from moving, capturing and giving check. They still block lines,
/// paralyse, lend and serve as a castling's partner.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paralysis {
    pub pieces: KindSet,
    /// The enemies that do it; `None` for those of the piece's own kind.
    pub by: Option<KindSet>,
    pub contact: Contact,
    /// Such a piece, unless it is royal, may leave the board as its side's move.
    pub suicide: bool,
}

impl Paralysis {
    pub(super) fn disturbs(&self) -> A {
        A::POWERS_ARE_FIXED | A::CAPTURES_ARE_CERTAIN | A::CAPTURES_ARE_LOCAL.when(self.suicide)
    }
}

/// Pieces that move and capture as a friend does. They promote as what they are, and borrow no first
/// move, no capture aside and no move that is itself borrowed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lending {
    pub pieces: KindSet,
    pub by: KindSet,
    pub contact: Contact,
    /// The piece loses its own moves meanwhile, castling apart.
    pub replaces: bool,
    /// Where a borrowed move may end.
    pub region: PerSide<Region>,
}

impl Lending {
    pub(super) fn disturbs(&self) -> A {
        A::POWERS_ARE_FIXED | A::CAPTURES_ARE_CERTAIN | A::NOTHING_APPEARS
    }
}
