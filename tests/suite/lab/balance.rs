//! `rutland balance` finds what is known to be so.

use rutland::{
    Error, Platform, Rules, Side,
    lab::{Balance, Budget},
};
use serde_json::Value;

use super::ticks;
use crate::desk::Desk;

fn study(name: &str, rules: &str, games: u32) -> (Value, String) {
    let desk = Desk::new(name);
    desk.write("game.toml", format!("format = 1\n{rules}"));
    let found =
        desk.json(&format!("balance game.toml --games {games} --seed 1 --json --html report.html"));
    (found, desk.read("report.html"))
}

fn warns(found: &Value, words: &str) -> bool {
    found["warnings"].as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(words))
}

#[test]
fn the_pieces_have_their_values_under_other_names() {
    let rules = r#"
        extends = "gardner"
        start = "tcfdk/ppppp/5/PPPPP/TCFDK"
        [pieces]
        T = { name = "tour", moves = "R" }
        C = { name = "cavalier", moves = "N" }
        F = { name = "fou", moves = "B" }
        D = { name = "dame", moves = "Q" }
        P.promotion.to = "DTFC"
        Q = false
        R = false
        B = false
        N = false"#;
    let (found, _) = study("values", rules, 48);
    let [pawn, knight, bishop, rook, queen] = ["P", "C", "F", "T", "D"].map(|symbol| {
        let [low, value, high] =
            ["low", "value", "high"].map(|key| found["piece_values"][symbol][key].as_f64());
        assert!(low <= value && value <= high, "{found}");
        value.unwrap_or_else(|| panic!("{symbol} has no value in {found}"))
    });
    assert!(pawn == 1.0 && pawn < knight.min(bishop), "{found}");
    assert!(knight.max(bishop) < rook && rook < queen, "{found}");
}

#[test]
fn a_side_without_its_pieces_is_routed_alike_on_any_number_of_threads() -> Result<(), Error> {
    let rules = "format = 1\nextends = 'gardner'\nstart = 'rnbqk/ppppp/5/3PP/4K'";
    let (rules, budget) = (Rules::from_toml(rules)?, Budget::new().games(6).seed(1));
    let [alone, shared] =
        [1, 3].map(|n| Balance::study(&rules, &budget.clone().threads(n), |_| {}));
    assert_eq!((alone.games(), alone.wins(Side::Black), alone.draws()), (6, 6, 0));
    assert!(
        alone.to_string().contains("Black is favoured")
            && alone.warnings()[0].contains("too small")
    );
    assert_eq!(alone.to_json(), shared.to_json());
    Ok(())
}

#[test]
fn the_time_is_kept_within_a_long_game() -> Result<(), Error> {
    let (budget, clock) = ticks(40);
    let balance = Balance::study(&Rules::builtin("chess")?, &budget, |_| {});
    assert!(clock.now().as_millis() < 60);
    assert!(balance.games() == 0 && balance.sections().is_empty());
    assert!(balance.warnings()[0].contains("0 of the 100 games"));
    assert!(balance.to_json().starts_with(r#"{"games":0,"white_wins":0,"#));
    Ok(())
}

#[test]
fn flaws_are_named_and_names_stay_text() {
    let rules = r#"
        title = "<script>"
        extends = "chess"
        start = "k6x/pp5p/8/8/8/8/PP6/K2R4"
        castling = []
        pieces.X = { name = "<b>statue", moves = "bW" }
        pieces.R.moves = "RN"
        endings.goal = { pieces = "R", region = "d7" }"#;
    let (found, html) = study("flaws", rules, 10);
    assert!(warns(&found, "White has a forced win: mate in 1"), "{found}");
    assert!(warns(&found, "Black starts with an undefended pawn on h7"));
    assert!(warns(&found, "Black's <b>statue on h8 never moves"));
    assert!(html.contains("<svg") && html.contains("&lt;b&gt;statue") && !html.contains("<script"));
}

#[test]
fn a_study_that_is_short_of_time_looks_less_far() -> Result<(), Error> {
    let nodes = |budget| {
        let balance = Balance::study(&Rules::builtin("gardner")?, &budget, |_| {});
        Ok::<_, Error>(serde_json::from_str::<Value>(&balance.to_json()).unwrap()["nodes"].as_u64())
    };
    assert_eq!((nodes(ticks(40).0)?, nodes(ticks(40).0.games(1))?), (Some(50), Some(1_500)));
    Ok(())
}
