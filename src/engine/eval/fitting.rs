//! How the evaluation depends on its weights, which is what a fit of them needs to know.

use std::sync::Arc;

use super::{
    Builder, Evaluator, FULL_PHASE, GRAINS, GameClass, Tapered, Term, Tuning,
    weights::{self, Weights},
};
use crate::{
    board::Bits,
    position::{Position, Tables},
    rules::RuleSet,
};

/// The text of `weights.txt`.
pub const WEIGHTS: &str = weights::TABLE;
pub const TERMS: usize = Term::ALL.len();
/// The first columns, of which a game has exactly one.
pub const BASIC_COLUMNS: usize = GameClass::Hands as usize;

/// The centipawns by which a weight is moved to find its effect.
const NUDGE: i32 = 4;

/// A position's score for the side to move, and how it depends on the weights.
pub struct Gradient {
    /// In centipawns.
    pub score: f32,
    /// The share of each weight that is taken from its opening value.
    pub phase: f32,
    /// The terms that matter here, each with the change in the score for each centipawn.
    pub slopes: Vec<(u16, f32)>,
}

/// The columns of `weights.txt` that add up to a game's weights.
pub fn columns(rules: &RuleSet) -> Vec<usize> {
    GameClass::of(rules).into_iter().map(|class| class as usize).collect()
}

/// The weights that a game has by its rules alone.
pub fn usual_tuning(rules: &RuleSet) -> Tuning {
    let weights = Weights::new(&GameClass::of(rules));
    Term::ALL.iter().map(|&term| (term.stored_name().to_owned(), weights[term].parts())).collect()
}

/// `tuning` in centipawns: each term's for the opening and the endgame. `change` may alter them.
pub fn retune(tuning: &mut Tuning, change: impl FnOnce(&mut [f64])) {
    let grains = tuning.iter().flat_map(|(_, parts)| parts);
    let mut values: Vec<_> = grains.map(|&grains| f64::from(grains) / f64::from(GRAINS)).collect();
    change(&mut values);
    for (grains, value) in tuning.iter_mut().flat_map(|(_, parts)| parts).zip(values) {
        *grains = ((value * f64::from(GRAINS)) as i32).clamp(-weights::GREATEST, weights::GREATEST);
    }
}

pub struct Probe<B> {
    pub plain: Evaluator<B>,
    /// One for each term.
    nudged: Vec<Evaluator<B>>,
}

impl<B: Bits> Probe<B> {
    pub fn new(tables: &Arc<Tables<B>>) -> Self {
        let builder = Builder::new(tables);
        let weights = Weights::new(&GameClass::of(&tables.rules));
        let nudge = |&term: &Term| {
            let mut weights = weights.clone();
            weights[term] += Tapered::new(NUDGE * GRAINS, NUDGE * GRAINS);
            builder.weigh(weights)
        };
        Self { nudged: Term::ALL.iter().map(nudge).collect(), plain: builder.weigh(weights) }
    }

    /// Many at once, so that each evaluator's tables are fetched once for all.
    pub fn gradients(&self, positions: &[Position<B>]) -> Vec<Gradient> {
        let plain: Vec<_> = positions.iter().map(|position| self.plain.assess(position)).collect();
        let gradient = |&(score, phase): &(i32, i32)| Gradient {
            score: score as f32 / GRAINS as f32,
            phase: phase as f32 / FULL_PHASE as f32,
            slopes: Vec::new(),
        };
        let mut gradients: Vec<_> = plain.iter().map(gradient).collect();
        for (nudged, term) in self.nudged.iter().zip(0..) {
            for ((position, (score, _)), gradient) in
                positions.iter().zip(&plain).zip(&mut gradients)
            {
                let change = nudged.assess(position).0 - score;
                if change != 0 {
                    gradient.slopes.push((term, change as f32 / (NUDGE * GRAINS) as f32));
                }
            }
        }
        gradients
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, Game, game::on_width};

    /// How often `term` counts for the side to move, less for the other.
    fn amount(name: &str, fen: &str, term: Term) -> Result<f32, Error> {
        let gradients = on_width!(&Game::builtin(name)?.with_fen(fen)?.core, |core| {
            Probe::new(&core.tables).gradients(&[core.position.fork()])
        });
        let slope = gradients[0].slopes.iter().find(|&&(known, _)| known == term as u16);
        Ok(slope.map_or(0.0, |&(_, slope)| slope.round()))
    }

    #[test]
    fn each_threat_is_counted_where_it_stands() -> Result<(), Error> {
        for (name, fen, term, expected) in [
            ("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w", Term::MateThreatNow, 1.0),
            ("chess", "6k1/5pp1/7p/8/8/8/5PPP/R5K1 w", Term::MateThreat, 0.0),
            ("chess", "6k1/5pp1/7p/8/8/8/5PPP/R5K1 w", Term::Cornered, 3.0),
            ("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 b", Term::MateThreat, -1.0),
            ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w", Term::MateThreatNow, 1.0),
            ("chess", "4k3/7p/8/2n1n3/8/3P4/8/K7 w", Term::PawnThrusts, 2.0),
            ("chess", "4k3/4n2p/8/8/8/8/7P/K3R3 w", Term::Aligned, 1.0),
            ("chess", "7k/4n2p/8/6B1/8/8/7P/K3R3 w", Term::Pressed, 1.0),
            ("chess", "7k/P6p/8/8/8/8/8/K7 w", Term::PromotingNow, 1.0),
            ("chess", "n6k/P6p/8/8/8/8/8/K7 w", Term::Promoting, 0.0),
        ] {
            assert_eq!(amount(name, fen, term)?, expected, "{term:?} in {fen}");
        }
        Ok(())
    }
}
