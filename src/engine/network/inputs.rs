//! What a network sees of a position. Stored networks rest on this layout.

use crate::{
    board::{Bits, Grid, PerSq, Side, Sided, Sq},
    position::Position,
    rules::{Man, RuleSet},
};

/// Further pieces of a kind in hand, and further checks, share the last input.
const HAND_INPUTS: usize = 8;
const CHECK_INPUTS: usize = 8;

/// Something that holds in a position. Each is one input from each side's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fact {
    /// A piece or a wall.
    OnBoard(Man, Sq),
    /// The nth of its kind, from 1.
    InHand(Man, u16),
    ChecksLeft(Side, u8),
    /// Which side is looking, for games whose sides differ.
    Viewer,
}

/// In order: a plane for each own kind, each enemy kind and the walls; the hands and the checks,
/// if the game has them; the viewer's colour. Kinds go by symbol, and Black sees the board turned.
#[derive(Clone)]
pub(crate) struct Inputs {
    /// Each man's plane, by [`Man::index`].
    planes: Sided<[u8; 256]>,
    squares: Sided<PerSq<u8>>,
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
        let planes = Sided::from_fn(|view: Side| {
            let men = [view, !view].map(|side| kinds.iter().map(move |&kind| Man::new(side, kind)));
            let mut planes = [0; 256];
            for (man, plane) in men.into_iter().flatten().chain([Man::WALL]).zip(0..) {
                planes[man.index()] = plane;
            }
            planes
        });
        let squares = Sided::from_fn(|view| {
            let mut squares = PerSq::default();
            for square in shape.frame().squares() {
                let seen = rules.symmetry.square(view, square, shape);
                squares[grid.sq(square)] = seen.rank() * shape.files + seen.file();
            }
            squares
        });
        let area = usize::from(shape.files) * usize::from(shape.ranks);
        let hands = (2 * kinds.len() + 1) * area;
        let checks = hands + 2 * kinds.len() * HAND_INPUTS * usize::from(rules.hands.is_some());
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
    pub fn index(&self, view: Side, fact: Fact) -> usize {
        let plane = |man: Man| usize::from(self.planes[view][man.index()]);
        match fact {
            Fact::OnBoard(man, sq) => plane(man) * self.area + usize::from(self.squares[view][sq]),
            Fact::InHand(man, nth) => {
                self.hands + plane(man) * HAND_INPUTS + usize::from(nth).min(HAND_INPUTS) - 1
            }
            Fact::ChecksLeft(side, left) => {
                let start = self.checks + usize::from(side != view) * CHECK_INPUTS;
                start + usize::from(left).min(CHECK_INPUTS - 1)
            }
            Fact::Viewer => self.viewer + view as usize,
        }
    }

    /// Calls `note` with each fact of `position`.
    pub fn observe<B: Bits>(&self, position: &Position<B>, mut note: impl FnMut(Fact)) {
        let board = &position.board;
        for sq in (board.pieces() | board.walls()).squares() {
            note(Fact::OnBoard(board.at(sq), sq));
        }
        for side in Side::BOTH {
            for man in position.held.kinds(side).iter().map(|kind| Man::new(side, kind)) {
                (1..=position.held.count(man) as u16).for_each(|nth| note(Fact::InHand(man, nth)));
            }
            if self.counts_checks() {
                note(Fact::ChecksLeft(side, position.state.checks[side]));
            }
        }
        note(Fact::Viewer);
    }

    /// One fact for each input, but for the two of [`Fact::Viewer`].
    #[cfg(feature = "lab")]
    pub fn facts(&self, rules: &RuleSet) -> Vec<Fact> {
        let (grid, mut facts) = (Grid::new(&rules.shape), vec![Fact::Viewer]);
        let men = || {
            Side::BOTH
                .into_iter()
                .flat_map(|side| rules.kinds().map(move |kind| Man::new(side, kind)))
        };
        for man in men().chain([Man::WALL]) {
            facts.extend(
                rules.shape.frame().squares().map(|square| Fact::OnBoard(man, grid.sq(square))),
            );
        }
        for man in men().filter(|_| rules.hands.is_some()) {
            facts.extend((1..=HAND_INPUTS as u16).map(|nth| Fact::InHand(man, nth)));
        }
        for side in Side::BOTH.into_iter().filter(|_| self.counts_checks()) {
            facts.extend((0..CHECK_INPUTS as u8).map(|left| Fact::ChecksLeft(side, left)));
        }
        facts
    }
}
