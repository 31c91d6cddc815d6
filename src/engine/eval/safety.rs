//! The safety of a king: any piece whose loss loses the game.

use super::{
    Evaluator,
    profile::TIERS,
    side_info::SideInfo,
    survey::Class,
    tapered::{GRAINS, Tapered},
    terms::Term::*,
};
use crate::{
    board::Bits,
    position::{Position, Rays},
    rules::Piece,
};

/// A danger of this many centipawns costs half as much; a far greater one nearly all of itself.
const HALF_COST: i64 = 400;
/// More of each than this adds nothing.
const MOST_CHECKS: u32 = 2;
const MOST_FLIGHTS: u32 = 3;
const MOST_HELD_PIECES: u32 = 5;
const MOST_HELD_PAWNS: u32 = 3;
const MOST_OPEN_LINES: u32 = 16;

/// What the pieces in a hand add to an attack.
#[derive(Default)]
struct HandThreats {
    pieces: u32,
    pawns: u32,
    safe_checks: u32,
    risky_checks: u32,
}

impl<B: Bits> Evaluator<B> {
    /// What the state of `us`'s king is worth to it, in grains.
    #[inline(always)]
    pub(super) fn safety(
        &self,
        position: &Position<B>,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
        phase: i32,
    ) -> i32 {
        let Some(rays) = &us.rays else { return 0 };
        let (weights, near) = (&self.weights, &self.distances.near[rays.target]);
        let (pieces, open_lines) = (
            us.pieces & !(us.pawns | us.kings),
            (rays.direct & !us.pieces).count().min(MOST_OPEN_LINES),
        );
        let shelter = weights[PawnShelter] * (near.king_ring & us.pawns).count()
            + weights[PawnScreen] * (near.king_zone & us.pawns).count()
            + weights[Shelter] * (near.king_ring & pieces).count()
            + weights[ZoneDefenders] * (near.king_zone & pieces).count()
            + weights[Exposure] * open_lines
            - weights[Approach]
                * (near.outer_zone & enemy.pieces & !(enemy.pawns | enemy.kings)).count();

        let guarded = us.attacks_twice | us.attacks & !us.king_attacks;
        let holes = enemy.attacks & !guarded;
        let flights = us.king_attacks & !(us.pieces | enemy.attacks);
        let danger = weights[Danger]
            + weights[RingAttackers] * enemy.ring_attackers
            + weights[RingAttacks] * enemy.ring_attacks
            + weights[WeakRingSquares] * (near.king_ring & holes).count()
            + weights[RingDefences] * (near.king_ring & guarded).count()
            + weights[ZoneEnemies] * (near.king_zone & enemy.pieces).count()
            + weights[Flights] * flights.count().min(MOST_FLIGHTS)
            + weights[OpenLines] * open_lines
            + weights[HeavyEnemy] * enemy.by_tier[TIERS - 1].any()
            + self.checks(position, rays, holes, us, enemy);
        let danger = i64::from(danger.blend(phase).max(0));
        shelter.blend(phase) - (danger * danger / (danger + HALF_COST * i64::from(GRAINS))) as i32
    }

    /// The danger from the checks that `enemy` could give. `holes` are guarded by the king at most.
    #[inline(always)]
    fn checks(
        &self,
        position: &Position<B>,
        rays: &Rays<B>,
        holes: B,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let weights = &self.weights;
        let (safe, all) =
            (!us.attacks | holes & enemy.attacks_twice, enemy.checks[0] | enemy.checks[1]);
        let count = |checks: B| checks.count().min(MOST_CHECKS);
        let hand_threats = self.hand_threats(position, rays, enemy, !us.attacks | holes);
        let has_safe_check = (all & safe).any() || hand_threats.safe_checks > 0;
        let mut danger = weights[LightChecks] * count(enemy.checks[0] & safe)
            + weights[HeavyChecks] * count(enemy.checks[1] & safe)
            + weights[RiskyChecks] * count(all & !safe)
            + weights[DropChecks] * hand_threats.safe_checks
            + weights[RiskyDropChecks] * hand_threats.risky_checks
            + weights[HeldPieces] * hand_threats.pieces.min(MOST_HELD_PIECES)
            + weights[HeldPawns] * hand_threats.pawns.min(MOST_HELD_PAWNS)
            + weights[CheckNow] * (has_safe_check & (position.side() == enemy.side));
        if let needed @ 1.. = position.state.checks[enemy.side] {
            let has_check = all.any() || hand_threats.safe_checks + hand_threats.risky_checks > 0;
            let urgency = weights[FewChecksLeft] + weights[LastChecks] * has_check;
            danger += urgency.scaled(1.0 / f32::from(needed));
        }
        danger
    }

    #[inline(always)]
    fn hand_threats(
        &self,
        position: &Position<B>,
        rays: &Rays<B>,
        us: &SideInfo<B>,
        safe: B,
    ) -> HandThreats {
        let mut hand_threats = HandThreats::default();
        for kind in position.held.kinds(us.side).iter() {
            let piece = Piece::new(us.side, kind);
            let (profile, count) = (self.profile(piece), position.held.count(piece));
            match profile.class {
                Class::Pawn => hand_threats.pawns += count,
                _ => hand_threats.pieces += count,
            }
            let checks = self
                .reverse_attacks(piece)
                .origins(rays, position.board.empty() & profile.drop_region);
            hand_threats.safe_checks += u32::from((checks & safe).any());
            hand_threats.risky_checks += u32::from(checks.any() & (checks & safe).is_empty());
        }
        hand_threats
    }
}
