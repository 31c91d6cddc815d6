//! Fits a network to games of self-play, in steps that can be saved and taken up again.

mod adam;
mod checkpoint;
mod course;
mod design;
mod harvest;
mod layout;
mod model;
mod samples;
mod schedule;
mod stream;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

use self::{
    adam::Learner,
    course::{Course, GROUP_BYTES, Source, Unit},
    harvest::Harvester,
    layout::Layout,
    model::{Batch, Slab},
    schedule::Schedule,
};
pub use self::{design::Design, stream::StreamingFit};
use super::{regression::Regression, shard::Shard};
use crate::{
    Error, Network, Rules,
    board::{Tier, on_tier},
    engine::{
        Tuning,
        fitting::usual_tuning,
        network::{
            Inputs,
            weights::{LANES, Weights},
        },
    },
    lab::budget::{Budget, Workers},
};

/// A step takes this share of the positions, within these bounds.
const STEPS_PER_EPOCH: usize = 256;
const BATCHES: (usize, usize) = (64, 8_192);
/// A network that stands alone learns more from many small steps: of this size, until there are so many.
const SMALL_BATCH: usize = 2_048;
const MANY_STEPS: usize = 100_000;
/// A step is split into parts of at least this many positions, which are worth the gradient that
/// each hands in. The threads have no say in that, so that they have none in the result.
const PART: usize = 1_024;
/// A prime above any number of positions: stepping by it visits each once, in a scattered order.
const STRIDE: u64 = 2_654_435_761;

/// A network that corrects nothing.
pub fn blank_network(rules: &Rules) -> Network {
    with_terms_alone(rules, usual_tuning(rules.set()))
}

fn with_terms_alone(rules: &Rules, tuning: Tuning) -> Network {
    let rows = vec![0; Inputs::new(rules.set()).count() * LANES];
    Network::new(rules, tuning, Weights::new(LANES, &rows, &[0; 2 * LANES]))
}

/// The evaluation's terms, weighed to fit the newest of some shards, which are the best played.
fn fit_terms<E: From<Error>>(
    rules: &Rules,
    (count, source): (usize, Source<E>),
) -> Result<Network, E> {
    let mut regression = Regression::default();
    for index in (0..count).rev() {
        if regression.has_enough() {
            break;
        }
        let shard = source(index)?;
        shard.check(rules)?;
        regression.add(&shard)?;
    }
    Ok(with_terms_alone(rules, regression.tuning(rules)))
}

/// The fit of a network to games of self-play. It prints as a line on how well it does.
pub struct Fit {
    design: Design,
    layout: Layout,
    learners: Vec<Learner>,
    schedule: Schedule,
    course: Course,
    /// Each unit with the step at which it ends, and the one that is in memory.
    units: Vec<(Unit, usize)>,
    loaded: Option<usize>,
    batch: usize,
    step: usize,
    /// The shards of [`Fit::new`], compressed.
    held: Arc<[Vec<u8>]>,
}

impl Fit {
    /// A fit to `shards`, the oldest first, that keeps what `origin` has learnt and has its design.
    /// All must be for `rules`.
    ///
    /// It keeps about three bytes for each of their moves. A [`StreamingFit`] keeps none.
    pub fn new<E: From<Error>>(
        rules: &Rules,
        origin: Option<&Network>,
        shards: impl DoubleEndedIterator<Item = Result<Shard, E>> + Clone,
    ) -> Result<Self, E> {
        let (mut names, mut held) = (Vec::new(), Vec::new());
        for shard in shards {
            let shard = shard?;
            held.push(shard.to_gzip());
            names.push(shard.name);
        }
        let source = |index: usize| Shard::from_gzip(&names[index], &held[index], u64::MAX);
        let fit = Self::prepare(
            rules,
            origin,
            Design::like(origin),
            (held.len(), &source),
            &Budget::new(),
        )?;
        Ok(Self { held: held.into(), ..fit })
    }

    pub(super) fn prepare<E: From<Error>>(
        rules: &Rules,
        origin: Option<&Network>,
        design: Design,
        shards: (usize, Source<E>),
        budget: &Budget,
    ) -> Result<Self, E> {
        origin.map(|origin| origin.check(rules)).transpose()?;
        let is_kept =
            |it: &&Network| design.builds_on(it) || design.stands_alone && !it.weights().is_blank();
        let teacher =
            origin.filter(is_kept).cloned().map_or_else(|| fit_terms(rules, shards), Ok)?;
        let harvester =
            Harvester { rules: rules.clone(), teacher, stands_alone: design.stands_alone };
        Ok(Self::of(
            Course::new(harvester, shards, GROUP_BYTES, &budget.workers(u64::MAX))?,
            design,
        ))
    }

    fn of(course: Course, design: Design) -> Self {
        let Harvester { rules, teacher, .. } = &course.harvester;
        let known =
            if design.builds_on(teacher) { model::slabs_of(teacher.weights()) } else { Vec::new() };
        let (layout, is_new) = (Layout::new(rules), known.is_empty());
        let mut learners: Vec<_> =
            known.into_iter().map(|slab| Learner::building_on(&layout, slab)).collect();
        learners.extend(
            (learners.len()..design.lanes / LANES)
                .map(|index| Learner::new(&layout, index, !is_new)),
        );

        let (schedule, lessons) = (Schedule::of(design, is_new), design.lesson_count(is_new));
        let samples =
            course.positions().saturating_add(usize::try_from(lessons).unwrap_or(usize::MAX));
        let small =
            if design.stands_alone { SMALL_BATCH.max(samples / MANY_STEPS) } else { usize::MAX };
        // No strong pull holds it, so the noise of smaller steps would undo what it knows.
        let is_fragile = design.stands_alone && !is_new;
        let batch = if is_fragile { small } else { small.min(samples / STEPS_PER_EPOCH) };
        let batch = batch.clamp(BATCHES.0, BATCHES.1);
        let mut steps = 0;
        let with_end = |unit: Unit| {
            steps += unit.size().div_ceil(batch);
            (unit, steps)
        };
        let units = course.plan(lessons, schedule.epochs).into_iter().map(with_end).collect();
        Self {
            design,
            layout,
            learners,
            schedule,
            course,
            units,
            loaded: None,
            batch,
            step: 0,
            held: Arc::default(),
        }
    }

    /// The searched positions that it learns from.
    pub fn positions(&self) -> usize {
        self.course.positions()
    }

    fn steps(&self) -> usize {
        self.units.last().map_or(0, |&(_, end)| end)
    }

    /// Whether it has taken all its steps.
    pub fn is_done(&self) -> bool {
        self.step >= self.steps()
    }

    fn progress(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.step as f64 / self.steps() as f64 }
    }

    /// Goes on until it is done, or `budget` is stopped or out of time. `progress` hears the share of
    /// the fit that is done. The result is the same however many threads there are.
    pub fn run(&mut self, budget: &Budget, mut progress: impl FnMut(f64)) {
        let held = Arc::clone(&self.held);
        let source = |index: usize| Shard::from_gzip("", &held[index], u64::MAX);
        self.run_on(&source, budget, &mut progress).expect("these shards were read before");
    }

    pub(super) fn run_on<E: From<Error>>(
        &mut self,
        source: Source<E>,
        budget: &Budget,
        progress: &mut dyn FnMut(f64),
    ) -> Result<(), E> {
        let (run, count) = (budget.start(None), (self.batch / PART).max(1));
        let gradient = vec![Slab::zero(self.layout.opposite.len()); self.learners.len()];
        let mut parts: Vec<_> = (0..count).map(|_| (Batch::default(), gradient.clone())).collect();
        let workers = budget.workers(count.max(self.learners.len()) as u64);
        while !self.is_done() && !run.is_over() {
            let number = self.units.partition_point(|&(_, end)| end <= self.step);
            if self.loaded.take() != Some(number) {
                self.course.load(&self.units[number].0, number, source, &workers)?;
            }
            self.loaded = Some(number);
            self.take_step(number, &mut parts, &workers);
            progress(self.progress());
        }
        Ok(())
    }

    fn slabs(&self) -> Vec<&Slab> {
        self.learners.iter().map(|learner| &learner.model).collect()
    }

    /// Each of `parts` finds the gradient for its share of the step's positions, which are of unit `number`.
    fn take_step(&mut self, number: usize, parts: &mut [(Batch, Vec<Slab>)], workers: &Workers) {
        let ((unit, end), slabs, count) = (&self.units[number], self.slabs(), parts.len());
        let (course, layout, size) = (&self.course, &self.layout, unit.size());
        let steps = size.div_ceil(self.batch);
        let first = end - 1 - self.step;
        workers.each(parts, &|part, (batch, gradient)| {
            let places = (first + part * steps..size).step_by(count * steps);
            let places =
                places.map(|place| ((place + number) as u64 * STRIDE % size as u64) as usize);
            // Fetching them all first lets the misses of the cache overlap.
            let samples: Vec<_> =
                places.filter_map(|place| Some((course.sample(unit, place)?, place))).collect();
            batch.clear();
            on_tier!(Tier::best(), |_cpu| {
                for (sample, place) in &samples {
                    batch.push(layout, sample, (number + place) % 2 == 1);
                }
                batch.predict(&slabs);
                batch.backpropagate(&slabs, gradient);
            });
        });
        let lessons =
            self.units.iter().rfind(|(unit, _)| !unit.has_games()).map_or(0, |&(_, end)| end);
        let (step, parts) = (self.schedule.step(self.step, [lessons, self.steps()]), &*parts);
        self.step += 1;
        workers.each(&mut self.learners, &|index, learner| {
            let gradients = parts.iter().map(|(_, gradient)| &gradient[index]);
            on_tier!(Tier::best(), |_cpu| learner.descend(&self.layout, step, gradients));
        });
    }

    /// The mean squared error on games that the fit has not seen. `None` if there are too few games
    /// to hold any out.
    pub fn loss(&self) -> Option<f64> {
        let (samples, slabs, mut batch) = (&self.course.held_out, self.slabs(), Batch::default());
        let error = |first| {
            batch.clear();
            (first..samples.len())
                .take(PART)
                .for_each(|index| batch.push(&self.layout, &samples.get(index), false));
            batch.predict(&slabs);
            batch.squared_error()
        };
        self.mean((0..samples.len()).step_by(PART).map(error).sum())
    }

    /// What [`Fit::loss`] is for the rules alone.
    pub fn baseline_loss(&self) -> Option<f64> {
        self.mean(self.course.plain_error)
    }

    fn mean(&self, sum: f64) -> Option<f64> {
        let count = self.course.held_out.len();
        (count > 0).then(|| sum / count as f64)
    }

    /// The network as it stands.
    pub fn network(&self) -> Network {
        let Harvester { rules, teacher, .. } = &self.course.harvester;
        Network::new(
            rules,
            teacher.tuning().clone(),
            model::quantised(&self.slabs(), self.design.stands_alone),
        )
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
