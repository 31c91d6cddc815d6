//! Where in a text a mistake stands.

use std::{ops::Range, sync::OnceLock};

use super::{Error, ErrorKind};

/// A marked stretch of one line of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(super) source: String,
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) marked: Range<usize>,
}

impl Place {
    /// The bytes `marked` of `text`, which is line `line` of `source`.
    pub fn on_line(source: &str, line: usize, text: &str, marked: Range<usize>) -> Self {
        // One line can hold a whole file, and a copy for each place would take quadratic time.
        const CONTEXT: usize = 2000;
        let start = text.floor_char_boundary(marked.start.saturating_sub(CONTEXT));
        let end = text.ceil_char_boundary(marked.start + CONTEXT);
        Self {
            source: source.to_owned(),
            line,
            text: text[start..end].to_owned(),
            marked: marked.start - start..marked.end.min(end) - start,
        }
    }
}

/// A named text that errors can point into.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// Where each line ends. Counting them for each place would take quadratic time.
    line_ends: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), line_ends: OnceLock::new() }
    }

    /// The place of the bytes `span`, cut at the end of the line on which they start.
    pub fn place(&self, span: Range<usize>) -> Place {
        let text = &self.text;
        let start = text.floor_char_boundary(span.start);
        let ends =
            self.line_ends.get_or_init(|| text.match_indices('\n').map(|(at, _)| at).collect());
        let index = ends.partition_point(|&end| end < start);
        let line_start = ends[..index].last().map_or(0, |newline| newline + 1);
        let line_end = ends.get(index).copied().unwrap_or(text.len());
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
        Place {
            source: self.name.clone(),
            line: index + 1,
            text: text[line_start..line_end].to_owned(),
            marked: start - line_start..end - line_start,
        }
    }

    /// An error in a rules file at the bytes `span`.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::rules(message).at(self.place(span))
    }
}

/// A mistake inside a short text (a Betza string, a FEN) that does not know where the text stands.
#[derive(Debug)]
pub(crate) struct Fault {
    /// The offending bytes of the short text.
    pub span: Range<usize>,
    pub error: Error,
}

impl Fault {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, error: Error::rules(message) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { error: self.error.with_help(help), ..self }
    }

    pub fn suggesting<S: AsRef<str>>(self, word: &str, known: impl IntoIterator<Item = S>) -> Self {
        Self { error: self.error.suggesting(word, known), ..self }
    }

    /// The same fault in a longer text that holds the short one from byte `offset` on.
    pub fn shifted(self, offset: usize) -> Self {
        Self { span: self.span.start + offset..self.span.end + offset, ..self }
    }

    /// The error, given that the short text stands in `source` from byte `offset` on.
    pub fn within(self, source: &Source, offset: usize) -> Error {
        let Self { span, error } = self.shifted(offset);
        error.at(source.place(span))
    }

    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { error: self.error.of_kind(kind), ..self }
    }
}

/// The bytes of `whole` that its slice `part` covers.
pub(crate) fn span_of(part: &str, whole: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}
