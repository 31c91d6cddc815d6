//! What the page is told of a position and its moves.

use serde_json::{Value, json};

use super::{ask, try_asking};

fn position(game: &str, fen: &str) -> Value {
    ask("position", &json!({ "source": { "game": game }, "fen": fen, "moves": [] }))
}

/// Of the moves that are made by clicking `path`.
fn labels(game: &str, fen: &str, path: [&str; 2]) -> Vec<String> {
    let position = position(game, fen);
    let fits = |mv: &&Value| mv["paths"].as_array().unwrap().contains(&json!(path));
    let moves = position["legal"].as_array().unwrap().iter().filter(fits);
    let mut labels: Vec<_> = moves.map(|mv| mv["label"].as_str().unwrap().to_owned()).collect();
    labels.sort();
    labels
}

#[test]
fn moves_of_one_path_are_told_apart_in_words() {
    assert_eq!(
        labels("chess", "4k3/P7/8/8/8/8/8/4K3 w", ["a7", "a8"]),
        ["bishop", "knight", "queen", "rook"]
    );
    assert_eq!(labels("shogi", "4k4/9/9/9/9/9/9/1B7/4K4 w", ["b2", "g7"]), ["keep", "promote"]);
    assert_eq!(
        labels("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K", ["e1", "g1"]),
        ["castle to g1", "hawk on e1", "hawk on h1"]
    );
    assert_eq!(
        labels("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K", ["h1", "h2"]),
        ["hawk on h1", "just move"]
    );
}

#[test]
fn a_mate_by_a_dropped_pawn_is_a_foul_and_one_by_a_gold_is_not() {
    let position = position("shogi", "k8/2K6/1G7/9/9/9/9/9/9[PG] w");
    let legal = position["legal"].as_array().unwrap();
    let fouls: Vec<_> = legal.iter().filter(|mv| !mv["foul"].is_null()).collect();
    assert_eq!(Vec::from_iter(fouls.iter().map(|mv| &mv["uci"])), ["P@a8"]);
    assert!(fouls[0]["foul"].as_str().unwrap().contains("mating by dropping"));
    assert!(legal.iter().any(|mv| mv["san"] == "G@a8#"));
}

#[test]
fn a_bare_king_cannot_win() {
    let position = position("chess", "4k3/8/8/8/8/8/8/R3K3 w");
    assert_eq!(position["canWin"], json!({ "white": true, "black": false }));
}

#[test]
fn a_start_is_drawn_by_its_number_or_by_any_seed() {
    let source = json!({ "game": "chess960" });
    let start = |number: Option<&str>, seed: &str| {
        try_asking("shuffle", &json!({ "source": source, "number": number, "seed": seed }))
    };
    assert_eq!(ask("rules", &source)["shuffles"], 960);
    assert!(start(Some("0"), "").unwrap()["fen"].as_str().unwrap().starts_with("bbqnnrkr/"));
    assert!(["960", "-1", "1.5"].iter().all(|number| start(Some(number), "").is_err()));
    let drawn = ["club night", " club night ", "7"].map(|seed| start(None, seed).unwrap());
    assert!(drawn[0] == drawn[1] && drawn[0] != drawn[2]);
    assert_eq!(drawn[2]["number"], rutland::Rules::builtin("chess960").unwrap().start_for_seed(7));
}

#[test]
fn an_impossible_start_is_refused_when_typed_and_opens_when_stored() {
    let fen = "3k5/9/9/9/9/9/9/9/9/1B2K4 w - - 0 1";
    let line = json!({ "source": { "game": "xiangqi" }, "fen": fen, "moves": [] });
    assert!(try_asking("fen", &line).unwrap_err().to_string().contains("cannot stand on b1"));
    assert_eq!(position("xiangqi", fen)["fen"], fen);
}
