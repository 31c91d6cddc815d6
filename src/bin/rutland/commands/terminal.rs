//! `rutland play --terminal`.

use std::{
    io::{BufRead, Write},
    time::Duration,
};

use clap::ValueEnum;
use rutland::{Engine, Game, Limits, Move, Reason, Rules, Side};

use crate::failure::Result;

const HELP: &str = "Type a move, such as e4 or g1f3, or: moves, hint, undo, claim, fen, new, quit.";

#[derive(clap::Args)]
pub struct Options {
    /// In the terminal: the side that you play
    #[arg(long, value_enum, default_value = "white", requires = "terminal", ignore_case = true)]
    side: Humans,
    /// In the terminal: the computer's time for a move
    #[arg(long, value_name = "MS", default_value_t = 1000, requires = "terminal")]
    movetime: u64,
    /// In the terminal: where the rules shuffle the pieces, always play start N
    #[arg(long, value_name = "N", requires = "terminal")]
    start: Option<u64>,
    /// In the terminal: what the shuffled starts follow from [default: a new one each time]
    #[arg(long, value_name = "N", requires = "terminal", conflicts_with = "start")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Humans {
    White,
    Black,
    Both,
}

impl Humans {
    fn play(self, side: Side) -> bool {
        !matches!((self, side), (Self::White, Side::Black) | (Self::Black, Side::White))
    }
}

struct Table<'w, W> {
    game: Game,
    engine: Engine,
    limits: Limits,
    humans: Humans,
    /// The start of every game, or else the seed of the next.
    start: Option<u64>,
    seed: u64,
    /// A player has claimed the result.
    is_claimed: bool,
    out: &'w mut W,
}

pub fn run(
    rules: &Rules,
    engine: Engine,
    options: &Options,
    input: impl BufRead,
    out: &mut impl Write,
) -> Result {
    options.start.map(|number| Game::from_start(rules, number)).transpose()?;
    writeln!(out, "{}\n{HELP}", rules.title())?;
    let limits = Limits::new().time(Duration::from_millis(options.movetime));
    let mut table = Table {
        game: Game::new(rules),
        engine,
        limits,
        humans: options.side,
        start: options.start,
        seed: options.seed.unwrap_or_else(|| fastrand::u64(..)),
        is_claimed: false,
        out,
    };
    table.new_game(None)?;
    let mut lines = input.split(b'\n');
    loop {
        write!(table.out, "> ")?;
        table.out.flush()?;
        let Some(line) = lines.next().transpose()? else { return Ok(writeln!(table.out)?) };
        match String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim() {
            "" => {}
            text if text.eq_ignore_ascii_case("quit") || text.eq_ignore_ascii_case("exit") => {
                return Ok(());
            }
            text => table.obey(text)?,
        }
    }
}

impl<W: Write> Table<'_, W> {
    fn is_over(&self) -> bool {
        self.game.outcome().is_some_and(|outcome| self.is_claimed || !outcome.needs_claim())
    }

    fn new_game(&mut self, asked: Option<u64>) -> Result {
        let rules = self.game.rules().clone();
        let number = asked.or(self.start).unwrap_or_else(|| rules.start_for_seed(self.seed));
        match Game::from_start(&rules, number) {
            Ok(game) => (self.game, self.is_claimed) = (game, false),
            Err(error) => return Ok(writeln!(self.out, "{error}")?),
        }
        self.seed = self.seed.wrapping_add(1);
        if let count @ 2.. = rules.start_count() {
            writeln!(self.out, "Start {number} of {count}. `new {number}` plays it again.")?;
        }
        self.advance()
    }

    /// Lets the computer move while it is its turn, then shows the board.
    fn advance(&mut self) -> Result {
        while !self.humans.play(self.game.turn()) && !self.is_over() {
            let Some(mv) = self.engine.search(&self.game, &self.limits).best_move() else { break };
            writeln!(self.out, "{} plays {}", self.game.turn(), self.game.san(mv)?)?;
            self.game.play_move(mv)?;
        }
        Ok(writeln!(self.out, "\n{}\n\n{}", self.game, self.game.status())?)
    }

    fn obey(&mut self, text: &str) -> Result {
        let reply = match text.to_ascii_lowercase().as_str() {
            "help" | "?" => HELP.to_owned(),
            "fen" => self.game.fen(),
            "undo" => return self.take_back(),
            "new" => return self.new_game(None),
            lower
                if let Some(Ok(number)) =
                    lower.strip_prefix("new ").map(|it| it.trim().parse()) =>
            {
                return self.new_game(Some(number));
            }
            _ if self.is_over() => "The game is over. Type undo, new or quit.".to_owned(),
            "moves" => {
                let allowed = allowed_moves(&self.game).into_iter().map(|mv| self.game.san(mv));
                let mut moves = allowed.collect::<std::result::Result<Vec<_>, _>>()?;
                moves.sort();
                moves.join(" ")
            }
            "hint" => match self.engine.search(&self.game, &self.limits).best_move() {
                Some(mv) => format!("Try {}.", self.game.san(mv)?),
                None => "There is no move.".to_owned(),
            },
            "claim" => {
                self.is_claimed = self.game.outcome().is_some();
                self.game
                    .outcome()
                    .map_or("There is nothing to claim.".to_owned(), |outcome| outcome.describe())
            }
            _ => match self.game.parse_move(text) {
                Ok(mv) if !is_allowed(&self.game, mv) => refusal(&self.game, mv)?,
                Ok(mv) => {
                    self.game.play_move(mv)?;
                    return self.advance();
                }
                Err(error) => error.to_string(),
            },
        };
        Ok(writeln!(self.out, "{reply}")?)
    }

    /// Goes back to the last position in which a person was to move.
    fn take_back(&mut self) -> Result {
        self.is_claimed = false;
        while self.game.undo().is_some() && !self.humans.play(self.game.turn()) {}
        self.advance()
    }
}

/// Whether `mv` is a mate that loses, as one by a dropped pawn does in shogi. The library has such a
/// move as legal, since records hold some.
fn is_forbidden_mate(game: &mut Game, mv: Move) -> bool {
    let rival = !game.turn();
    let Ok(()) = game.play_move(mv) else { return false };
    let outcome = game.outcome();
    game.undo();
    outcome.is_some_and(|it| it.reason() == Reason::ForbiddenMate && it.winner() == Some(rival))
}

/// The legal moves that are no forbidden mate, or all of them if there is no other way to go on.
fn allowed_moves(game: &Game) -> Vec<Move> {
    let mut trial = game.clone();
    let fair: Vec<_> =
        game.legal_moves().filter(|&mv| !is_forbidden_mate(&mut trial, mv)).collect();
    if fair.is_empty() { game.legal_moves().collect() } else { fair }
}

fn is_allowed(game: &Game, mv: Move) -> bool {
    !is_forbidden_mate(&mut game.clone(), mv) || allowed_moves(game).contains(&mv)
}

fn refusal(game: &Game, mv: Move) -> Result<String> {
    let how = match game.mover(mv).filter(|_| mv.from().is_none()) {
        Some(piece) => format!("by dropping a {}", piece.name()),
        None => "with that piece alone".to_owned(),
    };
    Ok(format!("{} is forbidden: whoever mates {how} loses. Play another move.", game.san(mv)?))
}
