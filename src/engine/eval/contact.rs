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
    rules::Piece,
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
        let (mut score, mut isolated) = (Tapered::default(), 0);
        for kind in self.pawn_kinds[us.side].iter() {
            let piece = Piece::new(us.side, kind);
            let profile = self.profile(piece);
            for sq in position.board.of(piece).squares() {
                let passage = &profile.passage[sq];
                score += profile.on_square[sq];
                isolated += u32::from((self.distances.near[sq].flanks & pawns).is_empty());
                if (passage.watched & enemy.pawns).is_empty() && profile.can_promote {
                    score += self.passed_pawn(sq, passage, us, enemy);
                }
            }
        }
        score
            + weights[IsolatedPawn] * isolated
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
