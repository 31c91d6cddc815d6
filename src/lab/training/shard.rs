//! Games of self-play with their scores, and the files that hold them. `docs/lab.md` has the format.

use std::{
    fmt,
    io::{Read, Write},
};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use crate::{
    Game, Rules, Side,
    error::{Error, ErrorKind, Result},
    formats::text,
    game::Fingerprint,
};

/// The second format adds starts of their own to the games, and is written only for those.
const HEADINGS: [&str; 2] = ["rutland-games 1", "rutland-games 2"];
const LAST_LINE: &str = "end";
/// How a compressed shard starts, and the most text that it may hold.
const GZIP: [u8; 2] = [0x1f, 0x8b];
const MOST_TEXT: u64 = 256 << 20;

/// A lead of this many centipawns makes the odds of winning e to 1. It fixes the evaluation's scale.
pub const SCALE: f64 = 260.0;
/// A position's target mixes the scores after it, each counting this much of the one before.
const FORESIGHT: f64 = 0.88;

/// The share of the points that a lead of `score` promises.
pub fn expectation(score: f64) -> f64 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// One game. Results and scores are White's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// As a FEN, where the rules have several.
    pub(super) start: Option<String>,
    /// In half-points; `None` for a game that was cut off or broken off.
    pub(super) result: Option<u8>,
    /// In coordinates. A move without a score was random.
    pub(super) turns: Vec<(String, Option<i32>)>,
}

const RESULTS: [(&str, Option<u8>); 4] =
    [("0-1", Some(0)), ("1/2-1/2", Some(1)), ("1-0", Some(2)), ("*", None)];

impl Record {
    fn parse(line: &str) -> Option<Self> {
        let (start, rest) = match line.strip_prefix('{') {
            Some(rest) => rest.split_once('}').map(|(fen, rest)| (Some(fen.to_owned()), rest))?,
            None => (None, line),
        };
        let mut words = rest.split_whitespace();
        let first = words.next()?;
        let turn = |word: &str| match word.split_once(':') {
            Some((mv, score)) => Some((mv.to_owned(), Some(score.parse().ok()?))),
            None => Some((word.to_owned(), None)),
        };
        let result = RESULTS.iter().find(|(text, _)| *text == first)?.1;
        Some(Self { start, result, turns: words.map(turn).collect::<Option<_>>()? })
    }

    /// One game in 32 is kept from every fit, to judge it by. It follows from the game alone.
    pub fn is_held_out(&self) -> bool {
        self.turns.iter().fold(1, |sum, (_, score)| score.unwrap_or(0).wrapping_add(sum)) % 32 == 0
    }

    /// Replays the game under the rules of `start`. `visit` sees each position in which a search chose a quiet move, with the
    /// mover's prospects from 0 to 1.
    pub fn replay(&self, start: &Game, mut visit: impl FnMut(&Game, f64)) -> Result<()> {
        let mut game = self
            .start
            .as_ref()
            .map_or_else(|| Ok(start.clone()), |fen| Game::restore(start.rules(), fen))?;
        for ((text, _), target) in self.turns.iter().zip(self.targets()) {
            let mv = game.parse_move(text)?;
            if let Some(target) = target.filter(|_| !game.is_capture(mv)) {
                visit(&game, if game.turn() == Side::White { target } else { 1.0 - target });
            }
            game.play_move(mv)?;
        }
        Ok(())
    }

    /// White's prospects before each move that was searched. Nothing carries back over a random move.
    fn targets(&self) -> Vec<Option<f64>> {
        let mut later = self.result.map(|halves| f64::from(halves) / 2.0);
        let look_back = |(_, score): &(String, Option<i32>)| {
            let now = score.map(|score| expectation(score.into()));
            later = now.map(|now| later.map_or(now, |later| now + FORESIGHT * (later - now)));
            later
        };
        let mut targets: Vec<_> = self.turns.iter().rev().map(look_back).collect();
        targets.reverse();
        targets
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start.iter().try_for_each(|fen| write!(f, "{{{fen}}} "))?;
        f.write_str(RESULTS[self.result.map_or(3, usize::from)].0)?;
        self.turns.iter().try_for_each(|(mv, score)| match score {
            Some(score) => write!(f, " {mv}:{score}"),
            None => write!(f, " {mv}"),
        })
    }
}

/// Games of self-play, with the rules that they were played under. It prints as the file that
/// [`Shard::parse`] reads.
#[derive(Clone, Debug)]
pub struct Shard {
    /// What errors call it.
    pub(super) name: String,
    /// As TOML.
    rules: String,
    pub(super) records: Vec<Record>,
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Network, message)
}

impl Shard {
    pub(super) fn new(rules: &Rules, records: Vec<Record>) -> Self {
        Self { name: "the shard".to_owned(), rules: rules.to_toml(), records }
    }

    /// The contents of its file in the compact form, which is its text compressed by gzip.
    pub fn to_gzip(&self) -> Vec<u8> {
        let mut file = GzEncoder::new(Vec::new(), Compression::default());
        file.write_all(self.to_string().as_bytes())
            .and_then(|()| file.finish())
            .expect("memory takes any bytes")
    }

    /// Reads the contents of the file `name`, in either form.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self> {
        match contents.starts_with(&GZIP) {
            true => Self::from_gzip(name, contents, MOST_TEXT),
            false => Self::from_text(name, contents),
        }
    }

    /// It is refused if it unpacks to more than `most` bytes.
    pub(super) fn from_gzip(name: &str, contents: &[u8], most: u64) -> Result<Self> {
        let mut text = Vec::new();
        let error =
            match MultiGzDecoder::new(contents).take(most.saturating_add(1)).read_to_end(&mut text)
            {
                Ok(size) if size as u64 <= most => return Self::from_text(name, &text),
                Ok(_) => refusal(format!("it unpacks to more than {} MB", most >> 20))
                    .with_help("play the games in several shards"),
                Err(error) => refusal(format!("the file is damaged or cut short: {error}")),
            };
        Err(error.during(name))
    }

    fn from_text(name: &str, contents: &[u8]) -> Result<Self> {
        let text =
            text::decode(name, contents).map_err(|error| error.of_kind(ErrorKind::Network))?;
        let mut shard = Self { name: name.to_owned(), rules: String::new(), records: Vec::new() };
        shard.read(&text.text).map_err(|error| error.during(name))?;
        Ok(shard)
    }

    fn read(&mut self, text: &str) -> Result<()> {
        let lines = text.lines().map(str::trim).zip(1_u64..);
        let mut lines = lines.filter(|(line, _)| !line.is_empty());
        match lines.next() {
            Some((heading, _)) if HEADINGS.contains(&heading) => {}
            Some((other, _)) if other.starts_with("rutland-games ") => {
                return Err(refusal(format!(
                    "this Rutland reads up to `{}`, not `{other}`",
                    HEADINGS[1]
                )));
            }
            _ => return Err(refusal("this is no file of games from `rutland selfplay`")),
        }
        while let Some((line, number)) = lines.next() {
            if line == LAST_LINE {
                let stray =
                    |(_, number)| Err(refusal(format!("line {number} is after the `{LAST_LINE}`")));
                return lines.next().map_or(Ok(()), stray);
            } else if let Some(rule) = line.strip_prefix('#') {
                self.rules.extend([rule.strip_prefix(' ').unwrap_or(rule), "\n"]);
            } else {
                let record = Record::parse(line);
                self.records
                    .push(record.ok_or_else(|| refusal(format!("line {number} is no game")))?);
            }
        }
        Err(refusal(format!("the file is cut short: its last line is not `{LAST_LINE}`")))
    }

    /// `error`, said to be about this shard.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.during(&self.name)
    }

    fn damaged(&self, error: &Error) -> Error {
        self.blame(refusal(format!("its rules are damaged: {}", error.message())))
    }

    /// The rules that the games were played under.
    pub fn rules(&self) -> Result<Rules> {
        Rules::from_toml(&self.rules).map_err(|error| self.damaged(&error))
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        let own = Fingerprint::read(&self.rules).map_err(|error| self.damaged(&error))?;
        if own == Fingerprint::of(rules.set()) {
            return Ok(());
        }
        let message = format!("these games were not played under the rules of {}", rules.title());
        Err(self.blame(refusal(message)))
    }

    fn has_starts(&self) -> bool {
        self.records.iter().any(|record| record.start.is_some())
    }

    /// `rules`, which the games are of, with the castling that they need: a network serves a game
    /// both shuffled and not.
    pub(super) fn adapt(&self, rules: &Rules) -> Result<Rules> {
        let lacks_castling = self.has_starts()
            && !rules.has_shuffled_castling()
            && self.rules()?.has_shuffled_castling();
        if lacks_castling { rules.with_shuffled_castling() } else { Ok(rules.clone()) }
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.records.len()
    }

    /// The half-moves of all games.
    pub fn plies(&self) -> usize {
        self.records.iter().map(|record| record.turns.len()).sum()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", HEADINGS[usize::from(self.has_starts())])?;
        self.rules.lines().try_for_each(|line| writeln!(f, "# {line}"))?;
        self.records.iter().try_for_each(|record| writeln!(f, "{record}"))?;
        writeln!(f, "{LAST_LINE}")
    }
}
