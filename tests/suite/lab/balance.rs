//! `rutland balance` finds what is known to be so.

use crate::desk::Desk;
use serde_json::Value;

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
fn the_pieces_of_chess_have_their_values_under_other_names() {
    let rules = r#"
        extends = "chess"
        start = "tcfdkfct/pppppppp/8/8/8/8/PPPPPPPP/TCFDKFCT"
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
    let (found, _) = study("values", rules, 120);
    for (symbol, known) in [("P", 1.0), ("C", 3.0), ("F", 3.0), ("T", 5.0), ("D", 9.0)] {
        let [low, value, high] = ["low", "value", "high"]
            .map(|key| found["piece_values"][symbol][key].as_f64().unwrap());
        assert!(low <= value && value <= high && (0.65..1.5).contains(&(value / known)), "{found}");
    }
    assert_eq!(found["warnings"], Value::Array(Vec::new()));
}

#[test]
fn a_side_without_its_queen_is_routed() {
    let rules = "extends = 'chess'\nstart = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR'";
    let (found, _) = study("rout", rules, 20);
    assert!(found["games"] == 20 && found["black_wins"].as_u64() >= Some(19), "{found}");
    assert!(warns(&found, "Black is favoured") && warns(&found, "sample is too small"));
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
