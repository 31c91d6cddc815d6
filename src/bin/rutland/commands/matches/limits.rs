//! The arguments that limit a match: an engine's thinking, a game's length and the number of games.

use std::time::Duration;

use clap::value_parser;
use rutland::lab::{Adjudication, Sprt, TimeControl};

/// Longer than any match, and short enough that sums of times cannot overflow.
const MOST_SECONDS: f64 = 1e7;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct LimitArgs {
    /// A clock: SECONDS+INCREMENT, or MOVES/SECONDS for one that is topped up
    #[arg(long, value_name = "CLOCK", value_parser = parse_time_control)]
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

impl LimitArgs {
    pub const USUAL: Self = Self {
        tc: Some(TimeControl::new(Duration::from_secs(2), Duration::from_millis(20))),
        movetime: None,
        depth: None,
        nodes: None,
    };

    /// These, unless they set no limit.
    pub fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }
}

#[derive(clap::Args)]
pub struct RefereeArgs {
    /// Call a game drawn after N moves of each engine
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..=20_000))]
    max_moves: u32,
    /// Let an engine overstep its clock by MS milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub margin: u32,
    /// Call a game won once both engines see one side CP centipawns ahead
    #[arg(long, value_name = "CP", value_parser = value_parser!(u32).range(1..))]
    win_score: Option<u32>,
    /// ...for N moves each
    #[arg(long, value_name = "N", default_value_t = 3, requires = "win_score", value_parser = value_parser!(u32).range(1..))]
    win_moves: u32,
    /// Call a game drawn once both engines see it within CP centipawns of level
    #[arg(long, value_name = "CP")]
    draw_score: Option<u32>,
    /// ...for N moves each
    #[arg(long, value_name = "N", default_value_t = 8, requires = "draw_score", value_parser = value_parser!(u32).range(1..))]
    draw_moves: u32,
    /// ...but not before each has made N moves
    #[arg(long, value_name = "N", default_value_t = 40, requires = "draw_score")]
    draw_after: u32,
}

impl RefereeArgs {
    pub fn adjudication(&self) -> Adjudication {
        let mut adjudication = Adjudication::new().max_moves(self.max_moves);
        if let Some(score) = self.win_score {
            adjudication = adjudication.win(score, self.win_moves);
        }
        if let Some(score) = self.draw_score {
            adjudication = adjudication.draw(score, self.draw_moves, self.draw_after);
        }
        adjudication
    }
}

pub fn parse_time_control(text: &str) -> Result<TimeControl, &'static str> {
    let parse = || {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&n| n > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let control = TimeControl::new(parse_seconds(base).ok()?, span(increment)?);
        Some(moves.map_or(control, |moves| control.every(moves)))
    };
    parse().ok_or("write a clock in seconds, as in `10+0.1`, `60` or `40/120`")
}

fn span(seconds: &str) -> Option<Duration> {
    let seconds = seconds.trim().parse().ok().filter(|n| (0.0..=MOST_SECONDS).contains(n))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    span(text).filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn parse_sprt(text: &str) -> Result<Sprt, &'static str> {
    const USUAL_RATE: f64 = 0.05;

    let numbers: Result<Vec<f64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[elo0, elo1]) => Sprt::new(elo0, elo1, USUAL_RATE, USUAL_RATE),
        Ok(&[elo0, elo1, alpha, beta]) => Sprt::new(elo0, elo1, alpha, beta),
        _ => return Err("write the test as in `0,10` or `0,10,0.05,0.05`"),
    }
    .ok_or(
        "ELO0 must be less than ELO1, both within 1000 of 0, and ALPHA and BETA between 0 and 0.5",
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_clock_without_time_is_refused() {
        for text in ["", "0", "0/10", "-1+1", "1+", "nan", "1e300", "5m"] {
            assert!(super::parse_time_control(text).is_err(), "{text}");
        }
    }
}
