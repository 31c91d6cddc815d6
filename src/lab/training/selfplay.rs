//! The engine against itself, for games to learn from.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::shard::{Record, Shard};
use crate::{
    Game, Network, Side,
    lab::{
        budget::{Budget, Run},
        play::{
            Adjudication, Ending, Fault, MoveRequest, PlayedMove, Player, Referee, Reply, Searcher,
            for_white,
        },
        starts::Starts,
    },
};

/// The random moves that open a game.
const OPENING: RangeInclusive<usize> = 4..=10;
/// Later, one move in so many is random too, so that uneven material is seen.
const BLUNDER_ODDS: u32 = 80;

/// Plays the games that a [`Fit`](super::Fit) learns from.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    starts: Starts,
    network: Option<Network>,
    nodes: u64,
}

impl SelfPlay {
    /// The positions searched for each move, unless [`SelfPlay::nodes`] says otherwise.
    pub const USUAL_NODES: u64 = 400;

    /// Games under some `&Rules`, or from other [`Starts`], with the engine going by the rules alone.
    pub fn new(starts: impl Into<Starts>) -> Self {
        Self { starts: starts.into(), network: None, nodes: Self::USUAL_NODES }
    }

    /// Plays with `network`, if that is for these rules.
    pub fn network(self, network: &Network) -> Self {
        Self { network: Some(network.clone()), ..self }
    }

    /// Searches about `nodes` positions for each move.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// A game that is under way when `budget` ends is kept as far as it got, without a result.
    /// `progress` hears the share of the budget that is spent.
    pub fn play(&self, budget: &Budget, mut progress: impl FnMut(f64) + Send) -> Shard {
        self.play_games(&budget.start(budget.games), &mut progress)
    }

    fn play_games(&self, run: &Run, progress: &mut (dyn FnMut(f64) + Send)) -> Shard {
        let records = run.map(
            || Searcher::new(self.network.as_slice(), self.nodes, run),
            |searcher, random| self.play_game(searcher, random, run),
            progress,
        );
        Shard::new(self.starts.rules(), records.into_iter().flatten().collect())
    }

    /// `None` if it was broken off before any move was searched.
    fn play_game(&self, searcher: &mut Searcher, random: &mut Rng, run: &Run) -> Option<Record> {
        let (game, number) = self.starts.next(random);
        let start = number.map(|_| game.fen());
        let mut player = Explorer { searcher, opening: random.usize(OPENING), random };
        let referee = Referee::untimed(run, Adjudication::QUICK);
        let played = referee.play(game, &mut [&mut player]);
        let result = match played.ending {
            Ending::Stopped if played.moves.iter().all(|mv| mv.score.is_none()) => return None,
            Ending::Stopped | Ending::MoveCap => None,
            ending => Some(ending.half_points(Side::White)),
        };
        let turn = |mv: PlayedMove| (mv.text, mv.score.map(|score| for_white(score, mv.side)));
        Some(Record { start, result, turns: played.moves.into_iter().map(turn).collect() })
    }
}

/// The engine, with some random moves.
struct Explorer<'a> {
    searcher: &'a mut Searcher,
    /// In half-moves.
    opening: usize,
    random: &'a mut Rng,
}

impl Player for Explorer<'_> {
    fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.searcher.new_game(opening)
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        let game = request.game();
        if game.history().len() < self.opening || self.random.u32(..BLUNDER_ODDS) == 0 {
            return self.random.choice(game.legal_moves()).map(Reply::new).ok_or(Fault::Stopped);
        }
        self.searcher.choose(request)
    }
}
