//! Every built-in game against counts that other programs made.

use std::collections::BTreeMap;

use rutland::{Catalogue, Error, Game};

const COUNTS: &str = include_str!("../../fixtures/perft.tsv");

#[test]
fn every_built_in_game_has_the_moves_that_other_programs_count() -> Result<(), Error> {
    let mut starts = BTreeMap::new();
    for row in COUNTS.lines().filter(|row| !row.starts_with('#')) {
        let [name, fen, moves, depth, count] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("five fields in `{row}`");
        };
        let start = starts.entry(name).or_insert_with(|| Game::builtin(name).unwrap());
        let mut game = if fen == "-" { start.clone() } else { start.with_fen(fen)? };
        for text in moves.split(' ').filter(|&text| text != "-") {
            game.play(text)?;
        }
        assert_eq!(game.perft(depth.parse().unwrap()).to_string(), count, "{row}");
    }
    assert_eq!(Vec::from_iter(starts.into_keys()), Catalogue::new().names(), "the games counted");
    Ok(())
}
