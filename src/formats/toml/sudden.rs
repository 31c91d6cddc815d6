//! The keys of `[endings]` that end a game at once.

use super::{
    layout::{Item, Table},
    node::{Fields, Node},
    quirks::{ONE_WAY, read_one_way},
    vocabulary::{
        VERDICTS, kinds_or_none, name_of, read_groups, read_kind_set, read_regions, read_sided,
        set_kinds, write_groups, write_kind_set, write_regions, write_sided,
    },
};
use crate::{
    board::Offset,
    error::Result,
    rules::{
        Extinction, Figure, Goal, KindSet, LoneKing, Pattern, RuleSet, Sudden, Timing, Verdict,
    },
};

/// In the order in which they are tried.
pub(super) const KEYS: &[&str] = &[
    "extinction",
    "goal",
    "bare_king",
    "lone_king",
    "castling",
    "checks",
    "pattern",
    "full_board",
];

const TIMINGS: &[(&str, Timing)] = &[
    ("on arrival", Timing::OnArrival),
    ("when safe", Timing::WhenSafe),
    ("after reply", Timing::AfterReply),
    ("when safe or after reply", Timing::SafeOrAfterReply),
    ("race", Timing::Race),
];

const LINES: &[(&str, &[Offset])] =
    &[("ranks", Pattern::RANKS), ("files", Pattern::FILES), ("diagonals", Pattern::DIAGONALS)];

const FIGURES: [&str; 4] = ["row", "collinear", "block", "bridge"];

pub(super) fn read(fields: &Fields, rules: &RuleSet) -> Result<Vec<Sudden>> {
    let mut sudden =
        fields.list("extinction", |node| read_extinction(node, rules).map(Sudden::Extinction))?;
    sudden.extend(fields.list("goal", |node| read_goal(node, rules).map(Sudden::Goal))?);
    sudden.extend(fields.flag("bare_king")?.then_some(Sudden::BareKing));
    sudden.extend(
        fields.family("lone_king", |node| read_lone_king(node, rules))?.map(Sudden::LoneKing),
    );
    sudden.extend(
        fields.family("castling", |node| read_rights(node, rules))?.map(Sudden::CastlingGoal),
    );
    sudden.extend(fields.count("checks", 1)?.map(Sudden::Checks));
    sudden.extend(fields.list("pattern", |node| read_pattern(node, rules).map(Sudden::Pattern))?);
    sudden.extend(fields.flag("full_board")?.then_some(Sudden::FullBoard));
    Ok(sudden)
}

fn read_extinction(node: &Node, rules: &RuleSet) -> Result<Extinction> {
    let fields = node.fields(&["pieces", "at_most", "rival_at_least", "last_chance", "result"])?;
    Ok(Extinction {
        groups: read_groups(fields.require("pieces")?, rules)?,
        at_most: fields.count("at_most", 0)?.unwrap_or(0),
        rival_at_least: fields.count("rival_at_least", 0)?.unwrap_or(0),
        last_chance: fields.flag("last_chance")?,
        verdict: fields.read("result", |node| node.choice(VERDICTS))?.unwrap_or(Verdict::Loss),
    })
}

fn read_lone_king(node: &Node, rules: &RuleSet) -> Result<LoneKing> {
    let fields = node.fields(&["pieces", "trifles"])?;
    Ok(LoneKing {
        kings: read_kind_set(fields.require("pieces")?, rules)?,
        trifles: kinds_or_none(&fields, "trifles", rules)?,
    })
}

fn read_goal(node: &Node, rules: &RuleSet) -> Result<Goal> {
    let fields = node.fields(&["pieces", "region", "count", "or_blocked", "wins"])?;
    Ok(Goal {
        kinds: read_sided(fields.require("pieces")?, |node| read_kind_set(node, rules))?,
        region: read_regions(fields.require("region")?, rules)?,
        count: fields.count("count", 1)?.unwrap_or(1),
        or_blocked: fields.flag("or_blocked")?,
        timing: fields.choice("wins", TIMINGS)?,
    })
}

fn read_rights(node: &Node, rules: &RuleSet) -> Result<Vec<char>> {
    let (letters, known) =
        (node.text()?.trim().chars().collect::<Vec<_>>(), rules.castling.letters());
    match letters.iter().find(|letter| !known.contains(letter)) {
        Some(letter) => Err(node
            .error(format!("`{letter}` is no castling right of this game"))
            .suggesting("", known.iter().map(char::to_string))),
        None => Ok(letters),
    }
}

fn read_pattern(node: &Node, rules: &RuleSet) -> Result<Pattern> {
    let fields =
        node.fields(&[&FIGURES[..], &["pieces", "along", "result", ONE_WAY.key]].concat())?;
    let given: Vec<_> =
        FIGURES.into_iter().filter_map(|key| Some((key, fields.get(key)?))).collect();
    let size = |node: &Node| node.number(1..=u8::MAX);
    let figure = match given[..] {
        [("row", node)] => Figure::Row(size(node)?),
        [("collinear", node)] => Figure::Collinear(size(node)?),
        [("block", node)] => Figure::Block(size(node)?),
        [(_, node)] => match node.items() {
            [from, to] => {
                Figure::Bridge(Box::new([read_regions(from, rules)?, read_regions(to, rules)?]))
            }
            _ => return Err(node.expected("a list of two regions")),
        },
        _ => {
            return Err(node.error("a pattern has one of `row`, `collinear`, `block` and `bridge`"));
        }
    };
    let along = fields.list("along", |node| node.choice(LINES))?;
    let is_wanted = |lines: &&[Offset]| fields.get("along").is_none() || along.contains(lines);
    Ok(Pattern {
        one_way: read_one_way(&fields, &figure)?,
        figure,
        kinds: fields.read("pieces", |node| read_kind_set(node, rules))?.unwrap_or(KindSet::ALL),
        lines: LINES.iter().map(|&(_, lines)| lines).filter(is_wanted).flatten().copied().collect(),
        verdict: fields.read("result", |node| node.choice(VERDICTS))?.unwrap_or(Verdict::Win),
    })
}

pub(super) fn write(rules: &RuleSet) -> Table {
    let entry = |sudden: &Sudden| -> (&str, Item) {
        match sudden {
            Sudden::Extinction(rule) => ("extinction", write_extinction(rule, rules).into()),
            Sudden::Goal(goal) => ("goal", write_goal(goal, rules).into()),
            Sudden::BareKing => ("bare_king", true.into()),
            Sudden::LoneKing(rule) => {
                let mut table = Table::default();
                table.set("pieces", write_kind_set(rule.kings, rules));
                set_kinds(&mut table, "trifles", rule.trifles, rules);
                ("lone_king", table.into())
            }
            Sudden::CastlingGoal(letters) => ("castling", String::from_iter(letters).into()),
            Sudden::Checks(count) => ("checks", (*count).into()),
            Sudden::Pattern(pattern) => ("pattern", write_pattern(pattern, rules).into()),
            Sudden::FullBoard => ("full_board", true.into()),
        }
    };
    let entries: Vec<_> = rules.endings.sudden.iter().map(entry).collect();
    let mut table = Table::default();
    for key in KEYS {
        let items: Vec<_> =
            entries.iter().filter(|(name, _)| name == key).map(|(_, item)| item.clone()).collect();
        table.set_if(!items.is_empty(), key, Item::one_or_list(items));
    }
    table
}

fn write_extinction(rule: &Extinction, rules: &RuleSet) -> Table {
    let mut table = Table::default();
    table.set("pieces", write_groups(&rule.groups, rules));
    table.set_if(rule.at_most > 0, "at_most", rule.at_most);
    table.set_if(rule.rival_at_least > 0, "rival_at_least", rule.rival_at_least);
    table.flag("last_chance", rule.last_chance);
    table.set("result", name_of(VERDICTS, rule.verdict));
    table
}

fn write_goal(goal: &Goal, rules: &RuleSet) -> Table {
    let mut table = Table::default();
    table.set("pieces", write_sided(&goal.kinds, |&kinds| write_kind_set(kinds, rules)));
    table.set("region", write_regions(&goal.region, rules));
    table.set_if(goal.count != 1, "count", goal.count);
    table.flag("or_blocked", goal.or_blocked);
    table.choice("wins", TIMINGS, goal.timing);
    table
}

fn write_pattern(pattern: &Pattern, rules: &RuleSet) -> Table {
    let mut table = Table::default();
    match &pattern.figure {
        Figure::Row(length) => table.set("row", *length),
        Figure::Collinear(count) => table.set("collinear", *count),
        Figure::Block(side) => table.set("block", *side),
        Figure::Bridge(ends) => table
            .set("bridge", ends.iter().map(|end| write_regions(end, rules)).collect::<Vec<_>>()),
    }
    table.set_if(pattern.kinds != KindSet::ALL, "pieces", write_kind_set(pattern.kinds, rules));
    let along: Vec<Item> = LINES
        .iter()
        .filter(|(_, lines)| pattern.lines.contains(&lines[0]))
        .map(|&(name, _)| name.into())
        .collect();
    table.set_if(along.len() < LINES.len(), "along", along);
    ONE_WAY.write(&mut table, pattern.one_way);
    table.set_if(pattern.verdict != Verdict::Win, "result", name_of(VERDICTS, pattern.verdict));
    table
}
