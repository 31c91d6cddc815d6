//! What a move does to squares other than its own two.

use super::{Assumptions as A, KindSet};
use crate::board::{PerSide, Region};

/// A capture that also removes the capturer and the pieces a king's step away.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blast {
    /// The kinds that survive a blast they took no part in.
    pub spares: KindSet,
    /// The kinds that survive even their own capturing.
    pub immune: KindSet,
    /// The bystanders become walls.
    pub leaves_walls: bool,
    /// The square on which a king ends its castling is judged only once its partner has moved too,
    /// and so may shield it.
    pub partner_shields: bool,
}

impl Blast {
    pub(super) fn disturbs(&self) -> A {
        A::CAPTURES_ARE_LOCAL
            | A::CAPTURERS_SURVIVE
            | A::BYSTANDERS_SURVIVE
            | A::ATTACKS_ARE_CHECKS
            | A::CAPTURES_ARE_MASKED.when(self.leaves_walls || !self.immune.is_empty())
    }
}

/// Which enemies change sides when a piece arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flipping {
    /// Those in an unbroken line between it and another own piece.
    Enclosed,
    /// Those a king's step away.
    Adjacent,
    /// The same, but after a drop only if an own piece is as near.
    AdjacentIfSupported,
    /// Those that it attacks by its own moves; after castling, those that either piece does.
    Attacked,
}

impl Flipping {
    pub(super) fn disturbs(self) -> A {
        A::QUIET_MOVES_ARE_LOCAL
            | A::CAPTURES_ARE_LOCAL
            | A::CAPTURES_ARE_MASKED
            | A::PIECES_KEEP_SIDES
            | A::NOTHING_APPEARS
            | A::NOTHING_IS_ENCLOSED.when(self == Self::Enclosed)
    }
}

/// A captured piece returns to a square on which its kind starts, unless that is occupied.
///
/// For a pawn it is the nearest on the file of the capture. For another piece it is one of the same
/// colour as the square of the capture, if there is any; then the nearest by file, and by rank.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rebirth {
    /// The kinds that stay captured, as royal ones do.
    pub except: KindSet,
}

impl Rebirth {
    pub(super) fn disturbs(&self) -> A {
        A::CAPTURES_ARE_LOCAL
            | A::CAPTURES_ARE_MASKED
            | A::CAPTURES_ARE_FINAL
            | A::CAPTURES_ARE_CERTAIN
            | A::NOTHING_APPEARS
            | A::RIGHTS_ARE_ORTHODOX
    }
}

/// A wall that each move places on an empty square.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Walls {
    pub site: WallSite,
    pub region: PerSide<Region>,
    /// There is one wall, which each move takes elsewhere.
    pub wanders: bool,
    /// A turn is a move or a wall, not both.
    pub instead_of_move: bool,
}

impl Walls {
    pub(super) fn disturbs(&self) -> A {
        // A capture that leaves no site for a new wall cannot be made.
        A::NOTHING_IS_BUILT | A::CAPTURES_ARE_CERTAIN.when(!self.wanders && !self.instead_of_move)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WallSite {
    Anywhere,
    /// Where the piece could move next.
    InReach,
    /// The square that the piece left.
    Behind,
    /// On the edge, or a rook's step from another wall.
    Edge,
}
