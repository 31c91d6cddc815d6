//! How a training shares out its time.

use std::time::Duration;

use super::{rounds::Progress, store::Stage};
use crate::lab::{
    budget::{Budget, Run},
    statistics::Tally,
};

/// The longest step in seconds, and so about the most that a killed process loses.
pub(super) const STEP: f64 = 20.0;
/// A round takes this many seconds, or more where that would make too many rounds.
const ROUND: f64 = 300.0;
const MOST_ROUNDS: f64 = 24.0;
/// The share of a round that goes to self-play. The fit takes what it takes.
const PLAYING: f64 = 0.87;
/// The share of all the time that goes to rating the result, and the most seconds.
const RATING: (f64, f64) = (0.03, 60.0);

pub(super) fn seconds(count: f64) -> Duration {
    Duration::try_from_secs_f64(count.max(0.0)).unwrap_or(Duration::MAX)
}

/// All times are seconds since the training began, over all its runs.
pub(super) struct Schedule<'b> {
    pub run: Run<'b>,
    /// The time of the earlier runs.
    pub before: f64,
    pub total: f64,
}

impl Schedule<'_> {
    pub fn now(&self) -> f64 {
        self.before + self.run.elapsed().as_secs_f64()
    }

    pub fn is_stopped(&self) -> bool {
        self.run.budget.control.is_stopped()
    }

    pub fn share(&self) -> Progress<'static> {
        Progress::Share((self.now() / self.total).min(1.0))
    }

    pub fn round_length(&self) -> f64 {
        ROUND.max(self.total / MOST_ROUNDS).min(self.total)
    }

    fn rating_length(&self) -> f64 {
        (RATING.0 * self.total).min(RATING.1)
    }

    pub fn time_left(&self) -> f64 {
        (self.total - self.rating_length() - self.now()).max(0.0)
    }

    pub fn rounds_left(&self, done: u32) -> f64 {
        // A short rest is not worth a fit and a gate.
        (self.time_left() / self.round_length() + 0.3).round().max(f64::from(done == 0))
    }

    pub fn plan(&self, rounds_left: f64) -> Stage {
        match rounds_left {
            0.0 => {
                Stage::Rating { until: self.now() + self.rating_length(), tally: Tally::default() }
            }
            rounds => Stage::Playing { until: self.now() + PLAYING * self.time_left() / rounds },
        }
    }

    /// For a step that begins no game after `until`, and breaks its games off at `latest`. A short
    /// training has short steps too.
    pub fn step(&self, until: f64, latest: f64) -> Budget {
        let (now, whole) = (self.now(), self.run.budget);
        let length = (until - now).min(STEP).min(self.total / 10.0).max(0.001);
        Budget {
            games: None,
            time: Some(seconds(length)),
            grace: seconds(latest - now - length),
            seed: whole.seed.wrapping_add((now * 1e6) as u64),
            ..whole.clone()
        }
    }
}
