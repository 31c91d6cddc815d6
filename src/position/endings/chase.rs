//! Perpetual chase, as in xiangqi: threatening to win the same piece with every move.

use crate::{
    board::{Bits, PerSide, Side, Sq},
    position::{Move, Position, Tables, legality::Occupancy},
    rules::Chase,
};

impl<B: Bits> Position<B> {
    /// Which sides chased one and the same piece with each of their last moves, `plies` back.
    pub(super) fn chasers(&self, tables: &Tables<B>, chase: &Chase, plies: usize) -> PerSide<bool> {
        let (mut after, mut prey) = (self.clone(), PerSide::both(!B::EMPTY));
        for _ in 0..plies {
            let (mut before, mv) = (after.clone(), after.state.last);
            before.undo();
            let mover = before.side();
            if prey[mover].any() {
                prey[mover] &= after.chased(tables, chase, &before, mv);
            }
            // The other side's prey is followed back through its own moves.
            if mv.leaves() && prey[!mover].has(mv.to()) {
                prey[!mover] = prey[!mover] & !B::bit(mv.to()) | B::bit(mv.from());
            }
            after = before;
        }
        prey.map(|prey| prey.any())
    }

    /// The pieces of the side to move that `mv`, played from `before`, chases.
    fn chased(&self, tables: &Tables<B>, chase: &Chase, before: &Self, mv: Move) -> B {
        let (side, board) = (self.side(), &self.board);
        let excused = board.of_kinds(side, tables.royal)
            | board.of_kinds(side, chase.exempt) & tables.bits(chase.home[side]);
        let hunters = board.of_side(!side) & !board.of_kinds(!side, tables.royal | chase.exempt);
        let mut chased = B::EMPTY;
        for prey in (board.of_side(side) & !excused).squares() {
            let (attackers, earlier) =
                (self.attackers_of(tables, prey, !side), before.attackers_of(tables, prey, !side));
            let is_new = |&from: &Sq| !earlier.has(if from == mv.to() { mv.from() } else { from });
            let has_lost_guard = attackers.any() && self.is_guarded_by_pinned(tables, prey, before);
            let is_chased = (attackers & hunters)
                .squares()
                .filter(is_new)
                .any(|from| self.wins(tables, chase, from, prey))
                || has_lost_guard && (attackers & !self.shields(tables, !side)).any()
                || self.is_taken_with_discovery(tables, prey, attackers, before);
            chased |= B::bit(prey).when(is_chased);
        }
        chased
    }

    /// Whether capturing `prey` from `from` gains: it is stronger, or unprotected and no mere offer
    /// of an exchange.
    fn wins(&self, tables: &Tables<B>, chase: &Chase, from: Sq, prey: Sq) -> bool {
        let (side, [hunter, hunted]) =
            (self.side(), [from, prey].map(|sq| self.board.at(sq).kind()));
        let class = |kind| chase.classes.iter().position(|class| class.contains(kind));
        let pinned = self.shields(tables, side);
        let is_offer = hunter == hunted
            && !pinned.has(prey)
            && self.attackers_of(tables, from, side).has(prey);
        let occupancy = Occupancy::new(
            self.board.occupied() ^ B::bit(from),
            self.board.of_side(side) & !pinned & !B::bit(prey),
        );
        let rivals = self.board.of_kinds(!side, tables.royal);
        let can_recapture = |guard: Sq| {
            !tables.royal.contains(self.board.at(guard).kind())
                || !self.faces(tables, prey, rivals, occupancy.occupied)
        };
        class(hunter).zip(class(hunted)).is_some_and(|(hunter, hunted)| hunted > hunter)
            || !is_offer
                && !self.attackers(tables, prey, side, occupancy).squares().any(can_recapture)
    }

    /// The pieces of either side without any one of which `side`'s king would be attacked or faced.
    fn shields(&self, tables: &Tables<B>, side: Side) -> B {
        let Some(king) = self.board.of_kinds(side, tables.royal).squares().next() else {
            return B::EMPTY;
        };
        let (now, rivals) = (self.occupancy(!side), self.board.of_kinds(!side, tables.royal));
        let checkers = self.attackers_of(tables, king, !side);
        let shields = |&sq: &Sq| {
            let occupancy = Occupancy::new(now.occupied ^ B::bit(sq), now.attackers & !B::bit(sq));
            (self.attackers(tables, king, !side, occupancy) & !checkers).any()
                || self.board.of_side(side).has(sq)
                    && self.faces(tables, king, rivals, occupancy.occupied)
        };
        (self.board.pieces() & !B::bit(king))
            .squares()
            .filter(shields)
            .fold(B::EMPTY, |found, sq| found | B::bit(sq))
    }

    /// Whether a piece that protects `prey` has been pinned since `before`.
    fn is_guarded_by_pinned(&self, tables: &Tables<B>, prey: Sq, before: &Self) -> bool {
        let side = self.side();
        (self.attackers_of(tables, prey, side)
            & self.shields(tables, side)
            & !before.shields(tables, side))
        .any()
    }

    /// Whether one of `attackers` has come to uncover a check by capturing, and so cannot be retaken.
    fn is_taken_with_discovery(
        &self,
        tables: &Tables<B>,
        prey: Sq,
        attackers: B,
        before: &Self,
    ) -> bool {
        let side = self.side();
        let kings = self.board.of_kinds(side, tables.royal);
        let is_kings_own = (self.attackers_of(tables, prey, side) & kings).any();
        let is_backed = |from: Sq| {
            let gone = B::bit(from) | kings;
            let occupancy =
                Occupancy::new(self.board.occupied() & !gone, self.board.of_side(!side) & !gone);
            self.attackers(tables, prey, !side, occupancy).any()
        };
        (attackers & self.shields(tables, side) & !before.shields(tables, side))
            .squares()
            .any(|from| !is_kings_own || is_backed(from))
    }
}
