//! The start positions of games whose rules shuffle the pieces.

use fastrand::Rng;

use crate::{Game, Rules, error::Result};

/// Some rules, and where their games start.
///
/// From a `&Rules` it draws a start for each game if the rules shuffle the pieces, and otherwise has
/// the only one.
///
/// ```
/// use rutland::{
///     Rules,
///     lab::{SelfPlay, Starts},
/// };
///
/// let rules = Rules::builtin("chess960")?;
/// let from_all = SelfPlay::new(&rules);
/// let from_one = SelfPlay::new(Starts::only(&rules, 0)?);
/// assert!(Starts::only(&rules, 960).is_err());
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Starts {
    rules: Rules,
    only: Option<u64>,
}

impl From<&Rules> for Starts {
    fn from(rules: &Rules) -> Self {
        Self { rules: rules.clone(), only: None }
    }
}

impl Starts {
    /// Always the start with `number`, as [`Game::from_start`] counts them.
    pub fn only(rules: &Rules, number: u64) -> Result<Self> {
        Game::from_start(rules, number)?;
        Ok(Self { rules: rules.clone(), only: Some(number) })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn are_drawn(&self) -> bool {
        self.only.is_none() && self.rules.start_count() > 1
    }

    /// A start, with its number if the rules have several. Only a draw uses up random numbers.
    pub(super) fn next(&self, random: &mut Rng) -> (Game, Option<u64>) {
        let drawn = self.are_drawn().then(|| self.rules.start_for_seed(random.u64(..)));
        let number = drawn.or(self.only).filter(|_| self.rules.start_count() > 1);
        match number.and_then(|number| Game::from_start(&self.rules, number).ok()) {
            Some(game) => (game, number),
            None => (Game::new(&self.rules), None),
        }
    }

    /// Words that can follow "games", where there are several starts.
    pub(super) fn describe(&self) -> String {
        match self.only {
            _ if self.rules.start_count() == 1 => String::new(),
            Some(number) => format!(" from start {number}"),
            None => " from shuffled starts".to_owned(),
        }
    }
}
