//! Adds games to a PGN file so that they, and those before them, can be read.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    mem,
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use rutland::pgn::Reader;

use super::{
    file::{Output, OutputArgs},
    kind::Kind,
};
use crate::failure::{Failure, Result, warn};

/// The bytes at the end of a file in which its last game is looked for. It is even, for UTF-16.
const TAIL: u64 = 1 << 16;
/// A game that is read back after the file's own, to see whether they would spoil it.
const PROBE: &str = "[Probe \"1\"]\n\n1. e4 {Probe} *\n\n";
/// What may close a game that is cut short: nothing, or the end of its tags or of a comment.
const CLOSINGS: [&str; 3] = ["", "*\n\n", "} *\n\n"];

pub struct PgnFile {
    output: Output,
    encoding: &'static Encoding,
    /// What must come between the file's text and the next game.
    separator: String,
}

impl PgnFile {
    pub fn check(args: &OutputArgs, path: &Path, inputs: &[&Path]) -> Result<Self> {
        let output = args.check(path, Kind::Pgn, inputs)?;
        let mut file = Self { output, encoding: UTF_8, separator: String::new() };
        if file.output.stream.is_some() || !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(file);
        }
        let tail = file.read_tail().map_err(|error| Failure::cannot_read(path, &error))?;
        let gap = gap_after(&file.encoding.decode(&tail).0);
        let is_enough = |closing: &&str| {
            let text = [&tail[..], &file.encode(&[gap, closing, PROBE].concat())].concat();
            let last = Reader::new(&text[..]).last().and_then(|game| game.ok());
            last.is_some_and(|game| game.tags().eq([("Probe", "1"), ("Result", "*")]))
        };
        match CLOSINGS.into_iter().find(is_enough) {
            Some("") => file.separator = gap.to_owned(),
            Some(closing) => {
                let name = path.display();
                warn(&format_args!("warning: the last game of {name} is cut short; a `*` ends it"));
                file.separator = [gap, closing].concat();
            }
            None if args.force => file.separator = gap.to_owned(),
            None => {
                let message = format!("games at the end of {} could not be read", path.display());
                return Err(Failure::with_help(
                    message,
                    "mend its last game, or write to another file",
                ));
            }
        }
        Ok(file)
    }

    /// Learns the file's encoding, and returns its byte order mark and its last bytes.
    fn read_tail(&mut self) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(&self.output.path)?, Vec::new());
        (&file).take(3).read_to_end(&mut bytes)?;
        let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        self.encoding = encoding;
        bytes.truncate(mark);
        let start = file.metadata()?.len().saturating_sub(TAIL) & !1;
        file.seek(SeekFrom::Start(start.max(mark as u64)))?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    /// Adds `game`, wholly or not at all.
    pub fn add(&mut self, game: &str) -> Result {
        let text = mem::take(&mut self.separator) + game;
        self.append(&self.encode(&text)).map_err(|error| self.output.failure(error))
    }

    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        if self.output.stream.is_some() {
            return self.output.write(bytes);
        }
        let mut file = File::options().create(true).append(true).open(&self.output.path)?;
        let length = file.metadata()?.len();
        file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))
    }
}

/// What makes `text` end in a blank line.
fn gap_after(text: &str) -> &'static str {
    match text.chars().rev().filter(|&it| it != '\r').take_while(|&it| it == '\n').count() {
        0 => "\n\n",
        1 => "\n",
        _ => "",
    }
}
