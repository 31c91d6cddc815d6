//! What the two engine protocols share, and the choice between them.

mod options;
mod searcher;
pub mod uci;
pub mod xboard;

use std::{
    fmt::Display,
    io::{self, BufRead, Read, Write},
    iter,
};

use rutland::Rules;

pub use self::{
    options::{DEFAULT_GAME, HASH, LINES, OVERHEAD, Options, SKILL, Spin, THREADS},
    searcher::{Searcher, Task},
};
use crate::failure::{Failure, Result};

pub const NAME: &str = concat!("Rutland ", env!("CARGO_PKG_VERSION"));

/// In bytes; enough for a `position` of half a million moves.
const LONGEST_LINE: usize = 4 << 20;

/// Speaks XBoard's protocol if that is how the client starts, and otherwise UCI.
pub fn run() -> Result {
    let mut commands = iter::from_fn(|| read_command().transpose()).peekable();
    match commands.peek() {
        Some(Ok(line)) if matches!(split(line).0, "xboard" | "protover") => xboard::run(commands),
        _ => uci::run(commands),
    }
}

/// The next line that is not blank.
fn read_command() -> Result<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        match io::stdin().lock().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? {
            0 => return Ok(None),
            1..=LONGEST_LINE => {}
            _ => {
                return Err(Failure::new(format!(
                    "a command is over {} MB long",
                    LONGEST_LINE >> 20
                )));
            }
        }
        match String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim() {
            "" => {}
            line => return Ok(Some(line.to_owned())),
        }
    }
}

/// The first word of a command, and the rest.
pub fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// Writes one line to the client. A client that has gone also closes our input, which ends us.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// A number that is not negative. A clock that has run out is sent as a negative one.
pub fn number(keyword: &str, text: Option<&str>) -> Result<f64> {
    let number = text.and_then(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite());
    number
        .map(|number| number.max(0.0))
        .ok_or_else(|| Failure::new(format!("`{keyword}` needs a number")))
}

/// The lines of a failure, without those that only draw its frame.
pub fn explanation(failure: &Failure) -> Vec<String> {
    failure.to_string().lines().filter(|line| line.trim() != "|").map(str::to_owned).collect()
}

/// Whether castling is as in Chess960, which both protocols write in a way of its own.
pub fn is_shuffled(rules: &Rules) -> bool {
    rules.with_shuffled_castling().is_ok_and(|shuffled| shuffled.to_toml() == rules.to_toml())
}
