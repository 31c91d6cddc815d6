//! `[walls]`, `[blast]`, `[rebirth]` and `flipping`.

use super::{
    layout::{Document, Table},
    node::{Fields, Node},
    vocabulary::{kinds_or_none, name_of, regions_or_all, set_kinds, set_regions},
};
use crate::{
    error::Result,
    rules::{Blast, Flipping, Rebirth, RuleSet, WallSite, Walls},
};

pub(super) const KEYS: &[&str] = &["walls", "blast", "flipping", "rebirth"];

const SITES: &[(&str, WallSite)] = &[
    ("anywhere", WallSite::Anywhere),
    ("in reach", WallSite::InReach),
    ("behind", WallSite::Behind),
    ("edge", WallSite::Edge),
];

const FLIPPINGS: &[(&str, Flipping)] = &[
    ("enclosed", Flipping::Enclosed),
    ("adjacent", Flipping::Adjacent),
    ("adjacent if supported", Flipping::AdjacentIfSupported),
    ("attacked", Flipping::Attacked),
];

pub(super) fn read(top: &Fields, rules: &mut RuleSet) -> Result<()> {
    rules.walls = top.family("walls", |node| read_walls(node, rules))?;
    rules.blast = top.family("blast", |node| read_blast(node, rules))?;
    rules.flipping = top.family("flipping", |node| node.choice(FLIPPINGS))?;
    rules.rebirth = top.family("rebirth", |node| read_rebirth(node, rules))?;
    Ok(())
}

fn read_walls(node: &Node, rules: &RuleSet) -> Result<Walls> {
    let fields = node.fields(&["site", "region", "wanders", "instead_of_move"])?;
    if rules.gates.as_ref().is_some_and(|gates| gates.admit) && !fields.flag("instead_of_move")? {
        return Err(node
            .error("one move cannot both build a wall and bring a piece in through a gate")
            .with_help("set `gates.admit = false`, or `walls.instead_of_move = true`"));
    }
    Ok(Walls {
        site: fields.choice("site", SITES)?,
        region: regions_or_all(&fields, "region", rules)?,
        wanders: fields.flag("wanders")?,
        instead_of_move: fields.flag("instead_of_move")?,
    })
}

fn read_blast(node: &Node, rules: &RuleSet) -> Result<Blast> {
    let fields = node.fields(&["spares", "immune", "leaves_walls", "partner_shields"])?;
    Ok(Blast {
        spares: kinds_or_none(&fields, "spares", rules)?,
        immune: kinds_or_none(&fields, "immune", rules)?,
        leaves_walls: fields.flag("leaves_walls")?,
        partner_shields: fields.flag("partner_shields")?,
    })
}

fn read_rebirth(node: &Node, rules: &RuleSet) -> Result<Rebirth> {
    if rules.hands.as_ref().is_some_and(|hands| hands.keep_captures) {
        return Err(node
            .error("a captured piece cannot both be reborn and go to hand")
            .with_help("remove this rule, or `hands.keep_captures`"));
    }
    Ok(Rebirth { except: kinds_or_none(&node.fields(&["except"])?, "except", rules)? })
}

pub(super) fn write_keys(rules: &RuleSet, top: &mut Table) {
    top.set_some("flipping", rules.flipping.map(|flipping| name_of(FLIPPINGS, flipping)));
}

pub(super) fn write(rules: &RuleSet, document: &mut Document) {
    document.family("walls", rules.walls.as_ref(), |walls, table| {
        table.set("site", name_of(SITES, walls.site));
        set_regions(table, "region", &walls.region, rules);
        table.flag("wanders", walls.wanders);
        table.flag("instead_of_move", walls.instead_of_move);
    });
    document.family("blast", rules.blast.as_ref(), |blast, table| {
        set_kinds(table, "spares", blast.spares, rules);
        set_kinds(table, "immune", blast.immune, rules);
        table.flag("leaves_walls", blast.leaves_walls);
        table.flag("partner_shields", blast.partner_shields);
    });
    document.family("rebirth", rules.rebirth.as_ref(), |rebirth, table| {
        set_kinds(table, "except", rebirth.except, rules);
    });
}
