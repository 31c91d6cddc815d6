//! The terms that need both sides: armies, pawn structure and threats.

use super::{
    Evaluator,
    profile::{LIGHT, Passage, TIERS},
    side_info::SideInfo,
    tapered::Tapered,
    terms::Term::{self, *},
};
use crate::{
    board::{Bits, Cpu, Sq},
    position::Position,
    rules::Piece,
};

/// A king farther than this from a passed pawn is simply far.
const FAR: u8 = 5;
const MOST_OFFERS: u32 = 3;
/// More than this strength, or so many enemies of a sort, add nothing to what an army is worth.
const MOST_STRENGTH: f32 = 8.0;
const MOST_FOES: u32 = 12;
/// The index in the compass of a step along a rank.
const SIDEWAYS: usize = 2;

impl<B: Bits> Evaluator<B> {
    #[inline(always)]
    pub(super) fn army(&self, us: &SideInfo<B>, enemy: &SideInfo<B>) -> Tapered {
        let (weights, strength) =
            (&self.weights, (us.material as f32 / 1_000.0).min(MOST_STRENGTH));
        let foes = |foes: B| foes.count().min(MOST_FOES);
        let against = weights[ArmyAgainstPawns] * foes(enemy.pawns)
            + weights[ArmyAgainstPieces] * foes(enemy.pieces & !enemy.pawns);
        weights[Army].scaled(strength.sqrt()) + against.scaled(strength)
    }

    #[inline(always)]
    pub(super) fn pawns(
        &self,
        cpu: impl Cpu,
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
        for kind in self.pawn_kinds[us.side].iter() {
            score += self.pawn_threats(cpu, position, Piece::new(us.side, kind), us, enemy);
        }
        score
            + weights[PawnGrip] * (us.pawn_attacks & self.distances.centre).count()
            + weights[IsolatedPawn] * (pawns & !us.pawn_flanks).count()
            + weights[SupportedPawn] * (pawns & us.pawn_attacks).count()
            + weights[Phalanx] * (pawns & self.tables.geometry.step(pawns, SIDEWAYS)).count()
    }

    /// What the pawns of one kind threaten with their next move.
    #[inline(always)]
    fn pawn_threats(
        &self,
        cpu: impl Cpu,
        position: &Position<B>,
        piece: Piece,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let (profile, board) = (self.profile(piece), &position.board);
        let safe_steps = us.pawn_steps & (!enemy.attacks | us.attacks & !enemy.pawn_attacks);
        let near = board.of(piece) & profile.threshold;
        let [mut thrusts, mut promotions] = [B::EMPTY; 2];
        for shift in self.tables.movement(piece).shifts.iter().filter(|shift| !shift.continues) {
            thrusts |= cpu.shift(safe_steps, shift.delta) & shift.targets.capture;
            let open = shift.targets.quiet & board.empty() | shift.targets.capture & enemy.pieces;
            promotions |= cpu.shift(near, shift.delta) & open;
        }
        let promoting = self.threat(Promoting, PromotingNow, us) * promotions.count();
        self.threat(PawnThrusts, PawnThrustsNow, us) * (thrusts & enemy.officers()).count()
            + promoting.scaled(profile.prize)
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

    /// The weight of a threat by `us`, which counts `always` and again if it can be carried out `now`.
    #[inline(always)]
    pub(super) fn threat(&self, always: Term, now: Term, us: &SideInfo<B>) -> Tapered {
        self.weights[always] + self.weights[now] * us.has_move
    }

    #[inline(always)]
    pub(super) fn threats(
        &self,
        position: &Position<B>,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let (weights, weight) = (&self.weights, |always, now| self.threat(always, now, us));
        let (mut lighter, mut outranked) = (B::EMPTY, B::EMPTY);
        for tier in 1..TIERS {
            lighter |= us.tier_attacks[tier - 1];
            outranked |= lighter & enemy.by_tier[tier];
        }
        let (attacked, far_half) = (us.attacks & enemy.pieces, self.distances.far_half[us.side]);
        let hanging = attacked
            & (!enemy.attacks | us.attacks_twice & !enemy.attacks_twice & !enemy.pawn_attacks);
        let [mut best, mut second] = [0; 2];
        for sq in ((hanging | outranked) & enemy.officers()).squares() {
            let worth = self.profile(position.board.at(sq)).material;
            (best, second) = (best.max(worth), second.max(best.min(worth)));
        }
        let overloaded = attacked & !(enemy.attacks_twice | enemy.pawn_attacks);
        weight(Attacked, AttackedNow) * attacked.count()
            + weight(BestPrey, BestPreyNow) * (best as u32 / 100)
            + weight(SecondPrey, SecondPreyNow) * (second as u32 / 100)
            + weight(Pressed, PressedNow) * (attacked & us.attacks_twice).count()
            + weight(Overloaded, OverloadedNow) * overloaded.count()
            + weights[KingPrey] * (attacked & us.king_attacks & !enemy.attacks).count()
            + weights[Grip] * us.attacks_twice.count()
            + weight(ThreatByLesser, ThreatByLesserNow) * outranked.count()
            + weight(Hanging, HangingNow) * (hanging & !enemy.pawns).count()
            + weight(HangingPawn, HangingPawnNow) * (hanging & enemy.pawns).count()
            + weight(Offers, OffersNow) * (us.moves & enemy.attacks).count().min(MOST_OFFERS)
            + weights[Protected] * (us.attacks & us.officers()).count()
            + weights[Outpost] * (us.by_tier[LIGHT] & us.pawn_attacks & far_half).count()
            + weights[Space] * (us.attacks & far_half).count()
    }
}
