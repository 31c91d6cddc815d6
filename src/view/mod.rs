//! Typed views of a game's rules.
