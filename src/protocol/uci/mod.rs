//! The Universal Chess Interface. `docs/engine.md` lists the options.

mod declare;
mod go;
mod output;

use self::{go::Go, output::complain};
use super::{
    bench::bench,
    client::Client,
    commands::{Commands, no_position, refusal, split},
    divide::divide,
    options::Options,
    searcher::Searcher,
};
use crate::{error::Result, game::Game};

struct Session {
    client: Client,
    options: Options,
    /// `None` after a position or a game was refused, so that no other is searched in its place.
    game: Option<Game>,
    searcher: Searcher,
}

pub(super) fn run(commands: Commands, client: Client) -> Result<()> {
    let options = Options::new(client.clone())?;
    let game = options.rules().ok().map(Game::new);
    let mut session = Session { client, game, options, searcher: Searcher::default() };
    for line in commands {
        let line = line?;
        let (command, rest) = split(&line);
        if command == "quit" {
            return Ok(());
        }
        if let Err(error) = session.obey(command, rest) {
            complain(&session.client, &error);
        }
    }
    session.searcher.finish();
    Ok(())
}

impl Session {
    fn obey(&mut self, command: &str, rest: &str) -> Result<()> {
        let words: Vec<_> = rest.split_whitespace().collect();
        if matches!(command, "isready" | "go") {
            self.options.network_refusal().iter().for_each(|error| complain(&self.client, error));
        }
        match command {
            "uci" => declare::engine(&self.client, &self.options),
            "isready" => {
                self.searcher.prepare(self.game.as_ref());
                self.client.say("readyok");
            }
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
                self.client.say(format_args!(
                    "{game}\n\n{}\nFen: {}\nIn check: {}",
                    game.status(),
                    game.fen(),
                    checked.join(" ")
                ));
            }
            "bench" => {
                self.searcher.finish();
                bench(&mut |line| self.client.say(line));
            }
            "debug" | "register" => {}
            _ => return Err(refusal(format!("unknown command `{command}`"))),
        }
        Ok(())
    }

    /// Obeys `setoption`, given the text after it. A value keeps its inner spaces, as a path must.
    fn set_option(&mut self, text: &str) -> Result<()> {
        let mut words = text.split_whitespace();
        if words.next() != Some("name") {
            return Err(refusal("expected `setoption name NAME value VALUE`"));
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
            declare::variant(&self.client, self.options.rules()?);
        }
        result
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(no_position)
    }

    fn position(&self, words: &[&str]) -> Result<Game> {
        let end = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let rules = self.options.rules()?;
        let mut game = match words[..end] {
            ["startpos"] => Game::new(rules),
            ["fen", ref fields @ ..] => Game::from_fen(rules, &fields.join(" "))?,
            _ => {
                return Err(refusal(
                    "expected `position startpos` or `position fen FEN`, then `moves ...`",
                ));
            }
        };
        game.play_line(&words.get(end + 1..).unwrap_or_default().join(" "))?;
        Ok(game)
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        // The client waits for a move whatever went wrong.
        let prepared = self
            .game()
            .cloned()
            .and_then(|game| Ok((Go::parse(words, &game, &self.options, &self.client)?, game)));
        match prepared {
            Ok((Go { perft: Some(depth), .. }, game)) => {
                self.searcher.finish();
                let divide = divide(&game, depth, 1)?;
                self.client.say(format_args!("{divide}\nNodes searched: {}\n", divide.total));
            }
            Ok((go, game)) => {
                let (reporter, client) = (self.client.clone(), self.client.clone());
                self.searcher.start(
                    game,
                    go.task,
                    move |game, analysis| output::report(&reporter, game, analysis),
                    move |game, analysis| output::conclude(&client, game, analysis),
                );
            }
            Err(error) => {
                self.searcher.finish();
                complain(&self.client, &error);
                self.client.say("bestmove (none)");
            }
        }
        Ok(())
    }
}
