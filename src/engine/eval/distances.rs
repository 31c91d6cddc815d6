//! The lie of the board, as the evaluation sees it.

use crate::{
    board::{Bits, PerSide, PerSq, Side, Sq, Square},
    position::Tables,
};

/// The neighbourhoods of one square.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbourhood<B> {
    /// The squares within one, two and three steps, itself included.
    pub king_ring: B,
    pub king_zone: B,
    pub outer_zone: B,
    /// The files to its left and right.
    pub flanks: B,
    file: u8,
    rank: u8,
}

pub(super) struct Distances<B> {
    pub near: PerSq<Neighbourhood<B>>,
    /// The half of the board that is farther from each side.
    pub far_half: PerSide<B>,
    pub files: u8,
    pub ranks: u8,
}

impl<B: Bits> Distances<B> {
    pub fn new(tables: &Tables<B>) -> Self {
        let (shape, geometry) = (&tables.rules.shape, &tables.geometry);
        let mut near = PerSq::default();
        for sq in tables.squares.squares() {
            let widen = |squares: B| squares | geometry.spread(squares, 0..8);
            let (king_ring, square) = (widen(B::bit(sq)), tables.grid.square(sq));
            near[sq] = Neighbourhood {
                king_ring,
                king_zone: widen(king_ring),
                outer_zone: widen(widen(king_ring)),
                flanks: geometry.spread(geometry.file[sq], [2, 6]),
                file: square.file(),
                rank: square.rank(),
            };
        }
        let is_far = |side, square: Square| {
            let twice = 2 * square.rank() + 1;
            if side == Side::White { twice > shape.ranks } else { twice < shape.ranks }
        };
        let far_half = PerSide::from_fn(|side| tables.bits(shape.filter(|sq| is_far(side, sq))));
        Self { near, far_half, files: shape.files, ranks: shape.ranks }
    }

    /// The files and the ranks between two squares.
    #[inline(always)]
    pub fn gaps(&self, a: Sq, b: Sq) -> [u8; 2] {
        let (a, b) = (&self.near[a], &self.near[b]);
        [a.file.abs_diff(b.file), a.rank.abs_diff(b.rank)]
    }

    /// In a king's steps.
    #[inline(always)]
    pub fn distance(&self, a: Sq, b: Sq) -> u8 {
        let [files, ranks] = self.gaps(a, b);
        files.max(ranks)
    }

    /// From 0 on the first rank of `side` to 1 on the last.
    pub fn height(&self, side: Side, sq: Sq) -> f32 {
        let rank = self.near[sq].rank;
        let rank = if side == Side::White { rank } else { self.ranks - 1 - rank };
        f32::from(rank) / f32::from((self.ranks - 1).max(1))
    }

    /// From 0 on an edge to 1 in the middle: across the files, and along them.
    pub fn centrality(&self, sq: Sq) -> [f32; 2] {
        let inward = |line: u8, lines: u8| {
            f32::from(line.min(lines - 1 - line)) / f32::from(((lines - 1) / 2).max(1))
        };
        [inward(self.near[sq].file, self.files), inward(self.near[sq].rank, self.ranks)]
    }
}
