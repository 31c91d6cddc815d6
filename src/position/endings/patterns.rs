//! Figures that end the game: rows, blocks and bridges.

use crate::{
    board::{Bits, Offset},
    position::tables::Geometry,
    rules::{Figure, Pattern},
};

impl<B: Bits> Geometry<B> {
    /// Whether `pieces` form `pattern`. `ends` are the two regions of a bridge.
    pub(in crate::position) fn has_pattern(
        &self,
        pattern: &Pattern,
        pieces: B,
        squares: B,
        ends: [B; 2],
    ) -> bool {
        let directions = || pattern.lines.iter().map(|&line| Self::direction(line));
        match pattern.figure {
            Figure::Row(length) => {
                directions().any(|direction| self.rows(pieces, direction, length).any())
            }
            Figure::Block(side) => self.rows(self.rows(pieces, 0, side), 2, side).any(),
            Figure::Collinear(count) => {
                let ahead =
                    |sq, direction| (self.run(B::bit(sq), squares, direction) & pieces).count();
                pieces.squares().any(|sq| {
                    directions().any(|direction| ahead(sq, direction) + 1 >= count.into())
                })
            }
            Figure::Bridge(_) => {
                let (mut joined, mut fresh) = (B::EMPTY, pieces & ends[0]);
                while fresh.any() {
                    joined |= fresh;
                    fresh = self.spread(
                        fresh,
                        directions().flat_map(|direction| {
                            [direction, if pattern.one_way { direction } else { direction + 4 }]
                        }),
                    ) & pieces
                        & !joined;
                }
                (joined & ends[1]).any()
            }
        }
    }

    /// The index in [`Offset::COMPASS`] of a king's step.
    #[inline(always)]
    pub fn direction(step: Offset) -> usize {
        Offset::COMPASS.iter().position(|&unit| unit == step).unwrap_or(0)
    }

    /// The last squares of the rows of `length` among `pieces`.
    #[inline(always)]
    pub fn rows(&self, pieces: B, direction: usize, length: u8) -> B {
        (1..length).fold(pieces, |ends, _| self.step(ends, direction) & pieces)
    }
}
