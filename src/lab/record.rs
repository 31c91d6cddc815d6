//! Games of self-play with their scores, and the files that hold them. `docs/lab.md` has the format.

use std::fmt;

use crate::{
    Game, Rules, Side,
    error::{Error, ErrorKind, Result},
    formats::text,
    game::Fingerprint,
};

const HEADING: &str = "rutland-games 1";
const LAST_LINE: &str = "end";

/// A lead of this many centipawns makes the odds of winning e to 1. It fixes the evaluation's scale.
pub const SCALE: f64 = 260.0;
/// A position's target mixes the scores after it, each counting this much of the one before.
const FORESIGHT: f64 = 0.88;

/// The share of the points that a lead of `score` promises.
pub fn expectation(score: f64) -> f64 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// One game from the start position. Results and scores are White's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// In half-points; `None` for a game that was cut off.
    pub(super) result: Option<u8>,
    /// In coordinates. A move without a score was random.
    pub(super) turns: Vec<(String, Option<i32>)>,
}

const RESULTS: [(&str, Option<u8>); 4] =
    [("0-1", Some(0)), ("1/2-1/2", Some(1)), ("1-0", Some(2)), ("*", None)];

impl Record {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let first = words.next()?;
        let turn = |word: &str| match word.split_once(':') {
            Some((mv, score)) => Some((mv.to_owned(), Some(score.parse().ok()?))),
            None => Some((word.to_owned(), None)),
        };
        let result = RESULTS.iter().find(|(text, _)| *text == first)?.1;
        Some(Self { result, turns: words.map(turn).collect::<Option<_>>()? })
    }

    /// One game in 32 is kept from every fit, to judge it by. It follows from the game alone.
    pub fn is_held_out(&self) -> bool {
        self.turns.iter().fold(1, |sum, (_, score)| score.unwrap_or(0).wrapping_add(sum)) % 32 == 0
    }

    /// Replays the game. `visit` sees each position in which a search chose a quiet move, with the
    /// mover's prospects from 0 to 1.
    pub fn replay(&self, start: &Game, mut visit: impl FnMut(&Game, f64)) -> Result<()> {
        let mut game = start.clone();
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
        f.write_str(RESULTS[self.result.map_or(3, usize::from)].0)?;
        self.turns.iter().try_for_each(|(mv, score)| match score {
            Some(score) => write!(f, " {mv}:{score}"),
            None => write!(f, " {mv}"),
        })
    }
}

/// Some games with the rules that they were played under: one file.
pub struct Shard {
    /// As TOML.
    rules: String,
    pub(super) records: Vec<Record>,
}

impl Shard {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { rules: rules.to_toml(), records: Vec::new() }
    }

    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self> {
        let refusal = |message: String| Error::new(ErrorKind::Network, message);
        let text = text::decode("this", contents.as_ref())?.text;
        let mut lines = text.trim_end().lines().map(str::trim_end).zip(1..);
        match lines.next() {
            Some((HEADING, _)) => {}
            Some((other, _)) if other.starts_with("rutland-games ") => {
                return Err(refusal(format!("this Rutland reads `{HEADING}`, not `{other}`")));
            }
            _ => {
                return Err(refusal("this is no file of games from `rutland selfplay`".to_owned()));
            }
        }
        let mut shard = Self { rules: String::new(), records: Vec::new() };
        while let Some((line, number)) = lines.next() {
            if line == LAST_LINE && lines.next().is_none() {
                return Ok(shard);
            } else if let Some(rule) = line.strip_prefix('#') {
                shard.rules.extend([rule.strip_prefix(' ').unwrap_or(rule), "\n"]);
            } else {
                let record = Record::parse(line);
                shard
                    .records
                    .push(record.ok_or_else(|| refusal(format!("line {number} is no game")))?);
            }
        }
        Err(refusal(format!("the file is cut short: its last line is not `{LAST_LINE}`")))
    }

    pub fn rules(&self) -> Result<Rules> {
        Rules::from_toml(&self.rules)
    }

    pub fn check(&self, rules: &Rules) -> Result<()> {
        let own = Fingerprint::read(&self.rules).map_err(|error| {
            Error::new(ErrorKind::Network, format!("its rules are damaged: {}", error.message()))
        })?;
        if own == Fingerprint::of(rules.set()) {
            return Ok(());
        }
        let message = format!("these games were not played under the rules of {}", rules.title());
        Err(Error::new(ErrorKind::Network, message))
    }

    pub fn games(&self) -> usize {
        self.records.len()
    }

    pub fn moves(&self) -> usize {
        self.records.iter().map(|record| record.turns.len()).sum()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        self.rules.lines().try_for_each(|line| writeln!(f, "# {line}"))?;
        self.records.iter().try_for_each(|record| writeln!(f, "{record}"))?;
        writeln!(f, "{LAST_LINE}")
    }
}
