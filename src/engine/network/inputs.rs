//! What a network sees of a position. Stored networks rest on this layout.

use crate::{
    board::{Bits, Grid, PerSide, PerSq, Side, Sq},
    position::Position,
    rules::{Assumptions, Piece, RuleSet},
};

/// Further pieces of a kind in hand, and further checks, share the last input.
const HAND_INPUTS: usize = 8;
const CHECK_INPUTS: usize = 8;

/// Something that holds in a position. Each is one input from each side's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    /// A piece or a wall.
    OnBoard(Piece, Sq),
    /// The nth of its kind, from 1.
    InHand(Piece, u16),
    ChecksLeft(Side, u8),
    /// Which side is looking, for games whose sides differ.
    Viewer,
}

/// In order: a plane for each own kind, each enemy kind and the walls; the hands and the checks,
/// if the game has them; the viewer's colour. Kinds go by symbol, and Black sees the board turned.
#[derive(Clone)]
pub(crate) struct Inputs {
    /// Each piece's plane, by [`Piece::index`].
    planes: PerSide<[u8; 256]>,
    squares: PerSide<PerSq<u8>>,
    area: usize,
    hands: usize,
    checks: usize,
    viewer: usize,
}

impl Inputs {
    pub fn new(rules: &RuleSet) -> Self {
        let (shape, grid) = (&rules.shape, Grid::new(&rules.shape));
        let mut kinds: Vec<_> = rules.kinds().collect();
        kinds.sort_by_key(|&kind| &rules.piece(kind).symbol);
        let planes = PerSide::from_fn(|view: Side| {
            let pieces =
                [view, !view].map(|side| kinds.iter().map(move |&kind| Piece::new(side, kind)));
            let mut planes = [0; 256];
            for (piece, plane) in pieces.into_iter().flatten().chain([Piece::WALL]).zip(0..) {
                planes[piece.index()] = plane;
            }
            planes
        });
        let squares = PerSide::from_fn(|view| {
            let mut squares = PerSq::default();
            for square in shape.frame().squares() {
                let seen = rules.symmetry.square(view, square, shape);
                squares[grid.sq(square)] = seen.rank() * shape.files + seen.file();
            }
            squares
        });
        let area = usize::from(shape.files) * usize::from(shape.ranks);
        let hands = (2 * kinds.len() + 1) * area;
        let has_hands = !rules.assumptions().contains(Assumptions::NOTHING_IS_HELD);
        let checks = hands + 2 * kinds.len() * HAND_INPUTS * usize::from(has_hands);
        let viewer =
            checks + 2 * CHECK_INPUTS * usize::from(rules.endings.checks_to_win().is_some());
        Self { planes, squares, area, hands, checks, viewer }
    }

    pub fn count(&self) -> usize {
        self.viewer + 2
    }

    pub fn counts_checks(&self) -> bool {
        self.viewer > self.checks
    }

    #[inline(always)]
    pub fn index(&self, view: Side, feature: Feature) -> usize {
        let plane = |piece: Piece| usize::from(self.planes[view][piece.index()]);
        match feature {
            Feature::OnBoard(piece, sq) => {
                plane(piece) * self.area + usize::from(self.squares[view][sq])
            }
            Feature::InHand(piece, nth) => {
                self.hands + plane(piece) * HAND_INPUTS + usize::from(nth).min(HAND_INPUTS) - 1
            }
            Feature::ChecksLeft(side, left) => {
                let start = self.checks + usize::from(side != view) * CHECK_INPUTS;
                start + usize::from(left).min(CHECK_INPUTS - 1)
            }
            Feature::Viewer => self.viewer + view as usize,
        }
    }

    /// Calls `note` with each feature of `position`.
    pub fn observe<B: Bits>(&self, position: &Position<B>, mut note: impl FnMut(Feature)) {
        let board = &position.board;
        for sq in (board.pieces() | board.walls()).squares() {
            note(Feature::OnBoard(board.at(sq), sq));
        }
        for side in Side::BOTH {
            for piece in position.held.kinds(side).iter().map(|kind| Piece::new(side, kind)) {
                (1..=position.held.count(piece) as u16)
                    .for_each(|nth| note(Feature::InHand(piece, nth)));
            }
            if self.counts_checks() {
                note(Feature::ChecksLeft(side, position.state.checks[side]));
            }
        }
        note(Feature::Viewer);
    }

    /// One feature for each input, but for the two of [`Feature::Viewer`].
    #[cfg(feature = "lab")]
    pub fn features(&self, rules: &RuleSet) -> Vec<Feature> {
        let (grid, mut features) = (Grid::new(&rules.shape), vec![Feature::Viewer]);
        let pieces = || {
            Side::BOTH
                .into_iter()
                .flat_map(|side| rules.kinds().map(move |kind| Piece::new(side, kind)))
        };
        for piece in pieces().chain([Piece::WALL]) {
            features.extend(
                rules
                    .shape
                    .frame()
                    .squares()
                    .map(|square| Feature::OnBoard(piece, grid.sq(square))),
            );
        }
        for piece in pieces().filter(|_| self.checks > self.hands) {
            features.extend((1..=HAND_INPUTS as u16).map(|nth| Feature::InHand(piece, nth)));
        }
        for side in Side::BOTH.into_iter().filter(|_| self.counts_checks()) {
            features.extend((0..CHECK_INPUTS as u8).map(|left| Feature::ChecksLeft(side, left)));
        }
        features
    }
}
