//! What the pieces are worth. Every stretch of a game in which the material stood still is one
//! observation for a regression.

use super::{
    estimate::Estimate,
    logistic::{Evidence, Logistic},
    trial::{Stretch, Trial},
};
use crate::{
    Game, Rules, Side,
    engine::Evaluator,
    game::on_width,
    rules::{Kind, Piece},
};

/// A shorter stretch is the middle of an exchange, and a longer one says no more.
const SHORTEST: usize = 4;
const LONGEST: usize = 16;
/// A kind gets no value unless one side had more of it in this many games.
const FEWEST_GAMES: usize = 20;
/// The values lean on the engine's guesses if those have more than this share in them, on average.
const LEANING: f64 = 0.3;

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

#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    /// The unit first, and then the others from the least valuable on.
    pub pieces: Vec<PieceValue>,
    pub lean_on_guesses: bool,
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
) -> Values {
    let (set, Some(unit)) = (rules.set(), unit(rules)) else { return Values::default() };
    let is_measured = |kind: &Kind| {
        let differs =
            |trial: &&Trial| settled(trial).any(|stretch| stretch.lead[kind.index()] != 0);
        !set.piece(*kind).royal && trials.clone().filter(differs).count() >= FEWEST_GAMES
    };
    let mut kinds: Vec<_> = set.kinds().filter(is_measured).collect();
    kinds.sort_by_key(|&kind| kind != unit);
    if kinds.first() != Some(&unit) {
        return Values::default();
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
    let fit =
        Logistic::new(&trials.clone().map(evidence).collect::<Vec<_>>(), &guesses(rules, &kinds));
    let value = |(column, &kind)| {
        let (piece, worth) = (set.piece(kind), fit.ratio(column)?);
        Some(PieceValue { symbol: piece.symbol.clone(), name: piece.name.clone(), worth })
    };
    let Some(mut pieces) = kinds.iter().enumerate().map(value).collect::<Option<Vec<_>>>() else {
        return Values::default();
    };
    pieces[1..].sort_by(|a, b| a.worth.value.total_cmp(&b.worth.value));
    let guessed: f64 = (0..kinds.len()).map(|column| fit.guessed_share(column)).sum();
    Values { pieces, lean_on_guesses: guessed > LEANING * kinds.len() as f64 }
}

/// What the engine makes of each of `kinds` by its moves, in hundreds of centipawns.
fn guesses(rules: &Rules, kinds: &[Kind]) -> Vec<f64> {
    on_width!(&Game::new(rules).core, |core| {
        let evaluator = Evaluator::new(&core.tables);
        let worth = |&kind| f64::from(evaluator.worth(Piece::new(Side::White, kind))) / 100.0;
        kinds.iter().map(worth).collect()
    })
}

fn settled(trial: &Trial) -> impl Iterator<Item = &Stretch> {
    trial.stretches.iter().filter(|stretch| stretch.plies >= SHORTEST)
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
        let Values { pieces: values, lean_on_guesses } = estimate(&rules, trials.iter());
        assert!(!lean_on_guesses);
        assert_eq!(values.iter().map(|it| it.symbol.as_str()).collect::<String>(), "PNBRQ");
        for PieceValue { symbol, worth: Estimate { low, high, .. }, .. } in &values[1..] {
            // One interval in twenty misses, but not by much.
            assert!(
                (0.95 * low..1.05 * high).contains(&worth(symbol)) && high / low < 1.6,
                "{symbol}: {low} to {high}"
            );
        }
        let few = estimate(&rules, trials[..60].iter());
        assert!(
            few.lean_on_guesses
                && few.pieces[1..].iter().all(|it| (1.5..15.0).contains(&it.worth.value)),
            "{few:?}"
        );
        assert!(estimate(&rules, trials[..10].iter()).pieces.is_empty());
        Ok(())
    }
}
