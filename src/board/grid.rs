//! The layout of a board's squares in a bitboard.

use std::ops::{Index, IndexMut};

use super::{Bits, Offset, Region, Shape, Square};

/// A square as its bit in a bitboard. a1 is bit 0; the rest depends on the [`Grid`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sq(pub u8);

impl Sq {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub fn minus(self, delta: i16) -> Self {
        Self(self.0.wrapping_sub(delta as u8))
    }
}

/// 2^16 over each stride, rounded up. Multiplying by it is exact for any square, and beats dividing.
const RECIPROCALS: [u32; 17] = {
    let (mut table, mut stride) = ([0; 17], 1);
    while stride < table.len() {
        table[stride] = (1_u32 << 16).div_ceil(stride as u32);
        stride += 1;
    }
    table
};

/// Converts between squares and bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    /// The bits from one rank to the next.
    stride: u8,
}

impl Grid {
    /// Boards up to 8x8 share the chessboard's layout, and so its slider tables. Larger ones are
    /// packed tight, which keeps 9x10 and 12x10 in 128 bits.
    pub fn new(shape: &Shape) -> Self {
        Self { stride: if Self::width(shape) == 64 { 8 } else { shape.files } }
    }

    /// The bitboard width that `shape` needs.
    pub fn width(shape: &Shape) -> u32 {
        match u32::from(shape.files) * u32::from(shape.ranks) {
            _ if shape.files <= 8 && shape.ranks <= 8 => 64,
            ..=128 => 128,
            _ => 256,
        }
    }

    pub fn sq(self, square: Square) -> Sq {
        Sq(square.rank() * self.stride + square.file())
    }

    pub fn square(self, sq: Sq) -> Square {
        let rank = ((u32::from(sq.0) * RECIPROCALS[usize::from(self.stride)]) >> 16) as u8;
        Square::at(sq.0 - rank * self.stride, rank)
    }

    /// The difference in bits that `offset` makes.
    pub fn delta(self, offset: Offset) -> i16 {
        i16::from(offset.forward) * i16::from(self.stride) + i16::from(offset.right)
    }

    /// `region` must lie on the board.
    pub fn bits<B: Bits>(self, region: Region) -> B {
        region.squares().fold(B::EMPTY, |bits, square| bits | B::bit(self.sq(square)))
    }

    /// The squares of `region` that `shape` has.
    pub fn on<B: Bits>(shape: &Shape, region: Region) -> B {
        Self::new(shape).bits(region & shape.region())
    }

    pub fn region<B: Bits>(self, bits: B) -> Region {
        bits.squares().map(|sq| self.square(sq)).collect()
    }
}

/// A value for each square. It has room for any [`Sq`], so indexing needs no bounds check.
#[derive(Clone, Debug)]
pub(crate) struct PerSq<T>(Box<[T; 256]>);

impl<T: Clone + Default> Default for PerSq<T> {
    fn default() -> Self {
        match vec![T::default(); 256].into_boxed_slice().try_into() {
            Ok(values) => Self(values),
            Err(_) => unreachable!("the vector has 256 values"),
        }
    }
}

impl<T> Index<Sq> for PerSq<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, sq: Sq) -> &T {
        &self.0[sq.index()]
    }
}

impl<T> IndexMut<Sq> for PerSq<T> {
    #[inline(always)]
    fn index_mut(&mut self, sq: Sq) -> &mut T {
        &mut self.0[sq.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_comes_back_from_its_bit() {
        for grid in (1..=16).map(|stride| Grid { stride }) {
            for square in
                (0..grid.stride).flat_map(|file| (0..16).map(move |rank| Square::at(file, rank)))
            {
                assert_eq!(grid.square(grid.sq(square)), square);
            }
        }
    }
}
