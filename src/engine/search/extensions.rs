//! Moves that are worth more than the usual depth.

use super::{
    Stopped, Worker,
    forced::Forced,
    node::{Node, Window},
    pruning::{Candidate, Decision},
    tuning::SINGULAR_DEPTH,
};
use crate::{board::Bits, engine::score::is_decisive, position::Move};

impl<B: Bits> Worker<'_, B> {
    /// Where checks are counted, one that loses nothing is searched a ply deeper.
    pub(super) fn scores_a_check(&mut self, node: &Node, mv: Move) -> bool {
        self.heuristics.counts_checks
            && self.may_extend(node.ply)
            && self.seems_to_check(node.ply, mv)
            && self.see_ge(node.ply, mv, 0)
    }

    /// Extensions stop at twice the depth asked for, so that every search ends.
    pub(super) fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }

    pub(super) fn decide_first(
        &mut self,
        node: &Node,
        candidate: Candidate,
    ) -> Result<Decision, Stopped> {
        let is_only_capture = candidate.among == 1 && node.forced == Forced::Capture;
        if is_only_capture && self.may_extend(node.ply) || self.scores_a_check(node, candidate.mv) {
            return Ok(Decision::Search { depth: node.depth, reduction: None });
        }
        self.singular_extension(node, candidate.mv)
    }

    /// The singular extension: a move from the table that no other comes near is searched deeper,
    /// and one that has equals less deep.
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
        let threshold = entry.score - self.tuned.singular_margin * node.depth / 16;
        let others = Node {
            depth: (node.depth - 1) / 2,
            window: Window::at(threshold),
            excluded: Some(mv),
            ..*node
        };
        match self.search(others)? {
            score if score < threshold - self.tuned.double_margin && !node.window.is_pv() => {
                search(2)
            }
            score if score < threshold => search(1),
            _ if threshold >= node.window.beta => Ok(Decision::Cutoff(threshold)),
            _ if entry.score >= node.window.beta => search(-2),
            _ => search(-i32::from(node.is_cut_node)),
        }
    }
}
