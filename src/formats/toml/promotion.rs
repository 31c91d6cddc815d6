//! A piece's `promotion`: one rule, or a list of which the first that fits applies.

use super::{
    layout::{Item, Table},
    node::{Fields, Node},
    quirks::BY_EN_PASSANT,
    vocabulary::{
        read_kind_set, read_kinds, read_regions, read_sided, regions_or_all, set_regions,
        write_kind_set, write_kinds, write_regions, write_sided,
    },
};
use crate::{
    error::Result,
    rules::{KindSet, Occasion, Promotion, RuleSet, StandingPromotion},
};

const KEYS: &[&str] = &[
    "zone",
    "to",
    "optional",
    "on_leaving",
    "from",
    "on",
    "victims",
    "automatic",
    BY_EN_PASSANT.key,
];

const OCCASIONS: &[(&str, Occasion)] = &[
    ("any", Occasion::AnyMove),
    ("quiet", Occasion::Quiet),
    ("capture", Occasion::Capture(KindSet::ALL)),
];

pub(super) fn read(node: &Node, rules: &RuleSet) -> Result<Vec<Promotion>> {
    node.items().iter().map(|item| read_rule(&item.fields(KEYS)?, rules)).collect()
}

fn read_rule(fields: &Fields, rules: &RuleSet) -> Result<Promotion> {
    let to = fields.require("to")?;
    let promotion = Promotion {
        zone: read_regions(fields.require("zone")?, rules)?,
        on_leaving: fields.flag("on_leaving")?,
        from: regions_or_all(fields, "from", rules)?,
        occasion: read_occasion(fields, rules)?,
        to: read_sided(to, |node| read_kinds(node, rules))?,
        optional: fields.flag("optional")?,
        automatic: fields.flag("automatic")?,
        by_en_passant: BY_EN_PASSANT.read(fields)?,
    };
    if promotion.automatic
        && (promotion.optional || promotion.to.0.iter().any(|kinds| kinds.len() != 1))
    {
        return Err(
            to.error("an automatic change leaves no choice: it has one result and is not optional")
        );
    }
    Ok(promotion)
}

fn read_occasion(fields: &Fields, rules: &RuleSet) -> Result<Occasion> {
    match (fields.read("on", |node| node.choice(OCCASIONS))?, fields.get("victims")) {
        (occasion, None) => Ok(occasion.unwrap_or(Occasion::AnyMove)),
        (None | Some(Occasion::Capture(_)), Some(victims)) => {
            read_kind_set(victims, rules).map(Occasion::Capture)
        }
        (_, Some(victims)) => Err(victims.error("`victims` goes with `on = \"capture\"`")),
    }
}

pub(super) fn write(promotions: &[Promotion], rules: &RuleSet) -> Item {
    Item::one_or_list(
        promotions.iter().map(|promotion| write_rule(promotion, rules).into()).collect(),
    )
}

fn write_rule(promotion: &Promotion, rules: &RuleSet) -> Table {
    let mut table = Table::default();
    table.set("zone", write_regions(&promotion.zone, rules));
    table.set("to", write_sided(&promotion.to, |kinds| write_kinds(kinds.iter().copied(), rules)));
    table.flag("optional", promotion.optional);
    table.flag("on_leaving", promotion.on_leaving);
    set_regions(&mut table, "from", &promotion.from, rules);
    match promotion.occasion {
        Occasion::AnyMove => {}
        Occasion::Quiet => table.set("on", "quiet"),
        Occasion::Capture(KindSet::ALL) => table.set("on", "capture"),
        Occasion::Capture(victims) => table.set("victims", write_kind_set(victims, rules)),
    }
    table.flag("automatic", promotion.automatic);
    BY_EN_PASSANT.write(&mut table, promotion.by_en_passant);
    table
}

pub(super) fn read_standing(node: &Node, rules: &RuleSet) -> Result<StandingPromotion> {
    let fields = node.fields(&["zone", "to"])?;
    Ok(StandingPromotion {
        zone: read_regions(fields.require("zone")?, rules)?,
        to: read_sided(fields.require("to")?, |node| read_kinds(node, rules))?,
    })
}

pub(super) fn write_standing(rule: &StandingPromotion, rules: &RuleSet) -> Table {
    write_rule(&Promotion::new(rule.zone, rule.to.clone()), rules)
}
