//! The engine as a UCI client sees it.

use std::{
    io::{self, Cursor, Read},
    sync::mpsc,
};

use rutland::{
    Game,
    protocol::{divide, serve},
};

use super::client::{Client, Mock};

/// All that the engine says to commands that are parted by `;`.
fn replies(commands: &str) -> Vec<String> {
    let (sender, replies) = mpsc::channel();
    serve(Cursor::new(commands.replace("; ", "\r\n")), Mock(sender)).unwrap();
    replies.iter().collect()
}

#[test]
fn files_come_from_the_host() {
    let said = replies(
        "setoption name EvalFile value none.net; setoption name VariantPath value \"my riders.toml\"; \
         setoption name UCI_Variant value my-riders; go perft 1",
    );
    assert!(said[0].starts_with("info string error: cannot read none.net: "), "{said:?}");
    assert!(said[1].starts_with("info string variant my-riders files 8 ranks 8 "), "{said:?}");
    assert!(said.contains(&"b1d5: 1".to_owned()));
    assert_eq!(said[said.len() - 3..], ["", "Nodes searched: 24", ""]);
}

#[test]
fn nothing_is_searched_in_place_of_a_position_that_was_refused() {
    let said = replies("position startpos moves e2e4 e7e4; go depth 1");
    assert!(said[0].starts_with("info string error: half-move 2: `e7e4`"), "{said:?}");
    assert_eq!(said.last().unwrap(), "bestmove (none)");
}

#[test]
fn it_answers_during_a_search_and_moves_only_when_it_is_stopped() {
    let mut client = Client::new();
    client.send("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w; go infinite; isready");
    assert!(client.lines().take_while(|line| line != "readyok").all(|it| it.starts_with("info ")));
    client.send("stop");
    assert!(
        client.lines().find(|line| !line.starts_with("info ")).unwrap().starts_with("bestmove ")
    );
}

#[test]
fn an_endless_line_ends_the_search_and_the_conversation() {
    let (sender, replies) = mpsc::channel();
    let input = Cursor::new("go infinite\n").chain(io::repeat(b'x'));
    assert_eq!(serve(input, Mock(sender)).unwrap_err().message(), "a command is over 4 MB long");
    assert!(replies.iter().last().unwrap().starts_with("bestmove "));
}

#[test]
fn a_search_does_not_outlive_the_input() {
    for go in ["go infinite", "go ponder wtime 9000000", "go depth 100"] {
        assert!(replies(go).last().unwrap().starts_with("bestmove "), "{go}");
    }
}

#[test]
fn an_option_that_is_set_during_a_search_waits_for_its_end() {
    let mut client = Client::new();
    let options = "setoption name Hash value 0; setoption name Threads value 2; ucinewgame";
    let said = client.ask_until(&format!("go depth 100; {options}; isready"), "readyok");
    assert!(said.iter().rev().skip(1).all(|line| line.starts_with("info depth")), "{said:?}");
    client.ask_until("stop", "bestmove");
    assert!(client.ask_until("isready", "readyok")[0].contains("Hash is a number from 1"));
}

#[test]
fn unknown_words_are_passed_over() {
    let said = replies("joho isready; # isready; positon fen 8/8 w; d");
    assert_eq!(said[..2], ["info string error: unknown command `joho`", "readyok"]);
    assert!(said[2].contains("`positon`") && said[3].contains("r n b q k b n r"), "{said:?}");
}

fn fen_after(commands: &str) -> String {
    let said = replies(&format!("{commands}; d"));
    said.iter().find_map(|line| line.strip_prefix("Fen: ")).unwrap_or(&said[0]).to_owned()
}

#[test]
fn a_null_move_gives_up_the_turn_unless_in_check() {
    assert!(
        fen_after("position startpos moves e2e4 0000 d2d4").contains("/3PP3/8/PPP2PPP/RNBQKBNR b")
    );
    assert!(
        fen_after("position startpos moves e2e4 f7f6 d1h5 0000").contains("no null move in check")
    );
}

#[test]
fn a_flipped_position_has_the_opposite_evaluation() {
    let position = "position fen r3k3/8/8/8/3pP3/8/8/4K3 b q e3 0 9";
    assert_eq!(fen_after(&format!("{position}; flip")), "4k3/8/8/3Pp3/8/8/8/R3K3 w Q e6 0 9");
    let said =
        replies(&format!("setoption name Use NNUE value false; {position}; eval; flip; eval"));
    assert!(said[0].starts_with("Final evaluation -"), "{said:?}");
    assert_eq!(said[0].replace('-', "+"), said[1]);
}

#[test]
fn rules_come_from_lists_of_files_and_from_the_input() {
    let said = replies(
        "setoption name VariantPath value my riders.toml;none.ini;two.ini; load <<END; [third:second]; END; uci",
    );
    assert!(said[0].contains("cannot read none.ini"), "{said:?}");
    let games = said.iter().find(|line| line.contains("UCI_Variant")).unwrap();
    assert!([" my-riders ", " second ", " third "].iter().all(|name| games.contains(name)));

    let said = replies("check two.ini; setoption name UCI_Variant value second").join("\n");
    assert!(said.contains("second is sound") && said.contains("maxRank = many"), "{said}");
    assert!(said.contains("no game called `second`"), "{said}");
}

#[test]
fn the_template_fits_the_game() {
    for (game, template) in [
        ("minishogi", "shogi"),
        ("capahouse", "crazyhouse"),
        ("minixiangqi", "xiangqi"),
        ("janggi", "janggi"),
        ("cambodian", "makruk"),
        ("rutland", "fairy"),
    ] {
        let said = replies(&format!("setoption name UCI_Variant value {game}"));
        assert!(said[0].contains(&format!(" template {template} ")), "{said:?}");
    }
}

#[test]
fn a_weakened_engine_shows_the_lines_that_were_asked_for() {
    let options = "setoption name UCI_LimitStrength value true; setoption name UCI_Elo value 1650; \
                   setoption name MultiPV value 2; setoption name UCI_ShowWDL value true";
    let said = Client::new().ask_until(&format!("{options}; go depth 9"), "bestmove");
    assert_eq!(said.len(), 7, "two lines for each of two depths and for the choice: {said:?}");
    for line in &said[..6] {
        let chances = line.split_once(" wdl ").unwrap().1.split(' ').take(3);
        assert_eq!(chances.map(|it| it.parse::<u32>().unwrap()).sum::<u32>(), 1000);
        assert!(line.contains(" hashfull "));
    }
}

#[test]
fn analysis_goes_on_where_play_would_stop() {
    let depth = |is_analysing| {
        let commands = format!(
            "setoption name UCI_AnalyseMode value {is_analysing}; \
             position fen 7k/8/8/8/8/8/8/K5R1 b; go btime 9000000 depth 3"
        );
        Client::new().ask_until(&commands, "bestmove").iter().rev().nth(1).unwrap()[..12].to_owned()
    };
    assert_eq!([depth(false), depth(true)], ["info depth 1", "info depth 3"]);
}

#[test]
fn threads_divide_as_one_does() {
    let game = Game::builtin("gardner").unwrap();
    for depth in 0..=5 {
        let alone = divide(&game, depth, 1).unwrap();
        assert_eq!(alone.total, game.perft(depth));
        assert_eq!(divide(&game, depth, 3).unwrap(), alone);
    }
}

#[test]
fn the_binary_speaks_on_its_standard_streams() {
    let desk = crate::desk::Desk::new("protocol");
    desk.write("mine.toml", "format = 1\nextends = 'gardner'");
    let said = desk.answer("", "setoption name VariantPath value mine.toml\nuci\n");
    assert!(said.contains(" var mine ") && said.ends_with("uciok\n"), "{said}");
    assert!(desk.answer("load mine.toml", "xboard\nprotover 2\n").contains(",mine,"));
    desk.refuses("load none.ini", "none.ini");
}

#[test]
fn a_mate_that_is_asked_for_is_proved_or_disproved() {
    let (mut client, position) = (Client::new(), "position fen kbK5/pp6/1P6/8/8/8/8/R7 w");
    let said = client.ask_until(&format!("{position}; go mate 2"), "bestmove");
    assert!(said[0].contains(" score mate 2 ") && said[1].starts_with("bestmove a1a6"), "{said:?}");
    assert_eq!(client.ask_until("go mate 1", "bestmove")[0], "info string there is no such mate");
}

#[test]
fn openings_are_generated_as_openbench_asks() {
    let desk = crate::desk::Desk::new("genfens");
    let fens = |words: &str| -> Vec<String> {
        let said = desk.run(&format!("'genfens 3 {words} ' quit"));
        said.lines()
            .map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned())
            .collect()
    };
    let drawn = fens("seed 18446744073709551615 book None variant gardner plies 2");
    assert!(drawn.len() == 3 && drawn.iter().all(|fen| fen.matches('/').count() == 4));
    assert_eq!(fens("seed 18446744073709551615 book None variant gardner plies 2"), drawn);
    assert_ne!(fens("seed 2 book None variant gardner plies 2"), drawn);

    desk.write("book.epd", "\u{feff}4k3/p7/8/8/8/8/P7/4K3 w - - bm a4; id \"x\";\r\n\r\n");
    assert!(
        fens("seed 1 book book.epd")
            .iter()
            .all(|fen| fen.matches(char::is_alphabetic).count() == 5)
    );
    desk.refuses("'genfens 1 seed 1 book none.epd' quit", "none.epd");
    desk.refuses("genfens 1 depth 4", "no setting `depth`");
}
