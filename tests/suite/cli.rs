//! The commands, as a person or a script meets them.

use std::io::Read;

use crate::desk::Desk;
use serde_json::json;

#[test]
fn show_tells_a_claimable_draw_and_still_lists_the_moves() {
    let shown = Desk::new("show").json("show --moves 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8' --json");
    assert_eq!((&shown["result"], &shown["claimable"]), (&json!("1/2-1/2"), &json!(true)));
    assert!(shown["legal"].as_array().unwrap().contains(&json!({ "uci": "g1f3", "san": "Nf3" })));
}

#[test]
fn perft_counts_the_same_on_any_number_of_threads() {
    let desk = Desk::new("perft");
    assert_eq!(desk.run("perft --depth 5 --threads 3"), "4865609\n");
    assert!(desk.run("perft rutland --depth 3 --divide").ends_with("\n135632\n"));
}

#[test]
fn analyze_finds_a_mate() {
    let found =
        Desk::new("analyze").json("analyze --fen '6k1/5ppp/8/8/8/8/8/R3K3 w' --depth 3 --json");
    assert_eq!((&found["bestmove"], &found["score"]), (&json!("a1a8"), &json!({ "mate": 1 })));
}

#[test]
fn a_game_is_played_in_the_terminal() {
    let printed =
        Desk::new("terminal").answer("play --terminal --side both", "f3\ne5\nKe3\ng4\nQh4\n");
    assert!(printed.contains("Ke3") && printed.contains("checkmate"), "{printed}");
}

#[test]
fn the_terminal_stops_a_player_from_mating_with_a_dropped_pawn() {
    let desk = Desk::new("drop mate");
    desk.write("mate.toml", "format = 1\nextends = 'minishogi'\nstart = 'k4/2G2/1G3/5/4K[PS] w'");
    let printed = desk.answer("play mate.toml --terminal --side both", "P@a4\nmoves\nS@a4\n");
    let [_, refusal, moves, after, ..] = printed.split("> ").collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert!(refusal.contains("whoever mates by dropping a pawn loses"), "{printed}");
    assert!(moves.contains("P@a3") && !moves.contains("P@a4"), "{printed}");
    assert!(after.contains("White wins: checkmate"), "{printed}");
}

#[test]
fn a_converted_game_can_be_edited_and_played() {
    let desk = Desk::new("convert");
    desk.write("my game.toml", desk.run("convert rutland").replace("\"RF\"", "\"RFN\""));
    let moves = |game| desk.run(&format!("perft {game} --depth 1")).trim().parse::<u32>().unwrap();
    assert_eq!(moves("'my game.toml'"), moves("rutland") + 4);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let desk = Desk::new("refusals");
    desk.write("typo.toml", "format = 1\nextends = \"chess\"\n[pieces]\nN.movse = \"N\"\n");
    desk.write("curly.toml", "format = 1\nextends = “chess”\n");
    desk.write("future.toml", "format = 2\n");
    desk.write("deep.toml", format!("format = 1\nname = {}{}", "[".repeat(81), "]".repeat(81)));
    for (arguments, cause) in [
        ("check typo.toml", "typo.toml:4:3"),
        ("show typo.toml", "did you mean `moves`?"),
        ("check curly.toml", "quote"),
        ("check future.toml", "format"),
        ("check deep.toml", "nested too deeply"),
        ("show missing.toml", "cannot read missing.toml"),
        ("show shoggi", "did you mean `shogi`?"),
        ("show --fen '8/8/8/8/8/8/8/K7 w'", "king"),
        ("show --moves 'e4 e4'", "half-move 2"),
        ("show --attacks z9", "z9"),
    ] {
        desk.refuses(arguments, cause);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (desk, text) = (Desk::new("encodings"), include_str!("../fixtures/formats/game.toml"));
    let windows = format!("\u{feff}{}", text.replace('\n', "  \r\n"));
    desk.write("plain.toml", text);
    desk.write("windows.toml", &windows);
    desk.write("WIDE.TOML", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.write("latin.toml", text.chars().map(|character| character as u8).collect::<Vec<_>>());
    let converted = desk.run("convert plain.toml");
    assert!(converted.contains("Échecs"));
    for file in ["windows.toml", "WIDE.TOML", "latin.toml"] {
        assert_eq!(desk.run(&format!("convert {file}")), converted, "{file}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let desk = Desk::new("pipe");
    desk.write("games.pgn", "1. e4 e5 *\n\n".repeat(20_000));
    let mut child = desk.command("pgn games.pgn").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
