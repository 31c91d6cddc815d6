//! Giving up a turn.

use crate::{
    board::{Bits, Cpu},
    position::{
        Move, Position, Stage, Tables,
        movegen::{Generator, Sink},
    },
    rules::Passing,
};

impl<B: Bits> Position<B> {
    /// The pass, written by the king's square or else the lowest piece's, unless a check forbids it.
    pub(in crate::position) fn pass(&self, tables: &Tables<B>) -> Option<Move> {
        let kings = self.board.of_kinds(self.side(), tables.royal);
        let sq =
            if kings.any() { kings } else { self.board.of_side(self.side()) }.squares().next()?;
        (self.is_challenged(tables) || !self.is_check(tables)).then(|| Move::pass(sq))
    }

    /// Whether the last move was a pass that ends the game: a second one, or the answer to a challenge.
    #[inline(always)]
    pub(in crate::position) fn has_passed_out(&self, tables: &Tables<B>) -> bool {
        self.state.passes > 1 || self.state.passes == 1 && self.is_challenged(tables)
    }
}

impl<B: Bits, C: Cpu> Generator<'_, B, C> {
    pub fn free_pass(&self, sink: &mut impl Sink) {
        if self.stage == Stage::All
            && self.tables.rules.conduct.passing[self.position.side()] == Passing::Always
            && let Some(pass) = self.position.pass(self.tables)
        {
            sink.one(pass);
        }
    }
}
