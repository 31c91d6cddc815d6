//! What a picture of a game shows besides its pieces.

use super::{Landmarks, phrases};
use crate::{
    board::{PerSide, Region, Side, Square, Squares},
    game::{Piece, Rules},
    rules::{KindSet, Piece as RawPiece, Placement, RuleSet, Sudden},
};

pub fn find(rules: &Rules) -> Landmarks {
    let set = rules.set();
    let goals = set.endings.sudden.iter().fold(Region::NONE, |all, ending| match ending {
        Sudden::Goal(goal) => all | goal.region[Side::White] | goal.region[Side::Black],
        _ => all,
    });
    let held = |side| hand_kinds(set, side).iter().map(move |kind| RawPiece::new(side, kind));
    Landmarks {
        palaces: palaces(set),
        river: river(set),
        goals: Squares::new(goals & set.shape.region(), set.shape),
        wall: has_walls(set).then(|| phrases::wall(set)),
        hands: (Side::BOTH.into_iter().flat_map(held))
            .filter_map(|piece| Piece::new(rules, piece))
            .collect(),
    }
}

fn start(rules: &RuleSet) -> Placement {
    Placement::at_start(rules).expect("the start position was checked with the rules")
}

pub fn has_walls(rules: &RuleSet) -> bool {
    rules.walls.is_some()
        || rules.blast.as_ref().is_some_and(|blast| blast.leaves_walls)
        || rules.pieces.iter().any(|piece| piece.petrifies)
        || start(rules).pieces.iter().any(|placed| placed.piece == RawPiece::WALL)
}

/// The blocks, as wide as they are high, to which royal pieces are confined.
fn palaces(rules: &RuleSet) -> Vec<(Square, Square)> {
    let corners = |region: Region| {
        let region = region & rules.shape.region();
        let (low, high) = (region.squares().next()?, region.squares().last()?);
        let is_block = Region::rectangle(low, high) == region && region != rules.shape.region();
        (is_block && high.file() - low.file() == high.rank() - low.rank()).then_some((low, high))
    };
    let royals = rules.pieces.iter().filter(|piece| piece.royal);
    royals.flat_map(|piece| piece.region.0).filter_map(corners).collect()
}

/// Whether `region` is exactly the diagonals of the palaces.
pub fn are_palace_lines(rules: &RuleSet, region: Region) -> bool {
    let diagonals = |(low, high): (Square, Square)| {
        let is_on_one = move |at: &Square| {
            let up = at.rank() - low.rank();
            up == at.file() - low.file() || up == high.file() - at.file()
        };
        Region::rectangle(low, high).squares().filter(is_on_one)
    };
    region & rules.shape.region() == palaces(rules).into_iter().flat_map(diagonals).collect()
}

/// The middle of the board, if some piece may go up to it but not across.
fn river(rules: &RuleSet) -> Option<u8> {
    let (half, board) = (rules.shape.ranks / 2, rules.shape.region());
    let furthest = |region: Region| (region & board).squares().last().map(|at| at.rank() + 1);
    let stops = rules.pieces.iter().any(|piece| furthest(piece.region[Side::White]) == Some(half));
    (stops && rules.shape.ranks.is_multiple_of(2)).then_some(half)
}

/// The kinds that each side can come to have on the board or in hand.
pub fn in_play(rules: &RuleSet) -> PerSide<KindSet> {
    let start = start(rules);
    let pieces =
        || start.pieces.iter().map(|placed| placed.piece).chain(start.held.iter().copied());
    let hands = rules.hands.as_ref();
    let mut kinds = PerSide::from_fn(|side| match hands.is_some_and(|hands| hands.endless) {
        true => rules.kinds().collect(),
        false => pieces()
            .filter(|piece| piece.is_piece() && piece.side() == side)
            .map(RawPiece::kind)
            .collect(),
    });
    // A chain of promotions is no longer than the list of kinds.
    for _ in rules.kinds() {
        kinds = PerSide::from_fn(|side| {
            let own: KindSet = kinds[side];
            let promoted = rules.promotions(side).filter(|&(old, _)| own.contains(old));
            let flipped = if rules.flipping.is_some() { kinds[!side] } else { KindSet::NONE };
            own | flipped | captured(rules, kinds[!side]) | promoted.map(|(_, new)| new).collect()
        });
    }
    kinds
}

/// What enemies of `kinds` are once they have been captured into the hand.
fn captured(rules: &RuleSet, kinds: KindSet) -> KindSet {
    let is_kept = rules.hands.as_ref().is_some_and(|hands| hands.keep_captures && !hands.endless);
    (kinds.iter().filter(|&kind| is_kept && !rules.piece(kind).royal))
        .map(|kind| rules.piece(kind).in_hand_as.or(rules.unturned(kind)).unwrap_or(kind))
        .collect()
}

/// The kinds that `side` starts with in hand, or can capture into it.
pub fn hand_kinds(rules: &RuleSet, side: Side) -> KindSet {
    let held =
        start(rules).held.into_iter().filter(|piece| piece.side() == side).map(RawPiece::kind);
    captured(rules, in_play(rules)[!side]) | held.collect()
}
