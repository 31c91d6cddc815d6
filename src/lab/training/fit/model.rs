//! The network in floating point: its error on a position, and the gradient of that error.

use std::array::from_fn;

use super::layout::Layout;
use crate::{
    engine::network::weights::{self, LANES, MOST_LANES, OUTPUT_ONE, ROW_ONE, UNIT, Weights},
    lab::training::{dataset::Sample, shard::SCALE},
};

pub(super) type Block = [f32; LANES];
type Sums = [[Block; MOST_LANES / LANES]; 2];

/// Laid out as the engine's weights are. A gradient has the same shape.
#[derive(Clone)]
pub(super) struct Model {
    pub span: usize,
    pub rows: Vec<Block>,
    pub output: Vec<Block>,
}

#[inline(always)]
pub(super) fn add(sum: &mut Block, more: &Block) {
    *sum = from_fn(|lane| sum[lane] + more[lane]);
}

/// Room for the work on one position.
#[derive(Default)]
pub(super) struct Pass {
    /// The inputs of the mover's view, and of the other.
    views: [Vec<u16>; 2],
    sums: Sums,
}

impl Model {
    pub fn zero(inputs: usize, span: usize) -> Self {
        Self { span, rows: vec![[0.0; LANES]; inputs * span], output: vec![[0.0; LANES]; 2 * span] }
    }

    pub fn of(weights: &Weights) -> Self {
        let scaled = |blocks: &[weights::Block], one: i32| {
            blocks.iter().map(|block| block.0.map(|lane| f32::from(lane) / one as f32)).collect()
        };
        let (rows, output) = (scaled(&weights.rows, ROW_ONE), scaled(&weights.output, OUTPUT_ONE));
        Self { span: weights.span, rows, output }
    }

    /// A weight that is too large for its integer becomes the largest.
    pub fn quantised(&self) -> Weights {
        fn scaled(blocks: &[Block], one: i32) -> impl Iterator<Item = f32> {
            blocks.as_flattened().iter().map(move |value| (value * one as f32).round())
        }
        let rows: Vec<_> = scaled(&self.rows, ROW_ONE).map(|value| value as i16).collect();
        let output: Vec<_> = scaled(&self.output, OUTPUT_ONE).map(|value| value as i8).collect();
        Weights::new(self.span * LANES, &rows, &output)
    }

    /// The mover's prospects in `sample` or, if `is_mirrored`, in its mirror image.
    #[inline(always)]
    pub fn predict(
        &self,
        layout: &Layout,
        sample: &Sample,
        is_mirrored: bool,
        pass: &mut Pass,
    ) -> f32 {
        let [own, other] = &mut pass.views;
        own.clear();
        other.clear();
        match is_mirrored {
            true => {
                own.extend(sample.inputs.iter().map(|&input| layout.mirrored[usize::from(input)]))
            }
            false => own.extend_from_slice(sample.inputs),
        }
        other.extend(own.iter().map(|&input| layout.opposite[usize::from(input)]));

        let mut products = [0.0; LANES];
        for (view, inputs) in pass.views.iter().enumerate() {
            for block in 0..self.span {
                let mut sum = [0.0; LANES];
                for &input in inputs {
                    add(&mut sum, &self.rows[usize::from(input) * self.span + block]);
                }
                let weights = &self.output[view * self.span + block];
                add(
                    &mut products,
                    &from_fn(|lane| sum[lane].clamp(0.0, 1.0).powi(2) * weights[lane]),
                );
                pass.sums[view][block] = sum;
            }
        }
        let output = products.iter().sum::<f32>() + pass.sums[0][0][0] - pass.sums[1][0][0];
        1.0 / (1.0 + (-(sample.base + UNIT as f32 * output) / SCALE as f32).exp())
    }

    /// Adds to `gradient` what follows from `slope`, that of the error by the output of `pass`.
    #[inline(always)]
    pub fn backpropagate(&self, pass: &Pass, slope: f32, gradient: &mut Self) {
        for (view, inputs) in pass.views.iter().enumerate() {
            for block in 0..self.span {
                let (sum, at) = (&pass.sums[view][block], view * self.span + block);
                add(
                    &mut gradient.output[at],
                    &from_fn(|lane| slope * sum[lane].clamp(0.0, 1.0).powi(2)),
                );
                let mut slopes: Block = from_fn(|lane| {
                    let unclipped = if sum[lane] < 1.0 { sum[lane].max(0.0) } else { 0.0 };
                    2.0 * slope * unclipped * self.output[at][lane]
                });
                if block == 0 {
                    (slopes[0], gradient.output[at][0]) =
                        (if view == 0 { slope } else { -slope }, 0.0);
                }
                for &input in inputs {
                    add(&mut gradient.rows[usize::from(input) * self.span + block], &slopes);
                }
            }
        }
    }
}
