//! Rutland's own format: what people type in it, and that all it reads can be written back.

use rutland::{Error, Game, Rules};

fn extending(base: &str, lines: &str) -> Result<Rules, Error> {
    Rules::from_toml(&format!("format = 1\nextends = \"{base}\"\n{lines}"))
}

fn assert_converts(rules: &Rules) -> Result<(), Error> {
    let again = Rules::from_toml(&rules.to_toml())?;
    assert_eq!(again.to_toml(), rules.to_toml());
    assert_eq!((again.title(), again.description()), (rules.title(), rules.description()));
    assert_eq!(Game::new(&again).perft(1), Game::new(rules).perft(1));
    Ok(())
}

#[test]
fn a_piece_may_be_named_in_words() -> Result<(), Error> {
    for (written, symbols) in [
        ("'man'", "M"),
        ("'MAN'", "MAN"),
        ("'qrbn'", "QRBN"),
        ("'Queen, rook or dragon king'", "QRD"),
        ("['man', 'N']", "MN"),
    ] {
        let pieces = "pieces.M = { name = 'man', moves = 'K' }\n\
                      pieces.D = { name = 'dragon king', moves = 'RF' }";
        let rules =
            extending("capablanca", &format!("{pieces}\npieces.P.promotion.to = {written}"))?;
        assert!(rules.to_toml().contains(&format!("to = \"{symbols}\"")), "{written}");
        assert_converts(&rules)?;
    }
    Ok(())
}

#[test]
fn a_name_that_is_misspelt_or_shared_is_refused() {
    let error = extending("chess", "pieces.P.promotion.to = 'quen'").unwrap_err();
    assert_eq!(error.help(), Some("write the queen's symbol, `Q`"));
    let error = extending("chess", "pieces.B.name = 'rook'\npieces.P.promotion.to = 'rook'");
    assert_eq!(error.unwrap_err().message(), "two pieces are called rook");
}

#[test]
fn a_direction_that_picks_less_than_it_seems_to_is_warned_of() -> Result<(), Error> {
    let rules = extending("chess", "pieces.N.moves = 'fhNsbK'")?;
    let [warning] = rules.warnings() else { panic!("{:?}", rules.warnings()) };
    assert_eq!((warning.line(), warning.column()), (Some(3), Some(22)));
    assert!(extending("chess", "pieces.N.moves = 'fhNrlbK'")?.warnings().is_empty());
    Ok(())
}

#[test]
fn whatever_is_read_can_be_written_back() -> Result<(), Error> {
    assert_converts(&Rules::from_toml("format = 1\nboard = '3x3'\nstart = '3/3/3'\n[pieces]")?)?;
    let prose = "It's \\\"odd\\\". ".repeat(20);
    for lines in [
        format!("description = \"{prose}\\\"\""),
        format!("description = \"{prose}\\\\ \\n\\t\\r\\u0000 '''\""),
        "title = \"a\\nb\"\npieces.Q.name = \"c\\nd\"".to_owned(),
        "endings.tiebreak.points = { '' = 1, '*' = 2, 'Q R' = 3 }".to_owned(),
        "pieces.Q.moves = 'QmU'\npieces.N.moves = 'aaK'".to_owned(),
    ] {
        assert_converts(&extending("chess", &lines)?)?;
    }
    Ok(())
}

#[test]
fn a_game_too_large_to_be_written_back_is_refused() {
    let description = format!("description = '{}'", "A b. ".repeat(104_500));
    assert!(extending("chess", &description).unwrap_err().message().contains("written out"));
}

#[test]
fn the_keys_for_imported_games_load() -> Result<(), Error> {
    let keys =
        ["check_signs = false", "by_en_passant = false", "landing = \"slid in\"", "one_way = true"];
    let [signs, promotion, landing, one_way] = keys;
    let text = extending(
        "crazyhouse",
        &format!(
            "{signs}\npieces.P.promotion.{promotion}\nhands.{landing}\n\
             endings.pattern = {{ bridge = ['file a', 'e5'], {one_way} }}"
        ),
    )?
    .to_toml();
    assert!(keys.iter().all(|key| text.contains(key)), "{text}");
    Ok(())
}
