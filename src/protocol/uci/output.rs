//! What the engine tells the client.

use crate::{
    engine::{Analysis, Score},
    error::Error,
    game::Game,
    notation::MoveDialect,
    protocol::client::{Client, explanation},
};

pub(super) fn complain(client: &Client, error: &Error) {
    explanation(error).iter().for_each(|line| client.say(format_args!("info string {line}")));
}

pub(super) fn report(client: &Client, game: &Game, analysis: &Analysis) {
    let Analysis { depth, selective_depth, nodes, time, .. } = *analysis;
    let (milliseconds, speed) =
        (time.as_millis(), (nodes as f64 / time.as_secs_f64().max(1e-3)) as u64);
    for (line, rank) in analysis.lines.iter().zip(1..) {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let moves =
            game.write_line(&line.moves, MoveDialect::Uci).expect("the engine's lines are legal");
        let moves =
            if moves.is_empty() { String::new() } else { format!(" pv {}", moves.join(" ")) };
        client.say(format_args!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {milliseconds}{moves}"
        ));
    }
}

pub(super) fn conclude(client: &Client, game: &Game, analysis: &Analysis) {
    report(client, game, analysis);
    let moves = &analysis.lines[0].moves;
    match &game
        .write_line(&moves[..moves.len().min(2)], MoveDialect::Uci)
        .expect("the engine's lines are legal")[..]
    {
        [best, reply] => client.say(format_args!("bestmove {best} ponder {reply}")),
        [best] => client.say(format_args!("bestmove {best}")),
        _ => client.say("bestmove (none)"),
    }
}
