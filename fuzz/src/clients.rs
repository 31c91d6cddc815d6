//! A client that sends anything.

use crate::failure::Result;

/// These ask for long work, for memory, for threads or for a file, and so prove nothing here.
const LEFT_OUT: [&str; 8] =
    ["perft", "bench", "hash", "threads", "memory", "cores", "path", "file"];

/// The lines of `bytes`, each followed by `stop`, so that no search runs on.
fn commands(bytes: &[u8], stop: &str) -> impl Iterator<Item = Result<String>> + use<> {
    let text = String::from_utf8_lossy(bytes);
    let is_kept = |line: &&str| !LEFT_OUT.iter().any(|word| line.to_lowercase().contains(word));
    let lines = text.lines().map(str::trim).filter(is_kept).flat_map(|line| [line, stop]);
    lines.chain(["quit"]).map(|line| Ok(line.to_owned())).collect::<Vec<_>>().into_iter()
}

pub fn uci(bytes: &[u8]) {
    crate::protocol::uci::run(commands(bytes, "stop")).expect("the engine lives on");
}

pub fn xboard(bytes: &[u8]) {
    crate::protocol::xboard::run(commands(bytes, "?")).expect("the engine lives on");
}
