//! Sentences about long turns, unusual captures, and pieces that change each other.

use rutland::{Engine, Error, Game, Limits, Rules, Score, Side};

type Result<T = ()> = std::result::Result<T, Error>;

/// The built-in game `name` from `fen`, or from its start, after `moves`.
fn after(name: &str, fen: Option<&str>, moves: &str) -> Result<Game> {
    let start = Game::builtin(name)?;
    let mut game = fen.map_or(Ok(start.clone()), |fen| start.with_fen(fen))?;
    game.play_line(moves)?;
    Ok(game)
}

fn board(game: &Game) -> String {
    game.fen().split(' ').next().unwrap().to_owned()
}

#[test]
fn a_check_ends_a_turn_and_shortens_no_later_one() -> Result {
    let game = after("progressive", None, "e4 f5 e6 Qh5+")?;
    assert_eq!((game.turn(), game.moves_left(), game.is_mid_turn()), (Side::Black, 4, false));
    assert!(game.fen().ends_with(" b4 KQkq - 1 2"), "{}", game.fen());
    Ok(())
}

#[test]
fn both_pawns_of_a_turn_can_be_taken_en_passant_but_only_at_its_start() -> Result {
    let fen = Some("4k3/1p3p2/8/2P1P3/8/8/8/4K3 b2 - - 0 5");
    let both = after("marseillais", fen, "b5 f5 cxb6 exf6")?;
    assert_eq!(board(&both), "4k3/8/1P3P2/8/8/8/8/4K3");
    assert!(after("marseillais", fen, "b5 f5 Kd1 exf6").is_err());
    Ok(())
}

#[test]
fn a_fen_with_several_moves_left_needs_a_game_that_has_them() -> Result {
    let error = Game::builtin("chess")?.with_fen("4k3/8/8/8/8/8/8/4K3 w2").unwrap_err();
    assert!(error.message().contains("a turn is one move"), "{error}");
    Ok(())
}

#[test]
fn the_engine_counts_a_win_in_turns_and_finds_it_in_each_new_game() -> Result {
    for (name, fen, turns) in [
        ("marseillais", "6k1/5ppp/8/8/8/8/P7/R3K3 w2 - - 0 9", 1),
        ("doublemove", "4k3/8/8/8/8/8/8/R3K3 w2 - - 0 9", 1),
        ("monster", "8/8/4k3/8/4K3/8/8/8 w2 - - 0 9", 1),
        ("progressive", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w3 KQkq - 0 2", 1),
        ("benedict", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", 1),
    ] {
        let analysis = Engine::new().search(&after(name, Some(fen), "")?, &Limits::new().depth(5));
        assert_eq!(analysis.score(), Score::Mate(turns), "{name}");
    }
    Ok(())
}

#[test]
fn the_engine_does_not_capture_its_way_into_the_enemy_camp() -> Result {
    // The queen would take a pawn, and be Black's.
    let game = after("andernach", Some("4k3/8/8/p7/8/8/8/Q3K3 w - - 0 1"), "")?;
    let best = Engine::new().search(&game, &Limits::new().depth(1)).best_move().unwrap();
    assert!(!game.is_capture(best));
    Ok(())
}

#[test]
fn a_pawn_that_can_be_taken_en_passant_is_paralysed_and_gives_no_check() -> Result {
    let game = after("madrasi", Some("8/8/8/2k5/4p3/8/3P4/4K3 w - - 0 1"), "d4")?;
    assert!(!game.is_check() && game.parse_move("exd3").is_ok());
    Ok(())
}

#[test]
fn a_lion_names_both_legs_of_a_capture_on_its_way() -> Result {
    let game = after("chushogi", Some("10gk/12/12/12/5p6/5p6/5N6/12/12/12/12/KG10 w"), "")?;
    let both = game.parse_move("f6f7,f7f8")?;
    assert_eq!((game.san(both)?.as_str(), game.changes(both)?.len()), ("f6f7,f7f8", 3));
    Ok(())
}

#[test]
fn families_that_cannot_go_together_are_refused_at_their_line() {
    for (changes, cause) in [
        ("blast = {}\ncaptures.without_moving = '*'", "arrives nowhere"),
        ("endings.bare_king = true\nturns.moves = 2", "only for turns of one move"),
        ("hands.keep_captures = true\nrebirth = {}", "cannot both"),
        ("\ntrading.pieces = 'Q'", "share a field"),
    ] {
        let error =
            Rules::from_toml(&format!("format = 1\nextends = 'chess'\n{changes}")).unwrap_err();
        assert!(error.message().contains(cause) && error.to_string().contains(":4:"), "{error}");
    }
}

#[test]
fn betza_strings_imply_castling_passing_and_half_a_board() -> Result {
    let changes =
        "castling = []\npieces.K.moves = 'KisO3'\npieces.Q.moves = 'mcabK'\npieces.R.moves = 'fW*'";
    let rules = Rules::from_toml(&format!("format = 1\nextends = 'chess'\n{changes}"))?;
    let game = Game::from_fen(&rules, "4k3/8/8/8/3Q4/8/8/R3K3 w Q")?;
    let legal: Vec<_> = game.legal_moves().map(|mv| game.uci(mv).unwrap()).collect();
    for (text, is_legal) in [("e1b1", true), ("e1e1", true), ("a1a4", true), ("a1a5", false)] {
        assert_eq!(legal.iter().any(|it| it == text), is_legal, "{text}");
    }
    Ok(())
}
