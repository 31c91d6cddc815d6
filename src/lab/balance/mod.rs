//! What self-play says about a game: who wins, how, and what the pieces are worth.

mod concerns;
mod handicap;
mod trial;
mod values;

use std::collections::{BTreeMap, HashMap};

pub use self::values::{CONFIDENCE, PieceValue};
use self::{
    handicap::Handicaps,
    trial::{Player, Trial},
};
use super::Budget;
use crate::{Game, Reason, Rules, Square};

/// For each game from the start position, so many are played with uneven material.
const UNEVEN_GAMES: usize = 3;

pub struct Balance {
    /// The games from the start position: Black's wins, the draws and White's wins.
    pub results: [u64; 3],
    /// Of each of those, in half-moves, the shortest first.
    pub lengths: Vec<usize>,
    /// The mean number of legal moves.
    pub branching: f64,
    /// How often each rule ended one, the commonest first. `None` is for those that were cut off.
    pub endings: Vec<(Option<Reason>, u64)>,
    pub uneven_games: usize,
    /// The first is the unit. There are none if the games show no clear value for that.
    pub values: Vec<PieceValue>,
    pub warnings: Vec<String>,
}

/// One job is one game from the start. `progress` hears the share of the budget that is spent.
pub fn balance(rules: &Rules, budget: &Budget, mut progress: impl FnMut(f64)) -> Balance {
    let (start, handicaps) = (Game::new(rules), Handicaps::new(rules));
    let (mut even, mut uneven) = (Vec::new(), Vec::new());
    budget.spend(
        Player::new,
        |player, random| {
            let even = player.play_even(start.clone(), random);
            let uneven = (0..UNEVEN_GAMES).filter_map(|_| {
                let game = handicaps.draw(player, random)?;
                Some(player.play_uneven(game, random))
            });
            (even, uneven.collect::<Vec<_>>())
        },
        |(one, others), spent| {
            even.push(one);
            uneven.extend(others);
            progress(spent);
        },
    );
    let mut balance = Balance::of(&even);
    balance.uneven_games = uneven.len();
    balance.values = values::estimate(rules, even.iter().chain(&uneven));
    balance.warnings = concerns::list(&start, &balance, &activity(&even), handicaps.are_possible());
    balance
}

/// In how many games the piece that starts on each square moved.
fn activity(trials: &[Trial]) -> BTreeMap<Square, u64> {
    let mut counts = BTreeMap::new();
    trials
        .iter()
        .flat_map(|trial| &trial.moved)
        .for_each(|&square| *counts.entry(square).or_default() += 1);
    counts
}

impl Balance {
    fn of(trials: &[Trial]) -> Self {
        let (mut results, mut endings) = ([0; 3], HashMap::<_, u64>::new());
        for trial in trials {
            results[usize::from(trial.result)] += 1;
            *endings.entry(trial.reason).or_default() += 1;
        }
        let mut endings: Vec<_> = endings.into_iter().collect();
        endings
            .sort_by_key(|&(reason, count)| (u64::MAX - count, reason.map(|reason| reason as u8)));
        let mut lengths: Vec<_> = trials.iter().map(|trial| trial.plies).collect();
        lengths.sort_unstable();
        let choices: usize = trials.iter().map(|trial| trial.choices).sum();
        let branching = choices as f64 / lengths.iter().sum::<usize>().max(1) as f64;
        Self {
            results,
            lengths,
            branching,
            endings,
            uneven_games: 0,
            values: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The share of the games that `count` is, and its 95% interval.
    pub fn share(&self, count: u64) -> [f64; 3] {
        wilson(count, self.games())
    }

    /// The length, in moves of each side, that `share` of the games do not exceed.
    pub fn moves(&self, share: f64) -> usize {
        self.lengths[((self.lengths.len() - 1) as f64 * share).round() as usize].div_ceil(2)
    }
}

/// The share that `count` is of `total`, and Wilson's 95% interval for it.
fn wilson(count: u64, total: u64) -> [f64; 3] {
    let (count, total, square) = (count as f64, total as f64, CONFIDENCE.powi(2));
    let share = count / total.max(1.0);
    let middle = (count + square / 2.0) / (total + square);
    let reach = (square * (total * share * (1.0 - share) + square / 4.0)).sqrt() / (total + square);
    [share, (middle - reach).max(0.0), (middle + reach).min(1.0)]
}
