//! The values that every part of the format shares: a value for each side, regions, sets of pieces.

use super::{
    layout::{Item, Table},
    node::{Fields, Node},
    region,
};
use crate::{
    board::{PerSide, Region, Side},
    error::{Fault, Result},
    rules::{Kind, KindSet, RuleSet, Verdict},
};

pub(super) const SIDES: &[(&str, Side)] = &[("white", Side::White), ("black", Side::Black)];

pub(super) const VERDICTS: &[(&str, Verdict)] =
    &[("win", Verdict::Win), ("draw", Verdict::Draw), ("loss", Verdict::Loss)];

/// The name of `value` among `choices`, which must list it.
pub(super) fn name_of<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == value).expect("every value has a name").0
}

/// One value for both sides, or `{ white = ..., black = ... }`.
pub(super) fn read_sided<T: Clone>(
    node: &Node,
    read: impl Fn(&Node) -> Result<T>,
) -> Result<PerSide<T>> {
    if !node.is_table() {
        return read(node).map(PerSide::both);
    }
    let sides = node.fields(&["white", "black"])?;
    Ok(PerSide([read(sides.require("white")?)?, read(sides.require("black")?)?]))
}

pub(super) fn write_sided<T: PartialEq, I: Into<Item>>(
    value: &PerSide<T>,
    write: impl Fn(&T) -> I,
) -> Item {
    if value[Side::White] == value[Side::Black] {
        return write(&value[Side::White]).into();
    }
    each_side(value, write)
}

fn each_side<T, I: Into<Item>>(value: &PerSide<T>, write: impl Fn(&T) -> I) -> Item {
    let mut table = Table::default();
    SIDES.iter().for_each(|&(name, side)| table.set(name, write(&value[side])));
    table.into()
}

/// White's region, from which Black's follows, or each side's squares as they are on the board.
pub(super) fn read_regions(node: &Node, rules: &RuleSet) -> Result<PerSide<Region>> {
    let regions = read_sided(node, |node| region::read(node, &rules.shape))?;
    Ok(if node.is_table() { regions } else { rules.for_both(regions[Side::White]) })
}

/// The regions under `key`; without it, no restriction.
pub(super) fn regions_or_all(
    fields: &Fields,
    key: &str,
    rules: &RuleSet,
) -> Result<PerSide<Region>> {
    Ok(fields.read(key, |node| read_regions(node, rules))?.unwrap_or(PerSide::both(Region::ALL)))
}

pub(super) fn write_regions(regions: &PerSide<Region>, rules: &RuleSet) -> Item {
    let write = |region: &Region| region::write(*region, &rules.shape);
    match rules.for_both(regions[Side::White]) == *regions {
        true => write(&regions[Side::White]).into(),
        false => each_side(regions, write),
    }
}

/// Sets `key`, unless `regions` are no restriction.
pub(super) fn set_regions(
    table: &mut Table,
    key: &str,
    regions: &PerSide<Region>,
    rules: &RuleSet,
) {
    table.set_if(*regions != PerSide::both(Region::ALL), key, write_regions(regions, rules));
}

/// Symbols run together or set apart, or names: `"QRBN"`, `"Q, R"`, `["Q", "R"]`, `"queen, rook"`.
pub(super) fn read_kinds(node: &Node, rules: &RuleSet) -> Result<Vec<Kind>> {
    let mut kinds = Vec::new();
    for kind in read_pieces(node, rules)? {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    Ok(kinds)
}

/// The same, each kind as often as it is written.
pub(super) fn read_pieces(node: &Node, rules: &RuleSet) -> Result<Vec<Kind>> {
    let mut kinds = Vec::new();
    for item in node.items() {
        let text = item.text()?;
        let mut rest = text.trim_start_matches(SEPARATORS);
        while !rest.is_empty() {
            let (named, after) = split_word(rest, rules)
                .map_err(|fault| item.fault(fault.shifted(text.len() - rest.len())))?;
            kinds.extend(named);
            rest = after.trim_start_matches(SEPARATORS);
        }
    }
    Ok(kinds)
}

const SEPARATORS: [char; 2] = [' ', ','];

/// Reads a piece's name, or else one word of symbols, off the front of `text`.
fn split_word<'t>(text: &'t str, rules: &RuleSet) -> Result<(Vec<Kind>, &'t str), Fault> {
    if let Some((kind, rest)) = split_name(text, rules)? {
        let next = rest.trim_start_matches(SEPARATORS);
        let rest = next.strip_prefix("or ").or(next.strip_prefix("and ")).unwrap_or(rest);
        return Ok((vec![kind], rest));
    }
    let (word, rest) = text.split_at(text.find(SEPARATORS).unwrap_or(text.len()));
    let (mut kinds, mut symbols) = (Vec::new(), word);
    while !symbols.is_empty() {
        let unknown = || unknown_piece(word, symbols, rules);
        let (piece, after) = rules.split_piece(symbols).ok_or_else(unknown)?;
        kinds.push(piece.kind());
        symbols = after;
    }
    Ok((kinds, rest))
}

/// The piece with the longest name that begins `text`. Capitals alone are always symbols.
fn split_name<'t>(text: &'t str, rules: &RuleSet) -> Result<Option<(Kind, &'t str)>, Fault> {
    let fit = |kind| {
        let name = &rules.piece(kind).name;
        let (head, rest) = text.split_at_checked(name.len())?;
        let is_word = rest.is_empty() || rest.starts_with(SEPARATORS);
        let may_be_name = head.len() > 1 && head != head.to_ascii_uppercase() || !head.is_ascii();
        (is_word && may_be_name && head.to_lowercase() == name.to_lowercase())
            .then_some((kind, rest))
    };
    let mut fits: Vec<_> = rules.kinds().filter_map(fit).collect();
    fits.sort_by_key(|(_, rest)| rest.len());
    match fits[..] {
        [(a, rest), (b, same), ..] if rest == same => {
            let (a, b) = (rules.piece(a), rules.piece(b));
            Err(Fault::new(0..a.name.len(), format!("two pieces are called {}", a.name))
                .with_help(format!("write the symbol, `{}` or `{}`", a.symbol, b.symbol)))
        }
        _ => Ok(fits.first().copied()),
    }
}

/// The fault of a `word` that is no name, and whose `rest` does not begin with a symbol.
fn unknown_piece(word: &str, rest: &str, rules: &RuleSet) -> Fault {
    let fault = rules.unknown_symbol(rest).shifted(word.len() - rest.len());
    let is_near = |name: &str| {
        word.len().abs_diff(name.len()) <= 1
            && (3..80).contains(&name.len())
            && strsim::osa_distance(&word.to_lowercase(), &name.to_lowercase()) <= 1
    };
    match rules.pieces.iter().find(|piece| is_near(&piece.name)) {
        Some(piece) => {
            fault.with_help(format!("write the {}'s symbol, `{}`", piece.name, piece.symbol))
        }
        None => fault,
    }
}

pub(super) fn write_kinds(kinds: impl IntoIterator<Item = Kind>, rules: &RuleSet) -> String {
    let symbols: Vec<_> = kinds.into_iter().map(|kind| rules.piece(kind).symbol.as_str()).collect();
    symbols.join(if symbols.iter().all(|symbol| symbol.len() == 1) { "" } else { " " })
}

/// Symbols, or `"*"` for every piece.
pub(super) fn read_kind_set(node: &Node, rules: &RuleSet) -> Result<KindSet> {
    if node.text().is_ok_and(|text| text.trim() == "*") {
        return Ok(KindSet::ALL);
    }
    Ok(read_kinds(node, rules)?.into_iter().collect())
}

pub(super) fn write_kind_set(kinds: KindSet, rules: &RuleSet) -> String {
    if kinds == KindSet::ALL { "*".to_owned() } else { write_kinds(kinds.iter(), rules) }
}

pub(super) fn read_kind(node: &Node, rules: &RuleSet) -> Result<Kind> {
    match read_kinds(node, rules)?[..] {
        [kind] => Ok(kind),
        _ => Err(node.error("expected the symbol of one piece")),
    }
}

/// The kinds under `key`; without it, none.
pub(super) fn kinds_or_none(fields: &Fields, key: &str, rules: &RuleSet) -> Result<KindSet> {
    Ok(fields.read(key, |node| read_kind_set(node, rules))?.unwrap_or(KindSet::NONE))
}

/// Sets `key`, unless there are no `kinds`.
pub(super) fn set_kinds(table: &mut Table, key: &str, kinds: KindSet, rules: &RuleSet) {
    table.set_if(!kinds.is_empty(), key, write_kind_set(kinds, rules));
}

/// Sets of kinds that are each counted by themselves: `"KQ"` is one group, `["K", "Q"]` two.
pub(super) fn read_groups(node: &Node, rules: &RuleSet) -> Result<Vec<KindSet>> {
    node.items().iter().map(|item| read_kind_set(item, rules)).collect()
}

pub(super) fn write_groups(groups: &[KindSet], rules: &RuleSet) -> Item {
    Item::one_or_list(groups.iter().map(|&group| write_kind_set(group, rules).into()).collect())
}
