//! Matches, balance studies and training.

mod balance;
#[cfg(unix)]
mod matches;
#[cfg(unix)]
mod outputs;
mod players;
mod starts;
mod training;
mod tuning;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use rutland::{NativePlatform, Platform, lab::Budget};

/// A clock that gains a millisecond whenever it is read, so that no test depends on its machine.
#[derive(Default)]
struct Ticker(AtomicU64);

impl Platform for Ticker {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Relaxed))
    }

    fn run(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        NativePlatform.run(threads, work);
    }
}

/// A budget of `count` readings of its clock, and that clock.
fn ticks(count: u64) -> (Budget, Arc<Ticker>) {
    let clock = Arc::new(Ticker::default());
    (Budget::new().seed(1).time(Duration::from_millis(count)).platform(clock.clone()), clock)
}
