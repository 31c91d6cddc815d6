//! The count within which the stronger side must mate, as in makruk.

use crate::{
    board::{Bits, Side},
    position::{Move, Position},
    rules::{Countdown, Piece},
};

/// A running count, in half-moves. A limit of 0 means that there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Count {
    pub limit: u16,
    pub reached: u16,
}

impl Count {
    pub fn has_run_out(self) -> bool {
        self.limit > 0 && self.reached > self.limit
    }
}

impl<B: Bits> Position<B> {
    /// The moves that `weaker` has to survive, if a count applies to it.
    #[inline(always)]
    fn moves_allowed(&self, countdown: &Countdown, weaker: Side) -> Option<u8> {
        let (own, is_waiting) =
            (self.board.of_side(weaker), self.board.all_of_kinds(countdown.waits_for).any());
        if !self.board.of_side(!weaker).has_several() {
            None
        } else if own.has_several() {
            countdown.otherwise.filter(|_| {
                countdown.from_pieces.map_or(!is_waiting, |most| own.count() <= most.into())
            })
        } else {
            let row = countdown
                .lone_king
                .iter()
                .find(|row| self.board.of_kinds(!weaker, row.kinds).count() >= row.at_least.into());
            row.filter(|_| !is_waiting).map(|row| row.moves)
        }
    }

    /// Advances, starts or restarts the count after `mv`, which captured `victim`.
    #[inline(always)]
    pub(in crate::position) fn count_down(
        &mut self,
        countdown: &Countdown,
        mv: Move,
        victim: Piece,
    ) {
        let (mover, next) = (self.side(), !self.side());
        let is_lone = |side| !self.board.of_side(side).has_several();
        let start = |weaker| {
            let pieces = if is_lone(weaker) && countdown.counts_pieces {
                self.board.pieces().count() as u16
            } else {
                0
            };
            self.moves_allowed(countdown, weaker)
                .map(|moves| Count { limit: 2 * u16::from(moves), reached: 2 * pieces })
        };
        let mut count = self.state.count;
        count.reached = count.reached.saturating_add((count.limit > 0).into());
        // A lone king that takes the last piece that the count waited for has made its first move.
        if countdown.counts_pieces
            && victim.is_piece()
            && countdown.waits_for.contains(victim.kind())
            && is_lone(mover)
        {
            count = start(mover).map_or(count, |new| Count { reached: new.reached - 1, ..new });
        }
        if count.limit == 0 || is_lone(next) && (victim.is_piece() || mv.becomes().is_some()) {
            count = start(next).unwrap_or(count);
        }
        self.state.count = count;
    }
}
