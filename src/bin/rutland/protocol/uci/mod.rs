//! The Universal Chess Interface. `docs/engine.md` lists the options.

mod declare;
mod go;
mod output;

use std::io;

use rutland::Game;

use self::go::Go;
use crate::{
    commands::{bench, divide},
    failure::{Failure, Result},
    protocol::{Options, Searcher, explanation, say, split},
    select::set_up,
    wording,
};

fn complain(failure: &Failure) {
    explanation(failure).iter().for_each(|line| say(format_args!("info string {line}")));
}

struct Session {
    options: Options,
    /// `None` after a position or a game was refused, so that no other is searched in its place.
    game: Option<Game>,
    searcher: Searcher,
}

pub fn run(commands: impl Iterator<Item = Result<String>>) -> Result {
    let options = Options::new()?;
    let mut session = Session {
        game: options.rules().ok().map(Game::new),
        options,
        searcher: Searcher::default(),
    };
    for line in commands {
        let line = line?;
        let (command, rest) = split(&line);
        if command == "quit" {
            session.searcher.stop();
            break;
        }
        if let Err(failure) = session.obey(command, rest) {
            complain(&failure);
        }
    }
    session.searcher.finish();
    Ok(())
}

impl Session {
    fn obey(&mut self, command: &str, rest: &str) -> Result {
        let words: Vec<_> = rest.split_whitespace().collect();
        if matches!(command, "isready" | "go") {
            self.options.network_refusal().iter().for_each(complain);
        }
        match command {
            "uci" => declare::engine(&self.options),
            "isready" => say("readyok"),
            "setoption" => return self.set_option(rest),
            "ucinewgame" => self.searcher.engine().clear(),
            "position" => {
                self.game = None;
                self.game = Some(self.position(&words)?);
            }
            "go" => return self.go(&words),
            "stop" => self.searcher.stop(),
            "ponderhit" => self.searcher.start_clock(),
            "d" => {
                let game = self.game()?;
                let checked: Vec<_> =
                    game.checked().iter().map(|square| square.to_string()).collect();
                say(format_args!(
                    "{game}\n\n{}\nFen: {}\nIn check: {}",
                    wording::status(game),
                    game.fen(),
                    checked.join(" ")
                ));
            }
            "bench" => {
                self.searcher.finish();
                return bench(&mut io::stdout());
            }
            "debug" | "register" => {}
            _ => return Err(Failure::new(format!("unknown command `{command}`"))),
        }
        Ok(())
    }

    /// Obeys `setoption`, given the text after it. A value keeps its inner spaces, as a path must.
    fn set_option(&mut self, text: &str) -> Result {
        let mut words = text.split_whitespace();
        if words.next() != Some("name") {
            return Err(Failure::new("expected `setoption name NAME value VALUE`"));
        }
        let name = words.by_ref().take_while(|&word| word != "value").collect::<Vec<_>>().join(" ");
        let value =
            words.next().map_or("", |first| &text[first.as_ptr().addr() - text.as_ptr().addr()..]);
        let rules_before = self.options.generation();
        let result = self.options.set(&name, value, &mut self.searcher);
        if self.options.generation() != rules_before {
            self.game = self.options.rules().ok().map(Game::new);
        }
        if result.is_ok() && name.eq_ignore_ascii_case("UCI_Variant") {
            declare::variant(self.options.rules()?);
        }
        result
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(|| {
            Failure::new("there is no position, since the last position or game was refused")
        })
    }

    fn position(&self, words: &[&str]) -> Result<Game> {
        let end = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let fen = match words[..end] {
            ["startpos"] => None,
            ["fen", ref fields @ ..] => Some(fields.join(" ")),
            _ => {
                return Err(Failure::new(
                    "expected `position startpos` or `position fen FEN`, then `moves ...`",
                ));
            }
        };
        set_up(self.options.rules()?, fen.as_deref(), words.iter().skip(end + 1).copied())
    }

    fn go(&mut self, words: &[&str]) -> Result {
        // The client waits for a move whatever went wrong.
        let prepared = self
            .game()
            .cloned()
            .and_then(|game| Ok((Go::parse(words, &game, &self.options)?, game)));
        match prepared {
            Ok((Go { perft: Some(depth), .. }, game)) => {
                self.searcher.finish();
                let (counts, total) = divide(&game, depth, 1)?;
                counts.iter().for_each(|(text, count)| say(format_args!("{text}: {count}")));
                say(format_args!("\nNodes searched: {total}\n"));
            }
            Ok((go, game)) => self.searcher.start(game, go.task, output::report, output::conclude),
            Err(failure) => {
                self.searcher.finish();
                complain(&failure);
                say("bestmove (none)");
            }
        }
        Ok(())
    }
}
