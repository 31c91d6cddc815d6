//! The answers of pyffish 0.0.90, Fairy-Stockfish's Python module, where they are not Rutland's own.
//!
//! The Python module `rutland.pyffish` is made of this and of pyffish's
//! [dialects of moves](crate::notation::MoveDialect). Results and codes are pyffish's numbers.
//!
//! ```
//! use rutland::{Rules, protocol::pyffish::{Board, Variant}};
//!
//! let chess = Variant::new(&Rules::builtin("chess")?)?;
//! let mut board = Board::new(&chess, "8/8/8/8/k2p3R/8/4P3/4K3 w - - 0 1")?;
//! board.play("e2e4")?;
//! // The capture en passant would be illegal, but pyffish names its square.
//! assert!(board.fen(0).ends_with(" b - e3 0 1"));
//! assert!(board.game().fen().ends_with(" b - - 0 1"));
//! # Ok::<(), rutland::Error>(())
//! ```

mod board;
mod material;
mod validation;
mod variant;

pub use self::{board::Board, variant::Variant};
