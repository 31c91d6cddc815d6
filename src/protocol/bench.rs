//! The same searches every time.

use std::time::Duration;

use crate::{
    engine::{Analysis, Engine, Limits},
    game::Game,
};

/// Games of every board width, each with the moves to its position and a depth.
const SEARCHES: [(&str, &str, u32); 7] = [
    ("chess", "", 17),
    ("chess", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3 Be7 Qd2 O-O O-O-O Nbd7", 17),
    ("chess", "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8 Kxd8", 17),
    ("rutland", "g5 g6 h4 h7 Nd3 Nk8", 14),
    ("omega", "g6 g7 Nh4 Ne9", 14),
    ("gross", "g6 g7 Nh4 Ne9", 13),
    ("double", "e4 e5 m4 m5 Nc3 Nn6", 14),
];

/// Searches fixed positions to fixed depths, and returns the number of nodes. That is the same on
/// every machine, and changes only with the search or the evaluation.
///
/// `say` gets a line for each search, and then `N nodes M nps`, which is what OpenBench reads.
///
/// ```no_run
/// rutland::protocol::bench(&mut |line| println!("{line}"));
/// ```
pub fn bench(say: &mut dyn FnMut(&str)) -> u64 {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (name, moves, depth) in SEARCHES {
        let analysis = search(name, moves, depth);
        let (count, milliseconds) = (analysis.nodes, analysis.time.as_millis());
        say(&format!("{name:<12} depth {depth:>2} {count:>9} in {milliseconds:>5} ms"));
        (nodes, time) = (nodes + count, time + analysis.time);
    }
    say(&format!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64()));
    nodes
}

fn search(name: &str, moves: &str, depth: u32) -> Analysis {
    let mut game = Game::builtin(name).expect("a built-in game");
    game.play_line(moves).expect("legal moves");
    Engine::new().search(&game, &Limits::new().depth(depth))
}

/// A change that means to alter the search or the evaluation changes these counts with it.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shallower_searches_visit_the_nodes_that_they_always_have() {
        let nodes = SEARCHES.map(|(name, moves, depth)| search(name, moves, depth - 6).nodes);
        assert_eq!(nodes, [15_078, 21_877, 8_049, 6_832, 3_331, 3_849, 4_844]);
    }

    #[test]
    #[ignore = "slow without optimisation"]
    fn the_bench_visits_the_nodes_that_it_always_has() {
        assert_eq!(bench(&mut |_| {}), 824_814);
    }
}
