//! What the pieces are worth, by a logistic regression of the results on the material.
//!
//! Every stretch of a game in which the material stood still is one observation. Those of one game
//! share its result, so the errors are estimated game by game (the sandwich estimator).

use super::{
    estimate::Estimate,
    trial::{Stretch, Trial},
};
use crate::{
    Rules,
    lab::{
        algebra::{Symmetric, dot},
        statistics::CONFIDENCE,
    },
    rules::{Kind, RuleSet},
};

/// A shorter stretch is the middle of an exchange, and a longer one says no more.
const SHORTEST: usize = 4;
const LONGEST: usize = 16;
/// A kind gets no value unless one side had more of it in this many games.
const FEWEST_GAMES: usize = 20;
/// Keeps the equations solvable where a lead always won.
const RIDGE: f64 = 0.05;
const STEPS: usize = 12;

/// What a kind of piece is worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceValue {
    /// White's symbol for it.
    pub symbol: String,
    /// Its name.
    pub name: String,
    /// In units of the game's pawn, or else of its commonest piece.
    pub worth: Estimate,
}

/// One game's result from 0 to 1, and its observations with their weights.
struct Evidence {
    result: f64,
    leads: Vec<(Vec<f64>, f64)>,
}

/// The kind in which values are told: the commonest pawn at the start, or else the commonest piece.
pub(super) fn unit(rules: &Rules) -> Option<Kind> {
    let (set, placement) = (rules.set(), &rules.start().placement);
    let pieces = || placement.pieces.iter().map(|placed| &placed.piece).chain(&placement.held);
    let count = |kind| pieces().filter(|piece| piece.is_piece() && piece.kind() == kind).count();
    let kinds = set.kinds().filter(|&kind| !set.piece(kind).royal && count(kind) > 0);
    kinds.max_by_key(|&kind| (set.piece(kind).pawn, count(kind)))
}

pub(super) fn estimate<'t>(
    rules: &Rules,
    trials: impl Iterator<Item = &'t Trial> + Clone,
) -> Vec<PieceValue> {
    let (set, Some(unit)) = (rules.set(), unit(rules)) else { return Vec::new() };
    let is_measured = |kind: &Kind| {
        let differs =
            |trial: &&Trial| settled(trial).any(|stretch| stretch.lead[kind.index()] != 0);
        !set.piece(*kind).royal && trials.clone().filter(differs).count() >= FEWEST_GAMES
    };
    let mut kinds: Vec<_> = set.kinds().filter(is_measured).collect();
    kinds.sort_by_key(|&kind| kind != unit);
    if kinds.first() != Some(&unit) {
        return Vec::new();
    }
    let observe = |stretch: &Stretch| {
        // The last column is the advantage of being White.
        let lead = kinds.iter().map(|kind| stretch.lead[kind.index()].into()).chain([1.0]);
        (lead.collect(), stretch.plies.min(LONGEST) as f64 / LONGEST as f64)
    };
    let evidence = |trial: &Trial| Evidence {
        result: f64::from(trial.result) / 2.0,
        leads: settled(trial).map(observe).collect(),
    };
    let fit = Logistic::new(&trials.clone().map(evidence).collect::<Vec<_>>(), kinds.len() + 1);
    let values = kinds.iter().enumerate().map(|(column, &kind)| fit.value(set, kind, column));
    let mut values = values.collect::<Option<Vec<_>>>().unwrap_or_default();
    if let [_, others @ ..] = &mut values[..] {
        others.sort_by(|a, b| a.worth.value.total_cmp(&b.worth.value));
    }
    values
}

fn settled(trial: &Trial) -> impl Iterator<Item = &Stretch> {
    trial.stretches.iter().filter(|stretch| stretch.plies >= SHORTEST)
}

struct Logistic {
    /// What one more piece of each kind adds to the logarithm of the odds.
    effects: Vec<f64>,
    covariance: Symmetric,
}

impl Logistic {
    /// By Newton's method.
    fn new(games: &[Evidence], size: usize) -> Self {
        let (mut effects, mut covariance) = (vec![0.0; size], Symmetric::zero(size));
        for step in 1..=STEPS {
            let mut curvature = Symmetric::zero(size);
            (0..size).for_each(|index| curvature[(index, index)] = RIDGE);
            let pulls: Vec<_> =
                games.iter().map(|game| game.pull(&effects, &mut curvature)).collect();
            let total = |index: usize| {
                pulls.iter().map(|pull| pull[index]).sum::<f64>() - RIDGE * effects[index]
            };
            let change = curvature.solve(&(0..size).map(total).collect::<Vec<_>>());
            effects.iter_mut().zip(change).for_each(|(effect, change)| *effect += change);
            if step == STEPS {
                pulls.iter().for_each(|pull| covariance.add_square(&curvature.solve(pull), 1.0));
            }
        }
        Self { effects, covariance }
    }

    /// The effect in `column` over the size of the first, with Fieller's interval for a ratio.
    /// `None` if the first may be zero.
    fn value(&self, rules: &RuleSet, kind: Kind, column: usize) -> Option<PieceValue> {
        let (top, bottom) = (self.effects[column], self.effects[0].abs());
        let spread = |a, b| CONFIDENCE.powi(2) * self.covariance[(a, b)];
        let square = bottom * bottom - spread(0, 0);
        let linear = top * bottom - spread(column, 0) * self.effects[0].signum();
        let reach =
            (linear * linear - square * (top * top - spread(column, column))).max(0.0).sqrt();
        let piece = rules.piece(kind);
        (square > 0.0).then(|| PieceValue {
            symbol: piece.symbol.clone(),
            name: piece.name.clone(),
            worth: Estimate {
                value: top / bottom,
                low: (linear - reach) / square,
                high: (linear + reach) / square,
            },
        })
    }
}

impl Evidence {
    /// The gradient of this game's likelihood. Its curvature is added to `curvature`.
    fn pull(&self, effects: &[f64], curvature: &mut Symmetric) -> Vec<f64> {
        let mut pull = vec![0.0; effects.len()];
        for (lead, weight) in &self.leads {
            let expected = 1.0 / (1.0 + (-dot(lead, effects)).exp());
            curvature.add_square(lead, weight * expected * (1.0 - expected));
            pull.iter_mut()
                .zip(lead)
                .for_each(|(pull, lead)| *pull += weight * (self.result - expected) * lead);
        }
        pull
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_behind_simulated_results_are_found() -> Result<(), crate::Error> {
        let (rules, mut random) = (Rules::builtin("chess")?, fastrand::Rng::with_seed(1));
        let worth = |symbol: &str| {
            f64::from(
                [("P", 1), ("N", 2), ("B", 4), ("R", 6), ("Q", 7)]
                    .iter()
                    .find(|it| it.0 == symbol)
                    .map_or(0, |it| it.1),
            )
        };
        let trial = |_| {
            let lead: Vec<_> = rules
                .set()
                .pieces
                .iter()
                .map(|piece| if piece.royal { 0 } else { random.i8(-1..=1) })
                .collect();
            let pieces = rules.set().pieces.iter().zip(&lead);
            let score: f64 =
                pieces.map(|(piece, &lead)| worth(&piece.symbol) * f64::from(lead)).sum();
            let result = 2 * u8::from(random.f64() < 1.0 / (1.0 + (-0.3 * score).exp()));
            let stretches = vec![Stretch { lead, plies: LONGEST }];
            Trial { result, reason: None, plies: LONGEST, choices: 0, moved: [].into(), stretches }
        };
        let trials: Vec<_> = (0..20_000).map(trial).collect();
        let values = estimate(&rules, trials.iter());
        assert_eq!(values.iter().map(|it| it.symbol.as_str()).collect::<String>(), "PNBRQ");
        for PieceValue { symbol, worth: Estimate { low, high, .. }, .. } in &values[1..] {
            assert!(
                (*low..*high).contains(&worth(symbol)) && high / low < 1.6,
                "{symbol}: {low} to {high}"
            );
        }
        assert!(estimate(&rules, trials[..10].iter()).is_empty());
        Ok(())
    }
}
