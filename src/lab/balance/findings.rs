//! The figures that the games of a study add up to.

use std::collections::{BTreeMap, HashMap};

use super::{
    estimate::Estimate,
    pace::Pace,
    trial::Trial,
    values::{self, Values},
};
use crate::{Reason, lab::starts::Starts};

/// All but the values are of the games from the start position.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    /// Black's wins, the draws and White's wins.
    pub results: [u64; 3],
    /// In half-moves, the shortest first.
    pub lengths: Vec<usize>,
    /// The mean number of legal moves.
    pub branching: f64,
    /// How often each rule ended a game, the commonest first. `None` is for those that were cut off.
    pub endings: Vec<(Option<Reason>, u64)>,
    /// In how many games a piece with each symbol moved from where it started.
    pub activity: BTreeMap<String, u64>,
    /// As [`Starts::describe`] has it.
    pub starts: String,
    pub uneven_games: usize,
    pub pace: Pace,
    pub values: Values,
}

pub(super) fn ending_name(reason: Option<Reason>) -> String {
    reason.map_or("cut off as a draw".to_owned(), |reason| reason.to_string())
}

impl Findings {
    pub fn new(starts: &Starts, pace: Pace, even: &[Trial], uneven: &[Trial]) -> Self {
        let (mut results, mut endings, mut activity) = ([0; 3], HashMap::new(), BTreeMap::new());
        for trial in even {
            results[usize::from(trial.result)] += 1;
            *endings.entry(trial.reason).or_default() += 1;
            trial.moved.iter().for_each(|symbol| *activity.entry(symbol.clone()).or_default() += 1);
        }
        let mut endings: Vec<(_, u64)> = endings.into_iter().collect();
        endings.sort_by_key(|&(reason, count)| (u64::MAX - count, reason.map(|it| it as u8)));
        let mut lengths: Vec<_> = even.iter().map(|trial| trial.plies).collect();
        lengths.sort_unstable();
        let choices: usize = even.iter().map(|trial| trial.choices).sum();
        let branching = choices as f64 / lengths.iter().sum::<usize>().max(1) as f64;
        let values = values::estimate(starts.rules(), even.iter().chain(uneven));
        Self {
            results,
            lengths,
            branching,
            endings,
            activity,
            starts: starts.describe(),
            uneven_games: uneven.len(),
            pace,
            values,
        }
    }

    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The share of the games that `count` is.
    pub fn share(&self, count: u64) -> Estimate {
        Estimate::share(count, self.games())
    }

    /// The length, in moves of each side, that `share` of the games do not exceed.
    pub fn moves(&self, share: f64) -> usize {
        let place = (self.lengths.len().saturating_sub(1) as f64 * share).round() as usize;
        self.lengths.get(place).map_or(0, |plies| plies.div_ceil(2))
    }
}
