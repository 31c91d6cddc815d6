//! The files that people bring.

mod chessv;
mod fairy_ini;
mod pgn;
