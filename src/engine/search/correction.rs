//! How far the evaluation has been from the search's results in positions like the present one.
//!
//! An evaluation that was never tuned for a game errs in ways that last: about a formation of pawns,
//! about the pieces left, about the reply to a move. The search measures those errors as it goes.

use super::{Worker, history::apply_bonus, node::Node, tuning::*};
use crate::{
    board::{Bits, Side},
    engine::score::is_decisive,
    position::Move,
};

const TRAITS: usize = 4;
const BITS: u32 = 13;
pub(super) const CORRECTIONS: usize = (2 * TRAITS) << BITS;

fn hash<B: Bits>(seed: u64, mut squares: B) -> u64 {
    let mut hash = seed;
    for _ in 0..size_of::<B>() / 8 {
        hash = (hash.rotate_left(29) ^ squares.word()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        squares = squares.after_word();
    }
    hash
}

impl<B: Bits> Worker<'_, B> {
    /// By the pawns, by each side's other pieces, and by the last two moves.
    #[inline(always)]
    fn correction_indices(&self, ply: usize) -> [usize; TRAITS] {
        let board = &self.position.board;
        let pawns = [Side::White, Side::Black].map(|side| self.evaluator.pawns_of(board, side));
        let slot = |back| self.stack[ply.saturating_sub(back)].slot.map_or(0, |slot| slot.number());
        let hashes = [
            hash(hash(0, pawns[0]), pawns[1]),
            hash(0, board.of_side(Side::White) ^ pawns[0]),
            hash(0, board.of_side(Side::Black) ^ pawns[1]),
            hash(0, slot(1) << 16 | slot(2)),
        ];
        let first = self.position.side() as usize * TRAITS;
        std::array::from_fn(|at| (first + at) << BITS | (hashes[at] >> (64 - BITS)) as usize)
    }

    /// In centipawns.
    #[inline(always)]
    pub(super) fn correction(&self, ply: usize) -> i32 {
        let scores =
            self.correction_indices(ply).map(|index| i32::from(self.history.correction[index]));
        scores.iter().sum::<i32>() / CORRECTION_PER_CENTIPAWN
    }

    /// Learns from a search of `node`, if its result shows which way the evaluation was wrong.
    pub(super) fn update_correction(&mut self, node: &Node, score: i32, best_move: Option<Move>) {
        let Some(eval) = self.stack[node.ply].eval else { return };
        let is_telling =
            if score > eval { score > node.window.alpha } else { score < node.window.beta };
        if is_telling && !is_decisive(score) && best_move.is_none_or(|mv| self.is_quiet(mv)) {
            let bonus = (self.tuned.correction_rate * (score - eval) * node.depth / 16)
                .clamp(-CORRECTION_LIMIT, CORRECTION_LIMIT);
            for index in self.correction_indices(node.ply) {
                apply_bonus(&mut self.history.correction[index], bonus);
            }
        }
    }
}
