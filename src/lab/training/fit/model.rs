//! The network in floating point: its error on some positions, and the gradient of that error.

use std::ops::{Deref, DerefMut, Range};

use super::{layout::Layout, samples::Sample};
use crate::{
    engine::network::weights::{self, LANES, OUTPUT_ONE, ROW_ONE, UNIT, Weights},
    lab::training::shard::SCALE,
};

/// It lies within whole lines of the cache.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Block(pub [f32; LANES]);

impl Block {
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut block = Self::default();
        for lane in 0..LANES {
            block.0[lane] = value(lane);
        }
        block
    }

    #[inline(always)]
    pub fn add(&mut self, more: &Self) {
        *self = Self::from_fn(|lane| self[lane] + more[lane]);
    }
}

impl Deref for Block {
    type Target = [f32; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Block {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// An error counts as if the prospects were at least this uncertain. Without that a network could not
/// tell a good position from a better one, and would make no progress in a won game.
const LEAST_SLOPE: f32 = 0.06;

/// One block of lanes of every row. The work goes slab by slab, since one stays in the nearest cache.
#[derive(Clone, PartialEq)]
pub(super) struct Slab {
    pub rows: Vec<Block>,
    /// The weights of the mover's view, and of the other's.
    pub output: [Block; 2],
}

impl Slab {
    pub fn zero(rows: usize) -> Self {
        Self { rows: vec![Block::default(); rows], output: Default::default() }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.rows.iter().chain(&self.output)
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.rows.iter_mut().chain(&mut self.output)
    }
}

/// A weight that is too large for its integer becomes the largest.
pub(super) fn quantised(slabs: &[&Slab], stands_alone: bool) -> Weights {
    let scaled = |part: fn(&Slab) -> &[Block], one: i32| {
        let blocks = (0..part(slabs[0]).len())
            .flat_map(move |row| slabs.iter().map(move |slab| part(slab)[row].0));
        blocks.flatten().map(move |value| (value * one as f32).round())
    };
    let rows: Vec<_> = scaled(|slab| &slab.rows, ROW_ONE).map(|value| value as i16).collect();
    let output: Vec<_> = scaled(|slab| &slab.output, OUTPUT_ONE).map(|value| value as i8).collect();
    Weights { stands_alone, ..Weights::new(slabs.len() * LANES, &rows, &output) }
}

pub(super) fn slabs_of(weights: &Weights) -> Vec<Slab> {
    let scaled =
        |block: &weights::Block, one: i32| Block(block.0.map(|lane| f32::from(lane) / one as f32));
    let slab = |first: usize| Slab {
        rows: weights.rows[first..]
            .iter()
            .step_by(weights.span)
            .map(|it| scaled(it, ROW_ONE))
            .collect(),
        output: [first, weights.span + first].map(|at| scaled(&weights.output[at], OUTPUT_ONE)),
    };
    (0..weights.span).map(slab).collect()
}

struct Item {
    inputs: Range<usize>,
    base: f32,
    target: f32,
    /// Its weighed lanes, summed over the slabs.
    products: Block,
    guess: f32,
}

/// Some positions, and the work on them.
#[derive(Default)]
pub(super) struct Batch {
    items: Vec<Item>,
    /// Each in the mover's view, and in the other.
    inputs: Vec<[u16; 2]>,
    /// Both views' sums, for each slab and position.
    sums: Vec<[Block; 2]>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.items.clear();
        self.inputs.clear();
    }

    /// Adds `sample` or, if `is_mirrored`, its mirror image.
    #[inline(always)]
    pub fn push(&mut self, layout: &Layout, sample: &Sample, is_mirrored: bool) {
        let start = self.inputs.len();
        self.inputs.extend(sample.inputs.iter().map(|&input| {
            let own = if is_mirrored { layout.mirrored[usize::from(input)] } else { input };
            [own, layout.opposite[usize::from(own)]]
        }));
        let Sample { base, target, .. } = *sample;
        self.items.push(Item {
            inputs: start..self.inputs.len(),
            base,
            target,
            products: Block::default(),
            guess: 0.0,
        });
    }

    /// Works out the mover's prospects in each position.
    #[inline(always)]
    pub fn predict(&mut self, slabs: &[&Slab]) {
        self.sums.clear();
        for slab in slabs {
            for item in &mut self.items {
                let [mut own, mut other] = [Block::default(); 2];
                for &[first, second] in &self.inputs[item.inputs.clone()] {
                    own.add(&slab.rows[usize::from(first)]);
                    other.add(&slab.rows[usize::from(second)]);
                }
                for (sum, weights) in [own, other].iter().zip(&slab.output) {
                    item.products
                        .add(&Block::from_fn(|lane| clipped(sum[lane]).powi(2) * weights[lane]));
                }
                self.sums.push([own, other]);
            }
        }
        for (item, [own, other]) in self.items.iter_mut().zip(&self.sums) {
            let output = item.products.iter().sum::<f32>() + own[0] - other[0];
            item.guess = 1.0 / (1.0 + (-(item.base + UNIT as f32 * output) / SCALE as f32).exp());
        }
    }

    /// That of the last prediction, summed.
    pub fn squared_error(&self) -> f64 {
        self.items.iter().map(|item| f64::from(item.guess - item.target).powi(2)).sum()
    }

    /// Makes `gradient` that of the error of the last prediction.
    #[inline(always)]
    pub fn backpropagate(&self, slabs: &[&Slab], gradient: &mut [Slab]) {
        for (index, (slab, gradient)) in slabs.iter().zip(gradient).enumerate() {
            gradient.blocks_mut().for_each(|block| *block = Block::default());
            for (item, sums) in self.items.iter().zip(&self.sums[index * self.items.len()..]) {
                let slope =
                    (item.guess - item.target) * (item.guess * (1.0 - item.guess)).max(LEAST_SLOPE);
                let mut slopes = [Block::default(); 2];
                for (view, (sum, slopes)) in sums.iter().zip(&mut slopes).enumerate() {
                    let (weights, output) = (&slab.output[view], &mut gradient.output[view]);
                    output.add(&Block::from_fn(|lane| slope * clipped(sum[lane]).powi(2)));
                    *slopes = Block::from_fn(|lane| {
                        let unclipped = if sum[lane] < 1.0 { clipped(sum[lane]) } else { 0.0 };
                        2.0 * slope * unclipped * weights[lane]
                    });
                    if index == 0 {
                        (slopes[0], output[0]) = (if view == 0 { slope } else { -slope }, 0.0);
                    }
                }
                let [own, other] = slopes;
                for &[first, second] in &self.inputs[item.inputs.clone()] {
                    gradient.rows[usize::from(first)].add(&own);
                    gradient.rows[usize::from(second)].add(&other);
                }
            }
        }
    }
}

#[inline(always)]
fn clipped(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}
