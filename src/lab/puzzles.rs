//! Puzzles from self-play, each proved by the solver.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Mutex};

use fastrand::Rng;

use super::{
    budget::{Budget, Run},
    play::{Adjudication, Fault, MoveRequest, Player, Referee, Reply, Searcher},
    starts::Starts,
};
use crate::{
    Game, Move, Score,
    pgn::Record,
    solver::{Answer, Effort, Problem, Stipulation},
};

/// The positions searched for each move of a game, and the most moves of one.
const NODES: u64 = 600;
const MOST_MOVES: u32 = 150;
/// So many half-moves open a game at random, and later one in so many is a slip.
const OPENING: usize = 6;
const SLIP_ODDS: u32 = 12;
/// The positions that the solver gets for a proof, and to look for a rival that wins a move later.
const PROOF_NODES: u64 = 1_000_000;
const RIVAL_NODES: u64 = 100_000;

/// A position in which exactly one move wins in so many moves.
///
/// ```
/// use rutland::{Rules, lab::{Budget, Puzzle}};
///
/// let puzzles = Puzzle::find(&Rules::builtin("gardner")?, 1, 2..=3, &Budget::new().seed(1), |_| {});
/// println!("{}", puzzles[0].record().to_pgn()?);
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The side to move wins.
    pub position: Game,
    /// No win is quicker.
    pub moves: u32,
    /// The key, and the play against the longest defence.
    pub line: Vec<Move>,
}

impl Puzzle {
    /// Plays games under some `&Rules`, or from other [`Starts`], until they have given `count`
    /// puzzles of so many `moves` or `budget` ends. `progress` hears the share that has been found.
    pub fn find(
        starts: impl Into<Starts>,
        count: usize,
        moves: RangeInclusive<u32>,
        budget: &Budget,
        mut progress: impl FnMut(f64) + Send,
    ) -> Vec<Self> {
        Self::hunt(&starts.into(), count, &moves, &budget.start(budget.games), &mut progress)
    }

    fn hunt(
        starts: &Starts,
        count: usize,
        moves: &RangeInclusive<u32>,
        run: &Run,
        progress: &mut (dyn FnMut(f64) + Send),
    ) -> Vec<Self> {
        // By position, each with the number of the first game that had it.
        let shared = Mutex::new((BTreeMap::<String, (u64, Self)>::new(), progress));
        let lock = || shared.lock().expect("no thread has panicked");
        run.on_each_thread(&|| {
            let mut searcher = Searcher::new(&[], NODES, run);
            while { lock().0.len() < count }
                && let Some(number) = run.next_job()
            {
                let mut random = run.random(number);
                let (start, _) = starts.next(&mut random);
                let mut scout = Scout { searcher: &mut searcher, random, moves, found: None };
                let referee = Referee::untimed(run, Adjudication::new().max_moves(MOST_MOVES));
                referee.play(start, &mut [&mut scout]);
                if let Some(puzzle) = scout.found {
                    let (found, progress) = &mut *lock();
                    let (first, _) = found.entry(puzzle.position.fen()).or_insert((number, puzzle));
                    *first = number.min(*first);
                    progress((found.len() as f64 / count as f64).min(1.0));
                }
            }
        });
        let mut found: Vec<_> = std::mem::take(&mut lock().0).into_values().collect();
        found.sort_by_key(|&(number, _)| number);
        found.into_iter().map(|(_, puzzle)| puzzle).take(count).collect()
    }

    /// The solution as a game from the position, with the length in a tag `Stipulation`.
    pub fn record(&self) -> Record {
        let mut game = self.position.clone();
        self.line.iter().for_each(|&mv| game.play_move(mv).expect("a line of this position"));
        let mut record = Record::new(&game);
        let task = format!("{} to move and win in {}", self.position.turn(), self.moves);
        for (name, value) in [("Event", task), ("Stipulation", format!("#{}", self.moves))] {
            record.set_tag(name, value).expect("the name of a tag");
        }
        record
    }

    /// The puzzle in the position of `game`, if it is one of so many `moves`.
    fn prove(game: &Game, moves: &RangeInclusive<u32>, run: &Run) -> Option<Self> {
        let position = game.with_fen(&game.fen()).ok()?;
        let problem = |moves| Problem::new(&position, Stipulation::mate(moves));
        let effort = |nodes| -> Effort { run.effort().nodes(nodes).memory(8) };
        let Answer::Mate(mate) = problem(*moves.end()).shortest(&effort(PROOF_NODES)) else {
            return None;
        };
        let is_unique = || {
            let solution = problem(mate.moves).solve(&effort(PROOF_NODES));
            let rivals = || problem(mate.moves + 1).solve(&effort(RIVAL_NODES)).keys;
            solution.is_complete
                && solution.keys.len() == 1
                && rivals().iter().all(|key| solution.keys.contains(key))
        };
        (mate.is_shortest && moves.contains(&mate.moves) && is_unique()).then(|| Self {
            position: position.clone(),
            moves: mate.moves,
            line: mate.line.clone(),
        })
    }
}

/// The engine with some slips, which ends the game at the first puzzle.
struct Scout<'a> {
    searcher: &'a mut Searcher,
    random: Rng,
    moves: &'a RangeInclusive<u32>,
    found: Option<Puzzle>,
}

impl Player for Scout<'_> {
    fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.searcher.new_game(opening)
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Reply, Fault> {
        let (game, reply) = (request.game(), self.searcher.choose(request)?);
        // The engine's win may be longer than the shortest.
        let is_near =
            |moves: i32| (*self.moves.start()..=self.moves.end() + 1).contains(&(moves as u32));
        let is_open = game.legal_moves().len() > 1 && !game.is_check() && !game.is_mid_turn();
        if is_open && matches!(reply.score, Some(Score::Mate(moves @ 1..)) if is_near(moves)) {
            self.found = Puzzle::prove(game, self.moves, request.run);
        }
        if self.found.is_some() {
            Err(Fault::Stopped)
        } else if game.history().len() < OPENING || self.random.u32(..SLIP_ODDS) == 0 {
            self.random.choice(game.legal_moves()).map(Reply::new).ok_or(Fault::Stopped)
        } else {
            Ok(reply)
        }
    }
}
