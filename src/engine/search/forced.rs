//! What a position demands of the side to move, and which moves make such demands.

use super::Worker;
use crate::{
    board::{Bits, PerSide, on_tier},
    engine::score::WIN,
    position::{Move, Rays},
    rules::{Assumptions, Piece},
};

/// What the side to move must do. With any such, the evaluation says nothing about a position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Forced {
    None,
    /// A king is in check, or is about to be captured or blown up.
    Evasion,
    /// The rules compel a capture.
    Capture,
}

impl<B: Bits> Worker<'_, B> {
    pub(super) fn forced(&self) -> Forced {
        let (position, tables, pseudo_royals) =
            (&self.position, self.tables, &self.evaluator.pseudo_royals);
        on_tier!(tables.tier, |cpu| {
            if position.is_check_quickly(tables)
                || pseudo_royals.threatens_king_capture(tables, position, !position.side())
            {
                Forced::Evasion
            } else if position.must_bare_the_enemy(tables)
                || !tables.assumes(Assumptions::CAPTURES_ARE_OPTIONAL)
                    && position.attacks_an_enemy(cpu, tables)
            {
                Forced::Capture
            } else {
                Forced::None
            }
        })
    }

    /// The score if the side to move wins with its next capture.
    pub(super) fn king_capture(&self, ply: usize) -> Option<i32> {
        let (position, tables, pseudo_royals) =
            (&self.position, self.tables, &self.evaluator.pseudo_royals);
        let wins = pseudo_royals.are_captures_certain
            && on_tier!(tables.tier, |_cpu| pseudo_royals.threatens_king_capture(
                tables,
                position,
                position.side()
            ));
        wins.then_some(WIN - ply as i32 - 1)
    }

    /// Notes at `ply` where the kings are, for the sake of the moves about to be judged there.
    pub(super) fn find_kings(&mut self, ply: usize) {
        let (position, tables, pseudo_royals) =
            (&self.position, self.tables, &self.evaluator.pseudo_royals);
        let frame = &mut self.stack[ply];
        on_tier!(tables.tier, |cpu| {
            let kings = PerSide::from_fn(
                #[inline(always)]
                |side| pseudo_royals.kings(tables, position, side),
            );
            let prey = kings[!position.side()];
            frame.kings = kings.0[0] | kings.0[1];
            frame.rays = None;
            if prey.any() {
                frame.rays = Some(Rays::new(cpu, tables, prey.first(), position.board.occupied()));
            }
        });
    }

    /// Notes at `ply` where the enemy attacks.
    pub(super) fn find_threats(&mut self, ply: usize) {
        let (position, tables) = (&self.position, self.tables);
        self.stack[ply].threats =
            on_tier!(tables.tier, |cpu| position.attacked_by(cpu, tables, !position.side()));
    }

    /// The squares `among` on which `piece` would attack the enemy king, or be at or next to its goal.
    #[inline(always)]
    fn check_squares(&self, ply: usize, piece: Piece, among: B) -> B {
        let checks = match &self.stack[ply].rays {
            Some(rays) => self.evaluator.reverse_attacks(piece).origins(rays, among),
            None => B::EMPTY,
        };
        checks | self.evaluator.goal_area(piece) & among
    }

    /// Those, and the squares on which it would have to be taken.
    #[inline(always)]
    pub(super) fn forcing_squares(&self, ply: usize, piece: Piece, among: B) -> B {
        let checks = self.check_squares(ply, piece, among);
        match self.heuristics.sacrifices_compel {
            true => checks | self.stack[ply].threats & among,
            false => checks,
        }
    }

    /// Whether the enemy must take a piece unless this move saves it, which makes any other move forcing.
    pub(super) fn has_piece_on_offer(&self, ply: usize) -> bool {
        let own = self.position.board.of_side(self.position.side());
        self.heuristics.sacrifices_compel && (self.stack[ply].threats & own).any()
    }

    pub(super) fn seems_to_check(&self, ply: usize, mv: Move) -> bool {
        self.check_squares(ply, self.arrival(mv), B::bit(mv.to())).any()
    }

    /// Whether `mv` seems to leave the opponent no free hand.
    pub(super) fn is_forcing(&self, ply: usize, mv: Move) -> bool {
        self.forcing_squares(ply, self.arrival(mv), B::bit(mv.to())).any()
    }
}
