//! The positions that a network is fitted to, in memory.

use super::{
    regression::Regression,
    shard::{Shard, expectation},
};
use crate::{
    Game, Network, Rules,
    board::Bits,
    engine::{Evaluator, Tuning, network::Inputs},
    error::Result,
    game::{Core, on_width},
    position::Position,
};

/// Past this many bytes, the oldest quarter of the positions is forgotten: of those to learn from,
/// and of those that are held out.
const MOST_BYTES: [usize; 2] = [1_200 << 20, 40 << 20];

#[derive(Clone, Copy)]
struct Entry {
    /// Where its inputs are.
    start: u32,
    count: u16,
    base: i16,
    target: f32,
}

/// One position, from the side to move.
pub(super) struct Sample<'a> {
    pub inputs: &'a [u16],
    /// The evaluation by its terms, which the network corrects.
    pub base: f32,
    /// The mover's prospects, from 0 to 1.
    pub target: f32,
}

pub(super) struct Samples {
    most_bytes: usize,
    entries: Vec<Entry>,
    inputs: Vec<u16>,
}

impl Samples {
    fn new(most_bytes: usize) -> Self {
        Self { most_bytes, entries: Vec::new(), inputs: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Sample<'_> {
        let Entry { start, count, base, target } = self.entries[index];
        Sample { inputs: &self.inputs[start as usize..][..count.into()], base: base.into(), target }
    }

    fn push<B: Bits>(&mut self, inputs: &Inputs, position: &Position<B>, base: i32, target: f64) {
        let start = self.inputs.len();
        inputs.observe(position, |feature| {
            self.inputs.push(inputs.index(position.side(), feature) as u16)
        });
        self.entries.push(Entry {
            start: start as u32,
            count: (self.inputs.len() - start) as u16,
            base: base as i16,
            target: target as f32,
        });
        if size_of_val(&self.entries[..]) + size_of_val(&self.inputs[..]) > self.most_bytes {
            self.forget_oldest();
        }
    }

    fn forget_oldest(&mut self) {
        self.entries.drain(..self.entries.len() / 4);
        let cut = self.entries[0].start;
        self.inputs.drain(..cut as usize);
        self.entries.iter_mut().for_each(|entry| entry.start -= cut);
    }
}

pub struct Dataset {
    pub(super) rules: Rules,
    pub(super) training: Samples,
    pub(super) held_out: Samples,
    /// The squared error of the rules alone on each of those.
    pub(super) plain_errors: Vec<f64>,
    /// The weights that the samples are evaluated with.
    pub(super) tuning: Tuning,
    /// The network that a fit builds on.
    pub(super) origin: Option<Network>,
}

impl Dataset {
    /// An empty one, with the weights that `regression` finds for the game.
    pub fn new(rules: &Rules, regression: Regression) -> Self {
        Self::with_tuning(rules, regression.tuning(rules))
    }

    /// An empty one, for a fit that keeps what `origin` has learnt. `None` if that is nothing.
    pub fn building_on(rules: &Rules, origin: &Network) -> Option<Self> {
        let data = Self::with_tuning(rules, origin.tuning().clone());
        (!origin.weights().is_blank()).then(|| Self { origin: Some(origin.clone()), ..data })
    }

    fn with_tuning(rules: &Rules, tuning: Tuning) -> Self {
        let [training, held_out] = MOST_BYTES.map(Samples::new);
        Self {
            rules: rules.clone(),
            training,
            held_out,
            plain_errors: Vec::new(),
            tuning,
            origin: None,
        }
    }

    /// The positions that a fit learns from.
    pub fn positions(&self) -> usize {
        self.training.len()
    }

    pub fn add(&mut self, shard: &Shard) -> Result<()> {
        shard.check(&self.rules)?;
        let start = Game::new(&shard.adapt(&self.rules)?);
        on_width!(&start.core, |core| self.replay(core, &start, shard))
            .map_err(|error| shard.blame(error))
    }

    fn replay<B: Bits>(&mut self, core: &Core<B>, start: &Game, shard: &Shard) -> Result<()> {
        let [tuned, plain] =
            [&self.tuning, &Tuning::new()].map(|it| Evaluator::new(&core.tables, it));
        let inputs = Inputs::new(self.rules.set());
        for record in &shard.records {
            let is_held_out = record.is_held_out();
            record.replay(start, |game, target| {
                let position = &game.core().position;
                if !tuned.is_calm(position) {
                    return;
                }
                let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
                samples.push(&inputs, position, tuned.evaluate(position), target);
                if is_held_out {
                    let error = expectation(plain.evaluate(position).into()) - target;
                    self.plain_errors.push(error.powi(2));
                    self.plain_errors.drain(..self.plain_errors.len() - self.held_out.len());
                }
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_its_room_a_dataset_keeps_the_newest_positions() -> Result<()> {
        let shard = Shard::parse(
            "games",
            include_bytes!("../../../tests/fixtures/formats/gardner-games.txt"),
        )?;
        let empty = || shard.rules().map(|rules| Dataset::new(&rules, Regression::default()));
        let (mut whole, mut tight) =
            (empty()?, Dataset { training: Samples::new(500), ..empty()? });
        whole.add(&shard)?;
        tight.add(&shard)?;
        let forgotten = whole.positions() - tight.positions();
        assert!(forgotten > 0 && tight.positions() > 0);
        for index in 0..tight.positions() {
            let (kept, original) =
                (tight.training.get(index), whole.training.get(forgotten + index));
            assert_eq!((kept.inputs, kept.target), (original.inputs, original.target));
        }
        Ok(())
    }
}
