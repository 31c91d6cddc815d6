//! Sentences about the games, one rule at a time.

use rutland::{Error, Game, Reason, Rules, Side};

type Result<T = ()> = std::result::Result<T, Error>;

/// The position `fen` of chess with the `changes`, which are TOML.
fn chess_with(changes: &str, fen: &str) -> Result<Game> {
    let rules = Rules::from_toml(&format!("format = 1\nextends = 'chess'\n{changes}"))?;
    Game::new(&rules).with_fen(fen)
}

/// `game` after `moves`, which spaces set apart.
fn after(mut game: Game, moves: &str) -> Result<Game> {
    moves.split_whitespace().try_for_each(|text| game.play(text).map(drop))?;
    Ok(game)
}

fn is_legal(game: &Game, text: &str) -> bool {
    game.parse_move(text).is_ok()
}

#[test]
fn a_king_that_is_flipped_must_be_safe_on_its_new_side() -> Result {
    let game = chess_with("flipping = 'adjacent'", "r3k3/8/8/8/8/8/8/4K2R w - -")?;
    assert!(is_legal(&game, "Rh7"));
    let game = game.with_fen("r3k3/7R/8/8/8/8/8/4K3 w - -")?;
    assert!(!is_legal(&game, "Rf7"));
    Ok(())
}

#[test]
fn a_last_royal_piece_is_kept_safe_where_a_wall_may_stand_for_a_move() -> Result {
    let rules = "last_royal.pieces = 'Q'\nwalls.instead_of_move = true";
    let game = chess_with(rules, "r3k3/8/8/8/8/8/8/1Q2K3 w - -")?;
    assert!(is_legal(&game, "Qb2") && !is_legal(&game, "Qa1"));
    Ok(())
}

#[test]
fn a_king_does_not_castle_across_the_gaze_of_the_other() -> Result {
    for more in ["", "last_royal.pieces = 'Q'"] {
        let rules = format!("facing_kings = 'forbidden'\n{more}");
        let game = chess_with(&rules, "5k2/8/8/8/8/8/8/R3K2R w KQ -")?;
        assert!(is_legal(&game, "O-O-O") && !is_legal(&game, "O-O"));
    }
    Ok(())
}

#[test]
fn drops_fill_the_opening_squares_first() -> Result {
    let game = chess_with("hands.opening = 'd4'", "4k3/8/8/8/8/8/8/4K3[Nn] w - -")?;
    assert!(!is_legal(&game, "N@a1"));
    assert!(is_legal(&after(game, "N@d4")?, "N@a1"));
    Ok(())
}

#[test]
fn a_closed_gate_ends_the_first_moves_of_a_piece_that_can_never_return() -> Result {
    let rules = "gates.rank = 2\npieces.P.moves = 'fmWfcFifmW2'";
    let game = chess_with(rules, "4k3/8/8/8/8/8/PP6/4K3 w A -")?;
    assert!(is_legal(&game, "a4") && !is_legal(&game, "b4"));
    Ok(())
}

#[test]
fn a_capture_en_passant_passes_over_a_promotion_that_is_not_for_it() -> Result {
    let rules = "pieces.P.promotion = [
        { zone = 'rank 6', to = 'N', automatic = true, by_en_passant = false },
        { zone = 'rank 6', to = 'QR' },
    ]";
    let game = chess_with(rules, "4k3/8/8/3pP3/8/8/8/4K3 w - d6")?;
    assert_eq!(after(game, "exd6=R")?.fen(), "4k3/8/3R4/8/8/8/8/4K3 b - - 0 1");
    Ok(())
}

#[test]
fn the_position_after_a_king_is_blown_up_can_be_set_up_again() -> Result {
    let rules = "blast = {}\nhands.keep_captures = true";
    let game = after(chess_with(rules, "3qk3/8/8/8/8/8/8/r2RK2r[] w - -")?, "Rxd8")?;
    assert_eq!(game.fen(), "8/8/8/8/8/8/8/r3K2r[KQr] b - - 0 1");
    assert_eq!(game.with_fen(&game.fen())?.fen(), game.fen());
    Ok(())
}

#[test]
fn facing_kings_excuse_no_check_where_nobody_may_pass() {
    let refused = chess_with("facing_kings = 'challenge'", "R3k3/8/8/8/8/8/8/4K3 w - -");
    assert!(refused.unwrap_err().message().contains("is in check"));
}

#[test]
fn an_open_gate_behind_a_rook_is_no_right_to_castle_once_the_king_has_moved() -> Result {
    let rules = "shuffled_castling = true\nhands = {}\ngates.admit = true";
    let game = after(chess_with(rules, "4k3/8/8/8/8/8/8/4K2R[Q] w HE -")?, "Kf1 Kd8")?;
    assert!(!is_legal(&game.with_fen(&game.fen())?, "O-O"));
    Ok(())
}

#[test]
fn a_fen_keeps_rights_with_letters_of_their_own_in_a_game_with_gates() -> Result {
    let rules = "castling = { king = 'e1-g1', partner = 'h1-f1' }\ngates = {}";
    let game = chess_with(rules, "4k3/8/8/8/8/8/8/4K2R w K -")?;
    assert!(is_legal(&game.with_fen(&game.fen())?, "O-O"));
    Ok(())
}

#[test]
fn a_shuffled_right_on_the_k_file_is_not_the_short_one_too() -> Result {
    let rules = Rules::builtin("rutland")?.with_shuffled_castling()?;
    let game = Game::new(&rules).with_fen("6k7/14/14/14/14/14/14/14/14/10RK1R w K -")?;
    assert!(game.fen().ends_with(" w K - 0 1"), "{}", game.fen());
    Ok(())
}

#[test]
fn a_reborn_rook_castles_only_with_a_king_that_has_never_moved() -> Result {
    let game = Game::builtin("circe")?.with_fen("4k3/8/8/8/r7/8/8/4K2R w K -")?;
    let reborn = after(game.clone(), "Rh3 Ra3 Rg3 Rc3 Rh3 Rxh3")?;
    assert_eq!(reborn.fen(), "4k3/8/8/8/8/7r/8/4K2R w K - 0 4");
    assert_eq!(after(game, "Rh3 Ra3 Kd1 Rc3 Ke1 Rxh3")?.fen(), "4k3/8/8/8/8/7r/8/4K2R w - - 0 4");
    Ok(())
}

#[test]
fn a_king_does_not_take_a_piece_whose_rebirth_would_check_it() -> Result {
    let game = Game::builtin("circe")?.with_fen("4k3/8/8/8/8/8/3q4/4K3 w - -")?;
    assert!(!is_legal(&game, "Kxd2"));
    assert!(is_legal(&game.with_fen("3k4/8/8/8/8/8/3q4/4K3 w - -")?, "Kxd2"));
    Ok(())
}

/// The answers are python-chess's, but for shatranj's.
#[test]
fn material_that_cannot_win_is_a_draw() -> Result {
    for (name, board, is_drawn) in [
        ("atomic", "6k1/8/8/8/8/2R5/8/1K6", true),
        ("atomic", "6k1/8/8/8/8/2N2N2/8/1K6", true),
        ("atomic", "6k1/8/8/8/8/2N2B2/8/1K6", false),
        ("atomic", "6k1/8/8/8/8/2Q5/8/1K6", false),
        ("atomic", "6k1/1b6/8/8/8/2B5/8/1K6", true),
        ("atomic", "6k1/b7/8/8/8/2B5/8/1K6", false),
        ("antichess", "8/1b6/8/8/8/8/8/B1B5", true),
        ("antichess", "8/1b6/8/8/8/8/8/1BB5", false),
        ("3check", "8/1k6/8/8/8/8/6K1/8", true),
        ("3check", "8/1k6/8/8/8/8/6K1/N7", false),
        ("shatranj", "8/1k6/8/8/8/8/6K1/8", true),
    ] {
        let game = Game::builtin(name)?.with_fen(board)?;
        let reason = game.outcome().map(|outcome| outcome.reason());
        assert_eq!(reason, is_drawn.then_some(Reason::InsufficientMaterial), "{name} {board}");
    }
    Ok(())
}

#[test]
fn a_bare_king_can_win_only_where_something_other_than_a_piece_wins() -> Result {
    for (name, can_win) in [("chess", false), ("3check", false), ("kingofthehill", true)] {
        let game = Game::builtin(name)?.with_fen("k7/8/8/8/8/8/P7/K7")?;
        assert_eq!([game.can_win(Side::White), game.can_win(Side::Black)], [true, can_win]);
    }
    Ok(())
}

#[test]
fn an_atomic_king_castles_into_the_shelter_of_its_rook() -> Result {
    let game = Game::builtin("atomic")?.with_fen("8/6p1/8/8/8/8/1P2k3/R3K1r1 w Q")?;
    assert!(is_legal(&game, "O-O-O"));
    Ok(())
}

#[test]
fn a_piece_that_cannot_take_the_king_gives_no_check() -> Result {
    let start = Game::builtin("chess")?.fen();
    let game = after(chess_with("pieces.Q.cannot_capture = 'K'", &start)?, "f3 e5 g4 Qh4")?;
    assert!(!game.is_check() && is_legal(&game, "Kf2") && is_legal(&game, "a3"));
    Ok(())
}

#[test]
fn a_move_cannot_both_build_a_wall_and_use_a_gate() {
    let error = Rules::from_toml("format = 1\nextends = 'seirawan'\nwalls = {}").unwrap_err();
    assert!(error.message().contains("both build a wall"), "{error}");
}
