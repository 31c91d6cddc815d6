//! Alpha-beta search. [`root`] deepens, [`node`] searches one position, [`quiescence`] ends a line.

mod correction;
mod extensions;
mod first_depth;
mod forced;
mod heuristics;
mod history;
mod node;
mod node_pruning;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod see;
mod short_mates;
mod tuning;

use std::{
    borrow::Cow,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

pub(super) use self::history::History;
#[cfg(feature = "lab")]
pub(crate) use self::tuning::Parameter;
pub(crate) use self::tuning::Parameters;
use self::{forced::Forced, heuristics::Heuristics, history::Slot};
use super::{
    Control, Limits,
    eval::Evaluator,
    network::Accumulator,
    score::{self, MAX_PLY},
    table::{Entry, TranspositionTable},
    time::Timer,
};
use crate::{
    board::Bits,
    game::Core,
    position::{Move, Position, Rays, Tables},
    solver::ShortMates,
};

/// The work of visiting a node, and the work between looks at the limits: well under a millisecond,
/// however many moves a position has.
const VISIT: u64 = 32;
const POLL_INTERVAL: u64 = 4_096;

/// What all threads of one search see.
pub(super) struct Shared<'a> {
    table: &'a TranspositionTable,
    limits: Limits,
    control: &'a Control,
    timer: Timer<'a>,
    nodes: AtomicU64,
    is_finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        limits: Limits,
        control: &'a Control,
        timer: Timer<'a>,
    ) -> Self {
        Self { table, limits, control, timer, nodes: 0.into(), is_finished: false.into() }
    }

    /// What stops the helpers once the main thread is done, or has panicked.
    pub fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'f>(&'f AtomicBool);

        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Finish(&self.is_finished)
    }
}

/// A limit was reached, and the search unwinds without a result.
struct Stopped;

/// What the search keeps for one ply of the line that it is on.
#[derive(Clone, Default)]
struct StackEntry<B> {
    key: u64,
    /// The evaluation; `None` where the move is forced.
    eval: Option<i32>,
    /// The move being searched from here; `None` for a null move.
    slot: Option<Slot>,
    /// Its place in the history, if it is quiet.
    quiet_index: Option<usize>,
    /// The cutoffs at this ply since the position two plies before was entered.
    cutoffs: u32,
    /// Where the enemy attacks. Quiescence does not look.
    threats: B,
    /// The last quiet move that was too good at this ply.
    killer: Move,
    /// Both sides' kings, and the lines to the enemy's.
    kings: B,
    rays: Option<Rays<B>>,
    /// The best line from here.
    line: Vec<Move>,
}

/// One thread's search.
pub(super) struct Worker<'a, B> {
    tables: &'a Tables<B>,
    evaluator: &'a Evaluator<B>,
    accumulator: Option<Accumulator<'a>>,
    shared: &'a Shared<'a>,
    history: &'a mut History,
    heuristics: Heuristics,
    tuned: Parameters,
    timer: Timer<'a>,
    position: Position<B>,
    /// The moves to choose among, and those of them that are being searched.
    candidates: Cow<'a, [Move]>,
    roots: Vec<root::RootMove>,
    /// The sites for its wall with which each move is among those.
    admitted_sites: usize,
    /// The moves of every ply of the current line, one stretch after another.
    moves: Vec<Move>,
    /// How promising each of them is.
    scores: Vec<i32>,
    stack: Vec<StackEntry<B>>,
    nodes: u64,
    /// The nodes already added to the shared count.
    published: u64,
    /// The effort so far, in moves generated. The limits are looked at when it reaches `next_poll`,
    /// and one of them is `work_limit`.
    work: u64,
    next_poll: u64,
    work_limit: u64,
    quiescence: quiescence::Budget,
    deepest: usize,
    root_depth: i32,
    /// No null move is tried before this ply, while the verdict of one is being checked.
    first_null_ply: usize,
    /// Only the main thread has one.
    solver: Option<ShortMates>,
    /// The line of a mate that it has proved.
    proved: Vec<Move>,
}

impl<'a, B: Bits> Worker<'a, B> {
    pub fn new(
        core: &'a Core<B>,
        evaluator: &'a Evaluator<B>,
        shared: &'a Shared<'a>,
        history: &'a mut History,
    ) -> Self {
        Self {
            tables: &core.tables,
            evaluator,
            accumulator: evaluator.accumulator(&core.position),
            shared,
            history,
            heuristics: Heuristics::new(core.tables.assumptions, &evaluator.classes),
            tuned: shared.limits.parameters,
            timer: shared.timer.clone(),
            position: core.position.clone(),
            candidates: root::candidates(core, &shared.limits),
            roots: Vec::new(),
            admitted_sites: 0,
            moves: Vec::new(),
            scores: Vec::new(),
            stack: vec![StackEntry::default(); MAX_PLY + 3],
            nodes: 0,
            published: 0,
            work: 0,
            next_poll: POLL_INTERVAL,
            work_limit: u64::MAX,
            quiescence: quiescence::Budget::default(),
            deepest: 0,
            root_depth: 0,
            first_null_ply: 0,
            solver: None,
            proved: Vec::new(),
        }
    }

    /// Starts to fetch the table's entry for the position after `mv`, well before that is reached.
    #[inline(always)]
    fn prefetch_after(&self, mv: Move) {
        self.shared.table.prefetch(self.position.likely_key_after(mv));
    }

    /// Plays `mv` at `ply`, runs `search`, and takes the move back.
    fn after<T>(&mut self, mv: Move, ply: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        self.stack[ply].slot = (mv != Move::NONE).then(|| self.slot(mv));
        self.stack[ply].quiet_index =
            (mv != Move::NONE && self.is_quiet(mv)).then(|| self.quiet_index(ply, mv));
        self.nodes += 1;
        self.position.play(self.tables, mv);
        self.stack[ply + 1].key = self.position.key();
        self.shared.table.prefetch(self.stack[ply + 1].key);
        let result = search(self);
        self.position.undo();
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.pop(&self.position);
        }
        result
    }

    /// Fails once a limit is reached.
    fn poll(&mut self) -> Result<(), Stopped> {
        self.work += VISIT;
        if self.work < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.work + POLL_INTERVAL;
        if self.is_over() { Err(Stopped) } else { Ok(()) }
    }

    fn is_over(&mut self) -> bool {
        let total = self.publish_nodes();
        self.shared.limits.nodes.is_some_and(|most| total >= most)
            || self.work > self.work_limit
            || self.shared.is_finished.load(Relaxed)
            || self.shared.control.is_stopped()
            || self.timer.is_past_deadline()
    }

    /// Returns all threads' nodes so far.
    fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// The score of a position that the rules have decided, or as good as.
    fn decided(&mut self, ply: usize) -> Option<i32> {
        let outcome = self.position.outcome_in_search(self.tables, ply)?;
        Some(score::of_outcome(outcome, self.position.side(), ply))
    }

    /// The evaluation as the table keeps it. A position whose move is forced has none.
    fn raw_evaluation(&mut self, forced: Forced, entry: Option<Entry>) -> i32 {
        match entry {
            _ if forced != Forced::None => 0,
            Some(entry) => entry.eval,
            None => self.evaluate(),
        }
    }

    fn evaluate(&mut self) -> i32 {
        match &mut self.accumulator {
            Some(accumulator) => self.evaluator.evaluate_with(accumulator, &self.position),
            None => self.evaluator.evaluate(&self.position),
        }
    }

    /// A raw evaluation, with what the search has learnt and what the position's key leaves out.
    fn adjusted(&self, eval: i32, ply: usize) -> i32 {
        self.evaluator
            .faded(eval + self.correction(ply), &self.position)
            .clamp(1 - score::LEAST_WIN, score::LEAST_WIN - 1)
    }

    fn score_without_moves(&self, ply: usize) -> i32 {
        score::of_outcome(
            self.position.outcome_without_moves(self.tables),
            self.position.side(),
            ply,
        )
    }

    /// Makes the best line at `ply` be `mv` and the best line after it.
    fn extend_line(&mut self, ply: usize, mv: Move) {
        let [here, next] =
            self.stack.get_disjoint_mut([ply, ply + 1]).expect("a frame for each ply");
        here.line.clear();
        here.line.push(mv);
        here.line.extend(&next.line);
    }
}
