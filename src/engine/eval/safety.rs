//! The safety of a king: any piece whose loss loses the game.

use super::{Evaluator, profile::TIERS, side_info::SideInfo, tapered::GRAINS, terms::Term::*};
use crate::{board::Bits, position::Position};

/// A danger of this many centipawns costs half as much; a far greater one nearly all of itself.
const HALF_COST: i64 = 400;
/// More of each than this adds nothing.
const MOST_FLIGHTS: u32 = 3;
const MOST_OPEN_LINES: u32 = 16;
const MOST_HELD: u32 = 4;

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
        let open_lines = (rays.direct & !us.pieces).count().min(MOST_OPEN_LINES);
        let shelter = weights[PawnShelter] * (near.king_ring & us.pawns).count()
            + weights[PawnScreen] * (near.king_zone & us.pawns).count()
            + weights[Shelter] * (near.king_ring & us.officers()).count()
            + weights[ZoneDefenders] * (near.king_zone & us.officers()).count()
            + weights[Exposure] * open_lines
            - weights[Approach] * (near.outer_zone & enemy.officers()).count()
            - weights[Storm] * (near.king_zone & enemy.pawns).count()
            - weights[ZoneAttacks] * (near.king_zone & enemy.attacks).count();

        let guarded = us.attacks_twice | us.attacks & !us.king_attacks;
        let holes = enemy.attacks & !guarded;
        let flights = us.king_attacks & !(us.pieces | enemy.attacks);
        let checks = self.checks(position, rays, [holes, flights], us, enemy);
        let siege = enemy.held.min(MOST_HELD) * (near.king_ring & enemy.attacks).count();
        let danger = weights[Danger]
            + weights[RingAttackers] * enemy.ring_attackers
            + weights[RingAttacks] * enemy.ring_attacks
            + weights[WeakRingSquares] * (near.king_ring & holes).count()
            + weights[RingDefences] * (near.king_ring & guarded).count()
            + weights[ZoneEnemies] * (near.king_zone & enemy.pieces).count()
            + weights[Flights] * flights.count().min(MOST_FLIGHTS)
            + weights[OpenLines] * open_lines
            + weights[HeavyEnemy] * enemy.by_tier[TIERS - 1].any()
            + self.threat(HeldSiege, HeldSiegeNow, enemy) * siege
            + checks.danger;
        let danger = i64::from(danger.blend(phase).max(0));
        let cost = danger * danger / (danger + HALF_COST * i64::from(GRAINS));
        let initiative =
            cost * i64::from(weights[Initiative].blend(phase)) / i64::from(100 * GRAINS);
        let cost = if us.has_move { cost - initiative } else { cost + initiative };
        (shelter - checks.cost).blend(phase) - cost as i32
    }
}
