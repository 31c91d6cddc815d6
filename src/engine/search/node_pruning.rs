//! Positions that are too good or too bad to need all their moves searched.

use super::{
    Stopped, Worker,
    forced::Forced,
    node::{Node, Window},
    tuning::*,
};
use crate::{board::Bits, engine::score::is_decisive, position::Move};

impl<B: Bits> Worker<'_, B> {
    /// The score of `node`, if it is such a one.
    pub(super) fn prune_node(&mut self, node: &Node) -> Result<Option<i32>, Stopped> {
        let Window { alpha, beta } = node.window;
        if node.window.is_pv()
            || node.forced != Forced::None
            || node.excluded.is_some()
            || is_decisive(beta)
        {
            return Ok(None);
        }
        let margin =
            self.tuned.reverse_futility_margin * (node.depth - i32::from(node.is_improving)).max(1);
        if node.depth <= REVERSE_FUTILITY_DEPTH && node.estimate - margin >= beta {
            return Ok(Some(node.estimate));
        }
        if node.depth <= RAZOR_DEPTH
            && self.heuristics.trusts_exchanges
            && node.estimate + self.tuned.razor_margin * node.depth <= alpha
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
            || node.ply < self.first_null_ply
            || !self.heuristics.tries_null_moves
            || self.evaluator.has_only_pawns(&self.position)
        {
            return Ok(None);
        }
        let tuned = &self.tuned;
        let reduction = tuned.null_move_reduction
            + tuned.null_move_growth * node.depth
            + (tuned.null_move_lead * (node.estimate - beta)).min(MOST_LEAD_REDUCTION);
        let depth = node.depth - reduction / PLY;
        let score = -self.after(Move::NONE, node.ply, |worker| {
            let (window, forced) = (node.window.flipped(), worker.forced());
            worker.search(Node::new(node.ply + 1, depth, window, !node.is_cut_node, forced))
        })?;
        let holds = score >= beta && self.holds_without_null_moves(node, depth)?;
        Ok(holds.then_some(if is_decisive(score) { beta } else { score }))
    }

    /// Whether a search to `depth` bears out a null move, which it does not in zugzwang. Only where
    /// much is at stake is there such a search.
    fn holds_without_null_moves(&mut self, node: &Node, depth: i32) -> Result<bool, Stopped> {
        if node.depth < VERIFICATION_DEPTH || self.first_null_ply > 0 {
            return Ok(true);
        }
        self.first_null_ply = node.ply + 1 + depth.max(0) as usize * 3 / 4;
        let score = self.search(Node::new(node.ply, depth, node.window, false, node.forced));
        self.first_null_ply = 0;
        Ok(score? >= node.window.beta)
    }
}
