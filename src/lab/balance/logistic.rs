//! A logistic regression of the results of games on their material.
//!
//! The observations of one game share its result, so the errors are estimated game by game (the
//! sandwich estimator). Where the games are few, the effects are held near the proportions of a guess,
//! and as firmly as the games bear that guess out (empirical Bayes).

use super::estimate::Estimate;
use crate::lab::{
    algebra::{Symmetric, dot},
    statistics::CONFIDENCE,
};

/// Keeps the equations solvable where a lead always won.
const RIDGE: f64 = 0.05;
const STEPS: usize = 16;
/// A guess is taken to be off by this share of itself, unless the games show that it is worse.
const LEAST_DOUBT: f64 = 0.25;

/// One game's result from 0 to 1, and its observations with their weights. The last column of an
/// observation is always 1, for the advantage of being White.
pub(super) struct Evidence {
    pub result: f64,
    pub leads: Vec<(Vec<f64>, f64)>,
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

/// What is expected of the effects before the games are looked at one kind at a time.
#[derive(Default)]
struct Prior {
    means: Vec<f64>,
    /// How many times over the observations count what their games say.
    redundancy: f64,
}

impl Prior {
    /// `guesses`, on the scale that fits `games`. `None` unless a lead by them clearly helps.
    fn new(games: &[Evidence], guesses: &[f64]) -> Option<Self> {
        let guessed = |game: &Evidence| {
            let leads =
                game.leads.iter().map(|(lead, weight)| (vec![dot(lead, guesses), 1.0], *weight));
            Evidence { result: game.result, leads: leads.collect() }
        };
        let fit =
            Logistic::fit(&games.iter().map(guessed).collect::<Vec<_>>(), 2, &Self::default());
        let (scale, variance) = (fit.effects[0], fit.covariance[(0, 0)]);
        (scale > CONFIDENCE * variance.sqrt()).then(|| Self {
            means: guesses.iter().map(|guess| scale * guess).collect(),
            redundancy: (variance / fit.inverse[0][0]).max(1.0),
        })
    }
}

pub(super) struct Logistic {
    /// What one more piece of each kind adds to the logarithm of the odds.
    effects: Vec<f64>,
    covariance: Symmetric,
    /// Of the curvature.
    inverse: Vec<Vec<f64>>,
    /// How firmly each effect is held to the prior.
    stiffness: Vec<f64>,
}

impl Logistic {
    /// `guesses` has a worth for each kind, on any scale. They are all 0 where there is no guess.
    pub fn new(games: &[Evidence], guesses: &[f64]) -> Self {
        Self::fit(games, guesses.len() + 1, &Prior::new(games, guesses).unwrap_or_default())
    }

    /// By Newton's method.
    fn fit(games: &[Evidence], size: usize, Prior { means, redundancy }: &Prior) -> Self {
        let origin: Vec<_> = (0..size).map(|at| means.get(at).copied().unwrap_or(0.0)).collect();
        let (mut effects, mut stiffness) = (origin.clone(), vec![RIDGE; size]);
        let (mut doubt, mut step) = (LEAST_DOUBT, 0);
        loop {
            means
                .iter()
                .zip(&mut stiffness)
                .for_each(|(mean, it)| *it = redundancy / (doubt * mean).powi(2));
            let mut curvature = Symmetric::zero(size);
            (0..size).for_each(|at| curvature[(at, at)] = stiffness[at]);
            let pulls: Vec<_> =
                games.iter().map(|game| game.pull(&effects, &mut curvature)).collect();
            let total = |at: usize| {
                pulls.iter().map(|pull| pull[at]).sum::<f64>()
                    - stiffness[at] * (effects[at] - origin[at])
            };
            let (total, inverse): (Vec<_>, _) =
                ((0..size).map(total).collect(), curvature.inverse());
            effects.iter_mut().zip(&inverse).for_each(|(effect, row)| *effect += dot(row, &total));

            let miss = |at: usize| {
                ((effects[at] - means[at]).powi(2) + redundancy * inverse[at][at])
                    / means[at].powi(2)
            };
            doubt = ((0..means.len()).map(miss).sum::<f64>() / means.len() as f64)
                .sqrt()
                .max(LEAST_DOUBT);
            step += 1;
            if step == STEPS {
                let mut covariance = Symmetric::zero(size);
                for pull in &pulls {
                    covariance.add_square(
                        &inverse.iter().map(|row| dot(row, pull)).collect::<Vec<_>>(),
                        1.0,
                    );
                }
                (0..means.len())
                    .for_each(|at| covariance.add_square(&inverse[at], redundancy * stiffness[at]));
                return Self { effects, covariance, inverse, stiffness };
            }
        }
    }

    /// The share of the effect in `column` that comes from the guess, and not from the games.
    pub fn guessed_share(&self, column: usize) -> f64 {
        self.stiffness[column] * self.inverse[column][column]
    }

    /// The effect in `column` over the size of the first, with Fieller's interval for a ratio.
    /// `None` if the first may be zero.
    pub fn ratio(&self, column: usize) -> Option<Estimate> {
        let (top, bottom) = (self.effects[column], self.effects[0].abs());
        let spread = |a, b| CONFIDENCE.powi(2) * self.covariance[(a, b)];
        let square = bottom * bottom - spread(0, 0);
        let linear = top * bottom - spread(column, 0) * self.effects[0].signum();
        let reach =
            (linear * linear - square * (top * top - spread(column, column))).max(0.0).sqrt();
        (square > 0.0).then(|| Estimate {
            value: top / bottom,
            low: (linear - reach) / square,
            high: (linear + reach) / square,
        })
    }
}
