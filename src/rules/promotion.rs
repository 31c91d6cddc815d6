//! A piece that turns into another as it moves.

use super::{Kind, KindSet, Piece};
use crate::board::{PerSide, Region};

/// The moves that a promotion applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    AnyMove,
    Quiet,
    /// A capture of one of these kinds.
    Capture(KindSet),
}

impl Occasion {
    /// Whether it holds for a move that captures `victims`.
    pub fn holds(self, victims: [Piece; 2]) -> bool {
        match self {
            Self::AnyMove => true,
            Self::Quiet => !victims.iter().any(|piece| piece.is_piece()),
            Self::Capture(kinds) => {
                victims.iter().any(|piece| piece.is_piece() && kinds.contains(piece.kind()))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Promotion {
    /// The move must end here.
    pub zone: PerSide<Region>,
    /// A move that starts in the zone counts too.
    pub on_leaving: bool,
    /// The move must start here.
    pub from: PerSide<Region>,
    pub occasion: Occasion,
    /// What the piece may become. If it must promote and none of these is free, it cannot move there.
    pub to: PerSide<Vec<Kind>>,
    /// The piece may also stay as it is.
    pub optional: bool,
    /// The change is not written in the move and is no progress. It has one result and is not optional.
    pub automatic: bool,
    /// It applies to a capture en passant too.
    pub by_en_passant: bool,
}

/// A promotion that is a move of its own: the piece changes where it stands, or with a quiet move of
/// the new piece. The new piece may attack no enemy, and the move may not give check.
///
/// A side with nothing else to play may claim a draw, if it has only this piece and one other.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StandingPromotion {
    /// Where the piece must stand, unless it is its side's last of its kind.
    pub zone: PerSide<Region>,
    pub to: PerSide<Vec<Kind>>,
}

impl Promotion {
    /// A compulsory choice among `to` on entering `zone`.
    pub fn new(zone: PerSide<Region>, to: PerSide<Vec<Kind>>) -> Self {
        Self {
            zone,
            on_leaving: false,
            from: PerSide::both(Region::ALL),
            occasion: Occasion::AnyMove,
            to,
            optional: false,
            automatic: false,
            by_en_passant: true,
        }
    }
}
