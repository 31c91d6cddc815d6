//! Elo, its error and the sequential test.
//!
//! The two games of a pair share an opening and so are not independent. The unit is the pair.

use std::fmt;

/// Standard deviations for 95% confidence.
pub(super) const CONFIDENCE: f64 = 1.959_964;

/// The results of a match, from the first player's side.
///
/// It prints as `+80 =60 -60, 55.0% ± 5.1, Elo +34.9 ± 35.7`, without the figures that are not
/// known yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Losses, draws and wins: the games by their half-points.
    pub(super) games: [u64; 3],
    /// The whole pairs by their half-points.
    pub(super) pairs: [u64; 5],
}

impl Tally {
    /// Counts a game, and its pair if the `other` game of that is over.
    pub(super) fn add(&mut self, half_points: u8, other: Option<u8>) {
        self.games[usize::from(half_points)] += 1;
        if let Some(other) = other {
            self.pairs[usize::from(half_points + other)] += 1;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let counts = self.games.iter_mut().chain(&mut self.pairs);
        counts.zip(other.games.iter().chain(&other.pairs)).for_each(|(count, more)| *count += more);
    }

    /// The games that are over.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// The games that the first player won.
    pub fn wins(&self) -> u64 {
        self.games[2]
    }

    /// The games that were drawn.
    pub fn draws(&self) -> u64 {
        self.games[1]
    }

    /// The games that the first player lost.
    pub fn losses(&self) -> u64 {
        self.games[0]
    }

    /// The share of the points. `None` before the first game.
    pub fn score(&self) -> Option<f64> {
        let [_, draws, wins] = self.games.map(|count| count as f64);
        (self.games() > 0).then(|| (wins + draws / 2.0) / self.games() as f64)
    }

    /// Half the width of the score's 95% interval. `None` until the pairs differ.
    pub fn score_error(&self) -> Option<f64> {
        let counts = self.pairs.map(|count| count as f64);
        let total: f64 = counts.iter().sum();
        let mean = weighted(counts, |score| score) / total;
        let variance = weighted(counts, |score| (score - mean).powi(2)) / (total - 1.0);
        (variance > 0.0).then(|| CONFIDENCE * (variance / total).sqrt())
    }

    /// How much stronger the first player is. `None` if one has all the points.
    pub fn elo(&self) -> Option<f64> {
        elo(self.score()?)
    }

    /// Half the width of the Elo's 95% interval. `None` if the interval has no end.
    pub fn elo_error(&self) -> Option<f64> {
        let (score, error) = (self.score()?, self.score_error()?);
        Some((elo(score + error)? - elo(score - error)?) / 2.0)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("+{} ={} -{}", self.wins(), self.draws(), self.losses());
        text.extend(self.score().map(|score| format!(", {:.1}%", 100.0 * score)));
        text.extend(self.score_error().map(|error| format!(" ± {:.1}", 100.0 * error)));
        text.extend(self.elo().map(|elo| format!(", Elo {elo:+.1}")));
        text.extend(self.elo_error().map(|error| format!(" ± {error:.1}")));
        f.pad(&text)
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
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
    /// The ratio at which `elo0` is accepted.
    pub(super) lower: f64,
    /// The ratio at which `elo1` is accepted.
    pub(super) upper: f64,
}

/// What an [`Sprt`] can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The first player is stronger by the smaller margin.
    H0,
    /// It is stronger by the larger.
    H1,
}

impl Sprt {
    /// A test of whether the first player is `elo0` or `elo1` stronger, which wrongly accepts the
    /// latter at the rate `alpha` and the former at the rate `beta`.
    ///
    /// `None` unless `elo0` is less than `elo1`, both are within 1000 of 0, and both rates lie
    /// between 0 and 0.5.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Option<Self> {
        let is_sound = (-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0)
            && [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        let (lower, upper) = ((beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln());
        is_sound.then_some(Self { elo0, elo1, lower, upper })
    }

    /// The logarithm of how much likelier the pairs are under `elo1` than under `elo0`.
    pub fn llr(&self, tally: &Tally) -> f64 {
        // A trace of each kind of pair makes every mean attainable.
        let counts = tally.pairs.map(|count| (count as f64).max(1e-3));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }

    /// The hypothesis that the test has accepted.
    pub fn verdict(&self, tally: &Tally) -> Option<Hypothesis> {
        let ratio = self.llr(tally);
        (ratio >= self.upper)
            .then_some(Hypothesis::H1)
            .or((ratio <= self.lower).then_some(Hypothesis::H0))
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

    fn sprt(elo1: f64) -> Sprt {
        Sprt::new(0.0, elo1, 0.05, 0.05).unwrap()
    }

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
    fn with_only_double_wins_and_losses_the_ratio_is_walds() {
        let tally = Tally { pairs: [400, 0, 0, 0, 600], ..Tally::default() };
        let chance = 1.0 / (1.0 + 10_f64.powf(-10.0 / 400.0));
        let wald = 600.0 * (2.0 * chance).ln() + 400.0 * (2.0 * (1.0 - chance)).ln();
        assert!(is_near(Some(sprt(10.0).llr(&tally)), wald));
    }

    #[test]
    fn equal_engines_seldom_pass() {
        let (sprt, mut random) = (sprt(40.0), fastrand::Rng::with_seed(1));
        let passes = |_: &u32| {
            let mut tally = Tally::default();
            while sprt.verdict(&tally).is_none() {
                tally.pairs[random.usize(..3) + random.usize(..3)] += 1;
            }
            sprt.verdict(&tally) == Some(Hypothesis::H1)
        };
        assert!((8..=32).contains(&(0..400).filter(passes).count()));
    }
}
