//! PGN through the page's tree of moves.

use serde_json::{Value, json};

use super::{ask, try_asking};

fn read(text: &str) -> Value {
    ask("pgn/read", &json!({ "text": text, "index": 0 }))
}

/// Without line breaks.
fn write(reading: &Value) -> String {
    let text = ask("pgn/write", reading);
    text.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each knight's move has the other knight's as a variation, in which the next is nested.
fn nested(depth: usize) -> String {
    let pairs = [("Nc3", "Nf3"), ("Nc6", "Nf6"), ("Rg1", "Ng1"), ("Rg8", "Ng8")];
    let levels = pairs.iter().cycle().take(depth).map(|(main, other)| format!("{main} ({other} "));
    levels.collect::<String>() + &")".repeat(depth) + " *"
}

#[test]
fn variations_as_deep_as_can_be_read_are_written_back() {
    for depth in [42, 200] {
        let reading = &read(&nested(depth))["reading"];
        assert_eq!(reading["record"]["nodes"].as_array().unwrap().len(), 2 * depth);
        let again = &read(&write(reading))["reading"];
        assert_eq!(again["record"]["nodes"], reading["record"]["nodes"]);
    }
}

#[test]
fn variations_too_deep_to_read_back_are_refused() {
    let mut reading = read(&nested(200))["reading"].take();
    let nodes = reading["record"]["nodes"].as_array_mut().unwrap();
    nodes.extend(["e2e4", "d2d4"].map(|uci| json!({ "parent": 399, "uci": uci })));
    let refusal = try_asking("pgn/write", &reading).unwrap_err();
    assert_eq!(refusal.to_string(), "variations nest at most 200 deep");
}

#[test]
fn comments_marks_clocks_tags_and_twin_variations_are_kept() {
    let moves = "{First} 1. e4 $1 $14 {[%cal Ge2e4] [%clk 0:02:59.4]} 1... e5 \
        ({Or} 1... c5 2. Nf3) (1... c5 2. c3 {Alapin}) 2. Nf3 0-1";
    let import = read(&format!("[Event \"Study\"]\n[ChapterName \"Open games\"]\n\n{moves}"));
    assert_eq!(import["captions"], json!(["Open games, 0-1"]));
    let text = write(&import["reading"]);
    assert!(text.ends_with(moves) && text.contains("[ChapterName \"Open games\"]"), "{text}");
}

#[test]
fn the_comment_before_a_promoted_variation_is_kept() {
    let nodes = json!([{ "uci": "e2e4" }, { "parent": 0, "uci": "c7c5", "preface": "Now" }]);
    let record = json!({ "tags": [], "nodes": nodes });
    let text = write(&json!({ "source": { "game": "chess" }, "record": record }));
    assert!(text.ends_with("1. e4 {Now} 1... c5 *"), "{text}");
}

#[test]
fn a_mate_outranks_the_result_that_was_stated() {
    let text = write(&read("1. f3 e5 2. g4 Qh4# 1-0")["reading"]);
    assert!(text.ends_with("Qh4# 0-1"), "{text}");
}
