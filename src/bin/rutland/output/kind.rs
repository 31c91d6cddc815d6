//! The kinds of output, and how a file of each is known.

use std::{
    fmt,
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use rutland::{
    Network,
    lab::{Shard, Spsa},
    pgn::Reader,
};

use crate::select::contents;

/// The bytes from which a text's kind is told.
const HEAD: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Shard,
    Network,
    Tuning,
    Report,
    Sheet,
    Pgn,
}

impl Kind {
    /// Whether the file at `path` is of this kind.
    pub(super) fn is_in(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD).read_to_end(&mut head)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&head);
        let text = text.trim_start();
        let is_page = |title: &str| {
            let opening = text.split("<style>").next().unwrap_or_default().to_lowercase();
            opening.starts_with("<!doctype html>") && opening.contains(&format!("<title>{title} "))
        };
        Ok(match self {
            Self::Shard => {
                text.starts_with("rutland-games ") || Shard::parse("", &contents(path)?).is_ok()
            }
            Self::Network => Network::from_bytes(&contents(path)?).is_ok(),
            Self::Tuning => Spsa::from_json("", &head).is_ok(),
            Self::Report => is_page("the balance of"),
            Self::Sheet => is_page("the rules of"),
            // The first game may be broken, or of rules that are not at hand, if it has a tag.
            Self::Pgn => {
                let first = Reader::new(BufReader::new(File::open(path)?.take(HEAD))).next();
                text.is_empty() || starts_with_tag(text) || first.is_some_and(|game| game.is_ok())
            }
        })
    }
}

/// `[Event "`, and not a section of a rules file.
fn starts_with_tag(text: &str) -> bool {
    let is_comment = |line: &&str| line.is_empty() || line.starts_with(['%', ';']);
    let first = text.split(['\n', '\r']).map(str::trim).find(|line| !is_comment(line));
    let name = first.and_then(|line| line.strip_prefix('[')?.split_once('"'));
    name.map(|(name, _)| name.trim()).is_some_and(|name| {
        !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
    })
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Shard => "a file of games from `rutland selfplay`",
            Self::Network => "a network",
            Self::Tuning => "a tuning from `rutland tune`",
            Self::Report => "a report from `rutland balance`",
            Self::Sheet => "a sheet from `rutland rules`",
            Self::Pgn => "a PGN file",
        })
    }
}
