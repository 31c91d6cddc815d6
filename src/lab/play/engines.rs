//! Our own engine as a player.

use super::player::{Fault, MoveRequest, Player, Reply};
use crate::{Analysis, Engine, Game, Limits, Network, Score, Side, lab::budget::Run};

/// A lead that is as good as a win.
pub const CLEAR_SCORE: i32 = 1_800;

/// A forced win counts as twice [`CLEAR_SCORE`].
pub fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(score) => score,
        Score::Mate(moves) => 2 * CLEAR_SCORE * moves.signum(),
    }
}

/// The centipawns by which White leads, if `mover` has `score`.
pub fn for_white(score: Score, mover: Side) -> i32 {
    if mover == Side::White { centipawns(score) } else { -centipawns(score) }
}

impl Reply {
    /// The best move of `analysis`.
    pub(in crate::lab) fn of(analysis: &Analysis) -> Result<Self, Fault> {
        let reply = Self::new(analysis.best_move().ok_or(Fault::Stopped)?);
        Ok(Self { score: Some(analysis.score()), depth: Some(analysis.depth), ..reply })
    }
}

/// An [`Engine`] as a [`Player`].
pub struct EnginePlayer {
    engine: Engine,
    limits: Limits,
}

impl EnginePlayer {
    /// It keeps to `limits` on each move, and to its clock if it has one.
    pub fn new(engine: Engine, limits: Limits) -> Self {
        Self { engine, limits }
    }
}

impl Player for EnginePlayer {
    fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.engine.clear();
        self.engine.prepare(opening);
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        let mut limits = self.limits.clone();
        if let Some(clock) = request.clock(request.game.turn()) {
            limits = limits.clock(clock.remaining(), clock.increment(), clock.moves_to_go());
        }
        Reply::of(&self.engine.search_with(request.game, &limits, request.control(), |_| {}))
    }
}

/// An engine for many small searches, on one of the threads of a [`Run`].
pub struct Searcher {
    engine: Engine,
    /// For each move, after which no further depth is begun.
    pub nodes: u64,
    /// For each move in their place, where two engines must be held to exactly the same.
    pub limits: Option<Limits>,
}

impl Searcher {
    pub fn new(networks: &[Network], nodes: u64, run: &Run) -> Self {
        let mut engine = Engine::light(networks);
        engine.set_platform(run.budget.platform.clone());
        Self { engine, nodes, limits: None }
    }

    /// It ends with `run` at the latest, and its result is then of no use.
    pub fn search(&mut self, game: &Game, limits: Limits, run: &Run) -> Analysis {
        let limits = limits.within(run.time_left());
        self.engine.search_with(game, &limits, &run.budget.control, |_| {})
    }
}

impl Player for Searcher {
    fn new_game(&mut self, _: &Game) -> Result<(), Fault> {
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        let limits = self.limits.clone().unwrap_or_else(|| Limits::new().effort(self.nodes));
        Reply::of(&self.search(request.game, limits, request.run))
    }
}
