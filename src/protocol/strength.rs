//! Ratings and chances, as `benches/calibrate.py` measured them. `docs/engine.md` says how.

use crate::{engine::Score, game::Rules, rules::Assumptions};

/// Skill levels and their ratings in chess. Those above level 10 are not measured: up to 19 they
/// carry on its gain for each level, and full strength has the top of the range.
const RATINGS: [(i32, i32); 8] = [
    (-100, 500),
    (-20, 1070),
    (0, 1650),
    (5, 1730),
    (10, 1940),
    (15, 2090),
    (19, 2200),
    (20, 2850),
];

/// A skill level for one move, drawn from the two whose ratings are nearest.
pub(super) fn skill_for(elo: i32) -> i32 {
    let above = RATINGS.partition_point(|&(_, rating)| rating <= elo).clamp(1, RATINGS.len() - 1);
    let ((low, low_elo), (high, high_elo)) = (RATINGS[above - 1], RATINGS[above]);
    if fastrand::i32(low_elo..high_elo) < elo { high } else { low }
}

/// How scores turn into results in one kind of game, in centipawns.
#[derive(Clone, Copy)]
pub(super) struct Chances {
    /// The score that wins half its games.
    margin: f64,
    /// The gain in score that multiplies the odds of a win by e.
    spread: f64,
}

impl Chances {
    pub fn of(rules: &Rules) -> Self {
        let assumptions = rules.set().assumptions();
        if !assumptions.contains(Assumptions::CAPTURES_ARE_FINAL) {
            Self { margin: 30.0, spread: 345.0 }
        } else if !assumptions.contains(Assumptions::ONLY_MATE_ENDS) {
            Self { margin: 115.0, spread: 415.0 }
        } else {
            Self { margin: 295.0, spread: 215.0 }
        }
    }

    /// The thousandths of games that the side to move wins, draws and loses.
    pub fn wdl(self, score: Score) -> [u32; 3] {
        let wins = |centipawns: i32| {
            (1000.0 / (1.0 + ((self.margin - f64::from(centipawns)) / self.spread).exp())).round()
                as u32
        };
        match score {
            Score::Mate(1..) => [1000, 0, 0],
            Score::Mate(_) => [0, 0, 1000],
            Score::Centipawns(score) => {
                let (win, loss) = (wins(score), wins(-score));
                let loss = loss.min(1000 - win);
                [win, 1000 - win - loss, loss]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_between_two_levels_plays_at_both() {
        assert!(RATINGS.iter().all(|&(level, elo)| skill_for(elo) == level));
        let levels: std::collections::BTreeSet<_> = (0..200).map(|_| skill_for(1680)).collect();
        assert_eq!(Vec::from_iter(levels), [0, 5]);
    }
}
