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
}
