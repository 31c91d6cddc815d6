//! How long an engine may think.

use std::{fmt, str::FromStr, time::Duration};

use clap::value_parser;

/// Longer than any match, and short enough that sums of times cannot overflow.
const MOST_SECONDS: f64 = 1e7;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Pace {
    /// A clock: SECONDS+INCREMENT, or MOVES/SECONDS for one that is topped up
    #[arg(long, value_name = "CLOCK")]
    pub tc: Option<TimeControl>,
    /// MS milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    pub movetime: Option<u32>,
    /// Look N half-moves ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Search N nodes for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl Pace {
    pub const USUAL: Self = Self {
        tc: Some(TimeControl {
            moves: None,
            base: Duration::from_secs(2),
            increment: Duration::from_millis(20),
        }),
        movetime: None,
        depth: None,
        nodes: None,
    };

    /// This, unless it sets no limit.
    pub fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }

    /// The arguments of `go` other than the clocks, each after a space.
    pub fn arguments(&self) -> String {
        let limits = [
            ("movetime", self.movetime.map(u64::from)),
            ("depth", self.depth.map(u64::from)),
            ("nodes", self.nodes),
        ];
        limits.iter().filter_map(|&(name, limit)| Some(format!(" {name} {}", limit?))).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct TimeControl {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&n| n > 0)?), rest),
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            Some(Self { moves, base: seconds(base).ok()?, increment: span(increment)? })
        };
        parse().ok_or("write a clock in seconds, as in `10+0.1`, `60` or `40/120`")
    }
}

/// As in PGN's `TimeControl` tag.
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

fn span(seconds: &str) -> Option<Duration> {
    let seconds = seconds.trim().parse().ok().filter(|n| (0.0..=MOST_SECONDS).contains(n))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    span(text).filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// One side's clock in one game.
pub struct Clock {
    control: TimeControl,
    pub remaining: Duration,
    /// The moves until the clock is topped up.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, remaining: control.base, moves_to_go: control.moves }
    }

    /// The arguments of `go` for the side whose initial is `side`. Some engines take 0 for no limit.
    pub fn arguments(&self, side: char) -> String {
        let (time, increment) = (self.remaining.as_millis(), self.control.increment.as_millis());
        format!(" {side}time {} {side}inc {increment}", time.max(1))
    }

    pub fn press(&mut self, used: Duration) {
        self.remaining = self.remaining.saturating_sub(used) + self.control.increment;
        if self.moves_to_go == Some(1) {
            self.remaining += self.control.base;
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
    fn a_clock_gains_its_increment_and_is_topped_up() -> Result<(), &'static str> {
        let mut clock = Clock::new("2/10+0.5".parse()?);
        clock.press(Duration::from_secs(3));
        assert_eq!(clock.arguments('w'), " wtime 7500 winc 500");
        assert_eq!(clock.moves_to_go, Some(1));
        clock.press(Duration::from_secs(1));
        assert_eq!((clock.remaining, clock.moves_to_go), (Duration::from_secs(17), Some(2)));
        Ok(())
    }

    #[test]
    fn a_clock_without_time_is_refused() {
        for text in ["", "0", "0/10", "-1+1", "1+", "nan", "1e300", "5m"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
