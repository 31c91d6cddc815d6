//! The terms that need both sides: pawn structure and threats.

use super::{
    Evaluator,
    profile::{LIGHT, Passage, TIERS},
    side_info::SideInfo,
    tapered::Tapered,
    terms::Term::{self, *},
};
use crate::{
    board::{Bits, Sq},
    position::Position,
};

/// A king farther than this from a passed pawn is simply far.
const FAR: u8 = 5;
const MOST_OFFERS: u32 = 3;
/// The index in the compass of a step along a rank.
const SIDEWAYS: usize = 2;

impl<B: Bits> Evaluator<B> {
    #[inline(always)]
    pub(super) fn pawns(
        &self,
        position: &Position<B>,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let (weights, pawns) = (&self.weights, us.pawns);
        let mut score = Tapered::default();
        for sq in us.passed.squares() {
            score +=
                self.passed_pawn(sq, &self.profile(position.board.at(sq)).passage[sq], us, enemy);
        }
        score
            + weights[IsolatedPawn] * (pawns & !us.pawn_flanks).count()
            + weights[SupportedPawn] * (pawns & us.pawn_attacks).count()
            + weights[Phalanx] * (pawns & self.tables.geometry.step(pawns, SIDEWAYS)).count()
    }

    #[inline(always)]
    fn passed_pawn(
        &self,
        sq: Sq,
        passage: &Passage<B>,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let weights = &self.weights;
        let is_free = (passage.way & (enemy.pieces | enemy.attacks & !us.attacks)).is_empty();
        let mut bonus = weights[PassedNear] + weights[PassedFree] * is_free;
        if let (Some(friend), Some(foe)) = (us.king(), enemy.king()) {
            let steps = |king| u32::from(self.distances.distance(king, sq).min(FAR));
            bonus += weights[PassedEscort] * steps(foe) - weights[PassedEscort] * steps(friend);
        }
        weights[Passed] + bonus.scaled(passage.bonus)
    }

    /// What the enemy's paralysed pieces are worth to `us`.
    #[inline(always)]
    pub(super) fn prey(
        &self,
        position: &Position<B>,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let (weights, mut total) = (&self.weights, Tapered::default());
        for sq in (enemy.paralysed & !enemy.kings).squares() {
            let attacked = weights[PreyAttacked] + weights[PreyHanging] * !enemy.attacks.has(sq);
            let weight = weights[Paralysed] + attacked * us.attacks.has(sq);
            total += weight.scaled(self.worth(position.board.at(sq)) as f32 / 100.0);
        }
        total
    }

    #[inline(always)]
    pub(super) fn threats(&self, us: &SideInfo<B>, enemy: &SideInfo<B>, has_move: bool) -> Tapered {
        let weights = &self.weights;
        let weight = |always: Term, now: Term| weights[always] + weights[now] * has_move;
        let (mut lighter, mut outranked) = (B::EMPTY, B::EMPTY);
        for tier in 1..TIERS {
            lighter |= us.tier_attacks[tier - 1];
            outranked |= lighter & enemy.by_tier[tier];
        }
        let (attacked, far_half) = (us.attacks & enemy.pieces, self.distances.far_half[us.side]);
        let hanging = attacked
            & (!enemy.attacks | us.attacks_twice & !enemy.attacks_twice & !enemy.pawn_attacks);
        weight(Attacked, AttackedNow) * attacked.count()
            + weight(ThreatByLesser, ThreatByLesserNow) * outranked.count()
            + weight(Hanging, HangingNow) * (hanging & !enemy.pawns).count()
            + weight(HangingPawn, HangingPawnNow) * (hanging & enemy.pawns).count()
            + weight(Offers, OffersNow) * (us.moves & enemy.attacks).count().min(MOST_OFFERS)
            + weights[Protected] * (us.attacks & us.pieces & !(us.pawns | us.kings)).count()
            + weights[Outpost] * (us.by_tier[LIGHT] & us.pawn_attacks & far_half).count()
            + weights[Space] * (us.attacks & far_half).count()
    }
}
