//! The client's lines, and their parts.

use std::{
    io::{BufRead, BufReader, Read},
    iter,
};

use crate::{
    error::{Error, ErrorKind, Result},
    formats::text,
};

/// In bytes; enough for a `position` of half a million moves.
const LONGEST_LINE: usize = 4 << 20;

pub(super) type Commands = Box<dyn Iterator<Item = Result<String>> + Send>;

/// The lines of `input` that are not blank.
pub(super) fn read(input: Box<dyn Read + Send>) -> Commands {
    let mut input = BufReader::new(input);
    Box::new(iter::from_fn(move || read_one(&mut input).transpose()))
}

fn read_one(input: &mut impl BufRead) -> Result<Option<String>> {
    let failure = |message| Error::new(ErrorKind::Io, message);
    loop {
        let mut bytes = Vec::new();
        match input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
            Ok(0) => return Ok(None),
            Ok(1..=LONGEST_LINE) => {}
            Ok(_) => {
                return Err(failure(format!("a command is over {} MB long", LONGEST_LINE >> 20)));
            }
            Err(error) => return Err(failure(format!("cannot read a command: {error}"))),
        }
        match text::to_text(&bytes).trim_start_matches('\u{feff}').trim() {
            "" => {}
            line => return Ok(Some(line.to_owned())),
        }
    }
}

/// The first word of a command, and the rest.
pub(super) fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// A number that is not negative. A clock that has run out is sent as a negative one.
pub(super) fn number(keyword: &str, text: Option<&str>) -> Result<f64> {
    let number = text.and_then(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite());
    number
        .map(|number| number.max(0.0))
        .ok_or_else(|| refusal(format!("`{keyword}` needs a number")))
}

/// Why a command cannot be obeyed. Only the client sees it, and so its kind is of no account.
pub(super) fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Name, message)
}

pub(super) fn no_position() -> Error {
    refusal("there is no position, since the last position or game was refused")
}
