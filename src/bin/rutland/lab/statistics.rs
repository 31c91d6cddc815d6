//! Elo, its error and the sequential test.
//!
//! The two games of a pair share an opening and so are not independent. The unit is the pair.

use std::str::FromStr;

use rutland::lab::CONFIDENCE;
use serde::{Deserialize, Serialize};

/// Results, from the first engine's side.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Tally {
    /// Losses, draws and wins: the games by their half-points.
    pub games: [u64; 3],
    /// The whole pairs by their half-points.
    pub pairs: [u64; 5],
}

impl Tally {
    pub fn add_pair(&mut self, half_points: [u8; 2]) {
        half_points.iter().for_each(|&points| self.games[usize::from(points)] += 1);
        self.pairs[usize::from(half_points[0] + half_points[1])] += 1;
    }

    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    /// The share of the points.
    pub fn score(&self) -> Option<f64> {
        let [_, draws, wins] = self.games.map(|count| count as f64);
        (self.count() > 0).then(|| (wins + draws / 2.0) / self.count() as f64)
    }

    /// Half the width of the score's 95% interval. `None` until the pairs differ.
    pub fn score_error(&self) -> Option<f64> {
        let counts = self.pairs.map(|count| count as f64);
        let total: f64 = counts.iter().sum();
        let mean = weighted(counts, |score| score) / total;
        let variance = weighted(counts, |score| (score - mean).powi(2)) / (total - 1.0);
        (variance > 0.0).then(|| CONFIDENCE * (variance / total).sqrt())
    }

    /// `None` if one engine has all the points.
    pub fn elo(&self) -> Option<f64> {
        elo(self.score()?)
    }

    /// `None` if the interval has no end.
    pub fn elo_error(&self) -> Option<f64> {
        let (score, error) = (self.score()?, self.score_error()?);
        Some((elo(score + error)? - elo(score - error)?) / 2.0)
    }
}

/// The sum over all pairs of `value` of the pair's share of the points.
fn weighted(counts: [f64; 5], value: impl Fn(f64) -> f64) -> f64 {
    counts.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]).map(|(count, score)| count * value(score)).sum()
}

fn elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// The generalised sequential probability ratio test, with hypotheses in logistic Elo.
#[derive(Clone, Copy)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The ratio at which `elo0` is accepted.
    pub lower: f64,
    /// The ratio at which `elo1` is accepted.
    pub upper: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const USUAL_RATE: f64 = 0.05;
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, USUAL_RATE, USUAL_RATE),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("write the test as in `0,10` or `0,10,0.05,0.05`"),
        };
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err("ELO0 must be less than ELO1, and both within 1000 of 0");
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err("ALPHA and BETA lie between 0 and 0.5");
        }
        Ok(Self {
            elo0,
            elo1,
            lower: (beta / (1.0 - alpha)).ln(),
            upper: ((1.0 - beta) / alpha).ln(),
        })
    }
}

impl Sprt {
    /// The logarithm of how much likelier the pairs are under `elo1` than under `elo0`.
    pub fn ratio(&self, tally: &Tally) -> f64 {
        // A trace of each kind of pair makes every mean attainable.
        let counts = tally.pairs.map(|count| (count as f64).max(1e-3));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }

    /// The hypothesis that the test has accepted.
    pub fn verdict(&self, tally: &Tally) -> Option<&'static str> {
        let ratio = self.ratio(tally);
        (ratio >= self.upper).then_some("H1").or((ratio <= self.lower).then_some("H0"))
    }
}

/// Up to a constant, that of the likeliest distribution of pairs whose mean is `elo`.
///
/// By Lagrange's method it divides each observed frequency by `1 + slope * (score - mean)`, where
/// `slope` is the one root of a falling function.
fn log_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let slope = f64::midpoint(low, high);
        if weighted(counts, |score| (score - mean) / (1.0 + slope * (score - mean))) > 0.0 {
            low = slope;
        } else {
            high = slope;
        }
    }
    -weighted(counts, |score| (f64::midpoint(low, high) * (score - mean)).ln_1p())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_near(value: Option<f64>, expected: f64) -> bool {
        value.is_some_and(|value| (value - expected).abs() < 0.005)
    }

    #[test]
    fn the_error_comes_from_the_pairs() {
        let tally = Tally { games: [60, 60, 80], pairs: [5, 20, 35, 30, 10] };
        assert!(is_near(tally.elo(), 34.86) && is_near(tally.elo_error(), 35.72));
        // Each opening is won by the same side twice: the games differ, but say nothing.
        let tally = Tally { games: [100, 0, 100], pairs: [0, 0, 100, 0, 0] };
        assert_eq!((tally.elo(), tally.elo_error()), (Some(0.0), None));
        assert_eq!(Tally::default().score_error(), None);
    }

    #[test]
    fn with_only_double_wins_and_losses_the_ratio_is_walds() -> Result<(), &'static str> {
        let tally = Tally { pairs: [400, 0, 0, 0, 600], ..Tally::default() };
        let chance = 1.0 / (1.0 + 10_f64.powf(-10.0 / 400.0));
        let wald = 600.0 * (2.0 * chance).ln() + 400.0 * (2.0 * (1.0 - chance)).ln();
        assert!(is_near(Some("0,10".parse::<Sprt>()?.ratio(&tally)), wald));
        Ok(())
    }

    #[test]
    fn equal_engines_seldom_pass() -> Result<(), &'static str> {
        let (sprt, mut random) = ("0,40".parse::<Sprt>()?, fastrand::Rng::with_seed(1));
        let passes = |_: &u32| {
            let mut tally = Tally::default();
            while sprt.verdict(&tally).is_none() {
                tally.pairs[random.usize(..3) + random.usize(..3)] += 1;
            }
            sprt.verdict(&tally) == Some("H1")
        };
        assert!((8..=32).contains(&(0..400).filter(passes).count()));
        Ok(())
    }
}
