//! Moves that are not worth searching, and moves that are worth less.

use super::{Stopped, Worker, node::Node, picker::Phase, tuning::*};
use crate::{board::Bits, engine::score::LEAST_WIN, position::Move};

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
        let history = if is_quiet {
            self.quiet_history(node.ply, mv, self.continuations(node.ply))
        } else {
            0
        };
        let reduction =
            self.base_reduction(node.depth, rank) - self.tuned.relief_history * history / 1_024;
        // Nothing is skipped while every move so far loses: the one that does not may come last.
        if candidate.best > -LEAST_WIN && self.heuristics.skips_quiet_moves {
            let depth = (node.depth - 1 - reduction / PLY).max(0);
            let skip = match is_quiet || candidate.phase == Phase::SpareWalls {
                true => self.prune_quiet_move(node, candidate, history, depth),
                false => self.prune_capture(node, candidate, depth),
            };
            if let Some(skip) = skip {
                return Ok(skip);
            }
        }
        let reduction = reduction + self.further_reduction(node, candidate, is_quiet);
        let depth = node.depth - 1 + i32::from(self.scores_a_check(node, mv));
        Ok(Decision::Search { depth, reduction: Some(reduction) })
    }

    /// What the circumstances of a move add to its reduction, in fractions of a ply.
    fn further_reduction(&self, node: &Node, candidate: Candidate, is_quiet: bool) -> i32 {
        let tuned = &self.tuned;
        let terms = [
            (tuned.reduction_cut_node, node.is_cut_node),
            (tuned.reduction_not_improving, !node.is_improving),
            (tuned.reduction_noisy_rival, node.has_noisy_rival && is_quiet),
            (tuned.reduction_refuted, self.stack[node.ply + 1].cutoffs >= MANY_CUTOFFS),
            (tuned.reduction_drop, !candidate.mv.leaves()),
            (-tuned.relief_pv, node.window.is_pv()),
            (-tuned.relief_killer, candidate.mv == self.stack[node.ply].killer),
            (-tuned.relief_capture, !is_quiet),
            (-tuned.relief_good_capture, candidate.phase == Phase::GoodCaptures),
        ];
        terms.into_iter().map(|(amount, applies)| amount * i32::from(applies)).sum()
    }

    /// `depth` is what the move would be searched to once it is reduced.
    fn prune_capture(&mut self, node: &Node, candidate: Candidate, depth: i32) -> Option<Decision> {
        if !self.heuristics.trusts_exchanges {
            return None;
        }
        let (Candidate { mv, alpha, .. }, tuned) = (candidate, &self.tuned);
        let margin = tuned.capture_futility_base + tuned.capture_futility_margin * depth;
        let allowance = tuned.capture_loss * node.depth;
        let is_futile = depth <= CAPTURE_FUTILITY_DEPTH
            && self.stack[node.ply]
                .eval
                .is_some_and(|eval| eval + margin + self.gain(node.ply, mv) <= alpha)
            && !self.is_forcing(node.ply, mv);
        (is_futile || !self.can_afford(node, mv, allowance)).then_some(Decision::Skip)
    }

    /// The same for a quiet move.
    fn prune_quiet_move(
        &mut self,
        node: &Node,
        Candidate { mv, rank, alpha, .. }: Candidate,
        history: i32,
        depth: i32,
    ) -> Option<Decision> {
        if let Some(eval) = self.stack[node.ply].eval
            && !self.is_forcing(node.ply, mv)
            && !self.has_piece_on_offer(node.ply)
        {
            let early = (self.tuned.late_moves_base
                + self.tuned.late_moves_growth * node.depth * node.depth)
                / 16;
            let is_late = rank > (early >> i32::from(!node.is_improving)) + 1;
            let margin = self.tuned.futility_base + self.tuned.futility_margin * depth;
            if is_late || depth <= FUTILITY_DEPTH && eval + margin <= alpha {
                return Some(Decision::SkipQuiets);
            } else if history < -self.tuned.bad_history * node.depth {
                return Some(Decision::Skip);
            }
        }
        let allowance = self.tuned.quiet_loss * (depth + 1) * (depth + 1);
        (self.heuristics.trusts_exchanges
            && depth <= FUTILITY_DEPTH
            && !self.can_afford(node, mv, allowance))
        .then_some(Decision::Skip)
    }

    /// Whether `mv` loses at most `allowance`, or gives a check that may be worth any piece.
    fn can_afford(&mut self, node: &Node, mv: Move, allowance: i32) -> bool {
        self.heuristics.counts_checks && self.seems_to_check(node.ply, mv)
            || self.see_ge(node.ply, mv, -allowance)
    }
}
