//! Static exchange evaluation: what a move wins once both sides have captured on its square.

use super::Worker;
use crate::{
    board::{Bits, Side, Sq, on_tier},
    position::{Action, Move, Occupancy, Position},
    rules::{Assumptions, Piece},
};

/// What an exchange takes a king to be worth: more than anything that it could capture.
const KING_WORTH: i32 = 10_000;

impl<B: Bits> Worker<'_, B> {
    /// What capturing the piece on `sq` is worth.
    #[inline(always)]
    fn capture_value(&self, ply: usize, sq: Sq) -> i32 {
        match self.stack[ply].kings.has(sq) {
            true => KING_WORTH,
            false => self.evaluator.capture_value(self.position.board.at(sq)),
        }
    }

    /// The piece that `mv` sets down.
    #[inline(always)]
    pub(super) fn arrival(&self, mv: Move) -> Piece {
        if mv.is_plain() {
            return self.position.board.at(mv.from());
        }
        Piece::new(self.position.side(), mv.becomes().unwrap_or(self.position.mover(mv)))
    }

    /// What losing the piece that `mv` sets down would cost.
    #[inline(always)]
    fn at_risk(&self, ply: usize, mv: Move) -> i32 {
        match mv.leaves() && self.stack[ply].kings.has(mv.from()) {
            true => KING_WORTH,
            false => self.evaluator.capture_value(self.arrival(mv)),
        }
    }

    /// The material that `mv` wins at once, by all its captures and its promotion.
    #[inline(always)]
    pub(super) fn gain(&mut self, ply: usize, mv: Move) -> i32 {
        if self.heuristics.plays_out_captures {
            let (evaluator, side) = (self.evaluator, self.position.side());
            let prey = self.stack[ply].kings & self.position.board.of_side(!side);
            return self.position.played_gain(self.tables, mv, &|piece: Piece, sq| {
                let is_prey = prey.has(sq) && piece.is_piece() && piece.side() != side;
                if is_prey { KING_WORTH } else { evaluator.capture_value(piece) }
            });
        }
        if mv.is_plain() && self.tables.assumes(Assumptions::CAPTURERS_SURVIVE) {
            return self.capture_value(ply, mv.to()) * i32::from(mv.from() != mv.to());
        }
        let [on_target, aside] = self.position.victims(mv);
        let mut gain = self.promotion_gain(mv);
        if on_target.is_piece() {
            gain += self.capture_value(ply, mv.to());
        }
        if let Some(sq) = mv.victim() {
            gain += self.capture_value(ply, sq);
        }
        if !self.tables.assumes(Assumptions::CAPTURERS_SURVIVE)
            && (on_target.is_piece() || aside.is_piece())
        {
            let capturer = (self.arrival(mv), self.at_risk(ply, mv));
            gain += self.collateral(ply, mv.to(), capturer, self.position.vacated(mv));
        }
        gain
    }

    #[inline(always)]
    fn promotion_gain(&self, mv: Move) -> i32 {
        let worth = |kind| self.evaluator.worth(Piece::new(self.position.side(), kind));
        mv.becomes().map_or(0, |kind| worth(kind) - worth(self.position.mover(mv)))
    }

    /// What a capture on `centre` wins for `capturer`, which is worth `at_risk`, beyond its victim.
    fn collateral(
        &self,
        ply: usize,
        centre: Sq,
        (capturer, at_risk): (Piece, i32),
        gone: B,
    ) -> i32 {
        let hit = self.position.collateral(self.tables, centre);
        let total = |side| -> i32 {
            let pieces = hit & !gone & self.position.board.of_side(side);
            pieces.squares().map(|sq| self.capture_value(ply, sq)).sum()
        };
        total(!capturer.side())
            - total(capturer.side())
            - at_risk * i32::from(Position::perishes(self.tables, capturer))
    }

    /// Whether `mv` neither captures nor promotes to something better.
    #[inline(always)]
    pub(super) fn is_quiet(&self, mv: Move) -> bool {
        if mv.is_plain() {
            self.position.board.at(mv.to()) == Piece::NONE
        } else {
            !mv.leaves() || !self.position.is_capture(mv) && self.promotion_gain(mv) <= 0
        }
    }

    /// Whether `mv` wins at least `threshold`. Where material is no guide, every move does.
    pub(super) fn see_ge(&mut self, ply: usize, mv: Move, threshold: i32) -> bool {
        if !self.heuristics.counts_material || matches!(mv.action(), Action::Castle | Action::Pass)
        {
            return true;
        }
        let (gain, at_risk) = (self.gain(ply, mv), self.at_risk(ply, mv));
        if gain < threshold || self.position.state.further_moves > 0 {
            // With another move to come, the piece can get away before it is taken.
            gain >= threshold
        } else if !self.tables.assumes(Assumptions::CAPTURERS_SURVIVE) {
            gain - self.destructive_reply(ply, mv, at_risk) >= threshold
        } else if gain - at_risk >= threshold {
            true
        } else {
            let played = self.heuristics.plays_out_attacks;
            let first = played.then(|| self.position.played_attackers(self.tables, mv));
            let balance = gain - at_risk - threshold;
            on_tier!(self.tables.tier, |_cpu| self.holds_square(ply, mv, balance, first))
        }
    }

    /// The board's occupied squares once `mv` is played.
    #[inline(always)]
    fn occupied_after(&self, mv: Move) -> B {
        let wall = mv.extra().map_or(B::EMPTY, |(_, site)| B::bit(site));
        self.position.board.occupied() & !self.position.vacated(mv) | B::bit(mv.to()) | wall
    }

    /// Whether the mover ends the exchange on the target of `mv` with a `balance` of 0 or more. That is
    /// below 0 at first, since it counts the piece that `mv` sets down as lost.
    /// The attackers are found anew for each capture, so a cannon gains or loses its screen. Those for
    /// the `first` may be given.
    #[inline(always)]
    fn holds_square(&self, ply: usize, mv: Move, mut balance: i32, mut first: Option<B>) -> bool {
        let mover = self.position.side();
        let (mut occupied, mut side) = (self.occupied_after(mv), !mover);
        // On two boards each capturer goes over, so the next comes from the other.
        let both = self
            .position
            .board
            .pieces()
            .when(!self.tables.assumes(Assumptions::PIECES_SHARE_A_BOARD))
            & !B::bit(mv.to());
        let mut beyond = both
            & if mv.leaves() {
                !self.position.beyond(mv.from())
            } else {
                self.position.state.second
            };
        loop {
            let attackers = match first.take() {
                Some(attackers) => attackers,
                None => self.attackers(mv.to(), side, occupied & !beyond),
            };
            let Some((from, worth)) = self.cheapest(ply, attackers) else { return side != mover };
            if self.changes_side(from) {
                // Then there is nothing on the square to take back.
                return balance + if side == mover { -2 * worth } else { 2 * worth } >= 0;
            }
            balance += if side == mover { -worth } else { worth };
            // A side that is ahead even if it loses its capturer stops there.
            if (balance >= 0) == (side == mover) {
                return side == mover;
            }
            (occupied, beyond, side) = (occupied ^ B::bit(from), beyond ^ both, !side);
        }
    }

    /// Whether the piece on `from` goes over to the other side when it captures.
    #[inline(always)]
    fn changes_side(&self, from: Sq) -> bool {
        let kind = self.position.board.at(from).kind();
        self.tables.rules.captures.as_ref().is_some_and(|rule| rule.changing_side.contains(kind))
    }

    /// What the opponent wins by capturing that piece where a capturer perishes, which ends the exchange.
    fn destructive_reply(&self, ply: usize, mv: Move, at_risk: i32) -> i32 {
        if self.position.is_capture(mv) && Position::perishes(self.tables, self.arrival(mv)) {
            return 0;
        }
        let (occupied, enemy) = (self.occupied_after(mv), !self.position.side());
        let attacker = self.cheapest(ply, self.attackers(mv.to(), enemy, occupied));
        attacker.map_or(0, |(from, worth)| {
            let capturer = (self.position.board.at(from), worth);
            let gone = self.position.vacated(mv) | B::bit(from);
            (at_risk + self.collateral(ply, mv.to(), capturer, gone)).max(0)
        })
    }

    #[inline(always)]
    fn attackers(&self, target: Sq, side: Side, occupied: B) -> B {
        let pieces = self.position.board.of_side(side) & occupied & !B::bit(target);
        self.position.attackers(self.tables, target, side, Occupancy::new(occupied, pieces))
    }

    /// The least of `pieces`, and what capturing it is worth.
    #[inline(always)]
    fn cheapest(&self, ply: usize, pieces: B) -> Option<(Sq, i32)> {
        let (mut cheapest, mut least) = (None, i32::MAX);
        for from in pieces.squares() {
            if self.capture_value(ply, from) < least {
                (cheapest, least) = (Some(from), self.capture_value(ply, from));
            }
        }
        Some((cheapest?, least))
    }
}
