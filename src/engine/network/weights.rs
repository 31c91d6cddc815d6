//! A network's numbers, and the arithmetic on them. It is all in integers, so every tier agrees.
//!
//! Each input has a row, and a side's view of a position is the sum of the rows of its features.
//! The first lane of that sum is a score as it stands. The others are clipped, squared and weighed.

/// The lanes of a row come in blocks of this many.
pub(crate) const LANES: usize = 32;
pub(crate) const MOST_LANES: usize = 1_024;
/// The most blocks whose weighed sum fits 32 bits.
const SUMMABLE: usize = 8;
/// What stands for 1 in a row, and in an output weight.
pub(crate) const ROW_ONE: i32 = 255;
pub(crate) const OUTPUT_ONE: i32 = 64;
/// The centipawns that an output of 1 stands for.
pub(crate) const UNIT: i32 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block(pub [i16; LANES]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    /// The blocks in one row.
    pub span: usize,
    pub rows: Vec<Block>,
    /// A row for the mover's view, and one for the other. All lie within an `i8`.
    pub output: Vec<Block>,
    /// Its score is the whole evaluation, and no correction.
    pub stands_alone: bool,
}

impl Weights {
    /// `rows` and `output` hold whole rows of `width` lanes, a multiple of [`LANES`].
    pub fn new(width: usize, rows: &[i16], output: &[i8]) -> Self {
        let output: Vec<_> = output.iter().map(|&weight| weight.into()).collect();
        let blocks = |lanes: &[i16]| lanes.as_chunks().0.iter().copied().map(Block).collect();
        Self {
            span: width / LANES,
            rows: blocks(rows),
            output: blocks(&output),
            stands_alone: false,
        }
    }

    pub fn inputs(&self) -> usize {
        self.rows.len() / self.span
    }

    #[cfg(feature = "lab")]
    pub fn is_blank(&self) -> bool {
        self.output.iter().all(|block| *block == Block::default())
    }

    /// Adds the row of `input` to `sum`, or takes it away.
    #[inline(always)]
    pub fn add<const SIGN: i16>(&self, sum: &mut [Block], input: usize) {
        for (sum, row) in sum.iter_mut().zip(&self.rows[input * self.span..]) {
            sum.0 = std::array::from_fn(|lane| {
                sum.0[lane].wrapping_add(row.0[lane].wrapping_mul(SIGN))
            });
        }
    }

    /// In centipawns, for the side whose view is `own`.
    #[inline(always)]
    pub fn score(&self, own: &[Block], other: &[Block]) -> i32 {
        let (first, second) = self.output.split_at(self.span);
        let direct = i64::from(own[0].0[0]) - i64::from(other[0].0[0]);
        let one = i64::from(ROW_ONE * OUTPUT_ONE);
        let total = weigh(own, first) + weigh(other, second) + direct * one;
        (total * i64::from(UNIT) / (one * i64::from(ROW_ONE))) as i32
    }
}

#[inline(always)]
fn weigh(sum: &[Block], weights: &[Block]) -> i64 {
    let mut total = 0;
    for (sum, weights) in sum.chunks(SUMMABLE).zip(weights.chunks(SUMMABLE)) {
        total += i64::from(weigh_few(sum, weights));
    }
    total
}

#[inline(always)]
fn weigh_few(sum: &[Block], weights: &[Block]) -> i32 {
    let mut total = 0;
    for (sum, weights) in sum.iter().zip(weights) {
        for (&lane, &weight) in sum.0.iter().zip(&weights.0) {
            // The first product fits 16 bits, so pairs of lanes are multiplied and added at once.
            let clipped = lane.clamp(0, ROW_ONE as i16);
            total += i32::from(clipped * weight) * i32::from(clipped);
        }
    }
    total
}
