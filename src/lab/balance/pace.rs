//! How far the engine looks in the games of a study.

use fastrand::Rng;

use crate::{
    Engine, Limits,
    lab::{budget::Run, starts::Starts},
};

/// The nodes for each move of a game from the start: usually, and at least.
const USUAL_NODES: u64 = 1_500;
const FEWEST_NODES: u64 = 50;
/// A game with uneven material gets this many times fewer.
const UNEVEN_SAVING: u64 = 5;
/// Where the time would not last for so many games from the start, each gets fewer nodes.
const WANTED_GAMES: f64 = 120.0;
/// What such a game and its uneven ones search in all, for each piece at the start and each node of a move.
const COST: f64 = 30.0;
/// The search that shows the engine's speed.
const TRIAL_NODES: u64 = 20_000;

/// The nodes for each move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub even: u64,
    pub uneven: u64,
}

impl Pace {
    /// A study with a number of games keeps the usual pace, so that it is repeatable.
    pub fn new(starts: &Starts, run: &Run) -> Self {
        let affordable =
            run.budget.games.is_none().then(|| affordable_nodes(starts, run)).flatten();
        let even = affordable.map_or(USUAL_NODES, |nodes| nodes.clamp(FEWEST_NODES, USUAL_NODES));
        Self { even, uneven: even / UNEVEN_SAVING }
    }
}

fn affordable_nodes(starts: &Starts, run: &Run) -> Option<u64> {
    let (time, (start, _)) = (run.time_left()?, starts.next(&mut Rng::with_seed(0)));
    let mut engine = Engine::untrained();
    engine.set_platform(run.budget.platform.clone());
    engine.prepare(&start);
    let limits = Limits::new().nodes(TRIAL_NODES).time(time / 20);
    let trial = engine.search_with(&start, &limits, &run.budget.control, |_| {});
    let nodes = trial.nodes as f64 * time.div_duration_f64(trial.time) * run.budget.threads as f64;
    let placement = start.setup().placement;
    let pieces = (placement.pieces.len() + placement.held.len()).max(1) as f64;
    nodes
        .is_finite()
        .then(|| ((nodes / (WANTED_GAMES * COST * pieces)) as u64).next_multiple_of(10))
}
