//! What programs learn of a game's rules.

use rutland::{Error, Rules, Side};

#[test]
fn each_castling_has_its_four_squares() -> Result<(), Error> {
    let rules = Rules::builtin("capablanca")?;
    let black = rules.castlings().filter(|castling| castling.side == Side::Black);
    let texts: Vec<_> = black.map(|it| format!("{:?} {:?}", it.king, it.partner)).collect();
    assert_eq!(texts, ["(f8, i8) (j8, h8)", "(f8, c8) (a8, d8)"]);
    assert!(!rules.has_shuffled_castling());
    assert!(rules.with_shuffled_castling()?.has_shuffled_castling());
    assert_eq!(Rules::builtin("shogi")?.castlings().count(), 0);
    Ok(())
}

#[test]
fn hands_say_how_pieces_enter() -> Result<(), Error> {
    let flags = |name| {
        let hands = Rules::builtin(name).unwrap().hands()?;
        Some([hands.keeps_captures, hands.demotes, hands.is_endless, hands.has_gates])
    };
    assert_eq!(flags("chess"), None);
    assert_eq!(flags("shogi"), Some([true, false, false, false]));
    assert_eq!(flags("bughouse"), Some([false, true, false, false]));
    assert_eq!(flags("ataxx"), Some([false, false, true, false]));
    assert_eq!(flags("seirawan"), Some([false, false, false, true]));
    Ok(())
}

#[test]
fn a_shogi_knight_may_promote_and_then_must() -> Result<(), Error> {
    let rules = Rules::builtin("shogi")?;
    let promotions = rules.piece("n")?.promotions();
    let sizes: Vec<_> = promotions.iter().map(|it| (it.zone.len(), it.is_optional)).collect();
    assert_eq!(sizes, [(18, false), (27, true)]);
    assert!(promotions[0].zone.contains("a2".parse()?));
    assert_eq!(promotions[0].to, [rules.piece("+n")?]);
    assert!(rules.piece("G")?.promotions().is_empty());
    Ok(())
}

#[test]
fn a_piece_gives_its_moves_in_betza_notation() -> Result<(), Error> {
    for (game, symbol, betza) in [
        ("xiangqi", "C", "mRcpR"),
        ("xiangqi", "N", "nN"),
        ("xiangqi", "P", "fWsW"),
        ("rutland", "P", "fmWfceFifmW3"),
    ] {
        assert_eq!(Rules::builtin(game)?.piece(symbol)?.betza(), betza);
    }
    Ok(())
}
