//! Neighbourhoods and whole-set steps, which several families and the engine share.

use crate::board::{Bits, Grid, Offset, PerSq, Shape, Square};

pub(crate) struct Geometry<B> {
    /// The squares a king's step from each square.
    pub around: PerSq<B>,
    /// The file of each square.
    pub file: PerSq<B>,
    pub dark: B,
    /// For each of [`Offset::COMPASS`]: its bits, and the squares that such a step can end on.
    steps: [(i16, B); 8],
}

impl<B: Bits> Geometry<B> {
    pub fn new(shape: &Shape) -> Self {
        let grid = Grid::new(shape);
        let files: Vec<B> = (0..shape.files)
            .map(|file| Grid::on(shape, shape.filter(|square| square.file() == file)))
            .collect();
        let (mut around, mut file) = (PerSq::<B>::default(), PerSq::default());
        let mut steps = Offset::COMPASS.map(|step| (grid.delta(step), B::EMPTY));
        for from in shape.region().squares() {
            file[grid.sq(from)] = files[usize::from(from.file())];
            for (step, (_, ends)) in Offset::COMPASS.into_iter().zip(&mut steps) {
                let to = shape.step(from, step).map_or(B::EMPTY, |to| B::bit(grid.sq(to)));
                around[grid.sq(from)] |= to;
                *ends |= to;
            }
        }
        Self { around, file, dark: Grid::on(shape, shape.filter(Square::is_dark)), steps }
    }

    /// Every one of `squares` moved by the `direction`th of [`Offset::COMPASS`].
    #[inline(always)]
    pub fn step(&self, squares: B, direction: usize) -> B {
        let (delta, ends) = self.steps[direction % 8];
        squares.shift(delta) & ends
    }

    /// The squares one step from `squares` in any of `directions`.
    #[inline(always)]
    pub fn spread(&self, squares: B, directions: impl IntoIterator<Item = usize>) -> B {
        directions
            .into_iter()
            .fold(B::EMPTY, |reached, direction| reached | self.step(squares, direction))
    }

    /// The squares of `through` that an unbroken run of steps reaches from `start`.
    #[inline(always)]
    pub fn run(&self, start: B, through: B, direction: usize) -> B {
        let (mut reached, mut front) = (B::EMPTY, self.step(start, direction) & through);
        while front.any() {
            reached |= front;
            front = self.step(front, direction) & through;
        }
        reached
    }
}
