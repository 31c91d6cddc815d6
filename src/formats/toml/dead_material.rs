//! `[dead_material]`: the pieces with which neither side can win, as a list.

use super::{
    layout::{Document, Item},
    node::{Fields, Node},
    vocabulary::{kinds_or_none, read_pieces, set_kinds, write_kinds},
};
use crate::{
    error::Result,
    rules::{DeadMaterial, RuleSet},
};

pub(super) fn read(top: &Fields, rules: &RuleSet) -> Result<Option<DeadMaterial>> {
    let read_set = |node: &Node| {
        let mut kinds = read_pieces(node, rules)?;
        kinds.sort_unstable();
        Ok(kinds)
    };
    top.family("dead_material", |node| {
        let fields = node.fields(&["against_bare_king", "opposite_colours"])?;
        Ok(DeadMaterial {
            against_bare_king: fields.list("against_bare_king", read_set)?,
            opposite_colours: kinds_or_none(&fields, "opposite_colours", rules)?,
        })
    })
}

pub(super) fn write(rules: &RuleSet, document: &mut Document) {
    document.family("dead_material", rules.endings.dead_material.as_ref(), |dead, table| {
        let sets = dead
            .against_bare_king
            .iter()
            .map(|kinds| write_kinds(kinds.iter().copied(), rules).into());
        table.set_if(
            !dead.against_bare_king.is_empty(),
            "against_bare_king",
            Item::one_or_list(sets.collect()),
        );
        set_kinds(table, "opposite_colours", dead.opposite_colours, rules);
    });
}
