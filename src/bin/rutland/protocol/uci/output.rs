//! What a search tells the client.

use rutland::{Analysis, Game, Score};

use crate::{protocol::say, wording};

pub fn report(game: &Game, analysis: &Analysis) {
    let Analysis { depth, selective_depth, nodes, time, .. } = *analysis;
    let (milliseconds, speed) =
        (time.as_millis(), (nodes as f64 / time.as_secs_f64().max(1e-3)) as u64);
    for (line, rank) in analysis.lines.iter().zip(1..) {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        let moves =
            wording::line(game, &line.moves, Game::uci).expect("the engine's lines are legal");
        let moves =
            if moves.is_empty() { String::new() } else { format!(" pv {}", moves.join(" ")) };
        say(format_args!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {milliseconds}{moves}"
        ));
    }
}

pub fn conclude(game: &Game, analysis: &Analysis) {
    report(game, analysis);
    let moves = &analysis.lines[0].moves;
    match &wording::line(game, &moves[..moves.len().min(2)], Game::uci)
        .expect("the engine's lines are legal")[..]
    {
        [best, reply] => say(format_args!("bestmove {best} ponder {reply}")),
        [best] => say(format_args!("bestmove {best}")),
        _ => say("bestmove (none)"),
    }
}
