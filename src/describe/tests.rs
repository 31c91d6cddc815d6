use super::*;
use crate::{Catalogue, Error, Square};

fn movement(betza: &str, side: Side) -> Result<Movement, Error> {
    let text = format!("format = 1\nextends = 'chess'\npieces.X.moves = '{betza}'");
    Ok(movements(&Rules::from_toml(&text)?, side)
        .into_iter()
        .find(|movement| movement.piece.symbol() == "X")
        .expect("the new piece"))
}

fn topic(game: &str, title: &str) -> Result<String, Error> {
    let topics = topics(&Rules::builtin(game)?);
    Ok(topics.iter().find(|topic| topic.title == title).expect("the topic").sentences.join(" "))
}

#[test]
fn moves_that_differ_only_in_direction_make_one_sentence() -> Result<(), Error> {
    for (betza, words) in [
        ("Q", "Moves any number of squares in any direction."),
        ("WfF", "Moves one square orthogonally or diagonally forward."),
        ("N", "Moves in an L of 2 by 1, jumping anything between."),
        ("nN", "Moves in an L of 2 by 1, unless a piece is in the way."),
        ("R4", "Moves up to 4 squares orthogonally."),
        (
            "cpR",
            "Captures any number of squares orthogonally, jumping exactly one piece on the way.",
        ),
    ] {
        assert_eq!(movement(betza, Side::White)?.sentences, [words], "{betza}");
    }
    Ok(())
}

#[test]
fn a_diagram_shows_the_squares_that_the_piece_attacks() -> Result<(), Error> {
    let centre: Square = "d4".parse()?;
    for betza in ["N", "fmWfcF", "RN", "nN", "flFbR2"] {
        for side in Side::BOTH {
            let Movement { piece, marks, radius, .. } = movement(betza, side)?;
            let on_board = |mark: &Mark| Square::at((3 + mark.right) as u8, (3 + mark.up) as u8);
            let mut shown: Vec<_> = marks.iter().filter(|it| it.captures).map(on_board).collect();
            shown.sort();
            let attacks = piece.attacks_from(centre);
            let near: Vec<_> = attacks.iter().filter(|at| at.file().max(at.rank()) < 7).collect();
            assert_eq!((radius, shown), (3, near), "{betza} for {side}");
        }
    }
    Ok(())
}

#[test]
fn promotion_and_castling_name_their_pieces_and_squares() -> Result<(), Error> {
    assert_eq!(
        topic("chess", "Promotion")?,
        "A pawn becomes a queen, rook, bishop or knight when it moves to rank 8 (for Black, rank 1)."
    );
    assert!(
        topic("rutland", "Castling")?.starts_with("White's king may go g1–k1 with a rook n1–j1")
    );
    Ok(())
}

#[test]
fn every_built_in_game_says_how_it_is_won() -> Result<(), Error> {
    for name in Catalogue::new().names() {
        assert!(topic(name, "Winning")?.ends_with('.'), "{name}");
    }
    Ok(())
}

#[test]
fn each_family_of_rules_is_told() -> Result<(), Error> {
    for (game, title, words) in [
        ("crazyhouse", "Drops", "A pawn may be dropped only on ranks 2–7."),
        ("shogi", "Drops", "A pawn may not be dropped on a file where its side already has one."),
        ("shogi", "Winning", "Whoever mates by dropping a pawn loses."),
        ("minishogi", "Winning", "Sente loses when a position has occurred 4 times"),
        ("seirawan", "Gating", "on rank 1 (for Black, rank 8), a piece from the hand"),
        ("atomic", "Captures", "A pawn survives a blast next to it."),
        ("atomic", "Winning", "Blowing up the enemy king wins."),
        ("antichess", "Captures", "A player who can capture must."),
        ("antichess", "Winning", "A player left with no piece wins."),
        ("duck", "The duck", "After every move, the player moves the duck to any empty square."),
        ("3check", "Winning", "Giving 3 checks wins."),
        ("racingkings", "Check", "No move may give check."),
        ("kingofthehill", "Winning", "Bringing a king to d4, e4, d5 or e5 wins."),
        ("flipello", "Winning", "the side with more pieces on the board wins."),
        ("janggi", "Passing", "A player who is not in check may pass."),
        ("makruk", "Draws", "8 with 2 rooks, 16 with a rook"),
        ("sittuyin", "Promotion", "or a side's last one anywhere, may become a general."),
        ("spartan", "Promotion", "or general when it moves to rank 1."),
    ] {
        let text = topic(game, title)?;
        assert!(text.contains(words), "{game}: {text}");
    }
    Ok(())
}

#[test]
fn a_game_that_a_tiebreak_decides_promises_no_draw() -> Result<(), Error> {
    assert!(topics(&Rules::builtin("armageddon")?).iter().all(|topic| topic.title != "Draws"));
    assert!(topic("armageddon", "Winning")?.ends_with("In each of those cases Black wins."));
    Ok(())
}

#[test]
fn palaces_and_the_river_follow_from_where_pieces_may_go() -> Result<(), Error> {
    let xiangqi = landmarks(&Rules::builtin("xiangqi")?);
    let palaces = [("d1".parse()?, "f3".parse()?), ("d8".parse()?, "f10".parse()?)];
    assert_eq!((xiangqi.palaces, xiangqi.river), (palaces.to_vec(), Some(5)));
    assert_eq!(landmarks(&Rules::builtin("janggi")?).river, None);
    Ok(())
}

#[test]
fn a_hand_has_room_for_what_can_be_captured_turned_back() -> Result<(), Error> {
    let hands = landmarks(&Rules::builtin("minishogi")?).hands;
    let mut symbols: Vec<_> = hands.iter().map(Piece::to_string).collect();
    symbols.sort();
    assert_eq!(symbols.concat(), "BGPRSbgprs");
    Ok(())
}

#[test]
fn checks_and_points_are_tallied_for_each_side() -> Result<(), Error> {
    let game = Game::builtin("3check")?.with_fen("4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1")?;
    assert_eq!(Side::BOTH.map(|side| tallies(&game, side)), [["2 of 3 checks"], ["0 of 3 checks"]]);
    assert_eq!(tallies(&Game::builtin("janggi")?, Side::White), ["72 points"]);
    Ok(())
}
