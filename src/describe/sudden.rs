//! The conditions that end a game at once, in words.

use super::{
    endings::Ending,
    phrases::{
        any_in, counted, fate, for_sides, is_every_kind, list, names, plural, region, regions,
    },
};
use crate::{
    board::Side,
    rules::{Extinction, Figure, Goal, KindSet, LoneKing, Pattern, RuleSet, Sudden, Timing},
};

pub fn describe(rules: &RuleSet, ending: &Sudden) -> Vec<Ending> {
    let texts = match ending {
        Sudden::Extinction(rule) => {
            return vec![Ending::with(rule.verdict, extinction(rules, rule))];
        }
        Sudden::Pattern(rule) => return vec![Ending::with(rule.verdict, pattern(rules, rule))],
        Sudden::FullBoard => return vec![Ending::Level("when the board is full".to_owned())],
        Sudden::Goal(rule) => goal(rules, rule),
        Sudden::LoneKing(rule) => return lone_king(rules, rule),
        Sudden::BareKing => vec![
            "A player left with only the king loses, but draws by baring the other king at once."
                .to_owned(),
        ],
        Sudden::CastlingGoal(letters) => castling(rules, letters),
        Sudden::Checks(1) => vec!["The first player to give check wins.".to_owned()],
        Sudden::Checks(count) => vec![format!("Giving {count} checks wins.")],
    };
    texts.into_iter().map(Ending::Decisive).collect()
}

fn lone_king(rules: &RuleSet, rule: &LoneKing) -> Vec<Ending> {
    let more = match rule.trifles.is_empty() {
        true => "any other piece".to_owned(),
        false => format!("any piece other than {}", any_in(rules, rule.trifles)),
    };
    let loss = format!(
        "A side with nothing but {} loses if the other has a king and {more}, unless it stands next \
         to that king or to the only such piece.",
        any_in(rules, rule.kings)
    );
    let draw = "Two lone kings that do not touch draw.".to_owned();
    vec![Ending::Decisive(loss), Ending::Drawn(draw)]
}

fn extinction(rules: &RuleSet, rule: &Extinction) -> String {
    let remains = |&group: &KindSet| match rule.at_most {
        0 => format!("no {}", names(rules, group, "or")),
        1 => format!("only one {}", names(rules, group, "or")),
        most => format!("no more than {}", counted(rules, group, most)),
    };
    let remains = list(rule.groups.iter().map(remains), "or");
    let mut text = format!("A player left with {remains} {}", fate(rule.verdict));
    if rule.rival_at_least > 0 {
        text += &format!(", if the other still has at least {}", rule.rival_at_least);
    }
    if rule.last_chance {
        text += ", but first has a move in which to level, if one capture would";
    }
    text + "."
}

fn goal(rules: &RuleSet, goal: &Goal) -> Vec<String> {
    let mut sentences = for_sides(rules, |side| {
        let (kinds, squares) = (goal.kinds[side], goal.region[side]);
        let (pieces, place) = (counted(rules, kinds, goal.count), region(rules, squares));
        (!squares.is_empty() && !kinds.is_empty())
            .then(|| format!("bringing {pieces} to {place} wins"))
    });
    let [first, second] = Side::BOTH.map(|side| rules.looks.side(side));
    let race = format!("If {first} is first, {second} draws by arriving with the next move.");
    let timing = match goal.timing {
        Timing::OnArrival => None,
        Timing::WhenSafe => Some("A piece counts there only while it is not attacked."),
        Timing::AfterReply => Some("The win comes only if that still holds after the reply."),
        Timing::SafeOrAfterReply => {
            Some("If the piece is attacked there, it must survive the reply.")
        }
        Timing::Race => Some(race.as_str()),
    };
    let blocked = (goal.or_blocked && goal.count > 1)
        .then_some("One piece there is enough once all those squares are taken.");
    sentences.extend(blocked.into_iter().chain(timing).map(str::to_owned));
    sentences
}

fn castling(rules: &RuleSet, letters: &[char]) -> Vec<String> {
    for_sides(rules, |side: Side| {
        let own = || rules.castling.moves.iter().filter(|way| way.side == side);
        let winning: Vec<_> = own().filter(|way| letters.contains(&way.letter)).collect();
        let which = match winning.len() {
            0 => return None,
            count if count == own().count() => String::new(),
            _ => format!(" to {}", list(winning.iter().map(|way| way.king_to), "or")),
        };
        Some(format!("castling{which} wins, and losing the right to do so loses"))
    })
}

fn pattern(rules: &RuleSet, rule: &Pattern) -> String {
    let lines =
        [(Pattern::RANKS, "rank"), (Pattern::FILES, "file"), (Pattern::DIAGONALS, "diagonal")];
    let lines = lines.into_iter().filter(|(steps, _)| rule.lines.contains(&steps[0]));
    let lines = list(lines.map(|(_, name)| name), "or");
    let pieces = match is_every_kind(rules, rule.kinds) {
        true => "their pieces".to_owned(),
        false => format!("their {}", plural(rules, rule.kinds)),
    };
    let figure = match &rule.figure {
        Figure::Row(count) => format!("gets {count} of {pieces} in an unbroken row on a {lines}"),
        Figure::Collinear(count) => format!("gets {count} of {pieces} on one {lines}, gaps or not"),
        Figure::Block(side) => format!("fills a {side}-by-{side} block with {pieces}"),
        Figure::Bridge(ends) => format!(
            "joins {} to {} with a chain of {pieces}, each next to another on a {lines},",
            regions(rules, &ends[0]),
            regions(rules, &ends[1])
        ),
    };
    format!("A player who {figure} {}.", fate(rule.verdict))
}
