//! Fits a network to a [`Dataset`] by AdamW, in steps that can be saved and taken up again.

mod checkpoint;
mod layout;
mod model;

use std::{array::from_fn, fmt};

use fastrand::Rng;

use self::{
    layout::Layout,
    model::{Block, Model, Pass, add},
};
use super::{dataset::Dataset, regression::Regression, shard::Shard};
use crate::{
    Error, Network, Rules,
    board::{Tier, on_tier},
    engine::{
        fitting::usual_tuning,
        network::{
            Inputs,
            weights::{LANES, OUTPUT_ONE, Weights},
        },
    },
    lab::budget::Budget,
};

/// The blocks in a row.
const SPAN: usize = 2;
const FROM_NOTHING: Schedule = Schedule { epochs: 8, rate: 0.002, decay: [10.0, 1.0] };
/// A network that has learnt something is moved less.
const FROM_NETWORK: Schedule = Schedule { epochs: 4, rate: 0.001, decay: [20.0, 2.0] };
/// A step takes this share of the positions, within these bounds.
const STEPS_PER_EPOCH: usize = 256;
const BATCHES: (usize, usize) = (64, 8_192);
/// A step is split into parts of at least this many positions, which are worth the gradient that
/// each hands in. The threads have no say in that, so that they have none in the result.
const PART: usize = 1_024;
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

/// The fit of a network to games of self-play. It prints as a line on how well it does.
pub struct Fit {
    data: Dataset,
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

impl Fit {
    /// A fit to `shards`, the oldest first, that keeps what `origin` has learnt. All must be for
    /// `rules`.
    ///
    /// The shards are gone through up to twice, and only one is held at a time, so the iterator may
    /// well read them as it goes. Past 1.2 GB of positions, the oldest are left out.
    pub fn new<E: From<Error>>(
        rules: &Rules,
        origin: Option<&Network>,
        shards: impl DoubleEndedIterator<Item = Result<Shard, E>> + Clone,
    ) -> Result<Self, E> {
        origin.map(|origin| origin.check(rules)).transpose()?;
        let mut data = match origin.and_then(|origin| Dataset::building_on(rules, origin)) {
            Some(data) => data,
            None => {
                // The newest games are the best played.
                let (mut regression, mut newest) = (Regression::default(), shards.clone().rev());
                while !regression.has_enough()
                    && let Some(shard) = newest.next().transpose()?
                {
                    shard.check(rules)?;
                    regression.add(&shard)?;
                }
                Dataset::new(rules, regression)
            }
        };
        for shard in shards {
            data.add(&shard?)?;
        }
        Ok(Self::of(data))
    }

    fn of(data: Dataset) -> Self {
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
        let mut fit = Self {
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
        fit.assemble();
        fit
    }

    /// The positions that it learns from.
    pub fn positions(&self) -> usize {
        self.data.positions()
    }

    /// Whether it has taken all its steps.
    pub fn is_done(&self) -> bool {
        self.step >= self.steps
    }

    fn progress(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.step as f64 / self.steps as f64 }
    }

    /// Goes on until it is done, or `budget` is stopped or out of time. `progress` hears the share of
    /// the fit that is done. The result is the same however many threads there are.
    pub fn run(&mut self, budget: &Budget, mut progress: impl FnMut(f64)) {
        self.take_steps(budget, &mut progress);
    }

    fn take_steps(&mut self, budget: &Budget, progress: &mut dyn FnMut(f64)) {
        let (run, parts) = (budget.start(None), (self.batch / PART).max(1));
        let pool = run.pool(parts as u64);
        let mut gradients = vec![Model::zero(self.layout.opposite.len(), self.model.span); parts];
        while !self.is_done() && !run.is_over() {
            let (fit, jobs) = (&*self, gradients.iter_mut().enumerate());
            match &pool {
                Some(pool) => pool.scope(|scope| {
                    for (part, gradient) in jobs {
                        scope.spawn(move |_| fit.differentiate(part, parts, gradient));
                    }
                }),
                None => jobs.for_each(|(part, gradient)| fit.differentiate(part, parts, gradient)),
            }
            self.step += 1;
            on_tier!(Tier::best(), |_cpu| self.descend(&gradients));
            progress(self.progress());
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
                self.model.backpropagate(
                    &pass,
                    (guess - sample.target) * guess * (1.0 - guess),
                    gradient,
                );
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

    /// The mean squared error on games that the fit has not seen. `None` if there are too few games
    /// to hold any out.
    pub fn loss(&self) -> Option<f64> {
        let (samples, mut pass) = (&self.data.held_out, Pass::default());
        let error = |index| {
            let sample = samples.get(index);
            f64::from(self.model.predict(&self.layout, &sample, false, &mut pass) - sample.target)
                .powi(2)
        };
        self.mean((0..samples.len()).map(error).sum())
    }

    /// What [`Fit::loss`] is for the rules alone.
    pub fn baseline_loss(&self) -> Option<f64> {
        self.mean(self.data.plain_errors.iter().sum())
    }

    fn mean(&self, sum: f64) -> Option<f64> {
        (self.data.held_out.len() > 0).then(|| sum / self.data.held_out.len() as f64)
    }

    /// The network as it stands.
    pub fn network(&self) -> Network {
        Network::new(&self.data.rules, self.data.tuning.clone(), self.model.quantised())
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.positions())?;
        if let Some((loss, baseline)) = self.loss().zip(self.baseline_loss()) {
            write!(f, ", loss on unseen games {loss:.5} (rules alone: {baseline:.5})")?;
        }
        Ok(())
    }
}
