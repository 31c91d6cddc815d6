//! The computer player: one search for all games, and an evaluation derived from the rules.

mod analysis;
mod class;
mod eval;
mod limits;
pub(crate) mod network;
mod pseudo_royals;
mod score;
mod search;
mod skill;
#[cfg_attr(not(feature = "protocol"), allow(dead_code))]
pub(crate) mod syzygy;
mod table;
mod tablebase;
mod time;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

pub use self::{
    analysis::{Analysis, Line},
    limits::Limits,
    network::Network,
    score::Score,
};
#[cfg(feature = "lab")]
pub(crate) use self::{eval::fitting, search::Parameter};
pub(crate) use self::{
    eval::{Evaluator, Tuning},
    search::Parameters,
};
use self::{
    search::{History, Shared, Worker},
    skill::Skill,
    table::TranspositionTable,
    tablebase::{Known, drawn},
    time::Timer,
};
#[cfg(feature = "lab")]
pub(crate) use crate::platform::STACK_SIZE;
pub use crate::platform::{Control, NativePlatform, Platform};
use crate::{
    board::{Bits, U128, U256},
    error::Result,
    game::{ByWidth, Core, Game},
    solver::Endgames,
};

/// A player of any game. It remembers what it has seen from one search to the next.
///
/// ```
/// use rutland::{Engine, Game, Limits, Score};
///
/// let game = Game::builtin("chess")?.with_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
/// let analysis = Engine::new().search(&game, &Limits::new().depth(4));
/// let best = analysis.best_move().expect("White has moves");
/// assert_eq!(game.san(best)?, "Ra8#");
/// assert_eq!(analysis.score(), Score::Mate(1));
/// # Ok::<(), rutland::Error>(())
/// ```
pub struct Engine {
    memory: Memory,
    networks: Vec<Network>,
    endgames: Option<Endgames>,
    /// Kept for the rules of the last search.
    evaluator: Option<ByWidth<Evaluator<u64>, Evaluator<U128>, Evaluator<U256>>>,
}

struct Memory {
    table: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
    platform: Arc<dyn Platform>,
    /// The caller's thread has the stack for a search, so none is started for it.
    is_at_home: bool,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with one thread and a table of 16 MB.
    pub fn new() -> Self {
        Self { networks: Network::builtin(), ..Self::untrained() }
    }

    /// The same without a network. A program that makes all its engines so, and asks for no
    /// [`Network::builtin`], does not carry their megabytes.
    pub fn untrained() -> Self {
        Self::with_table(16, Vec::new())
    }

    fn with_table(megabytes: usize, networks: Vec<Network>) -> Self {
        let table = TranspositionTable::new(megabytes).expect("a few megabytes of memory");
        let memory = Memory {
            table,
            histories: vec![History::default()],
            platform: Arc::new(NativePlatform),
            is_at_home: false,
        };
        Self { memory, networks, endgames: None, evaluator: None }
    }

    /// An engine for many small searches, on a thread that has [`STACK_SIZE`].
    #[cfg(feature = "lab")]
    pub(crate) fn light(networks: &[Network]) -> Self {
        let mut engine = Self::with_table(1, networks.to_vec());
        engine.memory.is_at_home = true;
        engine
    }

    /// Plays each game with the first of `networks` that was trained on it, and any other by its
    /// rules alone. They replace those of [`Network::builtin`].
    pub fn set_networks(&mut self, networks: impl IntoIterator<Item = Network>) {
        self.networks = networks.into_iter().collect();
        if self.evaluator.take().is_some() {
            self.clear();
        }
    }

    /// Plays perfectly, at full strength, wherever `endgames` has the tables. It builds none.
    pub fn set_endgames(&mut self, endgames: Endgames) {
        self.endgames = Some(endgames);
    }

    /// Replaces the table of positions with an empty one of `megabytes`, at least 1.
    /// If there is not that much memory, the old table stays.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<()> {
        self.memory.table = TranspositionTable::new(megabytes.max(1))?;
        Ok(())
    }

    /// Searches with `threads` threads, at least 1. With one, a search to a depth or a number of
    /// nodes is repeatable.
    pub fn set_threads(&mut self, threads: usize) {
        self.memory.histories.resize_with(threads.max(1), History::default);
    }

    /// Takes the time and the threads from `platform`.
    pub fn set_platform(&mut self, platform: Arc<dyn Platform>) {
        self.memory.platform = platform;
    }

    /// Does now the set-up that the first search under the rules of `game` would, so that none of
    /// that search's time goes on it.
    pub fn prepare(&mut self, game: &Game) {
        self.with_evaluator(game, None);
    }

    /// What the position is worth to the side to move without any search, in centipawns.
    #[cfg(feature = "protocol")]
    pub(crate) fn evaluate(&mut self, game: &Game) -> i32 {
        self.prepare(game);
        crate::game::on_width!(self.evaluator.as_ref().expect("it is prepared"), |evaluator| {
            let position = &game.core().position;
            let score = match evaluator.accumulator(position) {
                Some(mut accumulator) => evaluator.evaluate_with(&mut accumulator, position),
                None => evaluator.evaluate(position),
            };
            evaluator.faded(score, position)
        })
    }

    /// Forgets all earlier searches. A search under other rules than the last does so by itself.
    pub fn clear(&mut self) {
        self.memory.clear();
    }

    /// Searches until one of `limits` is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_with(game, limits, &Control::new(), |_| {})
    }

    /// Like [`Engine::search`], but another thread can end it through `control`, and `report` hears
    /// the result of each depth.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut report: impl FnMut(&Analysis) + Send,
    ) -> Analysis {
        let started = self.memory.platform.now();
        self.run(game, Task { limits, control, started, report: &mut report })
    }

    /// Answers from the endgame tables where they can, and else by a search.
    fn run(&mut self, game: &Game, task: Task) -> Analysis {
        let known = self.endgames.as_mut().and_then(|it| Known::find(it, game, task.limits));
        let analysis = match known {
            None => self.with_evaluator(game, Some(task)),
            Some(Known::Decided(mut analysis)) => {
                analysis.time = self.memory.platform.now().saturating_sub(task.started);
                (task.report)(&analysis);
                Some(analysis)
            }
            Some(Known::Drawn(limits)) => {
                let report = &mut |analysis: &Analysis| (task.report)(&drawn(analysis.clone()));
                let Task { control, started, .. } = task;
                let task = Task { limits: &limits, control, started, report };
                self.with_evaluator(game, Some(task)).map(drawn)
            }
        };
        analysis.expect("the result of a search")
    }

    /// Sets up for the rules of `game`, unless that is done, and then runs `task`.
    fn with_evaluator(&mut self, game: &Game, task: Option<Task>) -> Option<Analysis> {
        macro_rules! at_width {
            ($width:path, $core:expr) => {{
                let evaluator = match self.evaluator.take() {
                    Some($width(known)) if Arc::ptr_eq(&known.tables, &$core.tables) => known,
                    other => {
                        if other.is_some() {
                            self.memory.clear();
                        }
                        Evaluator::with_networks(&$core.tables, &self.networks)
                    }
                };
                self.memory.histories.iter_mut().for_each(|history| history.fit(&$core.tables));
                let analysis = task.map(|task| self.memory.search($core, &evaluator, task));
                self.evaluator = Some($width(evaluator));
                analysis
            }};
        }
        match &game.core {
            ByWidth::Narrow(core) => at_width!(ByWidth::Narrow, core),
            ByWidth::Medium(core) => at_width!(ByWidth::Medium, core),
            ByWidth::Wide(core) => at_width!(ByWidth::Wide, core),
        }
    }
}

/// One search, as it was asked for.
struct Task<'a> {
    limits: &'a Limits,
    control: &'a Control,
    started: Duration,
    report: &'a mut (dyn FnMut(&Analysis) + Send),
}

impl Memory {
    fn clear(&mut self) {
        self.table.clear();
        self.histories.fill_with(History::default);
    }

    /// Lazy SMP: every thread searches the same position, and they share only the table.
    fn search<B: Bits>(
        &mut self,
        core: &Core<B>,
        evaluator: &Evaluator<B>,
        task: Task,
    ) -> Analysis {
        let Task { limits, control, started, report } = task;
        self.table.age();
        let skill = Skill::new(limits.skill);
        let timer = Timer::new(limits, control, &*self.platform, started);
        let shared = Shared::new(&self.table, skill.restrict(limits), control, timer);
        let histories: Vec<_> = self.histories.iter_mut().map(Mutex::new).collect();
        let main = Mutex::new((report, None));
        let work = |thread: usize| {
            let mut history = histories[thread].lock().expect("each thread has its own");
            let mut worker = Worker::new(core, evaluator, &shared, &mut history);
            if thread > 0 {
                return worker.run_helper();
            }
            let _finish = shared.finish_on_drop();
            let (report, result) = &mut *main.lock().expect("only this thread takes it");
            // A weakened search weighs more lines than were asked for.
            *result =
                Some(worker.run_main(&mut |analysis| match analysis.lines.get(..limits.lines) {
                    Some(lines) if lines.len() < analysis.lines.len() => {
                        report(&Analysis { lines: lines.to_vec(), ..*analysis });
                    }
                    _ => report(analysis),
                }));
        };
        if self.is_at_home {
            work(0)
        } else {
            self.platform.run(histories.len(), &work)
        }
        let result = main.into_inner().ok().and_then(|(_, result)| result);
        let mut analysis = result.expect("the platform runs the first thread");
        skill.choose(&mut analysis, limits.lines);
        analysis
    }
}
