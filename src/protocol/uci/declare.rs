//! What the engine says of itself and of a game.

use super::dialect::Dialect;
use crate::{
    board::Side,
    game::{Game, Rules},
    protocol::{
        client::Client,
        options::{ELO, HASH, LINES, NAME, OVERHEAD, Options, SKILL, Spin, THREADS, tunables},
        xboard,
    },
    rules::{BoardStyle, Passing, Sudden},
};

const OFF: &str = "check default false";
const ON: &str = "check default true";
const TEXT: &str = "string default <empty>";

/// The answer to the greeting.
pub(super) fn engine(client: &Client, options: &Options, dialect: Dialect) {
    let declare =
        |name, kind: &str| client.say(format_args!("{} type {kind}", dialect.option(name)));
    client.say(format_args!("id name {NAME}"));
    client.say("id author the Rutland developers");
    let spins = [THREADS, HASH, LINES, SKILL, OVERHEAD, ELO].into_iter();
    for Spin { name, default, min, max } in
        spins.chain(tunables().filter(|_| cfg!(feature = "tune")))
    {
        declare(name, &format!("spin default {default} min {min} max {max}"));
    }
    let games =
        format!("combo default {} var {}", dialect.game(), options.game_names().join(" var "));
    for (name, kind) in [
        ("UCI_LimitStrength", OFF),
        ("Clear Hash", "button"),
        ("Ponder", OFF),
        ("UCI_Chess960", OFF),
        ("UCI_Variant", &games),
        ("VariantPath", TEXT),
        ("VariantChoices", TEXT),
        ("EvalFile", TEXT),
        ("Use NNUE", ON),
        ("SyzygyPath", TEXT),
        ("UCI_ShowWDL", OFF),
        ("UCI_AnalyseMode", OFF),
        ("TsumeMode", OFF),
    ] {
        declare(name, kind);
    }
    if dialect == Dialect::Ucci {
        declare("usemillisec", ON);
    }
    client.say(format_args!("{}ok", dialect.greeting()));
}

/// The line from which variant GUIs learn the board of a game that they do not know.
pub(super) fn variant(client: &Client, rules: &Rules) {
    let (name, files, ranks) = (rules.name(), rules.files(), rules.ranks());
    // A slot for each kind of piece; one that is turned over is held as its other face.
    let holdable = rules.pieces(Side::White).filter(|piece| !piece.symbol().starts_with('+'));
    let pocket = if rules.has_hands() { holdable.count() } else { 0 };
    let (template, start) = (template(rules), Game::new(rules).fen());
    client.say(format_args!(
        "info string variant {name} files {files} ranks {ranks} pocket {pocket} template {template} startpos {start}"
    ));
}

/// The well-known game whose moves have the same effects, or else that looks, ends or promotes alike.
fn template(rules: &Rules) -> &'static str {
    let set = rules.set();
    match xboard::parent(rules) {
        "seirawan" if rules.hands().is_some_and(|hands| hands.keeps_captures) => "crazyhouse",
        "bughouse" if !rules.has_hands() => "fairy",
        "fairy" if set.style == BoardStyle::Lines => {
            if set.conduct.passing.0.contains(&Passing::Always) { "janggi" } else { "xiangqi" }
        }
        "fairy" if set.endings.countdown.is_some() => "makruk",
        "fairy" if set.endings.sudden.contains(&Sudden::BareKing) => "shatranj",
        "fairy" if set.conduct.forced_capture => "giveaway",
        "fairy" if set.pieces.iter().any(|it| it.limit.0 != [None; 2]) => "grand",
        parent => parent,
    }
}
