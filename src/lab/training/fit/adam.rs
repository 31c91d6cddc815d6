//! Moves the weights of one slab down their gradient, by AdamW.

use fastrand::Rng;

use super::{
    layout::Layout,
    model::{Block, Slab},
};
use crate::engine::network::weights::{LANES, OUTPUT_ONE};

/// What is left of the running means of the gradient, and of its square, after a step.
const MEMORY: [f32; 2] = [0.9, 0.999];
/// No weight grows beyond what an output weight can hold.
const LARGEST: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Counted from 1.
    pub number: usize,
    pub rate: f32,
    /// How strongly an input's own row is pulled to its origin, and all else.
    pub decay: [f32; 2],
}

#[derive(PartialEq)]
pub(super) struct Learner {
    /// The values, which have the rows of the layout, and the two running means for each.
    pub state: [Slab; 3],
    /// What the values are added to: a slab of an earlier network, or zero.
    origin: Slab,
    /// The origin with the values and the shared rows added in.
    pub model: Slab,
}

impl Learner {
    pub fn building_on(layout: &Layout, origin: Slab) -> Self {
        let state = [(); 3].map(|()| Slab::zero(layout.rows));
        Self { state, model: origin.clone(), origin }
    }

    /// The slab with `index` from small random weights. Beside an earlier network it starts silent.
    pub fn new(layout: &Layout, index: usize, is_silent: bool) -> Self {
        let (inputs, mut random) = (layout.opposite.len(), Rng::with_seed(1 + index as u64));
        let mut learner = Self::building_on(layout, Slab::zero(inputs));
        // The first lane of all is a score as it stands.
        let mut draw = |middle: f32, spread: f32| {
            Block::from_fn(|lane| {
                if index + lane == 0 { 0.0 } else { middle + spread * (2.0 * random.f32() - 1.0) }
            })
        };
        let values = &mut learner.state[0];
        for (row, block) in values.rows.iter_mut().enumerate() {
            // The last two inputs are the viewer's, one of which is always on: they are the bias.
            *block =
                if (inputs - 2..inputs).contains(&row) { draw(0.3, 0.0) } else { draw(0.0, 0.03) };
        }
        values.output = [(); 2].map(|()| draw(0.0, if is_silent { 0.0 } else { 0.1 }));
        learner.assemble(layout);
        learner
    }

    /// `gradients` are of the model, and are added up.
    #[inline(always)]
    pub fn descend<'g>(
        &mut self,
        layout: &Layout,
        step: Step,
        gradients: impl Iterator<Item = &'g Slab>,
    ) {
        let mut slopes = Slab::zero(layout.rows);
        for gradient in gradients {
            slopes.rows.iter_mut().zip(&gradient.rows).for_each(|(sum, more)| sum.add(more));
            slopes.output.iter_mut().zip(&gradient.output).for_each(|(sum, more)| sum.add(more));
        }
        for (input, shared) in layout.shared.iter().enumerate() {
            let slope = slopes.rows[input];
            shared.iter().for_each(|&row| slopes.rows[row].add(&slope));
        }
        let [first, second] = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(step.number as i32)));
        let ([values, means, squares], own) = (&mut self.state, layout.opposite.len() - 2);
        let all = values
            .blocks_mut()
            .zip(slopes.blocks())
            .zip(means.blocks_mut().zip(squares.blocks_mut()));
        for (row, ((values, slopes), (means, squares))) in all.enumerate() {
            let kept = 1.0 - step.rate * step.decay[usize::from(row >= own)];
            for lane in 0..LANES {
                // The tiny constants keep an idle input's means out of the slow subnormal numbers.
                means[lane] += (1.0 - MEMORY[0]) * (slopes[lane] - means[lane]) + 1e-20;
                squares[lane] += (1.0 - MEMORY[1]) * (slopes[lane].powi(2) - squares[lane]) + 1e-20;
                let push = first * means[lane] / ((second * squares[lane]).sqrt() + 1e-3);
                values[lane] = (values[lane] * kept - step.rate * push).clamp(-LARGEST, LARGEST);
            }
        }
        self.assemble(layout);
    }

    #[inline(always)]
    pub fn assemble(&mut self, layout: &Layout) {
        let values = &self.state[0];
        for (input, shared) in layout.shared.iter().enumerate() {
            let mut sum = values.rows[input];
            sum.add(&self.origin.rows[input]);
            shared.iter().for_each(|&row| sum.add(&values.rows[row]));
            self.model.rows[input] = sum;
        }
        for (sum, (own, origin)) in
            self.model.output.iter_mut().zip(values.output.iter().zip(&self.origin.output))
        {
            *sum = Block::from_fn(|lane| (own[lane] + origin[lane]).clamp(-LARGEST, LARGEST));
        }
    }
}
