//! The optional rules, one module each. A game that lacks a family pays one predictable branch.

mod blast;
mod castling;
mod countdown;
mod drops;
mod en_passant;
mod facing;
mod flipping;
mod gates;
mod hands;
mod passing;
mod promotion;
mod standing;
mod walls;

#[cfg(feature = "engine")]
pub(crate) use self::hands::HandEdit;
pub(crate) use self::{castling::Castle, countdown::Count, hands::Pockets};
pub(super) use self::{
    drops::DropTable,
    promotion::{Limit, PromotionTable},
};
