//! Starts and stops searches, and plays what they choose.

use rutland::{Analysis, Game, Limits, Move, Outcome, Score, Side};

use super::{Event, Session, dialect::Dialect};
use crate::{
    failure::Result,
    protocol::{Task, explanation, say},
    wording,
};

/// The score that stands for a win in no moves.
const MATE: i32 = 100_000;

#[derive(Default)]
pub struct Thought {
    /// Counts the searches, so that the choice of one that was interrupted is known as such.
    number: u64,
    /// While a move is being chosen: the pings that may be answered only after it.
    pings: Option<Vec<String>>,
}

impl Thought {
    pub fn is_for_a_move(&self) -> bool {
        self.pings.is_some()
    }

    pub fn ping(&mut self, token: &str) {
        match &mut self.pings {
            Some(pings) => pings.push(token.to_owned()),
            None => say(format_args!("pong {token}")),
        }
    }
}

impl Session {
    /// Ends any search, and forgets its choice.
    pub fn interrupt(&mut self) {
        self.searcher.stop();
        self.searcher.finish();
        self.thought.number += 1;
        self.thought.pings.take().iter().flatten().for_each(|token| self.thought.ping(token));
    }

    /// Starts to choose a move, if it is the turn of `side`.
    pub fn think(&mut self, side: Side) {
        let Some(game) = self.game.clone().filter(|game| game.turn() == side) else { return };
        // A client that plays on past a draw wants a move, so only a game without one ends here.
        if game.legal_moves().len() == 0 {
            return game.outcome().into_iter().for_each(declare);
        }
        self.thought.pings = Some(Vec::new());
        let refusal = self.options.network_refusal();
        refusal
            .iter()
            .flat_map(explanation)
            .for_each(|line| say(format_args!("tellusererror {line}")));
        let limits = self.clock.limits(&game, &self.options);
        self.search(game, limits);
    }

    pub fn analyze(&mut self) {
        let Some(game) = self.game.clone() else { return };
        let moves: Vec<_> = game.legal_moves().filter(|mv| !self.excluded.contains(mv)).collect();
        if !moves.is_empty() {
            self.search(game, self.options.limits().among(moves));
        } else if game.legal_moves().len() == 0 {
            self.search(game, Limits::new());
        }
    }

    fn search(&mut self, game: Game, limits: Limits) {
        let (is_limited, dialect) = (self.thought.is_for_a_move(), self.dialect);
        let is_posting = self.is_posting || !is_limited;
        let (events, number) = (self.events.clone(), self.thought.number);
        self.searcher.start(
            game,
            Task { limits, is_infinite: !is_limited, is_limited, is_pondering: false },
            move |game, analysis| {
                if is_posting {
                    post(game, analysis, dialect);
                }
            },
            move |_, analysis| _ = events.send(Event::Move(number, analysis.best_move())),
        );
    }

    pub fn make_move(&mut self, search: u64, choice: Option<Move>) -> Result {
        if search != self.thought.number {
            return Ok(());
        }
        if let (Some(game), Some(mv)) = (&mut self.game, choice) {
            let (side, text) = (game.turn(), self.dialect.write(game, &[mv])?);
            game.play_move(mv)?;
            // Each leg of a longer move has a line of its own.
            text.split_inclusive(',').for_each(|leg| say(format_args!("move {leg}")));
            let is_welcome = |end: &Outcome| !end.needs_claim() || end.winner() != Some(!side);
            game.outcome().filter(is_welcome).into_iter().for_each(declare);
        }
        self.interrupt();
        Ok(())
    }
}

fn declare(outcome: Outcome) {
    say(format_args!("{outcome} {{{}}}", wording::outcome(outcome)));
}

fn post(game: &Game, analysis: &Analysis, dialect: Dialect) {
    let (depth, nodes) = (analysis.depth, analysis.nodes);
    let centiseconds = analysis.time.as_millis() / 10;
    // A client takes the last line of a depth for the best.
    for line in analysis.lines.iter().rev() {
        let score = match line.score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves @ 1..) => MATE + moves,
            Score::Mate(moves) => moves - MATE,
        };
        let moves = dialect.write(game, &line.moves).expect("the engine's lines are legal");
        say(format_args!("{depth} {score} {centiseconds} {nodes} {moves}"));
    }
}
