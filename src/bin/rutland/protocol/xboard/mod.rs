//! XBoard's protocol, version 2. `docs/engine.md` lists the commands.

mod announce;
mod betza;
mod clock;
mod dialect;
mod fen;
mod highlight;
mod images;
mod outline;
mod setup;
mod thinking;

use std::{
    sync::mpsc::{self, Sender},
    thread,
};

use rutland::{Game, Move, Side};

use self::{clock::Clock, dialect::Dialect, highlight::Highlighter, thinking::Thought};
use crate::{
    failure::{Failure, Result},
    protocol::{DEFAULT_GAME, HASH, Options, Searcher, THREADS, explanation, say, split},
};

/// Commands that ask for nothing that this engine does, and that the protocol lets it pass over.
const PASSED_OVER: [&str; 17] = [
    "xboard", "accepted", "rejected", "random", "hard", "easy", "computer", "name", "rating",
    "ics", "otim", "draw", "hint", "bk", "hover", "egtpath", ".",
];

enum Event {
    Command(Result<String>),
    EndOfInput,
    /// The search with this number has chosen.
    Move(u64, Option<Move>),
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Moves are only recorded.
    Force,
    Play(Side),
    Analyze,
}

struct Session {
    options: Options,
    searcher: Searcher,
    /// `None` after a position or a game was refused, so that no other is played in its place.
    game: Option<Game>,
    dialect: Dialect,
    mode: Mode,
    clock: Clock,
    is_posting: bool,
    /// The moves that analysis leaves out.
    excluded: Vec<Move>,
    highlighter: Highlighter,
    thought: Thought,
    events: Sender<Event>,
}

pub fn run(commands: impl Iterator<Item = Result<String>> + Send + 'static) -> Result {
    let (sender, events) = mpsc::channel();
    let mut session = Session::new(sender.clone())?;
    thread::spawn(move || {
        commands.map(Event::Command).chain([Event::EndOfInput]).try_for_each(|event| {
            let is_failure = matches!(event, Event::Command(Err(_)));
            sender.send(event).ok().filter(|()| !is_failure)
        })
    });
    let mut has_input = true;
    while has_input || session.thought.is_for_a_move() {
        let result = match events.recv().expect("the session keeps a sender") {
            Event::Command(line) => match line?.as_str() {
                "quit" => break,
                line => session.obey(line),
            },
            Event::Move(search, choice) => session.make_move(search, choice),
            Event::EndOfInput => {
                has_input = false;
                Ok(())
            }
        };
        if let Err(failure) = result {
            say(format_args!("tellusererror {}", explanation(&failure).join(" ")));
        }
    }
    session.interrupt();
    Ok(())
}

impl Session {
    fn new(events: Sender<Event>) -> Result<Self> {
        let options = Options::new()?;
        let rules = options.rules()?;
        Ok(Self {
            game: Some(Game::new(rules)),
            dialect: Dialect::of(rules),
            options,
            searcher: Searcher::default(),
            mode: Mode::Play(Side::Black),
            clock: Clock::default(),
            is_posting: false,
            excluded: Vec::new(),
            highlighter: Highlighter::default(),
            thought: Thought::default(),
            events,
        })
    }

    fn obey(&mut self, line: &str) -> Result {
        let (command, rest) = split(line);
        match command {
            "protover" => announce::features(&self.options),
            "ping" => self.thought.ping(rest),
            "?" if self.thought.is_for_a_move() => self.searcher.stop(),
            "post" | "nopost" => self.is_posting = command == "post",
            "level" | "st" | "sd" | "nps" | "time" => self.clock.set(command, rest)?,
            "lift" | "put" => {
                if let Some(game) = &self.game {
                    self.highlighter.answer(command, rest, game, self.dialect)?;
                }
            }
            _ if command == "?" || PASSED_OVER.contains(&command) => {}
            _ => return self.change(command, rest),
        }
        Ok(())
    }

    /// Obeys a command that makes any search under way obsolete.
    fn change(&mut self, command: &str, rest: &str) -> Result {
        let was_to_move = self.thought.is_for_a_move();
        self.interrupt();
        let plies_before = self.game.as_ref().map(|game| game.history().len());
        let result = self.apply(command, rest);
        let has_moved = self.game.as_ref().map(|game| game.history().len()) > plies_before;
        match self.mode {
            Mode::Analyze => self.analyze(),
            Mode::Play(side) if was_to_move || has_moved || command == "go" => self.think(side),
            _ => {}
        }
        result
    }

    fn apply(&mut self, command: &str, rest: &str) -> Result {
        match command {
            "new" => self.new_game()?,
            "variant" => {
                self.select(announce::our_name(rest))?;
                announce::game(self.options.rules()?)?;
            }
            "setboard" => {
                self.set_game(None);
                self.set_game(Some(fen::read(rest, self.options.rules()?, self.dialect)?));
            }
            "force" | "result" | "exit" => self.mode = Mode::Force,
            "go" => self.mode = Mode::Play(self.game()?.turn()),
            "playother" => self.mode = Mode::Play(!self.game()?.turn()),
            "analyze" => self.mode = Mode::Analyze,
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "usermove" => self.user_move(rest),
            "exclude" | "include" => self.restrict(command, rest)?,
            "memory" => self.options.set(HASH.name, rest, &mut self.searcher)?,
            "cores" => self.options.set(THREADS.name, rest, &mut self.searcher)?,
            "option" => self.set_option(rest)?,
            // Clients that refuse `usermove` send the move alone.
            _ if rest.is_empty() && Dialect::is_like_a_move(command) => self.user_move(command),
            _ => say(format_args!("Error (unknown command): {command}")),
        }
        Ok(())
    }

    fn game(&self) -> Result<&Game> {
        self.game.as_ref().ok_or_else(|| {
            Failure::new("there is no position, since the last position or game was refused")
        })
    }

    fn set_game(&mut self, game: Option<Game>) {
        self.game = game;
        self.excluded.clear();
    }

    fn new_game(&mut self) -> Result {
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(Side::Black);
        }
        self.clock.restart();
        self.searcher.engine().clear();
        self.select(DEFAULT_GAME)
    }

    fn select(&mut self, name: &str) -> Result {
        self.set_game(None);
        self.options.set("UCI_Variant", name, &mut self.searcher)?;
        let rules = self.options.rules()?;
        (self.dialect, self.game) = (Dialect::of(rules), Some(Game::new(rules)));
        Ok(())
    }

    fn set_option(&mut self, text: &str) -> Result {
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let names_before = self.options.game_names().len();
        self.options.set(&name.trim().replace('_', " "), value.trim(), &mut self.searcher)?;
        if self.options.game_names().len() != names_before {
            announce::variants(&self.options);
        }
        Ok(())
    }

    fn user_move(&mut self, text: &str) {
        let play = |game: &mut Game| game.play_move(self.dialect.read(game, text).ok()?).ok();
        match self.game.as_mut().and_then(play) {
            Some(()) => self.excluded.clear(),
            None => say(format_args!("Illegal move: {text}")),
        }
    }

    fn take_back(&mut self, plies: usize) -> Result {
        let mut game = self.game()?.clone();
        if !(0..plies).all(|_| game.undo().is_some()) {
            return Err(Failure::new("there is no move to take back"));
        }
        self.set_game(Some(game));
        Ok(())
    }

    fn restrict(&mut self, command: &str, text: &str) -> Result {
        let game = self.game()?;
        let moves = match text {
            "all" => game.legal_moves().collect(),
            _ => vec![self.dialect.read(game, text)?],
        };
        self.excluded.retain(|mv| !moves.contains(mv));
        if command == "exclude" {
            self.excluded.extend(moves);
        }
        Ok(())
    }
}
