//! Moves and positions as people write them: each is read as it was meant, or refused.

use rutland::{Catalogue, Error, Game, Rules};

fn at(name: &str, fen: &str) -> Result<Game, Error> {
    Game::from_fen(&Rules::builtin(name)?, fen)
}

/// The move in coordinates, or the error.
fn read(game: &Game, text: &str) -> String {
    game.parse_move(text).and_then(|mv| game.uci(mv)).unwrap_or_else(|it| it.message().to_owned())
}

#[test]
fn a_plus_promotes_in_shogi_whether_or_not_the_move_checks() -> Result<(), Error> {
    let mut game = Game::builtin("shogi")?;
    game.play_line("Pc4 Pg6")?;
    for text in ["Bxh8+", "Bxh8=+", "Bb2xh8+", "b2-h8+", "Bxh8+!", "Bxh8=+B"] {
        assert_eq!(read(&game, text), "b2h8+", "{text}");
    }
    for (text, uci) in [("Bg7+", "b2g7+"), ("Bg7++", "b2g7+"), ("Bg7=", "b2g7"), ("Bg7", "b2g7")] {
        assert_eq!(read(&game, text), uci);
    }
    assert_eq!(game.san(game.parse_move("b2g7")?)?, "Bg7=");
    assert_eq!(game.san(game.parse_move("b2g7+")?)?, "Bg7=+B+");
    assert!(read(&game, "Pa4+").ends_with("it can neither promote nor check"));
    Ok(())
}

#[test]
fn a_plus_is_a_check_where_nothing_can_promote() -> Result<(), Error> {
    let game = at("shogi", "4k4/9/3G5/9/9/9/9/7R1/K8[S] w")?;
    for (text, uci) in [("Re2+", "h2e2"), ("Gd8+", "d7d8"), ("S@e8+", "S@e8")] {
        assert_eq!(read(&game, text), uci);
        assert_eq!(game.san(game.parse_move(uci)?)?, text);
    }
    Ok(())
}

#[test]
fn a_minus_turns_a_piece_back() -> Result<(), Error> {
    assert_eq!(read(&Game::builtin("kyotoshogi")?, "+La2-"), "a1a2-");
    Ok(())
}

#[test]
fn a_soldier_needs_no_letter() -> Result<(), Error> {
    assert_eq!(read(&Game::builtin("xiangqi")?, "e5"), "e4e5");
    assert_eq!(read(&at("shogi", "4k4/9/4p4/4P4/9/9/9/9/4K4 w")?, "exe7+"), "e6e7+");
    let birds = at("torishogi", "3k3/7/7/7/2P4/3S3/3K3 w")?;
    assert_eq!(read(&birds, "d3"), "d2d3");
    assert!(birds.parse_move("Pc5").is_ok() && birds.parse_move("c5").is_err());
    let janggi = Game::builtin("janggi")?;
    assert_eq!([read(&janggi, "ab4"), read(&janggi, "b4")], ["a4b4", "`b4` is ambiguous"]);
    Ok(())
}

#[test]
fn a_small_b_is_a_bishop_only_where_it_can_be_nothing_else() -> Result<(), Error> {
    let game = at("chess", "4k3/8/8/8/8/8/1P6/4BK2 w")?;
    assert_eq!(read(&game, "bc3"), "e1c3");
    assert_eq!(read(&game, "bb4"), "`bb4` is ambiguous");
    assert_eq!(read(&game, "B1c3"), "e1c3");
    assert!(read(&game, "b1c3").ends_with("White has no piece on b1"));
    assert_eq!(read(&at("chess", "4k3/8/8/8/8/2n5/1P6/4BK2 w")?, "bc3"), "b2c3");
    Ok(())
}

#[test]
fn what_the_rules_make_impossible_is_refused() {
    for (name, fen, cause) in [
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/R3K4 w", "face each other"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/R1K6 w", "general cannot stand on c1"),
        ("xiangqi", "3k5/9/9/9/2B6/9/9/9/9/4K4 w", "elephant cannot stand on c6"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/1B2K4 w", "elephant cannot stand on b1"),
        ("xiangqi", "3ka4/9/9/9/9/9/9/9/9/4K4 w", "advisor cannot stand on e10"),
        ("xiangqi", "3k5/9/9/9/9/9/9/P8/9/4K4 w", "soldier cannot stand on a3"),
        ("xiangqi", "3k5/9/9/9/9/1P7/9/9/9/4K4 w", "soldier cannot stand on b5"),
        ("crazyhouse", "P3k3/8/8/8/8/8/8/4K3[n] w", "pawn cannot stand on a8"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/1P2K3[] b", "pawn cannot stand on b1"),
        ("racingkings", "8/8/8/8/8/k6R/8/7K b", "in check"),
        ("shogi", "P3k4/9/9/9/9/9/9/9/4K4[] w", "pawn cannot stand on a9"),
        ("shogi", "4k4/9/9/9/9/9/9/n8/4K4[] w", "knight cannot stand on a2"),
        ("shogi", "4k4/9/9/P8/9/9/P8/9/4K4[] w", "one too many for file a"),
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4[+P] w", "cannot be in hand"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 +1+0", "does not count checks"),
    ] {
        let error = at(name, fen).expect_err(fen);
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn what_is_only_unusual_is_read() -> Result<(), Error> {
    for (name, fen, written) in [
        ("xiangqi", "3k5/9/9/9/1P7/9/9/9/9/4K4 r", "3k5/9/9/9/1P7/9/9/9/9/4K4 w - - 0 1"),
        ("shogi", "+P3k4/9/9/9/9/9/9/9/P3K4[] w", "+P3k4/9/9/9/9/9/9/9/P3K4[] w - - 0 1"),
        ("kyotoshogi", "P1k2/5/5/5/2K2[] b", "P1k2/5/5/5/2K2[] b - - 0 1"),
        ("makruk", "4k3/8/8/8/8/8/P7/3K4 w", "4k3/8/8/8/8/8/P7/3K4 w - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 +0+0", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
    ] {
        assert_eq!(at(name, fen)?.fen(), written);
    }
    let rules =
        Rules::from_toml("format = 1\nextends = 'xiangqi'\nstart = '4k4/9/9/9/9/9/9/9/9/R3K4'")?;
    assert!(Game::from_fen(&rules, &Game::new(&rules).fen()).is_ok());
    Ok(())
}

#[test]
fn a_record_opens_from_a_start_that_no_game_leads_to() -> Result<(), Error> {
    let fen = "3k5/9/9/9/9/9/9/9/9/1B2K4 w - - 0 1";
    let text = format!("[Variant \"xiangqi\"]\n[FEN \"{fen}\"]\n\n*\n");
    let record = rutland::pgn::Reader::new(text.as_bytes()).next().unwrap()?;
    assert_eq!(record.game().fen(), fen);
    Ok(())
}

#[test]
fn the_counts_of_a_fen_stay_readable() -> Result<(), Error> {
    let mut game = at("chess", "4k3/8/8/8/8/8/8/4K3 b - - 1000000000 1000000000")?;
    game.play("Kd8")?;
    assert_eq!(game.with_fen(&game.fen())?.fen(), game.fen());
    Ok(())
}

#[test]
fn every_position_and_move_of_a_random_game_reads_back() -> Result<(), Error> {
    let mut chance = fastrand::Rng::with_seed(1);
    for name in Catalogue::new().names() {
        let mut game = Game::builtin(name)?;
        for _ in 0..120 {
            let again = game.with_fen(&game.fen());
            assert_eq!(again.map(|again| again.fen()), Ok(game.fen()), "{name}");
            let Some(mv) = chance.choice(game.legal_moves()) else { break };
            assert_eq!(game.parse_move(&game.san(mv)?), Ok(mv), "{game:?}");
            game.play_move(mv)?;
        }
    }
    Ok(())
}
