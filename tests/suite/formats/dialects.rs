//! PGN as XBoard, the servers and shogi players write it.

use rutland::{
    Error,
    pgn::{Reader, Record},
};

const XBOARD: &str = "[Event \"Computer Chess Game\"]";

fn read(tags: &str, variant: &str, moves: &str) -> Result<Record, Error> {
    let text = format!("{tags}\n[Variant \"{variant}\"]\n\n{moves}");
    let record = Reader::new(text.as_bytes()).next().expect("there is a game")?;
    let again = Reader::new(record.to_pgn()?.as_bytes()).next().expect("it was written")?;
    assert_eq!(again.game().fen(), record.game().fen(), "{text}");
    Ok(record)
}

/// The moves in coordinates.
fn line(tags: &str, variant: &str, moves: &str) -> Result<String, Error> {
    let record = read(tags, variant, moves)?;
    let (mut game, mut texts) = (record.start(), Vec::new());
    for mv in record.game().history() {
        texts.push(game.uci(mv)?);
        game.play_move(mv)?;
    }
    Ok(texts.join(" "))
}

fn fen(fen: &str) -> String {
    format!("[FEN \"{fen}\"]")
}

#[test]
fn xboard_counts_ten_ranks_from_zero() -> Result<(), Error> {
    assert_eq!(line(XBOARD, "grand", "1. e4 e6")?, "e3e5 e8e7");
    assert_eq!(line("", "grand", "1. e4 e6")?, "e3e4 e8e6");
    assert_eq!(line("[Dialect \"XBoard\"]", "grand", "1. e4 e6")?, "e3e5 e8e7");
    assert_eq!(line(XBOARD, "xiangqi", "1. e4 Hg7 2. Ri1")?, "e4e5 h10g8 i1i2");
    Ok(())
}

#[test]
fn the_moves_tell_how_ranks_count_where_the_tags_do_not() -> Result<(), Error> {
    assert_eq!(line("", "grand", "1. e3 d5 2. h4 Cd7")?, "e3e4 d8d6 h3h5 f9d8");
    assert_eq!(line(XBOARD, "grand", "1. Nc4")?, "b2c4");
    // One move proves nothing, and may be mistyped.
    assert!(line("", "grand", "1. e3").unwrap_err().message().contains("`e3`"));
    assert!(line("", "grand", "1. e3 d5 2. h4 Cd7 3. Qa9").unwrap_err().line().is_some());
    Ok(())
}

#[test]
fn a_plus_in_shogi_is_a_promotion_unless_the_record_marks_checks() -> Result<(), Error> {
    for (tags, moves, last) in [
        ("", "2. Bxh8+ Gf8", "b2h8+ f9f8"),
        ("", "2. Bg7+ Gf8 3. +Bxg6", "b2g7+ f9f8 g7g6"),
        (XBOARD, "2. Bg7+", "b2g7+"),
        ("", "2. b2g7+", "b2g7+"),
        ("", "2. Bg7+", "b2g7"),
        ("", "2. Bg7+ Gf8 3. Bxh8=+B", "b2g7 f9f8 g7h8+"),
        ("", "2. Bg7+ Gf8 3. Bxf8+ Kxf8", "b2g7 f9f8 g7f8 e9f8"),
    ] {
        let played = line(tags, "shogi", &format!("1. Pc4 Pg6 {moves}"))?;
        assert_eq!(played, format!("c3c4 g7g6 {last}"), "{moves}");
    }
    Ok(())
}

#[test]
fn castling_rights_show_that_a_game_is_shuffled() -> Result<(), Error> {
    let start = "bnnqrkrb/pppppppp/8/8/8/8/PPPPPPPP/BNNQRKRB w";
    for (variant, rights, name) in [("", "GEge", "chess960"), ("Atomic", "KQkq", "atomic")] {
        let record = read(&fen(&format!("{start} {rights}")), variant, "1. O-O")?;
        assert_eq!(record.game().rules().name(), name);
        assert!(record.game().fen().contains("/BNNQRRKB b ge "));
    }
    let stale = read(&fen("4k3/8/8/8/8/8/8/R4RK1 w KQ"), "", "*")?;
    assert_eq!(stale.game().fen(), "4k3/8/8/8/8/8/8/R4RK1 w - - 0 1");
    assert_eq!(stale.game().rules().name(), "chess");
    Ok(())
}

#[test]
fn a_wild_game_castles_short_and_long_from_either_middle_file() -> Result<(), Error> {
    let start = fen("r2k3r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq");
    for variant in ["wild/0", "wild/1", "wildcastle"] {
        assert_eq!(line(&start, variant, "1. O-O O-O")?, "e1g1 d8b8");
        assert_eq!(line(&start, variant, "1. O-O o-o-o")?.split(' ').next_back(), Some("d8f8"));
    }
    Ok(())
}

#[test]
fn xboard_calls_the_shorter_castling_short_on_either_wing() -> Result<(), Error> {
    let start = fen("r3k4r/pppppppppp/10/10/10/10/PPPPPPPPPP/R3K4R w KQkq");
    assert_eq!(line(&format!("{XBOARD} {start}"), "janus", "1. O-O O-O-O")?, "e1b1 e8i8");
    assert_eq!(line(&start, "janus", "1. O-O O-O-O")?, "e1i1 e8b8");
    Ok(())
}

#[test]
fn xboard_writes_a_queen_for_a_promotion_that_was_not_open() -> Result<(), Error> {
    let start = fen("k9/10/10/4P5/10/10/10/10/10/KQ8 w");
    assert_eq!(line(&format!("{XBOARD} {start}"), "grand", "1. e7=Q")?, "e7e8");
    assert!(line(&start, "grand", "1. e8=Q").is_err());
    Ok(())
}

#[test]
fn other_wild_games_are_chess_from_their_fen() -> Result<(), Error> {
    let start = fen("nbrkqrbn/pppppppp/8/8/8/8/PPPPPPPP/NBRKQRBN w KQkq");
    let record = read(&start, "wild/2", "1. c4")?;
    assert_eq!(record.game().fen(), "nbrkqrbn/pppppppp/8/8/2P5/8/PP1PPPPP/NBRKQRBN b - - 0 1");
    assert!(read("", "wild/5", "*").unwrap_err().message().contains("needs a `FEN` tag"));
    Ok(())
}
