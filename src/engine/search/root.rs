//! Iterative deepening, with aspiration windows and several lines.

use std::{borrow::Cow, cmp::Reverse};

use super::{Stopped, Worker, forced::Forced, node::Window, quiescence::Budget, tuning::*};
use crate::{
    board::{Bits, Side},
    engine::{
        Analysis, Limits, Line, Score,
        score::{INFINITE, MAX_PLY, WIN, is_decisive},
    },
    game::{self, Core},
    position::Move,
    solver::ShortMates,
};

pub(super) struct RootMove {
    pub mv: Move,
    /// The move and the best play after it, once it has been among the best.
    pub line: Vec<Move>,
    /// Its score when it last was.
    pub score: i32,
    /// The nodes spent on it, at all depths.
    nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        Self { mv, line: Vec::new(), score: 0, nodes: 0 }
    }

    pub fn is_searched(&self) -> bool {
        !self.line.is_empty()
    }
}

/// The legal moves that `limits` ask for, or else all.
pub(super) fn candidates<'a, B: Bits>(core: &'a Core<B>, limits: &Limits) -> Cow<'a, [Move]> {
    let is_asked = |mv: &Move| limits.moves.iter().any(|asked| asked.raw() == *mv);
    let asked: Vec<_> = core.legal().iter().copied().filter(is_asked).collect();
    if asked.is_empty() { core.legal().into() } else { asked.into() }
}

impl<B: Bits> Worker<'_, B> {
    /// Searches for the sake of the shared table, until the main thread is done.
    pub fn run_helper(&mut self) {
        let _ = (1..MAX_PLY as i32).try_for_each(|depth| self.search_lines(depth));
    }

    pub fn run_main(&mut self, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let deepest = self
            .shared
            .limits
            .depth
            .map_or(MAX_PLY as u32, |depth| depth.max(1))
            .min(MAX_PLY as u32 - 1);
        let (mut completed, mut stable_depths) = (0, 0);
        self.admit_roots(1);
        self.order_roots();
        self.solver = Some(ShortMates::new(&self.evaluator.tables, &self.position));
        while completed < deepest && !self.roots.is_empty() {
            let (previous_move, previous_score) = (self.roots[0].mv, self.roots[0].score);
            if completed == 0 {
                self.search_first_depth();
            } else if self.is_over() || self.search_lines(completed as i32 + 1).is_err() {
                self.impose_short_mate(0);
                break;
            }
            completed += 1;
            self.impose_short_mate(completed as i32);
            report(&self.analysis(completed));
            stable_depths = if self.roots[0].mv == previous_move { stable_depths + 1 } else { 0 };
            if self.has_found_enough(completed)
                || self.timer.has_used_share(self.urgency(stable_depths, previous_score))
            {
                break;
            }
        }
        self.analysis(completed)
    }

    /// Puts the likeliest move first, in case there is no time to search them all.
    fn order_roots(&mut self) {
        self.find_kings(0);
        let mut roots = std::mem::take(&mut self.roots);
        let tt_move =
            self.shared.table.probe(self.position.key(), 0).map_or(0, |entry| entry.digest);
        roots.sort_by_cached_key(|root| {
            let mv = root.mv;
            (mv.digest() != tt_move, !self.see_ge(0, mv, 0), Reverse(self.gain(0, mv)))
        });
        self.roots = roots;
    }

    fn has_found_enough(&self, depth: u32) -> bool {
        let (limits, score) = (&self.shared.limits, self.roots[0].score);
        let is_timed = limits.clock.is_some() || limits.time.is_some() || limits.effort.is_some();
        let is_settled =
            is_decisive(score) && limits.lines == 1 && depth as i32 >= 2 * (WIN - score.abs()) + 4;
        let is_asked_mate = matches!(self.score_of(&self.roots[0]), Score::Mate(moves @ 1..) if Some(moves as u32) <= limits.mate);
        let is_clear =
            is_timed && is_settled || limits.clock.is_some() && self.candidates.len() == 1;
        is_asked_mate
            || limits.effort.is_some_and(|effort| self.nodes >= effort)
            || is_clear && !limits.is_thorough
    }

    /// More than 1 while the best move changes, has rivals or is losing ground.
    fn urgency(&self, stable_depths: u32, previous_score: i32) -> f64 {
        let best = &self.roots[0];
        let instability = 1.35 - 0.07 * f64::from(stable_depths.min(7));
        let rivalry = 1.7 - best.nodes as f64 / self.nodes.max(1) as f64;
        let decline = 1.0 + f64::from((previous_score - best.score).clamp(-10, 60)) / 120.0;
        instability * rivalry * decline
    }

    /// A forced win is counted in the winner's turns: along the line as far as that goes, and then as
    /// if no turn were cut short.
    fn score_of(&self, root: &RootMove) -> Score {
        let Some(turns) = self.tables.rules.turns.filter(|_| is_decisive(root.score)) else {
            return Score::from_search(root.score);
        };
        let winner = if root.score > 0 { self.position.side() } else { !self.position.side() };
        let (mut position, mut count) = (self.position.fork(), 0);
        let (mut side, mut number, mut further) =
            (position.side(), position.state.move_number, position.state.further_moves);
        let mut last = None;
        for ply in 0..(WIN - root.score.abs()) as usize {
            count += i32::from(side == winner && last != Some(side));
            last = Some(side);
            if let Some(&mv) = root.line.get(ply) {
                position.play(self.tables, mv);
                (side, number, further) =
                    (position.side(), position.state.move_number, position.state.further_moves);
            } else if further > 0 {
                further -= 1;
            } else {
                (side, number) = (!side, number + u32::from(side == Side::Black));
                further = turns.length(side, number) - 1;
            }
        }
        Score::Mate(root.score.signum() * count.max(1))
    }

    fn analysis(&mut self, depth: u32) -> Analysis {
        let line = |root: &RootMove| Line {
            score: self.score_of(root),
            moves: root.line.iter().map(|&mv| game::Move::new(mv, self.tables.grid)).collect(),
        };
        let mut lines: Vec<_> = self
            .roots
            .iter()
            .filter(|root| root.is_searched())
            .take(self.shared.limits.lines)
            .map(line)
            .collect();
        if lines.is_empty() {
            lines.push(Line {
                score: Score::from_search(self.score_without_moves(0)),
                moves: Vec::new(),
            });
        }
        let (nodes, time) = (self.publish_nodes(), self.timer.elapsed());
        let (selective_depth, hashfull) = (self.deepest as u32, self.shared.table.hashfull());
        Analysis { lines, depth, selective_depth, nodes, time, hashfull }
    }

    /// Finds the best line, then the best of the rest, and so on.
    pub(super) fn search_lines(&mut self, depth: i32) -> Result<(), Stopped> {
        self.root_depth = depth;
        self.admit_roots(depth);
        self.quiescence =
            Budget::new(self.allowance(QUIESCENCE_WORK << depth.min(QUIESCENCE_DOUBLINGS)));
        for first in 0..self.shared.limits.lines.min(self.roots.len()) {
            self.aspiration_search(first, depth)?;
            self.roots[..=first].sort_by_key(|root| Reverse(root.score));
        }
        Ok(())
    }

    /// Searches in a window around the last score, and widens it until the score falls inside.
    fn aspiration_search(&mut self, first: usize, depth: i32) -> Result<(), Stopped> {
        let guess = self.roots[first].score;
        let mut margin = if depth >= ASPIRATION_DEPTH && !is_decisive(guess) {
            self.tuned.aspiration_window
        } else {
            2 * INFINITE
        };
        let (mut alpha, mut beta, mut failed_high) = (guess - margin, guess + margin, 0);
        loop {
            let window = Window { alpha: alpha.max(-INFINITE), beta: beta.min(INFINITE) };
            // A move that is better than was thought needs no full depth to stay so.
            let score = self.search_roots(first, (depth - failed_high).max(1), window)?;
            margin += margin / 2;
            if score <= alpha {
                (alpha, beta) = (score - margin, window.alpha.midpoint(window.beta).max(score + 1));
                failed_high = 0;
            } else if score >= beta {
                beta = score + margin;
                failed_high = (failed_high + i32::from(!is_decisive(score))).min(MOST_FAILED_HIGH);
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the root moves from `first` on, and brings each new best one to that place.
    fn search_roots(
        &mut self,
        first: usize,
        depth: i32,
        mut window: Window,
    ) -> Result<i32, Stopped> {
        let eval = self.evaluate();
        self.stack[0].eval = Some(self.adjusted(eval, 0)).filter(|_| self.forced() == Forced::None);
        self.find_threats(0);
        let mut best = -INFINITE;
        for index in first..self.roots.len() {
            let (mv, nodes_before) = (self.roots[index].mv, self.nodes);
            let rank = (index - first) as i32;
            let is_late = self.is_quiet(mv) && rank > 2;
            let reduction = if is_late { self.base_reduction(depth, rank) } else { 0 };
            let score = self.after(mv, 0, |worker| {
                worker.search_reply(1, depth - 1, window, (rank > 0).then_some(reduction), false)
            })?;
            let score = if score > window.alpha { self.verified(mv, score, depth) } else { score };
            self.roots[index].nodes += self.nodes - nodes_before;
            best = best.max(score);
            if score > window.alpha {
                self.extend_line(0, mv);
                self.roots[index].line.clone_from(&self.stack[0].line);
                self.roots[index].score = score;
                self.roots[first..=index].rotate_right(1);
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
