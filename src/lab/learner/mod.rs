//! Fits a network to a [`Dataset`] by AdamW, in steps that can be saved and taken up again.

mod checkpoint;
mod layout;
mod model;

use std::{
    array::from_fn,
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;

use self::{
    layout::Layout,
    model::{Block, Model, Pass, add},
};
use super::Dataset;
use crate::{
    Network, Rules,
    board::{Tier, on_tier},
    engine::{
        fitting::usual_tuning,
        network::{
            Inputs,
            weights::{LANES, OUTPUT_ONE, Weights},
        },
    },
};

/// The blocks in a row.
const SPAN: usize = 2;
const FROM_NOTHING: Schedule = Schedule { epochs: 8, rate: 0.002, decay: [10.0, 1.0] };
/// A network that has learnt something is moved less.
const FROM_NETWORK: Schedule = Schedule { epochs: 4, rate: 0.001, decay: [20.0, 2.0] };
/// A step takes this share of the positions, within these bounds.
const STEPS_PER_EPOCH: usize = 256;
const BATCHES: (usize, usize) = (64, 8_192);
/// What is left of the running means of the gradient, and of its square, after a step.
const MEMORY: [f32; 2] = [0.9, 0.999];
/// No weight grows beyond what an output weight can hold.
const LARGEST: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;
/// A prime above any number of positions: stepping by it visits each once, in a scattered order.
const STRIDE: usize = 2_654_435_761;

#[derive(Clone, Copy)]
struct Schedule {
    /// How often each position is seen.
    epochs: usize,
    /// The first step's size, which falls to 0 by the last.
    rate: f32,
    /// How strongly an input's own row is pulled to zero, and all else. The positions of a game share
    /// its outcome, so without a strong pull a network learns games by heart.
    decay: [f32; 2],
}

/// A network that corrects nothing.
pub fn blank_network(rules: &Rules) -> Network {
    let rows = vec![0; Inputs::new(rules.set()).count() * LANES];
    Network::new(rules, usual_tuning(rules.set()), Weights::new(LANES, &rows, &[0; 2 * LANES]))
}

pub fn network_bytes(network: &Network) -> Vec<u8> {
    network.to_bytes()
}

/// Where a fit starts that has no network to build on.
fn random_values(layout: &Layout) -> Vec<Block> {
    let (inputs, mut random) = (layout.opposite.len(), Rng::with_seed(1));
    let mut values = vec![[0.0; LANES]; (layout.rows + 2) * SPAN];
    for (row, blocks) in values.chunks_mut(SPAN).enumerate() {
        // The last two inputs are the viewer's, one of which is always on: they are the bias.
        let (middle, spread) = match row {
            _ if row >= layout.rows => (0.0, 0.1),
            _ if row + 2 == inputs || row + 1 == inputs => (0.3, 0.0),
            _ => (0.0, 0.03),
        };
        blocks.as_flattened_mut()[1..].fill_with(|| middle + spread * (2.0 * random.f32() - 1.0));
    }
    values
}

pub struct Learner<'a> {
    data: &'a Dataset,
    layout: Layout,
    /// The rows of the layout, then the output's two; and the running means for each.
    values: Vec<Block>,
    means: [Vec<Block>; 2],
    /// What the values are added to, and so pulled toward: an earlier network, or zero.
    origin: Model,
    /// The origin with the values and the shared rows added in.
    model: Model,
    schedule: Schedule,
    batch: usize,
    step: usize,
    steps: usize,
}

impl<'a> Learner<'a> {
    pub fn new(data: &'a Dataset) -> Self {
        let layout = Layout::new(&data.rules);
        let (origin, values, schedule) = match &data.origin {
            Some(network) => {
                let origin = Model::of(network.weights());
                let values = vec![[0.0; LANES]; (layout.rows + 2) * origin.span];
                (origin, values, FROM_NETWORK)
            }
            None => {
                (Model::zero(layout.opposite.len(), SPAN), random_values(&layout), FROM_NOTHING)
            }
        };
        let batch = (data.positions() / STEPS_PER_EPOCH).clamp(BATCHES.0, BATCHES.1);
        let mut learner = Self {
            means: [(); 2].map(|()| vec![[0.0; LANES]; values.len()]),
            model: origin.clone(),
            origin,
            schedule,
            steps: schedule.epochs * data.positions() / batch,
            step: 0,
            data,
            layout,
            values,
            batch,
        };
        learner.assemble();
        learner
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.step >= self.steps { 1.0 } else { self.step as f64 / self.steps as f64 }
    }

    /// Goes on for about `time`, or to the end.
    pub fn learn(&mut self, threads: usize, time: Duration) {
        let started = Instant::now();
        // A thread's share of a step must be worth the gradient that it has to hand in.
        let threads = threads.min(self.batch / 1_024).max(1);
        let mut gradients = vec![Model::zero(self.layout.opposite.len(), self.model.span); threads];
        while self.step < self.steps {
            let (learner, (first, others)) = (&*self, gradients.split_at_mut(1));
            thread::scope(|scope| {
                for (gradient, part) in others.iter_mut().zip(1..) {
                    scope.spawn(move || learner.differentiate(part, threads, gradient));
                }
                learner.differentiate(0, threads, &mut first[0]);
            });
            self.step += 1;
            on_tier!(Tier::best(), |_cpu| self.descend(&gradients));
            if started.elapsed() >= time {
                break;
            }
        }
    }

    /// The gradient of the squared error on one of `parts` of this step's positions.
    fn differentiate(&self, part: usize, parts: usize, gradient: &mut Model) {
        let (samples, mut pass) = (&self.data.training, Pass::default());
        gradient.rows.fill([0.0; LANES]);
        gradient.output.fill([0.0; LANES]);
        let tickets = (self.step * self.batch..).take(self.batch).skip(part).step_by(parts);
        // Fetching them all first lets the misses of the cache overlap.
        let batch: Vec<_> = tickets
            .map(|ticket| {
                let (epoch, place) = (ticket / samples.len(), ticket % samples.len());
                let index = (place as u64 * STRIDE as u64 + epoch as u64) % samples.len() as u64;
                (samples.get(index as usize), (epoch + index as usize) % 2 == 1)
            })
            .collect();
        on_tier!(Tier::best(), |_cpu| {
            for (sample, is_mirrored) in &batch {
                let guess = self.model.predict(&self.layout, sample, *is_mirrored, &mut pass);
                self.model.blame(&pass, (guess - sample.target) * guess * (1.0 - guess), gradient);
            }
        });
    }

    #[inline(always)]
    fn descend(&mut self, gradients: &[Model]) {
        let (span, mut slopes) = (self.model.span, vec![[0.0; LANES]; self.values.len()]);
        for gradient in gradients {
            let output = &mut slopes[self.layout.rows * span..];
            output.iter_mut().zip(&gradient.output).for_each(|(sum, more)| add(sum, more));
            slopes.iter_mut().zip(&gradient.rows).for_each(|(sum, more)| add(sum, more));
        }
        for (input, shared) in self.layout.shared.iter().enumerate() {
            for block in 0..span {
                let slope = slopes[input * span + block];
                shared.iter().for_each(|row| add(&mut slopes[row * span + block], &slope));
            }
        }
        let rate = self.schedule.rate * (1.0 - self.progress() as f32);
        let [first, second] = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(self.step as i32)));
        let ([means, squares], own) = (&mut self.means, (self.layout.opposite.len() - 2) * span);
        for (index, (values, slopes)) in self.values.iter_mut().zip(&slopes).enumerate() {
            let kept = 1.0 - rate * self.schedule.decay[usize::from(index >= own)];
            let (means, squares) = (&mut means[index], &mut squares[index]);
            for lane in 0..LANES {
                // The tiny constants keep an idle input's means out of the slow subnormal numbers.
                means[lane] += (1.0 - MEMORY[0]) * (slopes[lane] - means[lane]) + 1e-20;
                squares[lane] += (1.0 - MEMORY[1]) * (slopes[lane].powi(2) - squares[lane]) + 1e-20;
                let push = first * means[lane] / ((second * squares[lane]).sqrt() + 1e-3);
                values[lane] = (values[lane] * kept - rate * push).clamp(-LARGEST, LARGEST);
            }
        }
        self.assemble();
    }

    #[inline(always)]
    fn assemble(&mut self) {
        let span = self.model.span;
        for (input, shared) in self.layout.shared.iter().enumerate() {
            for block in 0..span {
                let mut sum = self.values[input * span + block];
                add(&mut sum, &self.origin.rows[input * span + block]);
                shared.iter().for_each(|row| add(&mut sum, &self.values[row * span + block]));
                self.model.rows[input * span + block] = sum;
            }
        }
        let parts = self.values[self.layout.rows * span..].iter().zip(&self.origin.output);
        for (sum, (own, origin)) in self.model.output.iter_mut().zip(parts) {
            *sum = from_fn(|lane| (own[lane] + origin[lane]).clamp(-LARGEST, LARGEST));
        }
    }

    /// The mean squared error on games that the fit has not seen: of the rules alone, and with the
    /// network. `None` if there are too few games to hold any out.
    pub fn errors(&self) -> Option<[f64; 2]> {
        let (samples, mut pass) = (&self.data.held_out, Pass::default());
        let error = |index| {
            let sample = samples.get(index);
            f64::from(self.model.predict(&self.layout, &sample, false, &mut pass) - sample.target)
                .powi(2)
        };
        let sums =
            [self.data.plain_errors.iter().sum::<f64>(), (0..samples.len()).map(error).sum()];
        (samples.len() > 0).then(|| sums.map(|sum| sum / samples.len() as f64))
    }

    pub fn network(&self) -> Network {
        Network::new(&self.data.rules, self.data.tuning.clone(), self.model.quantised())
    }
}
