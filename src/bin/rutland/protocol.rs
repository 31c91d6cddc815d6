//! The engine on standard input and output.

use std::{
    io::{self, Write},
    path::Path,
};

use rutland::protocol::{self, Host};

use crate::{failure::Result, select::contents};

struct Process;

impl Host for Process {
    /// A client that has gone also closes our input, which ends us.
    fn say(&self, line: &str) {
        let _ = writeln!(io::stdout(), "{line}");
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        contents(Path::new(path))
    }
}

pub fn run() -> Result {
    Ok(protocol::serve(io::stdin(), Process)?)
}
