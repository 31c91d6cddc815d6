//! What the engine says of itself and of a game.

use crate::{
    board::Side,
    game::{Game, Rules},
    protocol::{
        client::Client,
        options::{DEFAULT_GAME, HASH, LINES, NAME, OVERHEAD, Options, SKILL, Spin, THREADS},
    },
};

/// The answer to `uci`.
pub(super) fn engine(client: &Client, options: &Options) {
    client.say(format_args!("id name {NAME}"));
    client.say("id author the Rutland developers");
    for Spin { name, default, min, max } in [THREADS, HASH, LINES, SKILL, OVERHEAD] {
        client.say(format_args!(
            "option name {name} type spin default {default} min {min} max {max}"
        ));
    }
    client.say("option name Clear Hash type button");
    client.say("option name Ponder type check default false");
    client.say("option name UCI_Chess960 type check default false");
    let names = options.game_names().join(" var ");
    client
        .say(format_args!("option name UCI_Variant type combo default {DEFAULT_GAME} var {names}"));
    client.say("option name VariantPath type string default <empty>");
    client.say("option name EvalFile type string default <empty>");
    client.say("option name Use NNUE type check default true");
    client.say("uciok");
}

/// The line from which variant GUIs learn the board of a game that they do not know.
pub(super) fn variant(client: &Client, rules: &Rules) {
    let (name, files, ranks) = (rules.name(), rules.files(), rules.ranks());
    // A slot for each kind of piece; one that is turned over is held as its other face.
    let holdable = rules.pieces(Side::White).filter(|piece| !piece.symbol().starts_with('+'));
    let pocket = if rules.has_hands() { holdable.count() } else { 0 };
    let start = Game::new(rules).fen();
    client.say(format_args!(
        "info string variant {name} files {files} ranks {ranks} pocket {pocket} template fairy startpos {start}"
    ));
}
