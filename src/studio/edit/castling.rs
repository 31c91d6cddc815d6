//! Castlings that follow their pieces to other squares.

use toml_edit::Item;

use super::{text::Text, written};
use crate::{
    Square,
    formats::toml,
    rules::{CastlingMove, Piece, Placement, RuleSet},
};

/// The keys of one `[[castling]]`, with their values as TOML.
type Entry = Vec<(String, String)>;

/// The game's ways to castle once the start `old` has become `new`. A way whose pieces were not in
/// place before either, since they are dropped there during the game, stays as it is.
pub fn follow(rules: &RuleSet, old: &Placement, new: &Placement) -> Vec<CastlingMove> {
    let follow = |way: &CastlingMove| match way.is_in_place(|square| old.at(square)) {
        true => relocate(way, rules, new),
        false => Some(*way),
    };
    rules.castling.moves.iter().filter_map(follow).collect()
}

/// The king keeps its journey, or in a shuffled game its target, and its partner their distance.
fn relocate(way: &CastlingMove, rules: &RuleSet, start: &Placement) -> Option<CastlingMove> {
    let kings = start.squares_of(Piece::new(way.side, way.king));
    let king_from =
        if kings.contains(way.king_from) { way.king_from } else { only(kings.squares())? };
    let wing = (rules.shape.rank(king_from.rank()).squares())
        .filter(|&at| way.has_partner(start.at(at)) && at != king_from)
        .filter(|&at| (at > king_from) == way.is_short());
    let partner_from =
        wing.max_by_key(|&at| (at == way.partner_from, at.file().abs_diff(king_from.file())))?;
    let shift = if rules.castling.shuffled { way.king_from } else { king_from };
    let shifted = |square: Square| {
        let file = (square.file() + shift.file()).checked_sub(way.king_from.file())?;
        Square::new(file, king_from.rank())
    };
    let (king_to, partner_to) = (shifted(way.king_to)?, shifted(way.partner_to)?);
    // A king that has come too close would have to land on its partner's square, or beyond it.
    let has_room = |way: &CastlingMove| {
        way.king_to.file().abs_diff(way.king_from.file())
            < way.partner_from.file().abs_diff(way.king_from.file())
    };
    let new = CastlingMove { king_from, king_to, partner_from, partner_to, ..*way };
    (rules.castling.shuffled || has_room(&new) || !has_room(way)).then_some(new)
}

fn only(mut squares: impl Iterator<Item = Square>) -> Option<Square> {
    squares.next().filter(|_| squares.next().is_none())
}

fn entries(rules: &RuleSet) -> Vec<Entry> {
    let whole = written(&toml::write(rules));
    let entry = |index: usize| {
        let index = index.to_string();
        let keys = whole.get(&["castling", &index])?.as_table()?.iter().map(|(key, _)| key);
        keys.map(|key| {
            Some((key.to_owned(), whole.written(&["castling", &index, key])?.to_owned()))
        })
        .collect()
    };
    (0..).map_while(entry).collect()
}

/// Makes `text`, which has the castlings of `old`, have those of `new`.
pub fn write(text: &mut Text, old: &RuleSet, new: &RuleSet) {
    let mut wanted = entries(new);
    if wanted == entries(old) {
        return;
    }
    let pairs =
        |entry: &Entry| Vec::from_iter(entry.iter().map(|(key, it)| format!("{key} = {it}")));
    match text.get(&["castling"]) {
        Some(Item::ArrayOfTables(tables)) => revise(text, tables.len(), &mut wanted),
        Some(Item::Value(_)) => {
            // No string of a castling has a `#`, so each one in the list starts a comment.
            let lines = text.written(&["castling"]).unwrap_or_default().lines();
            let comments =
                lines.filter_map(|line| Some(format!("\n  #{}", line.split_once('#')?.1)));
            let tables =
                wanted.iter().map(|entry| format!("\n  {{ {} }},", pairs(entry).join(", ")));
            let list: String = comments.chain(tables).collect();
            let end = if list.is_empty() { "" } else { "\n" };
            return text.set(&["castling"], &format!("[{list}{end}]"));
        }
        _ => text.remove(&["castling"]),
    }
    for entry in &wanted {
        text.append(&format!("[[castling]]\n{}\n", pairs(entry).join("\n")));
    }
    if new.castling.moves.is_empty() && text.get(&["extends"]).is_some() {
        text.set(&["castling"], "[]");
    }
}

/// Each of the text's `count` tables takes the entry of `wanted` that has its letter, or goes.
fn revise(text: &mut Text, count: usize, wanted: &mut Vec<Entry>) {
    let mut kept = 0;
    for _ in 0..count {
        let index = &kept.to_string();
        let letter =
            ["letter", "partner"].iter().find_map(|key| text.string(&["castling", index, key]));
        let letter = letter.and_then(|it| it.trim().get(..1)).unwrap_or_default().to_uppercase();
        let is_same =
            |entry: &Entry| entry.iter().any(|(key, it)| key == "letter" && it.contains(&letter));
        let Some(entry) = wanted.iter().position(is_same).map(|at| wanted.remove(at)) else {
            text.remove(&["castling", index]);
            continue;
        };
        for key in ["side", "king_piece", "partner_pieces"] {
            if entry.iter().all(|(own, _)| own != key) {
                text.remove(&["castling", index, key]);
            }
        }
        entry.iter().for_each(|(key, value)| text.set(&["castling", index, key], value));
        kept += 1;
    }
}
