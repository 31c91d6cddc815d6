//! The engine wins what can be won, whatever the way to win.

use std::{env, fs, time::Duration};

use rutland::{Catalogue, Engine, Error, Game, Limits, Reason, Rules, Score, Side};

/// Plays the engine against itself until the game ends or `plies` are played.
fn play_out(game: &mut Game, limits: &Limits, plies: usize) -> Result<(), Error> {
    let mut engine = Engine::new();
    engine.set_hash_size(1)?;
    for _ in 0..plies {
        if game.outcome().is_some() {
            break;
        }
        let analysis = engine.search(game, limits);
        let mut line = game.clone();
        analysis.lines[0].moves.iter().try_for_each(|&mv| line.play_move(mv))?;
        game.play_move(analysis.best_move().expect("a game that goes on has a move"))?;
    }
    Ok(())
}

/// Games, positions, and the moves in which the side to move wins. Fairy-Stockfish agrees with each.
const WINS: &[(&str, &str, i32)] = &[
    ("chess", "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1", 2),
    ("crazyhouse", "8/2pn1pk1/1pp1pb2/p2n2B1/P3N1B1/2P3QP/2PR1PP1/4K2R[QRRBPPnpp] w K - 0 47", 3),
    (
        "shogi",
        "lnsg2r2/5kp2/2p1p2+B1/p2p5/1pN2p2p/2P1P1P2/PP1P3PP/1S1K1+b3/L2G4L[GGNRnlppss] w - - 0 38",
        3,
    ),
    ("minishogi", "+S1k2/2g1p/P4/1r3/K1R1B[Sgb] w - - 0 16", 3),
    ("xiangqi", "1r1ak1bnr/4a4/3cb4/p3pN2p/9/c4CP2/2P5P/2n1B1N2/4A2C1/3RKAB1R w - - 4 19", 2),
    ("janggi", "3a4r/6R2/3k3c1/4b1p2/6Cn1/2rN1B3/1P3C2P/5K3/3R5/5ABc1 w - - 1 34", 2),
    ("capablanca", "Q9/1N6k1/10/5P4/5K4/3P2R1p1/2P5P1/10 w - - 1 67", 3),
    ("atomic", "rn1qkb1r/ppp1pppp/3p1n2/5b2/8/N4P1N/PPPPP1PP/R1BQKB1R w KQkq - 2 4", 3),
    ("nocheckatomic", "rnbq1b1r/p1Nkpp1p/1pp2n2/3p4/3P2p1/3Q1PP1/PPP1P2P/R1B1KBNR w KQ - 0 8", 2),
    ("antichess", "r7/Q7/8/8/1n2p3/8/PPPP1P2/RNB1K1N1 b - - 0 14", 3),
    ("losers", "8/R7/4k2b/P7/8/1P4p1/1K6/8 b - - 0 36", 2),
    ("extinction", "2q1kb1r/1r2pppn/N2p3p/1p2N3/4P2P/P2PBQ2/1P3PP1/R3K2R w KQ - 3 20", 2),
    ("kinglet", "3r4/8/8/1PR1K2R/p7/6P1/7P/5r2 w - - 1 55", 3),
    ("horde", "5k2/5b1q/P2p3P/8/8/1r6/8/8 b - - 0 71", 3),
    ("3check", "5k2/8/p7/1p3PpP/1P6/P3R1K1/3p4/8 w - - 2+1 1 43", 3),
    ("kingofthehill", "8/4R2R/8/1p1ppkP1/8/4K3/8/8 w - - 5 55", 3),
    ("racingkings", "q7/3Q1K2/8/8/2R5/k1N5/8/8 w - - 11 38", 2),
    ("breakthrough", "ppppp3/1pp3p1/6P1/1PPp1p1p/8/3P1p1p/3PP3/PPP1PPP1 w - - 0 24", 2),
    ("petrified", "4*3/4Q2*/1k1*1N2/1p3K2/5*2/1p*3*1/4*3/8 w - - 2 75", 2),
    ("duck", "8/5Q2/8/8/5P2/2Q1P3/3K2PP/1k4*R w - - 3 46", 2),
    ("spartan", "8/1k6/3Q4/8/4R3/1P1K4/P7/8 w - - 3 71", 2),
    ("isolation", "2*3/*1*3/Pp****/1**2*/*1*1**/1****1/*****1/**1*** w - - 28 15", 2),
    ("clobber", "p1p1P/p1p1p/1P1PP/Pp3/p1PPP/p1P1p w - - 0 7", 3),
    ("ataxx", "6p/5p1/1P5/2PP3/1P1PP2/7/7 w - - 0 7", 2),
    (
        "flipello",
        "PPPPPp2/PPPPp1pP/PPPpPppP/PPPppPpP/PPPppPpP/PPPppPpP/PPpPPP1P/Pppp1P1P[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPppppppppppppppppppppppppppppppppp] w - - 0 28",
        3,
    ),
    ("dobutsu", "l2/1Gc/EEc/L1g[] w - - 0 24", 3),
    ("seirawan", "8/7k/6E1/7P/3p4/P7/2P2P2/3R1K2[] w - - 5 50", 2),
];

#[test]
fn a_forced_win_is_announced_and_carried_out() -> Result<(), Error> {
    for &(name, fen, moves) in WINS {
        let mut game = Game::builtin(name)?.with_fen(fen)?;
        let (winner, limits) = (game.turn(), Limits::new().nodes(300_000).mate(moves as u32));
        assert_eq!(Engine::new().search(&game, &limits).score(), Score::Mate(moves), "{name}");
        while game.outcome().is_none() {
            let defence = Limits::new().depth(3);
            let limits = if game.turn() == winner { &limits } else { &defence };
            play_out(&mut game, limits, 1)?;
        }
        assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(winner), "{name}");
    }
    Ok(())
}

/// The start of the game `mine`, which `text` describes.
fn described(text: &str) -> Result<Game, Error> {
    let mut catalogue = Catalogue::new();
    catalogue.add_file("mine.ini", text.as_bytes(), &[])?;
    Ok(Game::new(&catalogue.rules("mine")?))
}

#[test]
fn a_win_by_sacrifices_that_must_be_taken_is_seen_early() -> Result<(), Error> {
    let mut game = described("[mine:3check]\nmustCapture = true\n")?;
    game.play_line("Nc3 b6 g3 Bb7 Nb5 Bxh1 Nxc7 Qxc7 c3 Qxc3 bxc3 a5")?;
    assert_eq!(Engine::new().search(&game, &Limits::new().nodes(50_000)).score(), Score::Mate(6));
    Ok(())
}

fn three_in_a_row() -> Result<Game, Error> {
    let text = "[mine]\nmaxRank = 3\nmaxFile = 3\nimmobile = p\npieceDrops = true\n\
        startFen = 3/3/3[PPPPPpppp] w - - 0 1\nconnectN = 3\nstalemateValue = draw\n";
    described(text)
}

#[test]
fn three_in_a_row_is_drawn_unless_a_corner_is_answered_on_an_edge() -> Result<(), Error> {
    let (mut game, limits) = (three_in_a_row()?, Limits::new().depth(12));
    assert_eq!(Engine::new().search(&game, &limits).score(), Score::Centipawns(0));
    game.play("P@a1")?;
    game.play("P@b1")?;
    assert_eq!(Engine::new().search(&game, &limits).score(), Score::Mate(3));
    Ok(())
}

#[test]
fn a_pawn_is_not_dropped_for_mate_in_shogi() -> Result<(), Error> {
    let game = Game::builtin("shogi")?.with_fen("7nk/7s1/8G/9/9/9/9/9/K8[P] w - - 0 1")?;
    let analysis = Engine::new().search(&game, &Limits::new().depth(4));
    assert_ne!(analysis.score(), Score::Mate(1));
    Ok(())
}

fn king_and_rook_mate(name: &str, fen: &str, nodes: u64) -> Result<(), Error> {
    let mut game = Game::builtin(name)?.with_fen(fen)?;
    play_out(&mut game, &Limits::new().nodes(nodes), 200)?;
    let ending = game.outcome().map(|outcome| (outcome.winner(), outcome.reason()));
    assert_eq!(ending, Some((Some(Side::White), Reason::Checkmate)), "{}", game.fen());
    Ok(())
}

#[test]
fn king_and_rook_beat_a_king_on_8x8() -> Result<(), Error> {
    king_and_rook_mate("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", 10_000)
}

#[test]
fn king_and_rook_beat_a_king_on_14x10() -> Result<(), Error> {
    king_and_rook_mate("rutland", "14/14/14/14/7k6/14/14/14/14/R5K7 w - - 0 1", 30_000)
}

#[test]
fn a_search_keeps_to_its_nodes_however_many_moves_there_are() -> Result<(), Error> {
    for name in ["amazons", "duck"] {
        let analysis = Engine::new().search(&Game::builtin(name)?, &Limits::new().nodes(5_000));
        assert!((5_000..5_200).contains(&analysis.nodes), "{name}: {}", analysis.nodes);
    }
    Ok(())
}

#[test]
fn a_search_on_one_thread_is_repeatable() -> Result<(), Error> {
    let search = || {
        let analysis = Engine::new().search(&Game::builtin("crazyhouse")?, &Limits::new().depth(7));
        Ok::<_, Error>((analysis.nodes, analysis.score(), analysis.best_move()))
    };
    assert_eq!(search()?, search()?);
    Ok(())
}

#[test]
fn several_threads_find_a_mate_and_several_lines_come_in_order() -> Result<(), Error> {
    let (name, fen, moves) = WINS[0];
    let (game, mut engine) = (Game::builtin(name)?.with_fen(fen)?, Engine::new());
    engine.set_threads(3);
    let analysis = engine.search(&game, &Limits::new().depth(8).lines(3));
    assert_eq!(analysis.score(), Score::Mate(moves));
    let mut firsts: Vec<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
    firsts.dedup();
    assert_eq!(firsts.len(), 3);
    Ok(())
}

/// A game on 16x16 whose ranks, from the top down, are `black` and then the same for White.
fn crowded(parent: &str, black: &[&str], more: &str) -> Result<Game, Error> {
    let (black, empty) = (black.join("/"), "16/".repeat(16 - 2 * black.len()));
    let white = Vec::from_iter(black.rsplit('/')).join("/").to_uppercase();
    let text = format!(
        "format = 1\nextends = '{parent}'\nboard = '16x16'\nstart = '{black}/{empty}{white}'\ncastling = []\n{more}"
    );
    Ok(Game::new(&Rules::from_toml(&text)?))
}

#[test]
fn the_first_depth_is_short_however_many_captures_or_moves_there_are() -> Result<(), Error> {
    let (first, full) = ("kqqqqqqqqqqqqqqq", "qqqqqqqqqqqqqqqq");
    let queens = crowded("chess", &[first, full, full, full, full, full, full, full], "")?;
    let ducks = crowded("duck", &[first, full], "pieces.Q.moves = 'QmU'")?;
    assert!(ducks.legal_moves().len() > 1_000_000);
    for game in [queens, ducks] {
        let analysis = Engine::new().search(&game, &Limits::new().depth(1));
        assert!(analysis.depth == 1 && analysis.best_move().is_some());
        assert!(analysis.nodes < 40_000, "{} nodes in {game:?}", analysis.nodes);
    }
    Ok(())
}

#[test]
fn a_capture_that_ends_the_game_is_tried_first_under_unusual_captures() -> Result<(), Error> {
    let text = "format = 1\nextends = 'extinction'\ncaptures.of_own = '*'";
    // A queen that takes a guarded queen wins, for it is the last of its kind.
    let fen = "rnbqkbnr/ppp2ppp/8/8/8/8/PPPB1PPP/RNBQK1NR w - - 0 1";
    let game = Game::new(&Rules::from_toml(text)?).with_fen(fen)?;
    let analysis = Engine::new().search(&game, &Limits::new().depth(5).nodes(100_000));
    assert_eq!(analysis.depth, 5, "after {} nodes", analysis.nodes);
    Ok(())
}

#[test]
fn a_mate_in_one_is_found_with_no_time_at_all() -> Result<(), Error> {
    // The captures come first, and lead to long exchanges.
    let fen = "kr6/pp6/3P4/1N6/8/3qqqqq/3QQQQQ/K7 w - - 0 1";
    let game = Game::builtin("chess")?.with_fen(fen)?;
    for limits in [Limits::new().nodes(1), Limits::new().time(Duration::ZERO)] {
        let analysis = Engine::new().search(&game, &limits);
        assert_eq!((analysis.score(), analysis.depth), (Score::Mate(1), 1));
    }
    Ok(())
}

/// The engine plays on from each of its lines, which must all be legal. A game may go on for ever
/// where nothing limits it, so this returns whether it has ended.
fn finishes_a_game(rules: &Rules) -> bool {
    let mut game = Game::new(rules);
    if let Err(error) = play_out(&mut game, &Limits::new().nodes(1).depth(3), 400) {
        panic!("{} at {}: {error}", rules.name(), game.fen());
    }
    game.outcome().is_some()
}

/// An engine that has lost its aim in some family of games shuffles its pieces about in them.
fn assert_most_are_finished(catalogue: &Catalogue, names: &[&str]) {
    let is_unfinished = |name: &&&str| !finishes_a_game(&catalogue.rules(name).unwrap());
    let unfinished: Vec<_> = names.iter().filter(is_unfinished).collect();
    assert!(unfinished.len() * 20 < names.len(), "{unfinished:?}");
}

#[test]
fn the_engine_plays_itself_in_every_built_in_game() {
    let catalogue = Catalogue::new();
    assert_most_are_finished(&catalogue, &catalogue.names());
}

#[test]
#[ignore = "needs the path of a variants.ini in VARIANTS_INI"]
fn the_engine_plays_itself_in_every_game_of_a_file() -> Result<(), Box<dyn std::error::Error>> {
    let (path, mut catalogue) = (env::var("VARIANTS_INI")?, Catalogue::new());
    let names = catalogue.add_file(&path, &fs::read(&path)?, &[])?;
    assert_most_are_finished(&catalogue, &Vec::from_iter(names.iter().map(String::as_str)));
    Ok(())
}

#[test]
fn an_engine_can_be_used_where_a_panic_is_caught() {
    let (mut engine, game) = (Engine::new(), Game::builtin("chess").unwrap());
    let depth =
        std::panic::catch_unwind(move || engine.search(&game, &Limits::new().depth(1)).depth);
    assert_eq!(depth.ok(), Some(1));
}
