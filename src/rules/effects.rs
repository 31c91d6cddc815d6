//! What a move does to squares other than its own two.

use super::KindSet;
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
