//! A fit that reads its shards as it needs them.

use std::ops::Deref;

use super::{Design, Fit};
use crate::{
    Error, Network, Rules,
    lab::{Budget, Shard},
};

/// A [`Fit`] of any [`Design`] to any number of games. It holds a few hundred megabytes of them at a
/// time, and reads the others again when their turn comes.
///
/// ```
/// use rutland::{
///     Rules,
///     lab::{Budget, Design, SelfPlay, Shard, StreamingFit},
/// };
///
/// let (rules, budget) = (Rules::builtin("gardner")?, Budget::new().games(4).seed(1));
/// let files = [SelfPlay::new(&rules).play(&budget, |_| {}).to_gzip()];
/// let read = |index: usize| Shard::parse("games", &files[index]);
/// let design = Design::alone(32)?.lessons(1_000);
/// let mut fit = StreamingFit::new(&rules, None, design, files.len(), read, &budget)?;
/// fit.run(&budget, |_| {})?;
/// fit.network().check(&rules)?;
/// # Ok::<(), rutland::Error>(())
/// ```
pub struct StreamingFit<R> {
    fit: Fit,
    read: R,
}

impl<E: From<Error>, R: Fn(usize) -> Result<Shard, E>> StreamingFit<R> {
    /// `read` gives the shard with each index below `count`, the oldest first. Each is checked now,
    /// with the threads of `budget`.
    ///
    /// The fit keeps what `origin` has learnt: by starting from its weights if it is of the same kind
    /// and no wider, and else by the lessons of a network that stands alone.
    pub fn new(
        rules: &Rules,
        origin: Option<&Network>,
        design: Design,
        count: usize,
        read: R,
        budget: &Budget,
    ) -> Result<Self, E> {
        Ok(Self { fit: Fit::prepare(rules, origin, design, (count, &read), budget)?, read })
    }

    /// As [`Fit::run`], but it fails if a shard can no longer be read.
    pub fn run(&mut self, budget: &Budget, mut progress: impl FnMut(f64)) -> Result<(), E> {
        self.fit.run_on(&self.read, budget, &mut progress)
    }
}

impl<R> Deref for StreamingFit<R> {
    type Target = Fit;

    fn deref(&self) -> &Fit {
        &self.fit
    }
}
