//! What a kind of piece is worth, and where: its survey, weighed.

use super::{
    distances::Distances,
    survey::{Class, MOST_CONCENTRATION, Survey},
    tapered::Tapered,
    terms::Term::*,
    weights::Weights,
};
use crate::{
    board::{Bits, PerSq, Side, Sq},
    position::Tables,
    rules::{Assumptions, Sudden},
};

/// The guessed values from which a piece is light, medium and very strong. Below are the pawns.
const TIER_LIMITS: [f32; 3] = [170.0, 420.0, 750.0];
pub(super) const TIERS: usize = TIER_LIMITS.len() + 1;
pub(super) const LIGHT: usize = 1;
/// More safe moves than this add nothing.
pub(super) const MOST_MOVES: usize = 31;
/// The share of a piece's reach that is usually safe.
const SAFE_SHARE: f32 = 0.6;
/// A piece that usually reaches fewer squares is never called trapped.
const LEAST_ROAMING: f32 = 3.0;
/// A piece is slow if two moves cover less than this share of the board.
const SLOW: f32 = 0.3;
/// The weights were fitted on boards with about so many files and ranks. Others count as the nearest.
const USUAL_LINES: (u8, u8) = (5, 12);
/// What is left of a bonus with each further move: where it fades fast, slowly, and in between.
const FAST_FADE: f32 = 0.35;
const SLOW_FADE: f32 = 0.7;
const PASSED_FADE: f32 = 0.55;

pub(super) struct Profile<B> {
    pub class: Class,
    /// A piece fears the attacks of lower tiers.
    pub tier: usize,
    /// What it adds to the phase.
    pub material: i32,
    pub value: Tapered,
    pub in_hand: Tapered,
    /// Its value and its placement together.
    pub on_square: PerSq<Tapered>,
    /// By the number of its safe moves.
    pub mobility: [Tapered; MOST_MOVES + 1],
    pub open_file: Tapered,
    pub is_colour_bound: bool,
    /// What its best promotion adds, and the squares a move from that.
    pub prize: f32,
    pub threshold: B,
    pub goal: B,
    /// The goal, and the squares a move from it.
    pub goal_area: B,
    pub drop_region: B,
    pub passage: PerSq<Passage<B>>,
}

/// A pawn's way to promotion from one square.
#[derive(Clone, Copy, Default)]
pub(super) struct Passage<B> {
    pub way: B,
    /// Where an enemy pawn could stop it.
    pub watched: B,
    /// Its prize, by how near that is.
    pub bonus: f32,
}

/// Weighs the surveys of one game.
pub(super) struct Profiler<'a, B> {
    pub tables: &'a Tables<B>,
    pub distances: &'a Distances<B>,
    pub weights: &'a Weights,
}

impl<B: Bits> Profiler<'_, B> {
    pub fn profile(&self, survey: &Survey<B>) -> Profile<B> {
        let (weights, class) = (self.weights, survey.class);
        let tier = match class {
            Class::Pawn => 0,
            _ => TIER_LIMITS.iter().filter(|&&limit| survey.guess >= limit).count(),
        };
        let value = if class == Class::Royal { Tapered::default() } else { self.value(survey) };
        let (mut on_square, mut passage) = (PerSq::default(), PerSq::default());
        let [mut goal_area, mut threshold] = [B::EMPTY; 2];
        let runners = self.runners(survey.piece.side());
        for sq in self.tables.squares.squares() {
            on_square[sq] = value
                + self.placement(survey, tier, sq)
                + self.goal_bonus(survey.to_goal[sq], runners)
                + self.corner_bonus(sq);
            goal_area |= B::bit(sq).when(matches!(survey.to_goal[sq], Some(..=1)));
            threshold |= B::bit(sq).when(survey.to_promotion[sq] == Some(1));
            let [way, watched] = survey.passage[sq];
            let bonus = survey.prize * fade(PASSED_FADE, survey.to_promotion[sq]);
            passage[sq] = Passage { way, watched, bonus };
        }
        let in_hand = weights[if class == Class::Pawn { HeldPawn } else { Held }]
            + weights.sum(&[(HeldReach, survey.average[0].total()), (HeldLeaps, survey.leaps)]);
        Profile {
            class,
            tier,
            material: if class == Class::Piece { survey.guess as i32 } else { 0 },
            value,
            in_hand: value + in_hand,
            on_square,
            mobility: std::array::from_fn(|moves| self.mobility(survey, tier, moves)),
            open_file: weights[OpenFile] * survey.slides_forward,
            is_colour_bound: survey.is_colour_bound && survey.freedom > 0.4,
            prize: survey.prize,
            threshold,
            goal: survey.goal,
            goal_area,
            drop_region: self.tables.drop_region(survey.piece),
            passage,
        }
    }

    fn value(&self, survey: &Survey<B>) -> Tapered {
        let weights = self.weights;
        let total = survey.average.map(|reach| reach.total());
        let by_phase = [
            (Attacks, survey.average.map(|reach| reach.attacks)),
            (Moves, survey.average.map(|reach| reach.moves)),
            (Forwardness, survey.average.map(|reach| reach.forward)),
            (Concentration, total.map(|total| total * total.min(MOST_CONCENTRATION) / 10.0)),
            (Coverage, total.map(|total| total * 64.0 / self.tables.squares.count() as f32)),
            (Confinement, total.map(|total| total * (1.0 - survey.freedom))),
        ];
        let (Distances { files, ranks, .. }, is_pawn) =
            (self.distances, survey.class == Class::Pawn);
        let [files, ranks] =
            [*files, *ranks].map(|lines| lines.clamp(USUAL_LINES.0, USUAL_LINES.1));
        let constant = weights.sum(&[
            (if is_pawn { Pawn } else { Piece }, 1.0),
            (NarrowPawn, if is_pawn { 8.0 / f32::from(files) - 1.0 } else { 0.0 }),
            (Depth, bulk(survey) * (f32::from(ranks) / 8.0 - 1.0)),
            (Leaps, survey.leaps),
            (Range, survey.range),
            (Hops, survey.hops),
            (Speed, survey.speed),
            (Promise, survey.prize),
        ]);
        by_phase
            .iter()
            .fold(constant, |sum, &(term, amounts)| sum + weights[term].scaled_each(amounts))
    }

    fn placement(&self, survey: &Survey<B>, tier: usize, sq: Sq) -> Tapered {
        let ([across, along], height) =
            (self.distances.centrality(sq), self.distances.height(survey.piece.side(), sq));
        let bonus = |rate| survey.prize * fade(rate, survey.to_promotion[sq]);
        match survey.class {
            Class::Royal => Tapered::default(),
            Class::Pawn => self.weights.sum(&[
                (PawnCentre, across * across * (height.min(0.5) * 2.0 - 0.4)),
                (PawnAdvance, height - 0.25),
                (NearPromotion, bonus(FAST_FADE)),
                (FarPromotion, bonus(SLOW_FADE)),
            ]),
            Class::Piece => {
                let activity = [0, 1].map(|phase: usize| {
                    let usual = survey.average[phase].total();
                    ((survey.reach[sq][phase].total() - usual) / usual.max(1.0)).min(1.0)
                });
                let (is_light, usual) = (tier <= LIGHT, survey.average[0]);
                let one_way = usual.forward / usual.total().max(1.0);
                self.weights[Activity].scaled_each(activity)
                    + self.weights[Development] * (is_light && height > 0.0)
                    + self.weights.sum(&[
                        (
                            if is_light { LightCentre } else { HeavyCentre },
                            across.midpoint(along) - 0.5,
                        ),
                        (if survey.speed < SLOW { SlowAdvance } else { Advance }, height - 0.25),
                        (HeavyAdvance, bulk(survey) * (height - 0.25)),
                        (OneWayAdvance, one_way * (height - 0.25)),
                        (PiecePromotion, bonus(PASSED_FADE)),
                    ])
            }
        }
    }

    /// For any piece that is a king for now.
    pub fn king_square_table(&self, side: Side) -> PerSq<Tapered> {
        let mut king_square_table = PerSq::default();
        for sq in self.tables.squares.squares() {
            let ([across, along], height) =
                (self.distances.centrality(sq), self.distances.height(side, sq));
            king_square_table[sq] = self.weights[KingEdge] * (across == 0.0)
                + self.weights[KingOut] * (height > 0.0)
                + self.weights.sum(&[
                    (KingFile, across * across),
                    (KingRank, along),
                    (KingAdvance, (2.0 * height).min(1.0)),
                    (KingFar, (2.0 * height - 1.0).max(0.0)),
                ]);
        }
        king_square_table
    }

    /// The pieces that `side` starts with and that may go for a goal.
    fn runners(&self, side: Side) -> usize {
        let goals = self.tables.rules.endings.sudden.iter().filter_map(|sudden| match sudden {
            Sudden::Goal(goal) => Some(goal.kinds[side]),
            _ => None,
        });
        let pieces = self.tables.start.pieces.iter().map(|placed| placed.piece);
        pieces
            .filter(|piece| piece.is_piece() && piece.side() == side)
            .filter(|piece| goals.clone().any(|kinds| kinds.contains(piece.kind())))
            .count()
    }

    fn goal_bonus(&self, moves: Option<u8>, runners: usize) -> Tapered {
        let Some(steps) = moves else { return Tapered::default() };
        let share = 1.0 / runners.max(1) as f32;
        self.weights.sum(&[
            (GoalNear, fade(FAST_FADE, moves)),
            (GoalFar, share * fade(SLOW_FADE, moves)),
            (GoalSteps, share * f32::from(steps)),
        ])
    }

    /// Where pieces are flipped by enclosing them, a corner is safe for good.
    fn corner_bonus(&self, sq: Sq) -> Tapered {
        if self.tables.assumes(Assumptions::NOTHING_IS_ENCLOSED) {
            return Tapered::default();
        }
        let is_corner = |sq| self.distances.centrality(sq) == [0.0; 2];
        self.weights[Corner] * is_corner(sq)
            + self.weights[BesideCorner] * self.tables.geometry.around[sq].squares().any(is_corner)
    }

    fn mobility(&self, survey: &Survey<B>, tier: usize, moves: usize) -> Tapered {
        let usual = survey.average[0].moves.max(survey.average[0].total());
        if survey.class != Class::Piece || usual == 0.0 {
            return Tapered::default();
        }
        let plenty = ((moves as f32 + 1.0) / (SAFE_SHARE * usual + 1.0)).sqrt() - 1.0;
        let weight = self.weights[Mobility] + self.weights[HeavyMobility] * (tier > LIGHT);
        weight.scaled(plenty)
            + self.weights[Trapped] * (moves <= 1 && usual >= LEAST_ROAMING)
            + self.weights[Stuck].scaled(bulk(survey)) * (moves == 0)
    }
}

/// The guessed value of a piece that is no pawn, in units of 500 centipawns, up to that of a few queens.
fn bulk<B>(survey: &Survey<B>) -> f32 {
    if survey.class == Class::Piece { (survey.guess / 500.0).min(4.0) } else { 0.0 }
}

/// 1 for something a move away, and `rate` of that for each further move.
fn fade(rate: f32, moves: Option<u8>) -> f32 {
    moves.map_or(0.0, |moves| (0..moves).fold(1.0 / rate, |bonus, _| bonus * rate))
}
