//! Time controls, and the clocks that keep them.

use std::{fmt, time::Duration};

/// The time that a player has for a game. It prints as in PGN's `TimeControl` tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    /// `base` for the game, and `increment` more after each move.
    pub const fn new(base: Duration, increment: Duration) -> Self {
        Self { moves: None, base, increment }
    }

    /// Gives the base time again after every `moves` moves, at least 1.
    pub fn every(self, moves: u32) -> Self {
        Self { moves: Some(moves.max(1)), ..self }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", self.base.as_secs_f64())?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

/// One side's clock in one game.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    remaining: Duration,
    moves_to_go: Option<u32>,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, remaining: control.base, moves_to_go: control.moves }
    }

    /// The time on it.
    pub fn remaining(&self) -> Duration {
        self.remaining
    }

    /// What it gains after each move.
    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    /// The moves until it gets the base time again, if it ever does.
    pub fn moves_to_go(&self) -> Option<u32> {
        self.moves_to_go
    }

    pub(super) fn press(&mut self, used: Duration) {
        self.remaining = self.remaining.saturating_sub(used).saturating_add(self.control.increment);
        if self.moves_to_go == Some(1) {
            self.remaining = self.remaining.saturating_add(self.control.base);
            self.moves_to_go = self.control.moves;
        } else {
            self.moves_to_go = self.moves_to_go.map(|moves| moves - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_and_is_topped_up() {
        let ms = Duration::from_millis;
        let mut clock = Clock::new(TimeControl::new(ms(10_000), ms(500)).every(2));
        clock.press(ms(3_000));
        assert_eq!((clock.remaining, clock.moves_to_go), (ms(7_500), Some(1)));
        clock.press(ms(1_000));
        assert_eq!((clock.remaining, clock.moves_to_go), (ms(17_000), Some(2)));
    }
}
