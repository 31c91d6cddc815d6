//! Keeps a network's sums up to date along the line that a search is on.

use super::{
    Feature, Inputs,
    weights::{Block, Weights},
};
use crate::{
    board::{Bits, PerSide, Side},
    position::{Checkpoint, Position},
    rules::Piece,
};

/// A stack with both views of the root, and of each position on the line that has been scored.
/// A position that is never scored costs nothing: the next one applies its edits too.
pub(crate) struct Accumulator<'a> {
    weights: &'a Weights,
    inputs: &'a Inputs,
    levels: Vec<(Checkpoint, PerSide<u8>)>,
    /// White's view and Black's for each level, and stale ones beyond.
    sums: Vec<Block>,
}

impl<'a> Accumulator<'a> {
    pub fn new<B: Bits>(weights: &'a Weights, inputs: &'a Inputs, root: &Position<B>) -> Self {
        let mut sums = vec![Block::default(); 2 * weights.span];
        let mut views = Views { weights, inputs, sums: &mut sums };
        inputs.observe(root, |feature| views.add::<1>(feature));
        Self { weights, inputs, levels: vec![(root.checkpoint(), root.state.checks)], sums }
    }

    /// Must follow each move that is taken back.
    #[inline(always)]
    pub fn pop<B: Bits>(&mut self, position: &Position<B>) {
        self.levels.pop_if(|(checkpoint, _)| checkpoint.plies > position.checkpoint().plies);
    }

    /// The network's score for the side to move, in centipawns.
    #[inline(always)]
    pub fn score<B: Bits>(&mut self, position: &Position<B>) -> i32 {
        let (checkpoint, checks) = self.levels[self.levels.len() - 1];
        if checkpoint.plies < position.checkpoint().plies {
            self.advance(position, checkpoint, checks);
        }
        let span = self.weights.span;
        let (white, black) =
            self.sums[(self.levels.len() - 1) * 2 * span..][..2 * span].split_at(span);
        let (own, other) =
            if position.side() == Side::White { (white, black) } else { (black, white) };
        self.weights.score(own, other)
    }

    pub fn stands_alone(&self) -> bool {
        self.weights.stands_alone
    }

    #[inline(always)]
    fn advance<B: Bits>(&mut self, position: &Position<B>, since: Checkpoint, checks: PerSide<u8>) {
        let size = 2 * self.weights.span;
        let start = self.levels.len() * size;
        if self.sums.len() < start + size {
            self.sums.resize(start + size, Block::default());
        }
        self.levels.push((position.checkpoint(), position.state.checks));
        self.sums.copy_within(start - size..start, start);
        let sums = &mut self.sums[start..start + size];
        let mut views = Views { weights: self.weights, inputs: self.inputs, sums };

        let (on_board, in_hand) = position.edits_since(since);
        for edit in on_board {
            if edit.before != Piece::NONE {
                views.add::<-1>(Feature::OnBoard(edit.before, edit.sq));
            }
            if edit.after != Piece::NONE {
                views.add::<1>(Feature::OnBoard(edit.after, edit.sq));
            }
        }
        for edit in in_hand {
            match edit.change {
                1 => views.add::<1>(Feature::InHand(edit.piece, edit.nth)),
                _ => views.add::<-1>(Feature::InHand(edit.piece, edit.nth)),
            }
        }
        for side in Side::BOTH {
            if checks[side] != position.state.checks[side] {
                views.add::<-1>(Feature::ChecksLeft(side, checks[side]));
                views.add::<1>(Feature::ChecksLeft(side, position.state.checks[side]));
            }
        }
    }
}

/// The two sums of one position.
struct Views<'a> {
    weights: &'a Weights,
    inputs: &'a Inputs,
    sums: &'a mut [Block],
}

impl Views<'_> {
    #[inline(always)]
    fn add<const SIGN: i16>(&mut self, feature: Feature) {
        let (white, black) = self.sums.split_at_mut(self.weights.span);
        self.weights.add::<SIGN>(white, self.inputs.index(Side::White, feature));
        self.weights.add::<SIGN>(black, self.inputs.index(Side::Black, feature));
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{
        Error, Game,
        board::{Tier, on_tier},
        game::{Core, on_width},
        position::Stage,
    };

    /// Wanders forward and back, and scores only some of the positions, as a search does.
    fn wander<B: Bits>(core: &Core<B>, random: &mut Rng) {
        let (tables, inputs) = (&*core.tables, Inputs::new(&core.tables.rules));
        let rows: Vec<_> = (0..inputs.count() * 288).map(|_| random.i16(-60..70)).collect();
        let output: Vec<_> = (0..2 * 288).map(|_| random.i8(..)).collect();
        let (weights, mut position) = (Weights::new(288, &rows, &output), core.position.clone());
        let mut accumulator = Accumulator::new(&weights, &inputs, &position);
        let mut scores = std::collections::BTreeSet::new();
        for _ in 0..600 {
            let choice =
                position.with_moves(tables, Stage::All, |_, moves| random.choice(moves).copied());
            match choice.filter(|_| random.u8(..4) > 0) {
                Some(mv) => position.play(tables, mv),
                None => {
                    position.undo();
                    accumulator.pop(&position);
                }
            }
            if random.bool() {
                let mut fresh = Accumulator::new(&weights, &inputs, &position);
                let expected = on_tier!(Tier::PORTABLE, |_cpu| fresh.score(&position));
                assert_eq!(on_tier!(Tier::best(), |_cpu| accumulator.score(&position)), expected);
                scores.insert(expected);
            }
        }
        assert!(scores.len() > 20);
    }

    #[test]
    fn updated_sums_on_the_best_tier_equal_fresh_ones_on_the_portable() -> Result<(), Error> {
        let mut random = Rng::with_seed(1);
        for name in ["chess", "crazyhouse", "3check", "atomic", "duck", "shogi", "ataxx", "rutland"]
        {
            on_width!(&Game::builtin(name)?.core, |core| wander(core, &mut random));
        }
        Ok(())
    }
}
