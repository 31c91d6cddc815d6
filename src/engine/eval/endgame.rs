//! Whether a lead can be turned into a win, and driving a bare king to the edge.

use super::{Evaluator, side_info::SideInfo, tapered::GRAINS};
use crate::{
    board::{Bits, Sq},
    position::Position,
};

/// A king is hunted once its pieces are worth less than this, by the survey's guess.
const LAST_GUARD: i32 = 700;
/// A side with no pawn needs this lead to mate. With less, its score is divided by `DRAWISH`.
const WINNING_LEAD: i32 = 400;
const DRAWISH: i32 = 4;
/// In centipawns: for driving a king from the centre to a corner, and for each step nearer to it.
const CORNERING: f32 = 240.0;
const CLOSING_IN: i32 = 12;

impl<B: Bits> Evaluator<B> {
    /// The leader's `score`, in grains, adjusted for what it takes to finish.
    #[inline(always)]
    pub(super) fn convert(
        &self,
        position: &Position<B>,
        score: i32,
        leader: &SideInfo<B>,
        trailer: &SideInfo<B>,
    ) -> i32 {
        let Some(prey) = trailer.king().filter(|_| self.hunts_kings) else { return score };
        if leader.material - trailer.material < WINNING_LEAD {
            let is_drawish =
                self.needs_mate && leader.pawns.is_empty() && leader.material < 2 * LAST_GUARD;
            return if is_drawish { score / DRAWISH } else { score };
        }
        if trailer.material >= LAST_GUARD || !position.held.kinds(trailer.side).is_empty() {
            return score;
        }
        score + GRAINS * self.hunt(leader.king(), prey)
    }

    /// In centipawns for the side to move. A network sees too few such positions to learn them.
    #[inline(always)]
    pub(super) fn bare_king_hunt(&self, position: &Position<B>) -> i32 {
        let (board, side) = (&position.board, position.side());
        let [own, other] = [side, !side].map(|side| board.of_side(side));
        if !self.hunts_kings || own.has_several() == other.has_several() {
            return 0;
        }
        let (hunter, prey, sign) =
            if own.has_several() { (side, other, 1) } else { (!side, own, -1) };
        let has_pieces = (board.of_side(hunter) ^ self.pawns_of(board, hunter)).has_several();
        let king = board.of_kinds(hunter, self.tables.royal).squares().next();
        prey.squares().next().filter(|_| has_pieces).map_or(0, |prey| sign * self.hunt(king, prey))
    }

    /// In centipawns, for a king on `prey` and the leader's on `hunter`.
    fn hunt(&self, hunter: Option<Sq>, prey: Sq) -> i32 {
        let [across, along] = self.distances.centrality(prey);
        let closeness = hunter.map_or(0, |hunter| {
            let [files, ranks] = self.distances.gaps(hunter, prey);
            (self.distances.files + self.distances.ranks).saturating_sub(files + ranks)
        });
        (CORNERING * (1.0 - across.midpoint(along))) as i32 + CLOSING_IN * i32::from(closeness)
    }
}
