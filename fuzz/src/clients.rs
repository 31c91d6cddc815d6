//! A client that sends anything.

use std::io::{self, Cursor};

use rutland::protocol::{Host, serve};

/// These ask for long work, for memory or for threads, and so prove nothing here.
const LEFT_OUT: [&str; 6] = ["perft", "bench", "hash", "threads", "memory", "cores"];

struct Deaf;

impl Host for Deaf {
    fn say(&self, line: &str) {
        assert!(!line.contains('\n'), "{line}");
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// Sends `greeting` and the lines of `bytes`, each followed by `stop`, so that no search runs on.
fn converse(greeting: &str, bytes: &[u8], stop: &str) {
    let text = String::from_utf8_lossy(bytes);
    let is_kept = |line: &&str| !LEFT_OUT.iter().any(|word| line.to_lowercase().contains(word));
    let lines = text.lines().filter(is_kept).flat_map(|line| [line, stop]);
    let lines: Vec<_> = [greeting].into_iter().chain(lines).chain(["quit"]).collect();
    serve(Cursor::new(lines.join("\n")), Deaf).expect("the engine lives on");
}

pub fn uci(bytes: &[u8]) {
    converse("uci", bytes, "stop");
}

pub fn xboard(bytes: &[u8]) {
    converse("xboard", bytes, "?");
}
