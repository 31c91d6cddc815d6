//! What is not worth searching, what is worth less, and what is worth more.

use super::{
    Stopped, Worker,
    forced::Forced,
    node::{Node, Window},
    picker::Phase,
    tuning::*,
};
use crate::{
    board::Bits,
    engine::score::{LEAST_WIN, is_decisive},
    position::Move,
};

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// It is the `rank`th, counted from 1, `among` so many.
    pub rank: i32,
    pub among: usize,
    pub phase: Phase,
    pub alpha: i32,
    /// The best score before it.
    pub best: i32,
}

/// What to do with one move.
pub(super) enum Decision {
    Search {
        depth: i32,
        reduction: Option<i32>,
    },
    Skip,
    /// Skip this move and every quiet one after it that is not forcing.
    SkipQuiets,
    /// Several moves reach beta, so the position does.
    Cutoff(i32),
}

impl<B: Bits> Worker<'_, B> {
    /// A score for a position that is too good or too bad to need its moves searched.
    pub(super) fn prune_node(&mut self, node: &Node) -> Result<Option<i32>, Stopped> {
        let Window { alpha, beta } = node.window;
        if node.window.is_pv()
            || node.forced != Forced::None
            || node.excluded.is_some()
            || is_decisive(beta)
        {
            return Ok(None);
        }
        let margin = REVERSE_FUTILITY_MARGIN * (node.depth - i32::from(node.is_improving)).max(1);
        if node.depth <= REVERSE_FUTILITY_DEPTH
            && node.estimate - self.heuristics.widen(margin) >= beta
        {
            return Ok(Some(node.estimate.midpoint(beta)));
        }
        if node.depth <= RAZOR_DEPTH
            && self.heuristics.trusts_exchanges
            && node.estimate + self.heuristics.widen(RAZOR_MARGIN * node.depth) <= alpha
        {
            let score = self.quiesce(node.as_leaf())?;
            if score <= alpha {
                return Ok(Some(score));
            }
        }
        self.null_move_pruning(node)
    }

    /// A position that reaches beta even if the opponent moves twice is good enough.
    fn null_move_pruning(&mut self, node: &Node) -> Result<Option<i32>, Stopped> {
        let beta = node.window.beta;
        let follows_null_move = self.stack[node.ply - 1].slot.is_none();
        if node.depth < NULL_MOVE_DEPTH
            || node.estimate < beta
            || follows_null_move
            || !self.heuristics.tries_null_moves
            || self.evaluator.has_only_pawns(&self.position)
        {
            return Ok(None);
        }
        let depth = node.depth
            - NULL_MOVE_REDUCTION
            - node.depth / 3
            - ((node.estimate - beta) / NULL_MOVE_LEAD).min(3);
        let score = -self.after(Move::NONE, node.ply, |worker| {
            let (window, forced) = (node.window.flipped(), worker.forced());
            worker.search(Node::new(node.ply + 1, depth, window, !node.is_cut_node, forced))
        })?;
        Ok((score >= beta).then_some(if is_decisive(score) { beta } else { score }))
    }

    pub(super) fn decide(
        &mut self,
        node: &Node,
        candidate: Candidate,
    ) -> Result<Decision, Stopped> {
        let Candidate { mv, rank, .. } = candidate;
        if rank == 1 {
            return self.decide_first(node, candidate);
        }
        let is_quiet = self.is_quiet(mv);
        let history =
            if is_quiet { self.quiet_history(mv, self.continuations(node.ply)) } else { 0 };
        let mut reduction = self.history.reduction(node.depth, rank) - history / HISTORY_PER_PLY;
        // Nothing is skipped while every move so far loses: the one that does not may come last.
        if candidate.best > -LEAST_WIN && self.heuristics.skips_quiet_moves {
            let skip = match is_quiet || candidate.phase == Phase::SpareWalls {
                true => self.prune_quiet_move(node, candidate, history, node.depth - 1 - reduction),
                false => self.prune_capture(node, mv),
            };
            if let Some(skip) = skip {
                return Ok(skip);
            }
        }
        reduction += i32::from(node.is_cut_node) + i32::from(!node.is_improving)
            - i32::from(node.window.is_pv())
            - i32::from(mv == self.stack[node.ply].killer);
        if !is_quiet {
            reduction -= if candidate.phase == Phase::GoodCaptures { 2 } else { 1 };
        }
        let depth = node.depth - 1 + i32::from(self.scores_a_check(node, mv));
        Ok(Decision::Search { depth, reduction: Some(reduction) })
    }

    fn prune_capture(&mut self, node: &Node, mv: Move) -> Option<Decision> {
        let allowance = self.heuristics.widen(CAPTURE_LOSS * node.depth);
        (self.heuristics.trusts_exchanges && !self.can_afford(node, mv, allowance))
            .then_some(Decision::Skip)
    }

    /// `depth` is what the move would be searched to once it is reduced.
    fn prune_quiet_move(
        &mut self,
        node: &Node,
        Candidate { mv, rank, alpha, .. }: Candidate,
        history: i32,
        depth: i32,
    ) -> Option<Decision> {
        let depth = depth.max(0);
        if let Some(eval) = self.stack[node.ply].eval
            && !self.is_forcing(node.ply, mv)
        {
            let is_late = rank
                > (LATE_MOVES + node.depth * node.depth) / (2 - i32::from(node.is_improving)) + 1;
            let margin = self.heuristics.widen(FUTILITY_BASE + FUTILITY_MARGIN * depth);
            if is_late || depth <= FUTILITY_DEPTH && eval + margin <= alpha {
                return Some(Decision::SkipQuiets);
            } else if history < -BAD_HISTORY * node.depth {
                return Some(Decision::Skip);
            }
        }
        let allowance = self.heuristics.widen(QUIET_LOSS * (depth + 1) * (depth + 1));
        (self.heuristics.trusts_exchanges
            && depth <= FUTILITY_DEPTH
            && !self.can_afford(node, mv, allowance))
        .then_some(Decision::Skip)
    }

    /// Whether `mv` loses at most `allowance`, or gives a check that may be worth any piece.
    fn can_afford(&mut self, node: &Node, mv: Move, allowance: i32) -> bool {
        self.heuristics.counts_checks && self.is_forcing(node.ply, mv)
            || self.see_ge(node.ply, mv, -allowance)
    }

    /// Where checks are counted, one that loses nothing is searched a ply deeper.
    fn scores_a_check(&mut self, node: &Node, mv: Move) -> bool {
        self.heuristics.counts_checks
            && self.may_extend(node.ply)
            && self.is_forcing(node.ply, mv)
            && self.see_ge(node.ply, mv, 0)
    }

    /// Extensions stop at twice the depth asked for, so that every search ends.
    pub(super) fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }

    fn decide_first(&mut self, node: &Node, candidate: Candidate) -> Result<Decision, Stopped> {
        let is_only_capture = candidate.among == 1 && node.forced == Forced::Capture;
        if is_only_capture && self.may_extend(node.ply) || self.scores_a_check(node, candidate.mv) {
            return Ok(Decision::Search { depth: node.depth, reduction: None });
        }
        self.singular_extension(node, candidate.mv)
    }

    /// The singular extension: a move from the table that no other comes near is searched deeper.
    fn singular_extension(&mut self, node: &Node, mv: Move) -> Result<Decision, Stopped> {
        let search = |extension: i32| {
            Ok(Decision::Search { depth: node.depth - 1 + extension, reduction: None })
        };
        let may_extend = node.excluded.is_none() && self.may_extend(node.ply);
        let trusted = node.entry.filter(|entry| {
            entry.digest == mv.digest()
                && entry.depth >= node.depth - 3
                && entry.is_at_least(entry.score)
                && !is_decisive(entry.score)
        });
        let Some(entry) = trusted.filter(|_| may_extend && node.depth >= SINGULAR_DEPTH) else {
            return search(0);
        };
        let threshold = entry.score - SINGULAR_MARGIN * node.depth;
        let others = Node {
            depth: (node.depth - 1) / 2,
            window: Window::at(threshold),
            excluded: Some(mv),
            ..*node
        };
        match self.search(others)? {
            score if score < threshold => search(1),
            _ if threshold >= node.window.beta => Ok(Decision::Cutoff(threshold)),
            _ => search(-i32::from(entry.score >= node.window.beta)),
        }
    }
}
