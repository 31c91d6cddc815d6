//! The page's edits to a rules text.

use rutland::{Catalogue, Game, Rules};
use serde_json::{Value, json};

use super::{ask, try_asking};

const CASTLES: &str = r#"# Mine.
format = 1
pieces.Q.moves = "QN" # an amazon
extends = "chess"
pieces.N.moves = "NN"

# Short.
[[castling]]
king = "e1-g1" # two steps
partner = "h1-f1"
letter = "K"

# Long.
[[castling]]
king = "e1-c1"
partner = "a1-d1"
letter = "Q"
"#;

/// Between them they have hands, gates, walls, missing squares, shuffles and castling by drops.
const UNLIKE_GAMES: [&str; 10] = [
    "seirawan",
    "cambodian",
    "placement",
    "minishogi",
    "minixiangqi",
    "duck",
    "troitzky",
    "3check",
    "chess960",
    "ataxx",
];

fn source(text: &str) -> Value {
    json!({ "file": { "name": "mine.toml", "text": text, "choices": [] } })
}

fn edited(source: &Value, edit: Value) -> String {
    let reply = ask("edit", &json!({ "source": source, "edit": edit }));
    reply["file"]["text"].as_str().unwrap().to_owned()
}

/// Each of `moves` takes a piece from a square to another, or to nowhere.
fn rearranged(text: &str, moves: &[(&str, &str)]) -> String {
    let mut start = ask("position", &json!({ "source": source(text), "moves": [] }));
    let board = start["board"].as_object_mut().unwrap();
    for (from, to) in moves {
        let piece = board.remove(*from).unwrap();
        board.extend((!to.is_empty()).then(|| (to.to_string(), piece)));
    }
    edited(&source(text), json!({ "setStart": start }))
}

fn resized(source: &Value, files: u8, ranks: u8) -> String {
    edited(source, json!({ "resize": { "files": files, "ranks": ranks } }))
}

fn fen(text: &str) -> String {
    Game::new(&Rules::from_toml(text).unwrap()).fen()
}

#[test]
fn castlings_follow_the_king_and_all_else_stays_as_it_was_typed() {
    let text = rearranged(CASTLES, &[("e1", "d1"), ("e8", "d8")]);
    let start = "start = \"rnbk1bnr/pppppppp/8/8/8/8/PPPPPPPP/RNBK1BNR\"";
    let expected = (CASTLES.replace("\"NN\"", &format!("\"NN\"\n{start}")))
        .replace("e1-g1", "d1-f1")
        .replace("h1-f1", "h1-e1")
        .replace("e1-c1", "d1-b1")
        .replace("a1-d1", "a1-c1");
    assert_eq!(text, expected);
}

#[test]
fn a_castling_goes_with_its_rook_or_when_the_king_leaves_the_rank() {
    let text = rearranged(CASTLES, &[("h1", ""), ("h8", "")]);
    assert!(fen(&text).contains(" w Qq ") && text.contains("# Short.\n# two steps\n"), "{text}");
    assert!(fen(&rearranged(CASTLES, &[("h1", "")])).contains(" w Qkq "));
    let inherited = "format = 1\nextends = 'chess'";
    assert!(fen(&rearranged(inherited, &[("e1", "e3")])).contains(" w kq "));
    let none = rearranged(inherited, &[("e1", "e3"), ("e8", "e6")]);
    assert!(none.ends_with("castling = []"), "{none}");
}

#[test]
fn a_start_that_is_not_changed_leaves_the_text_alone() {
    for name in UNLIKE_GAMES {
        let text = format!("format = 1\nextends = '{name}'\n");
        assert_eq!(rearranged(&text, &[]), text);
    }
}

#[test]
fn the_start_and_the_castlings_follow_the_board() {
    let text = resized(&source(CASTLES), 10, 10);
    assert_eq!(
        fen(&text),
        "1rnbqkbnr1/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1 w KQkq - 0 1"
    );
    assert!(text.contains("king = \"f1-h1\" # two steps"), "{text}");
    assert_eq!(fen(&resized(&source(&text), 8, 8)), fen(CASTLES));
    assert_eq!(
        fen(&resized(&json!({ "game": "chess" }), 6, 5)),
        "nbqkbn/pppppp/6/PPPPPP/NBQKBN w - - 0 1"
    );
}

#[test]
fn castlings_follow_in_whatever_form_they_are_written() {
    for castling in [
        "[castling] # short\nking = 'e1-g1'\npartner = 'h1-f1'",
        "castling.king = 'e1-g1' # short\ncastling.partner = 'h1-f1'",
        "CASTLING = [\n{ king = 'e1-g1', partner = 'h1-f1' }, # short\n]",
    ] {
        let text = resized(&source(&format!("format = 1\nextends = 'chess'\n{castling}")), 10, 8);
        assert!(text.contains("\"f1-h1\"") && text.contains("# short"), "{text}");
    }
}

#[test]
fn a_board_without_room_for_the_kings_is_refused() {
    let edit = json!({ "resize": { "files": 8, "ranks": 1 } });
    let refusal = try_asking("edit", &json!({ "source": source(CASTLES), "edit": edit }));
    assert_eq!(refusal.unwrap_err().to_string(), "that board has no room for every king");
}

#[test]
fn regions_follow_the_board_even_if_they_are_inherited() {
    let palace = resized(&source("format = 1\nextends = 'xiangqi'"), 11, 10);
    assert!(palace.contains("pieces.K.region = \"e1-g3\""), "{palace}");
    let hill = resized(&source("format = 1\nextends = 'kingofthehill'"), 10, 8);
    assert!(hill.contains("e4-f5"), "{hill}");
}

#[test]
fn built_in_games_can_grow_whether_they_are_copied_or_extended() {
    let catalogue = Catalogue::new();
    for (index, name) in UNLIKE_GAMES.into_iter().enumerate() {
        let size = catalogue.summary(name).unwrap();
        let extended = source(&format!("format = 1\nextends = '{name}'"));
        let source = if index % 2 == 0 { json!({ "game": name }) } else { extended };
        let edit =
            json!({ "resize": { "files": (size.files + 2).min(16), "ranks": size.ranks + 1 } });
        let reply = try_asking("edit", &json!({ "source": source, "edit": edit }));
        assert_eq!(reply.err().map(|refusal| refusal.to_string()), None, "{name}");
    }
}

#[test]
fn a_board_that_was_retyped_is_told_from_other_mistakes_and_mended() {
    let typed = source("format = 1\nextends = 'chess'\nboard = '10x8' # wider\n");
    let sizes =
        json!({ "board": { "files": 10, "ranks": 8 }, "start": { "files": 8, "ranks": 8 } });
    assert_eq!(ask("misfit", &typed), sizes);
    let text = resized(&typed, 10, 8);
    assert!(fen(&text).ends_with("/1RNBQKBNR1 w KQkq - 0 1") && text.contains("# wider"), "{text}");
    assert_eq!(ask("misfit", &source("format = 1\nextends = 'chess'\nbord = 1")), Value::Null);
}

#[test]
fn a_new_piece_joins_the_others_in_betza() {
    let way = |right: i8| json!({ "right": right, "up": 1, "rides": true, "capture": "must" });
    let piece = json!({ "symbol": "z", "name": "\"snark\"", "ways": [way(1), way(-1)] });
    let text = edited(&source(CASTLES), json!({ "addPiece": piece }));
    let rules = Rules::from_toml(&text).unwrap();
    assert_eq!(rules.piece("Z").unwrap().name(), "\"snark\"");
    let line = text.lines().nth(5).unwrap();
    assert!(line.starts_with("pieces.Z = ") && line.contains("B\""), "{text}");
    assert_eq!(text.replace(&format!("{line}\n"), ""), CASTLES);
}

#[test]
fn a_position_that_is_not_changed_keeps_all_its_fields() {
    for (game, fen) in [
        ("chess", "4k2r/8/8/3pP3/8/8/8/R3K3 w Qk d6 0 31"),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 b - - 1+2 5 9"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[NNp] b - - 0 9"),
        ("chess960", "4k3/8/8/8/8/8/8/RR2K3 w B - 0 1"),
        ("seirawan", "4k3/8/8/8/8/8/8/RN2K3[H] w QB - 0 1"),
    ] {
        let source = json!({ "game": game });
        let position = ask("position", &json!({ "source": source, "fen": fen, "moves": [] }));
        let request = json!({ "source": source, "fen": fen, "arrangement": position });
        assert_eq!(ask("setup", &request), fen);
    }
}
