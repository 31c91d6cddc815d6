//! The pieces whose loss loses the game, royal or not.

use crate::{
    board::{Bits, Side},
    position::{Position, Tables},
    rules::{Assumptions, KindSet, Sudden, Verdict},
};

/// A group of kinds that a side must not run out of.
struct VitalGroup {
    kinds: KindSet,
    /// With this many left, one more loss ends the game...
    last: u32,
    /// ...if the enemy has this many.
    rival_needs: u32,
}

pub(super) struct PseudoRoyals {
    groups: Vec<VitalGroup>,
    /// No rule can keep a side from such a capture that it threatens.
    pub are_captures_certain: bool,
}

impl PseudoRoyals {
    pub fn new<B: Bits>(tables: &Tables<B>) -> Self {
        let rules = &tables.rules;
        let mut groups = Vec::new();
        for sudden in &rules.endings.sudden {
            if let Sudden::Extinction(rule) = sudden
                && rule.verdict == Verdict::Loss
                && !rule.last_chance
            {
                let (last, rival_needs) = (u32::from(rule.at_most) + 1, rule.rival_at_least.into());
                groups.extend(rule.groups.iter().map(|&kinds| VitalGroup {
                    kinds,
                    last,
                    rival_needs,
                }));
            }
        }
        let are_captures_certain = !groups.is_empty() && is_unhindered(tables, &groups);
        Self { groups, are_captures_certain }
    }

    /// The pieces of `side` that are the last of a group that it must keep.
    #[inline(always)]
    fn last_of_kind<B: Bits>(&self, position: &Position<B>, side: Side) -> B {
        let mut found = B::EMPTY;
        for &VitalGroup { kinds, last, rival_needs } in &self.groups {
            let is_last = piece_count(position, side, kinds) == last
                && (rival_needs == 0 || piece_count(position, !side, kinds) >= rival_needs);
            found |= position.board.of_kinds(side, kinds).when(is_last);
        }
        found
    }

    /// The pieces that `side` cannot afford to lose. Search and evaluation call them all kings.
    #[inline(always)]
    pub fn kings<B: Bits>(&self, tables: &Tables<B>, position: &Position<B>, side: Side) -> B {
        position.royals(tables, side) | self.last_of_kind(position, side)
    }

    /// Whether `by` threatens a capture that wins at once, other than of a royal piece.
    #[inline(always)]
    pub fn threatens_king_capture<B: Bits>(
        &self,
        tables: &Tables<B>,
        position: &Position<B>,
        by: Side,
    ) -> bool {
        if self.groups.is_empty() {
            return false;
        }
        let (board, prey) = (&position.board, self.last_of_kind(position, !by));
        let (mut targets, mut capturers) =
            (prey & !position.royals(tables, !by), board.of_side(by));
        if !tables.assumes(Assumptions::BYSTANDERS_SURVIVE) {
            let own = self.kings(tables, position, by);
            targets |= position.endangering(tables, prey) & board.of_side(!by);
            targets &= !position.endangering(tables, own);
            for sq in own.squares() {
                capturers &= !B::bit(sq).when(Position::perishes(tables, board.at(sq)));
            }
        }
        for target in targets.squares() {
            if (position.attackers(tables, target, by, position.occupancy(by)) & capturers).any() {
                return true;
            }
        }
        false
    }
}

/// The pieces of `kinds` that `side` has, on the board and in hand.
#[inline(always)]
pub(super) fn piece_count<B: Bits>(position: &Position<B>, side: Side, kinds: KindSet) -> u32 {
    position.board.of_kinds(side, kinds).count() + position.held.count_of(side, kinds)
}

/// Whether an attack on a last piece can always be carried out. A check forbids it, unless the
/// capture takes the enemy's royal piece with it.
fn is_unhindered<B: Bits>(tables: &Tables<B>, groups: &[VitalGroup]) -> bool {
    let royal = tables.rules.potentially_royal();
    let takes_royalty = !tables.assumes(Assumptions::BYSTANDERS_SURVIVE)
        && groups.iter().all(|group| (group.kinds - royal).is_empty());
    (royal.is_empty() || takes_royalty) && tables.assumes(Assumptions::CAPTURES_ARE_CERTAIN)
}
