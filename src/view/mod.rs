//! What a program may want to know of a game's rules, as plain values.
//!
//! They come from [`Rules::castlings`](crate::Rules::castlings), [`Rules::hands`](crate::Rules::hands)
//! and [`Piece::promotions`](crate::Piece::promotions). [`Piece::betza`](crate::Piece::betza) says how
//! a piece moves.
//!
//! ```
//! let rules = rutland::Rules::builtin("crazyhouse")?;
//! assert!(rules.hands().is_some_and(|hands| hands.keeps_captures));
//!
//! let short = rules.castlings().next().expect("White can castle");
//! assert_eq!(short.king, ("e1".parse()?, "g1".parse()?));
//!
//! let pawn = rules.piece("p")?;
//! assert_eq!(pawn.betza(), "fmWfceFifmW2");
//! let promotion = &pawn.promotions()[0];
//! assert!(promotion.zone.contains("a1".parse()?));
//! assert_eq!((promotion.to.len(), promotion.is_optional), (4, false));
//! # Ok::<(), rutland::Error>(())
//! ```

mod castling;
mod hands;
mod moves;
mod promotion;
mod status;

#[cfg(feature = "protocol")]
pub(crate) use self::moves::betza_terms;
pub use self::{castling::Castling, hands::Hands, promotion::Promotion};
