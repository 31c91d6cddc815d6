//! Notes where a file's rules are written.

use super::{
    moves,
    node::{Node, Value},
};
use crate::{
    formats::places::{Places, nth},
    rules::RuleSet,
};

/// Marks all under `node`, a sound part of the file that `rules` were read from.
pub(super) fn mark_all(places: &mut Places, path: &str, node: &Node, rules: &RuleSet) {
    mark(places, path, node);
    match &node.value {
        Value::List(items) if path.ends_with(".moves") => {
            let mut index = 0;
            for item in items {
                mark(places, &nth(path, index), item);
                index += moves::read(item, rules).map_or(0, |ways| ways.len());
            }
        }
        Value::List(items) => {
            for (index, item) in items.iter().enumerate().filter(|(_, item)| item.is_table()) {
                mark_all(places, &nth(path, index), item, rules);
            }
        }
        Value::Table(entries) => {
            for entry in entries {
                mark_all(places, &format!("{path}.{}", entry.name), &entry.node, rules);
            }
        }
        _ => {}
    }
}

pub(super) fn mark(places: &mut Places, path: &str, node: &Node) {
    places.mark(path, (!node.is_inherited).then(|| node.span.clone()));
}
