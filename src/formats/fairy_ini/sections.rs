//! Splits a file into sections of `key = value` lines.

use std::ops::Range;

use crate::{
    error::{Result, Source, span_of},
    formats::text::is_one_word,
};

/// The most games in one file.
const MAX_GAMES: usize = 10_000;

pub(super) const HEADER_HELP: &str = "start a game with `[name]` or `[name:parent]`";

/// A line `[name:parent]`.
#[derive(Debug)]
pub(super) struct Header {
    /// In lower case, as is the parent's.
    pub name: String,
    pub name_span: Range<usize>,
    pub parent: Option<(String, Range<usize>)>,
    /// The whole line, if it is malformed.
    mistake: Option<Range<usize>>,
    /// All that follows, up to the next header.
    pub body: Range<usize>,
    /// Before the first header, all that precedes it.
    preamble: Range<usize>,
}

pub(super) struct Section<'s> {
    pub name: String,
    pub name_span: Range<usize>,
    /// Keys and values, as slices of the source.
    pub entries: Vec<(&'s str, &'s str)>,
    /// Its lines that are not `key = value`.
    pub strays: Vec<&'s str>,
}

pub(super) fn headers(source: &Source) -> Result<Vec<Header>> {
    let mut headers: Vec<Header> = Vec::new();
    for line in lines(&source.text) {
        let span = span_of(line, &source.text);
        if line.starts_with('[') {
            if headers.len() == MAX_GAMES {
                return Err(source.error(span, format!("a file holds at most {MAX_GAMES} games")));
            }
            headers.push(Header::parse(line, source));
        } else if let Some(header) = headers.last_mut() {
            header.body.end = span.end;
        }
    }
    match (headers.first_mut(), lines(&source.text).next()) {
        (Some(first), _) => {
            first.preamble.end = source.text[..first.name_span.start].rfind('\n').unwrap_or(0)
        }
        (None, Some(line)) => {
            return Err(source
                .error(span_of(line, &source.text), "this line belongs to no game")
                .with_help(HEADER_HELP));
        }
        (None, None) => {}
    }
    Ok(headers)
}

impl Header {
    fn parse(line: &str, source: &Source) -> Self {
        let span = |part| span_of(part, &source.text);
        let inner = line[1..].split(']').next().unwrap_or_default();
        let (name, parent) = inner
            .split_once(':')
            .map_or((inner, None), |(name, parent)| (name, Some(parent.trim())));
        let name = name.trim();
        let is_sound = line.len() == inner.len() + 2 && is_one_word(name);
        Self {
            name: name.to_lowercase(),
            name_span: span(name),
            parent: parent.map(|parent| (parent.to_lowercase(), span(parent))),
            mistake: (!is_sound).then(|| span(line)),
            body: span(line).end..span(line).end,
            preamble: 0..0,
        }
    }

    /// All that makes its game: the parent, and the keys and values.
    pub fn gist<'s>(&'s self, source: &'s Source) -> impl PartialEq + 's {
        let entries: Vec<_> = lines(&source.text[self.body.clone()]).filter_map(entry).collect();
        (self.parent.as_ref().map(|(name, _)| name), entries)
    }

    /// The lines above it, if it is the file's first.
    pub fn preamble<'s>(&self, source: &'s Source) -> impl Iterator<Item = &'s str> + use<'s> {
        lines(&source.text[self.preamble.clone()])
    }
}

impl<'s> Section<'s> {
    pub fn read(source: &'s Source, header: &Header) -> Result<Self> {
        if let Some(span) = header.mistake.clone() {
            let message = "a game starts with `[name]` or `[name:parent]`, each one word";
            return Err(source.error(span, message));
        }
        let body = || lines(&source.text[header.body.clone()]);
        Ok(Self {
            name: header.name.clone(),
            name_span: header.name_span.clone(),
            entries: body().filter_map(entry).collect(),
            strays: body().filter(|line| entry(line).is_none()).collect(),
        })
    }
}

/// The key of `line`, and its value without any quotes. A rule drawn with `=` has none.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let value = value.trim();
    let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    (!key.is_empty()).then(|| (key.trim(), unquoted.unwrap_or(value)))
}

/// The lines of `text` that say something.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(without_comment).filter(|line| !line.is_empty())
}

/// A comment starts with `#` or `;`, at the start of a line or after a space.
fn without_comment(line: &str) -> &str {
    let starts_comment =
        |&(at, _): &(usize, &str)| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    line[..line.match_indices(['#', ';']).find(starts_comment).map_or(line.len(), |(at, _)| at)]
        .trim()
}
