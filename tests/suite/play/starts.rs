//! Games whose pieces are shuffled.

use std::collections::BTreeSet;

use rutland::{Error, Game, Rules};

fn chess_with(changes: &str) -> Result<Rules, Error> {
    Rules::from_toml(&format!("format = 1\nextends = 'chess'\n{changes}"))
}

#[test]
fn chess960_has_its_usual_numbers_and_every_start_can_castle() -> Result<(), Error> {
    let rules = Rules::builtin("chess960")?;
    let fen = |number| Game::from_start(&rules, number).map(|game| game.fen());
    assert_eq!(fen(0)?, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1");
    assert_eq!(fen(959)?, "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAca - 0 1");
    let all: BTreeSet<_> = (0..960).map(fen).collect::<Result<_, _>>()?;
    assert_eq!(all.len(), 960);
    assert!(all.iter().all(|fen| fen.split(' ').nth(2).unwrap().len() == 4));
    assert_eq!(fen(960).unwrap_err().message(), "Chess960 has no start 960");
    Ok(())
}

#[test]
fn the_number_of_starts_follows_from_the_constraints() -> Result<(), Error> {
    assert_eq!(Rules::builtin("chess")?.start_count(), 1);
    assert_eq!(Rules::builtin("caparandom")?.start_count(), 48_000);
    assert_eq!(chess_with("shuffle.squares = 'first rank'")?.start_count(), 5_040);
    let each = chess_with("shuffle = { squares = 'b1 c1 c3', independent = true }")?;
    let again = Rules::from_toml(&each.to_toml())?;
    let all: BTreeSet<_> =
        (0..36).map(|number| Game::from_start(&again, number).unwrap().fen()).collect();
    assert_eq!((again.start_count(), all.len()), (36, 36));
    Ok(())
}

#[test]
fn seeds_give_different_starts() -> Result<(), Error> {
    let rules = Rules::builtin("chess960")?;
    let numbers: BTreeSet<_> = (0..50).map(|seed| rules.start_for_seed(seed)).collect();
    assert!(numbers.len() > 45);
    Ok(())
}

#[test]
fn a_shuffle_that_does_not_fit_the_start_is_refused_unless_it_is_inherited() -> Result<(), Error> {
    for (shuffle, cause) in [
        ("squares = 'rank 7'", "a7 is not White's"),
        ("squares = 'a1-d1', opposite_colours = 'B'", "has 1 pieces for a pair"),
        ("squares = 'a1-e1', piece = 'K', between = 'R'", "needs one king"),
        ("squares = { white = 'a1 b1', black = 'a8 c8' }", "not the counterparts"),
    ] {
        let error = chess_with(&format!("shuffle = {{ {shuffle} }}")).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    let text = "format = 1\nextends = 'chess960'\nstart = 'r3k2r/8/8/8/8/8/8/R3K2R'";
    let rules = Rules::from_toml(text)?;
    assert_eq!((rules.start_count(), rules.warnings().len()), (1, 1));
    Ok(())
}
