//! What `--json` prints.

use std::io::Write;

use serde::Serialize;

use crate::failure::Result;

/// Prints `value` on one line.
pub fn print(value: &impl Serialize, out: &mut impl Write) -> Result {
    Ok(writeln!(out, "{}", serde_json::to_string(value).expect("plain data"))?)
}
