//! The checks that a side could give with its next move, and how near they come to mate.

use super::{Evaluator, side_info::SideInfo, survey::Class, tapered::Tapered, terms::Term::*};
use crate::{
    board::Bits,
    position::{Position, Rays},
    rules::Piece,
};

/// More of each than this adds nothing.
const MOST_CHECKS: u32 = 2;
const MOST_HELD_PIECES: u32 = 5;
const MOST_HELD_PAWNS: u32 = 3;
/// A king that a check leaves so many flights is not cornered at all.
const AMPLE_FLIGHTS: u32 = 4;

/// What the checks mean to the king that they threaten.
pub(super) struct Checks {
    /// What they add to its danger, and what they cost beside that.
    pub danger: Tapered,
    pub cost: Tapered,
}

/// What the pieces in a hand add to an attack.
#[derive(Default)]
struct HandThreats {
    pawns: u32,
    safe_checks: u32,
    risky_checks: u32,
}

/// A king's safe moves, and the fewest of them that a safe check would leave.
struct Escape<B> {
    flights: B,
    fewest: u32,
}

impl<B: Bits> Evaluator<B> {
    /// Those that `enemy` could give. `holes` are guarded by the king at most.
    #[inline(always)]
    pub(super) fn checks(
        &self,
        position: &Position<B>,
        rays: &Rays<B>,
        [holes, flights]: [B; 2],
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Checks {
        let (weights, mut escape) = (&self.weights, Escape { flights, fewest: AMPLE_FLIGHTS });
        let (safe, all) =
            (!us.attacks | holes & enemy.attacks_twice, enemy.checks[0] | enemy.checks[1]);
        if (all & safe).any() {
            let pieces = self.tables.movements.of_side(enemy.side).map(|movement| movement.piece);
            for piece in pieces.filter(|&piece| (position.board.of(piece) & enemy.officers()).any())
            {
                self.corner(
                    piece,
                    self.reverse_attacks(piece).origins(rays, all & safe),
                    &mut escape,
                );
            }
        }
        let ill_guarded = !us.attacks | holes;
        let landings = enemy.pawn_steps & ill_guarded | enemy.pawn_attacks & us.pieces & safe;
        let mut pawn_checks = B::EMPTY;
        for kind in self.pawn_kinds[enemy.side].iter() {
            pawn_checks |=
                self.reverse_attacks(Piece::new(enemy.side, kind)).origins(rays, landings);
        }
        let count = |checks: B| checks.count().min(MOST_CHECKS);
        let hand = self.hand_threats(position, rays, enemy, ill_guarded, &mut escape);
        let has_safe_check = (all & safe).any() || hand.safe_checks > 0;
        let mut danger = weights[LightChecks] * count(enemy.checks[0] & safe)
            + weights[HeavyChecks] * count(enemy.checks[1] & safe)
            + weights[RiskyChecks] * count(all & !safe)
            + weights[PawnChecks] * pawn_checks.any()
            + weights[DropChecks] * hand.safe_checks
            + weights[RiskyDropChecks] * hand.risky_checks
            + weights[HeldPieces] * (enemy.held - hand.pawns).min(MOST_HELD_PIECES)
            + weights[HeldPawns] * hand.pawns.min(MOST_HELD_PAWNS)
            + weights[CheckNow] * (has_safe_check & enemy.has_move);
        if let needed @ 1.. = position.state.checks[enemy.side] {
            let has_check = all.any() || hand.safe_checks + hand.risky_checks > 0;
            let urgency = weights[FewChecksLeft] + weights[LastChecks] * has_check;
            danger += urgency.scaled(1.0 / f32::from(needed));
        }
        let cost = self.threat(Cornered, CorneredNow, enemy) * (AMPLE_FLIGHTS - escape.fewest)
            + self.threat(MateThreat, MateThreatNow, enemy) * (escape.fewest == 0);
        Checks { danger, cost }
    }

    /// Notes what `piece` would leave of the flights by giving check from each of `squares`.
    #[inline(always)]
    fn corner(&self, piece: Piece, squares: B, escape: &mut Escape<B>) {
        for sq in squares.squares() {
            let [leaps, slides, _] = self.tables.movement(piece).threats(sq);
            let left = escape.flights & !(leaps | slides | B::bit(sq));
            escape.fewest = escape.fewest.min(left.count());
        }
    }

    #[inline(always)]
    fn hand_threats(
        &self,
        position: &Position<B>,
        rays: &Rays<B>,
        us: &SideInfo<B>,
        safe: B,
        escape: &mut Escape<B>,
    ) -> HandThreats {
        let mut hand_threats = HandThreats::default();
        for kind in position.held.kinds(us.side).iter() {
            let piece = Piece::new(us.side, kind);
            let profile = self.profile(piece);
            if profile.class == Class::Pawn {
                hand_threats.pawns += position.held.count(piece);
            }
            let checks = self
                .reverse_attacks(piece)
                .origins(rays, position.board.empty() & profile.drop_region);
            hand_threats.safe_checks += u32::from((checks & safe).any());
            hand_threats.risky_checks += u32::from(checks.any() & (checks & safe).is_empty());
            self.corner(piece, checks & safe, escape);
        }
        hand_threats
    }
}
