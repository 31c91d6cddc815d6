//! A TOML value that knows where it was written, with readers that fail at that place.

use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use crate::error::{Error, Fault, Place, Result, Source};

#[derive(Clone)]
pub(super) struct Node {
    pub value: Value,
    pub source: Arc<Source>,
    pub span: Range<usize>,
    /// It comes from a game that the file extends.
    pub is_inherited: bool,
}

#[derive(Clone)]
pub(super) enum Value {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// A value that no key takes, by its description.
    Other(&'static str),
}

#[derive(Clone)]
pub(super) struct Entry {
    /// In lower case.
    pub name: String,
    pub key: Node,
    pub node: Node,
}

impl Node {
    pub fn place(&self) -> Place {
        self.source.place(self.span.clone())
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.locate(Error::rules(message))
    }

    pub fn locate(&self, error: Error) -> Error {
        self.explain_origin(error.at(self.place()))
    }

    /// Places a fault in this node's text, or on all of it if escapes hide the exact spot.
    pub fn fault(&self, fault: Fault) -> Error {
        let written = &self.source.text[self.span.clone()];
        match self.text().ok().and_then(|text| written.find(text)) {
            Some(offset) => {
                self.explain_origin(fault.within(&self.source, self.span.start + offset))
            }
            None => self.locate(fault.error),
        }
    }

    fn explain_origin(&self, error: Error) -> Error {
        match self.is_inherited {
            true => error.with_help(
                "this comes in through `extends`; give the key a value in your own file",
            ),
            false => error,
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match self.value {
            Value::Text(_) => "text",
            Value::Number(_) => "a number",
            Value::Flag(_) => "`true` or `false`",
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
            Value::Other(description) => description,
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.expected("`true` or `false`, without quotes")),
        }
    }

    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let Value::Number(number) = self.value else {
            return Err(self.expected("a whole number"));
        };
        T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.error(format!("{number} is not between {} and {}", range.start(), range.end()))
        })
    }

    /// The value that this text names among `choices`.
    pub fn choice<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = || choices.iter().map(|(name, _)| name);
        let word = self.text().map_err(|error| error.suggesting("", names()))?.trim();
        match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            Some((_, value)) => Ok(value.clone()),
            None => {
                Err(self.error(format!("`{word}` is not a choice here")).suggesting(word, names()))
            }
        }
    }

    pub fn is_false(&self) -> bool {
        matches!(self.value, Value::Flag(false))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// The items of a list. Any other value is a list of one, and `false` a list of none.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            Value::Flag(false) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> Result<&[Entry]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.expected("a table")),
        }
    }

    /// This table, which may have no keys but `known`.
    pub fn fields(&self, known: &[&str]) -> Result<Fields<'_>> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.contains(&entry.name.as_str())) {
            None => Ok(Fields { node: self, entries }),
            Some(Entry { name, key, .. }) => {
                let error = key.error(format!("unknown key `{}`", key.text()?));
                let is_top_key = super::KEYS.contains(&name.as_str());
                Err(match is_top_key {
                    true => error.with_help(
                        "this key belongs at the top of the file, above the first `[...]`",
                    ),
                    false => error
                        .with_help(format!("the keys here are {}", known.join(", ")))
                        .suggesting(name, known),
                })
            }
        }
    }
}

/// A table whose keys are all known.
pub(super) struct Fields<'n> {
    pub node: &'n Node,
    entries: &'n [Entry],
}

impl<'n> Fields<'n> {
    pub fn get(&self, name: &str) -> Option<&'n Node> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| &entry.node)
    }

    pub fn require(&self, name: &str) -> Result<&'n Node> {
        self.get(name).ok_or_else(|| self.node.error(format!("`{name}` is missing")))
    }

    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'n Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// An optional rule, which `false` turns off again under `extends`.
    pub fn family<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'n Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name).filter(|node| !node.is_false()).map(read).transpose()
    }

    /// A rule that may be given once, as a list, or not at all.
    pub fn list<T>(&self, name: &str, read: impl FnMut(&'n Node) -> Result<T>) -> Result<Vec<T>> {
        self.get(name).map_or(&[][..], Node::items).iter().map(read).collect()
    }

    /// A small number, at least `least`.
    pub fn count(&self, name: &str, least: u8) -> Result<Option<u8>> {
        self.family(name, |node| node.number(least..=u8::MAX))
    }

    /// One of `choices`; the first unless it is given.
    pub fn choice<T: Clone>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        Ok(self.family(name, |node| node.choice(choices))?.unwrap_or_else(|| choices[0].1.clone()))
    }

    /// A flag that is off unless it is given.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.read(name, Node::flag)?.unwrap_or(false))
    }
}
