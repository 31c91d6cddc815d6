//! `rutland bench`.

use std::io::Write;

use crate::failure::Result;

pub fn run(out: &mut impl Write) -> Result {
    let mut result = Ok(());
    rutland::protocol::bench(&mut |line| {
        if result.is_ok() {
            result = writeln!(out, "{line}");
        }
    });
    Ok(result?)
}
