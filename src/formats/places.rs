//! Where in its file each rule of a game is written.

use std::{collections::HashMap, ops::Range, sync::Arc};

use crate::{
    error::{Place, Source},
    rules::PieceRules,
};

/// In every format a rule goes by the path of its TOML key, such as `endings.goal.region`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    source: Option<Arc<Source>>,
    /// `None` for a rule that comes from a parent game.
    spans: HashMap<String, Option<Range<usize>>>,
}

impl Places {
    /// The path of the line that brings in all that the file does not say itself.
    pub const GAME: &str = "game";

    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: Some(Arc::clone(source)), spans: HashMap::new() }
    }

    pub fn mark(&mut self, path: impl Into<String>, span: Option<Range<usize>>) {
        self.spans.insert(path.into(), span);
    }

    /// Whether the file or a parent speaks of the rule.
    pub fn has(&self, path: &str) -> bool {
        self.spans.contains_key(path)
    }

    /// Whether the file itself speaks of the rule.
    pub fn is_own(&self, path: &str) -> bool {
        self.spans.get(path).is_some_and(Option::is_some)
    }

    /// Where the file itself speaks of the rule.
    pub fn get(&self, path: &str) -> Option<Place> {
        Some(self.source.as_ref()?.place(self.spans.get(path)?.clone()?))
    }
}

/// The path of `piece`.
pub(crate) fn of_piece(piece: &PieceRules) -> String {
    format!("pieces.{}", piece.symbol.to_ascii_lowercase())
}

/// The path of an item of the list at `path`, which stands for the first.
///
/// A piece's `moves` are counted in capabilities, and the first of each run is marked.
pub(crate) fn nth(path: &str, index: usize) -> String {
    if index == 0 { path.to_owned() } else { format!("{path}#{index}") }
}
