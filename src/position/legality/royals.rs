//! Check, for any number of royal pieces. It is exact and slow; [`super::check_info`] is the fast
//! way for one.

use crate::{
    board::{Bits, Side, Sq},
    position::{Action, Move, Position, Tables, legality::Occupancy},
    rules::{Assumptions, KindSet, Piece},
};

impl<B: Bits> Position<B> {
    /// The pieces that `side` may not leave attacked.
    #[inline(always)]
    pub fn royals(&self, tables: &Tables<B>, side: Side) -> B {
        let mut royals = self.board.of_kinds(side, tables.royal);
        if let Some(rule) = &tables.rules.last_royal {
            for pieces in rule.groups.iter().map(|&group| self.board.of_kinds(side, group)) {
                royals |= pieces.when(pieces.count() <= rule.at_most.into());
            }
        }
        royals
    }

    /// The pieces of `side` on which an attack can matter: its royal ones, and any that may not all be
    /// attacked at once.
    pub(in crate::position) fn potential_royals(&self, tables: &Tables<B>, side: Side) -> B {
        let rule = tables.rules.last_royal.iter().filter(|rule| rule.not_all_attacked);
        let groups = rule.flat_map(|rule| &rule.groups);
        groups.fold(self.royals(tables, side), |pieces, &group| {
            pieces | self.board.of_kinds(side, group)
        })
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self, tables: &Tables<B>) -> bool {
        self.checked(tables, self.side()).any()
    }

    /// The pieces of `side` that are in check.
    pub fn checked(&self, tables: &Tables<B>, side: Side) -> B {
        let rivals = if !tables.assumes(Assumptions::CAPTURERS_SURVIVE) {
            self.royals(tables, !side)
        } else {
            B::EMPTY
        };
        self.checked_among(tables, side, self.royals(tables, side), rivals)
    }

    fn checked_among(&self, tables: &Tables<B>, side: Side, royals: B, rivals: B) -> B {
        let is_attacked =
            |sq| self.threatens(tables, (self.board.at(sq), sq), rivals, self.occupancy(!side));
        let checked = royals
            .squares()
            .fold(B::EMPTY, |checked, sq| checked | B::bit(sq).when(is_attacked(sq)));
        let Some(rule) = tables.rules.last_royal.as_ref().filter(|rule| rule.not_all_attacked)
        else {
            return checked;
        };
        let potential_royals = self
            .board
            .of_kinds(side, rule.groups.iter().fold(KindSet::NONE, |all, &group| all | group));
        checked | potential_royals.when(potential_royals.squares().all(is_attacked))
    }

    /// Whether the enemy could capture `king` on `target` without destroying one of its own `royals`.
    fn threatens(
        &self,
        tables: &Tables<B>,
        (king, target): (Piece, Sq),
        royals: B,
        occupancy: Occupancy<B>,
    ) -> bool {
        let rules = &tables.rules;
        if rules.blast.is_some() && (tables.geometry.around[target] & royals).any() {
            return false;
        }
        let is_threat = |from| {
            let attacker = rules.piece(self.board.at(from).kind());
            !(royals.has(from) && attacker.petrifies
                || (attacker.cannot_capture & tables.royal).contains(king.kind()))
        };
        self.attackers(tables, target, !king.side(), occupancy).squares().any(is_threat)
    }

    /// Whether `mv` leaves the mover's royal pieces standing and safe, or destroys the enemy's.
    pub(in crate::position) fn are_royals_safe_after(
        &mut self,
        tables: &Tables<B>,
        mv: Move,
    ) -> bool {
        let side = self.side();
        let (own, rivals, must_not_face) =
            (self.royals(tables, side), self.royals(tables, !side), self.rival(tables).any());
        if mv.action() == Action::Pass && self.is_challenged(tables) {
            return true;
        }
        if let Some(castle) = self.castle_of(mv).filter(|_| own.has(mv.from())) {
            let walls = self.walls_changed_by(tables, mv);
            let is_attacked = |sq| {
                let occupancy = self.crossing(tables, castle, sq);
                let occupied = occupancy.occupied ^ walls | B::bit(sq);
                self.threatens(
                    tables,
                    (self.board.at(mv.from()), sq),
                    rivals,
                    Occupancy { occupied, ..occupancy },
                ) || self.faces(tables, sq, self.rival(tables), occupied)
            };
            // Where a last royal piece ends is judged only below, with the partner moved.
            let unjudged = B::bit(mv.to()).when(!tables.royal.contains(castle.way.king));
            let crossed = castle.crossed & !unjudged | B::bit(mv.from());
            if crossed.squares().any(is_attacked) {
                return false;
            }
        }
        let own = self.royals_after(tables, mv, own);
        self.try_out(tables, mv);
        let has_won = tables.rules.blast.is_some() && (rivals & !self.board.of_side(!side)).any();
        // A king that was flipped, or came in through a gate, is royal at once.
        let own = own | self.board.of_kinds(side, tables.royal);
        let is_safe = (own & !self.board.of_side(side)).is_empty()
            && (has_won || self.checked_among(tables, side, own, rivals).is_empty())
            && !(must_not_face && self.kings_face(tables));
        self.undo();
        is_safe
    }

    /// Where the pieces that `mv` must keep safe will stand. They are those that are royal now: a
    /// piece stays so through its move, and one that joins a group counts from the next move, unless
    /// it is dropped or chosen by a promotion.
    fn royals_after(&self, tables: &Tables<B>, mv: Move, mut royals: B) -> B {
        let (rules, to) = (&tables.rules, B::bit(mv.to()));
        if mv.leaves() {
            let journeys = [Some((mv.from(), mv.to())), mv.partner()];
            let moved = || journeys.iter().flatten().filter(|(from, _)| royals.has(*from));
            let (left, reached) = moved()
                .fold((B::EMPTY, B::EMPTY), |(left, reached), &(from, to)| {
                    (left | B::bit(from), reached | B::bit(to))
                });
            royals = royals & !left | reached;
        }
        let Some(kind) = mv.becomes().or(mv.dropped().map(|(_, placed)| placed)) else {
            return royals;
        };
        let group = rules.last_royal.iter().find_map(|rule| {
            Some((*rule.groups.iter().find(|group| group.contains(kind))?, rule.at_most))
        });
        match group {
            _ if tables.royal.contains(kind) => royals | to,
            None if mv.leaves() && tables.royal.contains(self.mover(mv)) => royals & !to,
            None => royals,
            Some(_) if !mv.leaves() => royals | to,
            Some(_) if rules.unturned(kind).or(rules.unturned(self.mover(mv))).is_some() => royals,
            Some((group, at_most)) => {
                let pieces = self.board.of_kinds(self.side(), group);
                if pieces.count() >= at_most.into() { royals & !pieces } else { royals | to }
            }
        }
    }
}
