//! Reads one section's values, and keeps track of which keys were asked for.

use std::collections::{BTreeMap, HashMap};

use super::{
    sections::{HEADER_HELP, Section},
    settings::{PieceType, rank},
    slots::Slot,
    strangers,
};
use crate::{
    board::{MAX_SIDE, PerSide, Region, Shape, Side, Square},
    error::{Error, Fault, Result, Source, span_of},
    formats::text::typographic_help,
    rules::KindSet,
};

const MOST_WARNINGS: usize = 50;
/// The most lines and keys of one game that set nothing. Each is compared with every key.
const MOST_IDLE: usize = 1000;

pub(super) struct Values<'s> {
    source: &'s Source,
    /// By key in lower case: the key as written, its value, and whether it has been read.
    entries: HashMap<String, (&'s str, &'s str, bool)>,
    asked: Vec<String>,
    pub warnings: Vec<Error>,
    /// What the letters and squares in values refer to, once that is known.
    pub letters: Vec<(char, Slot)>,
    pub shape: Shape,
}

/// Reads one value.
pub(super) trait Parse<'s, T>: Fn(&mut Values<'s>, &'s str) -> Result<T> {}
impl<'s, T, F: Fn(&mut Values<'s>, &'s str) -> Result<T>> Parse<'s, T> for F {}

impl<'s> Values<'s> {
    pub fn new(section: &Section<'s>, source: &'s Source) -> Self {
        let mut values = Self {
            source,
            entries: HashMap::new(),
            asked: Vec::new(),
            warnings: Vec::new(),
            letters: Vec::new(),
            shape: Shape::new(8, 8),
        };
        for &(key, value) in &section.entries {
            if values.entries.insert(key.to_ascii_lowercase(), (key, value, false)).is_some() {
                values.warn(key, format!("`{key}` is given again; this last value counts"));
            }
        }
        values
    }

    /// An error at `part`, which is a slice of the source.
    pub fn error(&self, part: &str, message: impl Into<String>) -> Error {
        self.source.error(span_of(part, &self.source.text), message)
    }

    fn warn(&mut self, part: &str, message: String) {
        self.remark(part, Fault::new(0..part.len(), message));
    }

    /// Warns of `fault`, which is in `part`.
    pub fn remark(&mut self, part: &str, fault: Fault) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(self.fault(part, fault));
        }
    }

    pub fn fault(&self, part: &str, fault: Fault) -> Error {
        fault.within(self.source, span_of(part, &self.source.text).start)
    }

    pub fn get<T>(&mut self, key: &str, parse: impl Parse<'s, T>) -> Result<Option<T>> {
        self.asked.push(key.to_owned());
        let Some((_, value, is_read)) = self.entries.get_mut(&key.to_ascii_lowercase()) else {
            return Ok(None);
        };
        *is_read = true;
        let value = *value;
        let typographic = |(at, character)| Some((at, typographic_help(character)?));
        if let Some((at, help)) = value.char_indices().find_map(typographic) {
            let character = &value[at..value.ceil_char_boundary(at + 1)];
            return Err(self
                .error(character, "this character has no meaning here")
                .with_help(help));
        }
        parse(self, value).map(Some)
    }

    pub fn set<T>(&mut self, key: &str, target: &mut T, parse: impl Parse<'s, T>) -> Result<()> {
        self.get(key, parse)?.into_iter().for_each(|value| *target = value);
        Ok(())
    }

    /// Reads `key` for both sides, then `keyWhite` and `keyBlack`.
    pub fn set_sided<T>(
        &mut self,
        key: &str,
        target: &mut PerSide<T>,
        parse: impl Parse<'s, T>,
    ) -> Result<()> {
        for side in Side::BOTH {
            self.set(key, &mut target[side], &parse)?;
            self.set(&format!("{key}{side}"), &mut target[side], &parse)?;
        }
        Ok(())
    }

    pub fn flags<const N: usize>(&mut self, flags: [(&str, &mut bool); N]) -> Result<()> {
        flags.into_iter().try_for_each(|(key, target)| self.set(key, target, Self::flag))
    }

    /// Passes over `key`, whatever its value.
    pub fn ignore(&mut self, key: &str) {
        self.entries.remove(&key.to_ascii_lowercase());
    }

    /// The warnings, unless a key that has not been read, or one of `strays`, is meant as a rule.
    pub fn finish(&mut self, strays: &[&str]) -> Result<Vec<Error>> {
        let unread = self.entries.values().filter(|(.., is_read)| !is_read).map(|&(key, ..)| key);
        let mut unread: Vec<_> = unread.collect();
        unread.sort_by_key(|key| key.as_ptr());
        if let Some(extra) = unread.iter().chain(strays).nth(MOST_IDLE) {
            return Err(
                self.error(extra, format!("a game has at most {MOST_IDLE} lines that set nothing"))
            );
        }
        for key in unread {
            if strangers::is_rule(key, &self.asked) {
                return Err(self
                    .error(key, format!("unknown key `{key}`"))
                    .with_help("it looks like a fork's rule; delete the line to play without it")
                    .suggesting(key, &self.asked));
            }
            self.warn(key, format!("the unknown key `{key}` is ignored"));
        }
        for line in strays {
            self.check_stray(line)?;
            self.warn(line, "this line sets nothing, and is ignored".to_owned());
        }
        self.warnings.dedup();
        self.warnings.sort_by_key(Error::line);
        Ok(std::mem::take(&mut self.warnings))
    }

    /// Refuses a line that is a damaged header or rule, or a rule above the first header.
    fn check_stray(&self, line: &str) -> Result<()> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        let names = line.trim_end_matches(']').split_once(':');
        if names.is_some_and(|(name, parent)| is_name(name) && is_name(parent))
            || line.strip_suffix(']').is_some_and(|line| !line.contains(' '))
        {
            return Err(self
                .error(line, "expected a game's header, or `key = value`")
                .with_help(HEADER_HELP));
        }
        let (word, rest) = line.split_at(line.find([' ', '\t', ':', '=']).unwrap_or(line.len()));
        let is_key = self.asked.iter().any(|key| key.eq_ignore_ascii_case(word));
        // A sentence may begin with a word such as "King", but only a key has a capital inside.
        let is_sentence = rest.split_whitespace().count() > 2
            && !word[word.ceil_char_boundary(1)..].contains(char::is_uppercase);
        match rest.trim_start().starts_with('=') {
            true if is_key => {
                Err(self.error(line, "this line belongs to no game").with_help(HEADER_HELP))
            }
            false if is_key && !is_sentence => Err(self.error(line, "expected `key = value`")),
            _ => Ok(()),
        }
    }

    pub fn choice<T: Copy>(&self, text: &str, choices: &[(&str, T)]) -> Result<T> {
        let found = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text))
            .map(|&(_, value)| value);
        found.ok_or_else(|| {
            self.error(text, format!("`{text}` is not a choice here"))
                .suggesting(text, choices.iter().map(|(name, _)| name))
        })
    }

    pub fn flag(&mut self, text: &str) -> Result<bool> {
        self.choice(text, &[("true", true), ("false", false)])
    }

    pub fn number(&mut self, text: &str) -> Result<u32> {
        text.parse().ok().filter(|&number| number <= 50_000).ok_or_else(|| {
            self.error(text, format!("expected a number from 0 to 50000, found `{text}`"))
        })
    }

    /// A number of pieces. No board holds more than the largest.
    pub fn count(&mut self, text: &str) -> Result<u8> {
        Ok(u8::try_from(self.number(text)?).unwrap_or(u8::MAX))
    }

    /// A rank or a file, counted from 1. A file may be its letter.
    pub fn line(&mut self, text: &str) -> Result<u8> {
        let number = match text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(letter.to_ascii_lowercase() - b'a' + 1)
            }
            _ => text.parse().ok(),
        };
        number.filter(|number| (1..=MAX_SIDE).contains(number)).ok_or_else(|| {
            self.error(text, format!("`{text}` is no rank or file"))
                .with_help("a board has up to 16 of each, and files go from a to p")
        })
    }

    /// Squares, `*3` for a rank, `c*` for a file, `*` for all, or `-` for none.
    pub fn region(&mut self, text: &'s str) -> Result<Region> {
        let mut region = Region::NONE;
        for word in text.split([' ', '\t', ',']).filter(|word| !matches!(*word, "" | "-")) {
            let part = match (word.strip_prefix('*'), word.strip_suffix('*')) {
                _ if word == "*" => Region::ALL,
                (Some(number), _) => rank(self.line(number)?),
                (_, Some(letter)) => {
                    let file = self.line(letter)? - 1;
                    Shape::new(MAX_SIDE, MAX_SIDE).filter(|square| square.file() == file)
                }
                _ => match word.parse::<Square>() {
                    Ok(square) => Region::rectangle(square, square),
                    Err(_) => {
                        return Err(self
                            .error(word, format!("`{word}` is not a square"))
                            .with_help(
                                "write squares as `e4`, a rank as `*4` and a file as `e*`",
                            ));
                    }
                },
            };
            if (part & self.shape.frame()).is_empty() {
                self.warn(
                    word,
                    format!("`{word}` is not on the {} board, and is ignored", self.shape),
                );
            }
            region = region | part;
        }
        Ok(region)
    }

    pub fn know_letters(&mut self, types: &BTreeMap<Slot, PieceType>) {
        self.letters = types.iter().map(|(&slot, piece)| (piece.letter, slot)).collect();
    }

    /// The type of the one letter `text`.
    pub fn slot(&self, text: &str) -> Result<Slot> {
        let found = self.letters.iter().find(|(letter, _)| {
            text.parse::<char>().is_ok_and(|given| given.eq_ignore_ascii_case(letter))
        });
        found.map(|&(_, slot)| slot).ok_or_else(|| {
            let letters: Vec<_> = self
                .letters
                .iter()
                .map(|(letter, _)| letter.to_ascii_lowercase().to_string())
                .collect();
            self.error(text, format!("`{text}` is not a piece of this game"))
                .with_help(format!("its pieces are {}", letters.join(" ")))
        })
    }

    /// One set for each letter, `*` for all pieces together, or `-` for none.
    pub fn groups(&mut self, text: &'s str) -> Result<Vec<KindSet>> {
        let letters = text
            .split_inclusive(|_| true)
            .filter(|letter| !matches!(letter.trim(), "" | "-" | ","));
        letters
            .map(
                |letter| {
                    if letter == "*" {
                        Ok(KindSet::ALL)
                    } else {
                        self.slot(letter).map(KindSet::of)
                    }
                },
            )
            .collect()
    }

    pub fn types(&mut self, text: &'s str) -> Result<KindSet> {
        Ok(self.groups(text)?.into_iter().fold(KindSet::NONE, |all, group| all | group))
    }

    pub fn first_type(&mut self, text: &'s str) -> Result<Option<Slot>> {
        Ok(self.groups(text)?.first().and_then(|group| group.iter().next()))
    }

    /// Pairs such as `q:1 r:2`.
    pub fn pairs<T>(&mut self, text: &'s str, parse: impl Parse<'s, T>) -> Result<Vec<(Slot, T)>> {
        let pair = |word: &'s str| match word.split_once(':') {
            Some((letter, value)) => Ok((self.slot(letter)?, parse(self, value)?)),
            None => {
                Err(self.error(word, format!("expected a piece, `:` and a value, found `{word}`")))
            }
        };
        text.split([' ', '\t', ',']).filter(|word| !matches!(*word, "" | "-")).map(pair).collect()
    }
}
