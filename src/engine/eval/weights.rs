//! What each term is worth.
//!
//! `weights.txt` has a row for each [`Term`] and a column for each [`GameClass`], with centipawns for
//! the opening and the endgame. A game's weight is the sum over its classes. `tools/fit` writes it.

use std::ops::{Index, IndexMut};

use super::{
    tapered::{GRAINS, Tapered},
    terms::Term,
};
use crate::engine::class::GameClass;

pub(super) const TABLE: &str = include_str!("weights.txt");

/// No weight is beyond this many grains either way, so that no sum of them overflows.
pub(super) const GREATEST: i32 = 2_000 * GRAINS;

/// Weights fitted to one game: the names of terms, each with its grains for opening and endgame.
pub(crate) type Tuning = Vec<(String, [i32; 2])>;

#[derive(Clone)]
pub(super) struct Weights([Tapered; Term::ALL.len()]);

impl Weights {
    pub fn new(classes: &[GameClass]) -> Self {
        let mut weights = Self([Tapered::default(); _]);
        for (&term, row) in Term::ALL.iter().zip(TABLE.lines().skip(1)) {
            let grains = |text: &str| {
                (text.parse::<f32>().expect("a weight is a number") * GRAINS as f32) as i32
            };
            let cells: Vec<_> = row.split_whitespace().skip(1).map(grains).collect();
            for column in classes.iter().map(|&class| 2 * class as usize) {
                weights[term] += Tapered::new(cells[column], cells[column + 1]);
            }
        }
        weights
    }

    /// A term that `tuning` does not name counts for nothing: a network from before that term has
    /// learnt to do without it.
    pub fn tuned(tuning: &Tuning) -> Self {
        let weight = |term: Term| {
            let (_, parts) = tuning.iter().find(|(known, _)| known == term.stored_name())?;
            let [opening, endgame] = parts.map(|grains| grains.clamp(-GREATEST, GREATEST));
            Some(Tapered::new(opening, endgame))
        };
        Self(std::array::from_fn(|index| weight(Term::ALL[index]).unwrap_or_default()))
    }

    /// The sum of each term times its amount.
    pub fn sum(&self, amounts: &[(Term, f32)]) -> Tapered {
        amounts
            .iter()
            .fold(Tapered::default(), |sum, &(term, amount)| sum + self[term].scaled(amount))
    }
}

impl Index<Term> for Weights {
    type Output = Tapered;

    #[inline(always)]
    fn index(&self, term: Term) -> &Tapered {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Weights {
    fn index_mut(&mut self, term: Term) -> &mut Tapered {
        &mut self.0[term as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tuning_gives_no_weight_to_a_term_that_it_does_not_name() {
        let weights = Weights::tuned(&vec![("Guarded".to_owned(), [3, 4])]);
        let weighed = Term::ALL.iter().filter(|&&term| weights[term] != Tapered::default());
        assert_eq!(Vec::from_iter(weighed), [&Term::Protected]);
        assert_eq!(weights[Term::Protected].parts(), [3, 4]);
    }

    #[test]
    fn the_table_lists_the_classes_and_terms_in_their_order() {
        let mut rows = TABLE.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
        assert_eq!(rows.next().unwrap(), GameClass::ALL.map(|class| format!("{class:?}")));
        let shapes: Vec<_> = rows.map(|row| (row[0].to_owned(), row.len() - 1)).collect();
        let expected =
            Term::ALL.iter().map(|term| (term.stored_name().to_owned(), 2 * GameClass::ALL.len()));
        assert_eq!(shapes, expected.collect::<Vec<_>>());
    }
}
