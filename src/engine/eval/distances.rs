//! The lie of the board, as the evaluation sees it.

use crate::{
    board::{Bits, Grid, Offset, PerSide, PerSq, Shape, Side, Sq},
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
    centre: Offset,
}

pub(super) struct Distances<B> {
    pub near: PerSq<Neighbourhood<B>>,
    /// The half of the board that is farther from each side.
    pub far_half: PerSide<B>,
    /// The middle half of the files, on the middle half of the ranks.
    pub centre: B,
    pub files: u8,
    pub ranks: u8,
    shape: Shape,
    grid: Grid,
    /// The files, and the ranks, that it takes to go round; more than any gap where nothing wraps.
    girth: [u8; 2],
    /// For hexagons, the steps from each cell to the edge, as a share of the most.
    inwardness: PerSq<f32>,
}

impl<B: Bits> Distances<B> {
    pub fn new(tables: &Tables<B>) -> Self {
        let (shape, geometry) = (tables.rules.shape, &tables.geometry);
        let sideways: &[usize] = if shape.tiling.is_hexagonal() { &[1, 3, 5, 7] } else { &[2, 6] };
        let mut near = PerSq::default();
        for sq in tables.squares.squares() {
            let widen = |squares: B| squares | geometry.spread(squares, 0..8);
            let king_ring = widen(B::bit(sq));
            near[sq] = Neighbourhood {
                king_ring,
                king_zone: widen(king_ring),
                outer_zone: widen(widen(king_ring)),
                flanks: geometry.spread(geometry.file[sq], sideways.iter().copied()),
                centre: shape.centre(tables.grid.square(sq)),
            };
        }
        let is_far = |side: Side, at| shape.ranks_behind(side, at) > shape.ranks_behind(!side, at);
        let girth = |wraps, lines| if wraps { lines } else { u8::MAX };
        let mut distances = Self {
            near,
            centre: B::EMPTY,
            far_half: PerSide::from_fn(|side| tables.bits(shape.filter(|at| is_far(side, at)))),
            files: shape.columns(),
            ranks: shape.ranks,
            shape,
            grid: tables.grid,
            girth: [girth(shape.wrap.files, shape.files), girth(shape.wrap.ranks, shape.ranks)],
            inwardness: inwardness(tables),
        };
        for sq in tables.squares.squares() {
            let is_central = distances.centrality(sq).iter().all(|&inward| inward >= 0.5);
            distances.centre |= B::bit(sq).when(is_central);
        }
        distances
    }

    /// The files between two squares, and the ranks. For hexagons those are the steps that it takes to
    /// close the gap in height.
    #[inline(always)]
    pub fn gaps(&self, a: Sq, b: Sq) -> [u8; 2] {
        let (a, b) = (self.near[a].centre, self.near[b].centre);
        let (files, ranks) = (a.right.abs_diff(b.right), a.forward.abs_diff(b.forward));
        match self.shape.tiling.is_hexagonal() {
            true => [files, ranks.midpoint(files)],
            false => [files.min(self.girth[0] - files), ranks.min(self.girth[1] - ranks)],
        }
    }

    /// In steps from neighbour to neighbour.
    #[inline(always)]
    pub fn distance(&self, a: Sq, b: Sq) -> u8 {
        let [files, ranks] = self.gaps(a, b);
        files.max(ranks)
    }

    /// From 0 on the first rank of `side` to 1 on the last.
    pub fn height(&self, side: Side, sq: Sq) -> f32 {
        let [behind, ahead] =
            [side, !side].map(|it| self.shape.ranks_behind(it, self.grid.square(sq)));
        f32::from(behind) / f32::from((behind + ahead).max(1))
    }

    /// From 0 on an edge to 1 in the middle: across the files, and along them. A line that goes round is
    /// all middle.
    pub fn centrality(&self, sq: Sq) -> [f32; 2] {
        let (Shape { files, ranks, tiling, wrap, .. }, square) = (self.shape, self.grid.square(sq));
        let inward = |line: u8, lines: u8, wraps| match wraps {
            _ if tiling.is_hexagonal() => self.inwardness[sq],
            true => 1.0,
            false => f32::from(line.min(lines - 1 - line)) / f32::from(((lines - 1) / 2).max(1)),
        };
        [inward(square.file(), files, wrap.files), inward(square.rank(), ranks, wrap.ranks)]
    }
}

/// Peels a board of hexagons ring by ring.
fn inwardness<B: Bits>(tables: &Tables<B>) -> PerSq<f32> {
    let mut rings = PerSq::<f32>::default();
    let (mut inner, mut depth) =
        (tables.squares.when(tables.rules.shape.tiling.is_hexagonal()), -1.0);
    while inner.any() {
        depth += 1.0;
        inner.squares().for_each(|sq| rings[sq] = depth);
        let is_enclosed = |&sq: &Sq| (tables.geometry.around[sq] & inner).count() == 6;
        inner = inner.squares().filter(is_enclosed).fold(B::EMPTY, |next, sq| next | B::bit(sq));
    }
    tables.squares.squares().for_each(|sq| rings[sq] /= depth.max(1.0));
    rings
}
