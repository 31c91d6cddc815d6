//! Progress toward each way of winning other than mate.

use super::{Evaluator, side_info::SideInfo, tapered::Tapered, terms::Term::*};
use crate::{
    board::{Bits, PerSide, Side},
    engine::pseudo_royals::piece_count,
    position::{Geometry, Position, Tables},
    rules::{Assumptions, Figure, KindSet, Pattern, Sudden, Verdict},
};

/// A bridge that cannot be finished counts as lacking this many pieces.
const LONGEST_GAP: u32 = 12;
/// The indices in the compass of a step along a file and along a rank.
const UP: usize = 0;
const RIGHT: usize = 2;

/// One way to win, with its regions compiled.
pub(super) enum Objective<B> {
    Checks,
    /// Running down to `at_most` of `kinds` ends the game.
    Extinction {
        kinds: KindSet,
        at_most: u32,
    },
    Goal(PerSide<B>),
    Pattern {
        pattern: Pattern,
        directions: Vec<usize>,
        ends: PerSide<[B; 2]>,
    },
    Points {
        kinds: KindSet,
        each: u32,
    },
    /// Pieces are flipped, unless nothing can be set down beside them.
    Flips,
}

pub(super) fn objectives<B: Bits>(tables: &Tables<B>) -> Vec<Objective<B>> {
    let (rules, mut found) = (&tables.rules, Vec::new());
    for sudden in &rules.endings.sudden {
        match sudden {
            Sudden::Checks(_) => found.push(Objective::Checks),
            Sudden::Extinction(rule) if rule.verdict != Verdict::Draw => {
                let at_most = rule.at_most.into();
                found.extend(
                    rule.groups.iter().map(|&kinds| Objective::Extinction { kinds, at_most }),
                );
            }
            Sudden::BareKing => {
                found.push(Objective::Extinction { kinds: KindSet::ALL, at_most: 1 })
            }
            Sudden::Goal(goal) => {
                found.push(Objective::Goal(goal.region.map(|&region| tables.bits(region))));
            }
            Sudden::Pattern(pattern) if pattern.verdict != Verdict::Draw => {
                let ends = PerSide::from_fn(|side| match &pattern.figure {
                    Figure::Bridge(ends) => ends.map(|end| tables.bits(end[side])),
                    _ => [B::EMPTY; 2],
                });
                let directions = pattern.lines.iter().map(|&line| Geometry::<B>::direction(line));
                let (pattern, directions) = (pattern.clone(), directions.collect());
                found.push(Objective::Pattern { pattern, directions, ends });
            }
            _ => {}
        }
    }
    let points = rules.endings.tiebreak.iter().flat_map(|tiebreak| &tiebreak.points);
    found.extend(points.map(|&(kinds, each)| Objective::Points { kinds, each: each.into() }));
    found.extend((!tables.assumes(Assumptions::PIECES_KEEP_SIDES)).then_some(Objective::Flips));
    found
}

impl<B: Bits> Evaluator<B> {
    #[inline(always)]
    pub(super) fn progress(
        &self,
        position: &Position<B>,
        us: &SideInfo<B>,
        enemy: &SideInfo<B>,
    ) -> Tapered {
        let (weights, side, board) = (&self.weights, us.side, &position.board);
        let mut score = Tapered::default();
        for objective in &self.objectives {
            score += match *objective {
                Objective::Checks => {
                    let needed = position.state.checks[side].max(1);
                    weights[ChecksGiven].scaled(1.0 / f32::from(needed))
                        + weights[ChecksNeeded] * u32::from(needed)
                }
                Objective::Extinction { kinds, at_most } => {
                    let spare = piece_count(position, side, kinds).saturating_sub(at_most);
                    weights[Scarcity].scaled(1.0 / spare.max(1) as f32)
                }
                Objective::Goal(regions) => {
                    let is_open = (us.arrivals & !enemy.attacks).any();
                    let (guarded, size) =
                        ((us.attacks & regions[!side]).count(), regions[!side].count());
                    self.threat(GoalOpen, GoalOpenNow, us) * is_open
                        + weights[GoalGuards].scaled(guarded as f32 / size.max(1) as f32)
                }
                Objective::Pattern { ref pattern, ref directions, ends } => {
                    let nearness = self.figure(position, side, pattern, directions, ends[side]);
                    if pattern.verdict == Verdict::Win {
                        nearness
                    } else {
                        Tapered::default() - nearness
                    }
                }
                Objective::Points { kinds, each } => {
                    weights[Points] * (each * board.of_kinds(side, kinds).count())
                }
                Objective::Flips => {
                    let frontier = self.tables.geometry.spread(board.empty(), 0..8) & us.pieces;
                    weights[Frontier] * frontier.count()
                }
            };
        }
        score
    }

    /// How near `side` is to forming `pattern`.
    fn figure(
        &self,
        position: &Position<B>,
        side: Side,
        pattern: &Pattern,
        directions: &[usize],
        ends: [B; 2],
    ) -> Tapered {
        let (geometry, weights) = (&self.tables.geometry, &self.weights);
        let (own, empty) = (position.board.of_kinds(side, pattern.kinds), position.board.empty());
        let single = Shortfall([own, empty, B::EMPTY, B::EMPTY]);
        let mut counts = [0; 4];
        let mut count = |found: Shortfall<B>, size: u32| {
            // A figure that lacks all its pieces has not been begun.
            (1..size.min(4) as usize).for_each(|lack| counts[lack] += found.0[lack].count());
        };
        match pattern.figure {
            Figure::Row(length) | Figure::Collinear(length) => {
                for &direction in directions {
                    count(single.repeated(geometry, direction, length), length.into());
                }
            }
            Figure::Block(edge) => {
                let block = single.repeated(geometry, UP, edge).repeated(geometry, RIGHT, edge);
                count(block, u32::from(edge) * u32::from(edge));
            }
            Figure::Bridge(_) => {
                return weights[BridgeGap] * bridge_gap(geometry, directions, [own, empty], ends);
            }
        }
        weights[LacksOne] * counts[1]
            + weights[LacksOneNow] * (counts[1] > 0 && position.side() == side)
            + weights[LacksTwo] * counts[2]
            + weights[LacksThree] * counts[3]
    }
}

/// The last squares of the figures that nothing blocks, by the number of pieces that they lack.
#[derive(Clone, Copy)]
struct Shortfall<B>([B; 4]);

impl<B: Bits> Shortfall<B> {
    /// The same for `times` such figures in a row.
    fn repeated(self, geometry: &Geometry<B>, direction: usize, times: u8) -> Self {
        (1..times).fold(self, |so_far, _| {
            let before = so_far.0.map(|ends| geometry.step(ends, direction));
            Self(std::array::from_fn(|lack| {
                (0..=lack).fold(B::EMPTY, |ends, old| ends | before[old] & self.0[lack - old])
            }))
        })
    }
}

/// The fewest empty squares that must be filled to join the two `ends`.
fn bridge_gap<B: Bits>(
    geometry: &Geometry<B>,
    directions: &[usize],
    [own, empty]: [B; 2],
    ends: [B; 2],
) -> u32 {
    let both_ways = || directions.iter().flat_map(|&direction| [direction, direction + 4]);
    let next_to = |squares| (geometry.spread(squares, both_ways()) | ends[0]) & !squares;
    let mut reached = B::EMPTY;
    for gap in 0..LONGEST_GAP {
        while let joined = next_to(reached) & own
            && joined.any()
        {
            reached |= joined;
        }
        if (reached & ends[1]).any() {
            return gap;
        }
        reached |= next_to(reached) & empty;
    }
    LONGEST_GAP
}
