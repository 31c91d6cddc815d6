//! What a piece can become.

use crate::{
    board::{Region, Squares},
    game::Piece,
    rules::{self, Kind},
};

/// One rule by which a piece turns into another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promotion {
    /// Where it happens. A game may ask for more, such as a capture, or count a move that leaves the
    /// zone too; the legal moves have the last word.
    pub zone: Squares,
    /// What the piece may become.
    pub to: Vec<Piece>,
    /// It may also stay as it is.
    pub is_optional: bool,
}

impl Piece {
    /// Its promotions. The first that fits a move applies.
    pub fn promotions(&self) -> Vec<Promotion> {
        let (side, shape) = (self.side(), self.rules().set().shape);
        let view = |zone: Region, kinds: &[Kind], is_optional| {
            let piece = |&kind| Piece::new(self.rules(), rules::Piece::new(side, kind));
            let zone = Squares::new(zone & shape.region(), shape);
            Promotion { zone, to: kinds.iter().filter_map(piece).collect(), is_optional }
        };
        let rules = self.kind().promotions.iter();
        let standing = self.kind().standing_promotion.iter();
        rules
            .map(|rule| view(rule.zone[side], &rule.to[side], rule.optional))
            .chain(standing.map(|rule| view(rule.zone[side], &rule.to[side], true)))
            .filter(|promotion| !promotion.zone.is_empty() && !promotion.to.is_empty())
            .collect()
    }
}
