//! Parses a file and lays it over the game that it extends.

use std::{collections::HashSet, ops::Range, sync::Arc};

use toml_edit::{Item, TableLike, TomlError};

use super::{
    FORMAT, keys,
    node::{Entry, Node, Value},
};
use crate::{
    error::{Error, Result, Source},
    formats::{builtin, text::typographic_help},
};

/// What a game does not pass on to those that extend it. Dead material holds only under the very
/// rules that it was worked out for.
const OWN_KEYS: &[&str] = &["name", "title", "description", "aliases", "featured", "dead_material"];

/// The top table of `source`, with all that it inherits.
pub(super) fn load(source: Source) -> Result<Node> {
    Parser { source: Arc::new(source), is_inherited: false }.load()
}

struct Parser {
    source: Arc<Source>,
    is_inherited: bool,
}

impl Parser {
    fn load(&self) -> Result<Node> {
        let root = self.parse()?;
        check_format(&root)?;
        let Some(extends) = root.fields(&keys())?.get("extends") else {
            return Ok(root);
        };
        let name = extends.text()?;
        let source = builtin::source(name).ok_or_else(|| {
            extends
                .error(format!("there is no built-in game `{name}` to extend"))
                .with_help("`rutland games` lists them")
                .suggesting(name, builtin::names())
        })?;
        let mut base = Self { source: Arc::new(source), is_inherited: true }.load()?;
        if let Value::Table(entries) = &mut base.value {
            entries.retain(|entry| !OWN_KEYS.contains(&entry.name.as_str()));
        }
        Ok(merge(base, root))
    }

    fn node(&self, value: Value, span: Range<usize>) -> Node {
        Node { value, source: Arc::clone(&self.source), span, is_inherited: self.is_inherited }
    }

    fn parse(&self) -> Result<Node> {
        let document = toml_edit::Document::parse(self.source.text.as_str());
        let document = document.map_err(|error| self.syntax_error(&error))?;
        self.table(document.as_table(), 0..0)
    }

    /// A table that only dotted keys imply has no span of its own, and gets `key_span`.
    fn item(&self, item: &Item, key_span: Range<usize>) -> Result<Node> {
        let span = item.span().unwrap_or(key_span);
        match item {
            Item::Value(value) => self.value(value, span),
            Item::Table(table) => self.table(table, span),
            Item::ArrayOfTables(tables) => {
                let tables =
                    tables.iter().map(|table| self.table(table, table.span().unwrap_or_default()));
                Ok(self.node(Value::List(tables.collect::<Result<_>>()?), span))
            }
            Item::None => Ok(self.node(Value::Other("nothing"), span)),
        }
    }

    fn value(&self, value: &toml_edit::Value, span: Range<usize>) -> Result<Node> {
        use toml_edit::Value as Parsed;
        let value = match value {
            Parsed::String(text) => Value::Text(text.value().clone()),
            Parsed::Integer(number) => Value::Number(*number.value()),
            Parsed::Float(_) => Value::Other("a fraction"),
            Parsed::Boolean(flag) => Value::Flag(*flag.value()),
            Parsed::Datetime(_) => Value::Other("a date"),
            Parsed::Array(items) => {
                let items =
                    items.iter().map(|item| self.value(item, item.span().unwrap_or_default()));
                Value::List(items.collect::<Result<_>>()?)
            }
            Parsed::InlineTable(table) => return self.table(table, span),
        };
        Ok(self.node(value, span))
    }

    fn table(&self, table: &dyn TableLike, span: Range<usize>) -> Result<Node> {
        let (mut names, mut entries) = (HashSet::new(), Vec::new());
        for (written, item) in table.iter() {
            let name = written.trim().to_lowercase();
            let key_span = table.key(written).and_then(toml_edit::Key::span).unwrap_or_default();
            let key = self.node(Value::Text(written.to_owned()), key_span.clone());
            if !names.insert(name.clone()) {
                return Err(key.error("this key is already given, in another letter case"));
            }
            entries.push(Entry { name, key, node: self.item(item, key_span)? });
        }
        Ok(self.node(Value::Table(entries), span))
    }

    fn syntax_error(&self, error: &TomlError) -> Error {
        let span = error.span().unwrap_or_default();
        let text = &self.source.text;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let error = match error.message() {
            cause if cause.contains("recurs") => {
                self.source.error(span, "this is nested too deeply")
            }
            cause => self.source.error(span, cause),
        };
        match line.chars().find_map(typographic_help) {
            Some(help) => error.with_help(help),
            None if line.trim_start().starts_with(['+', '*']) => {
                error.with_help("put this key in quotes")
            }
            None if line.trim_start().starts_with("```") => {
                error.with_help("delete the lines of backticks around the rules")
            }
            None => error,
        }
    }
}

/// The version comes first: a newer file may well have keys that are unknown here.
fn check_format(root: &Node) -> Result<()> {
    let Some(entry) = root.entries()?.iter().find(|entry| entry.name == "format") else {
        root.fields(&keys())?;
        return Err(root
            .error("`format` is missing")
            .with_help(format!("start the file with `format = {FORMAT}`")));
    };
    match entry.node.number(1..=u32::MAX)? {
        FORMAT => Ok(()),
        newer => Err(entry
            .node
            .error(format!(
                "this file is in format {newer}, but this Rutland reads format {FORMAT}"
            ))
            .with_help("install a newer Rutland")),
    }
}

/// Tables merge, key by key; every other value replaces. New keys come first.
fn merge(base: Node, mut own: Node) -> Node {
    if let (Value::Table(mut entries), Value::Table(own_entries)) = (base.value, &mut own.value) {
        let mut added = Vec::new();
        for mut entry in own_entries.drain(..) {
            match entries.iter_mut().find(|old| old.name == entry.name) {
                Some(old) => {
                    entry.node = merge(old.node.clone(), entry.node);
                    *old = entry;
                }
                None => added.push(entry),
            }
        }
        added.extend(entries);
        *own_entries = added;
    }
    own
}
