//! The few traits of a game's rules that change what good play looks like.

use crate::rules::{Assumptions, RuleSet, Sudden, Verdict};

/// A game has exactly one of the first three, and a `Plain` game any of the others as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameClass {
    /// Pieces capture, and it is good to have them.
    Plain,
    /// A side wins by losing its pieces or its king.
    Losing,
    /// Nothing captures: pieces are placed, flipped or shut in.
    Placing,
    /// Captured pieces return.
    Hands,
    /// Checks are counted.
    Checks,
    /// A capture destroys the capturer.
    Blasts,
    /// A side that can capture must.
    Forced,
    /// A piece wins by arriving somewhere.
    Goal,
}

impl GameClass {
    pub const ALL: [Self; 8] = [
        Self::Plain,
        Self::Losing,
        Self::Placing,
        Self::Hands,
        Self::Checks,
        Self::Blasts,
        Self::Forced,
        Self::Goal,
    ];

    /// Those that `rules` have, the basic one first.
    pub fn of(rules: &RuleSet) -> Vec<Self> {
        match [Self::Placing, Self::Losing].into_iter().find(|class| class.fits(rules)) {
            Some(class) => vec![class],
            None => Self::ALL.into_iter().filter(|class| class.fits(rules)).collect(),
        }
    }

    fn fits(self, rules: &RuleSet) -> bool {
        let (endings, mut sudden) = (&rules.endings, rules.endings.sudden.iter());
        let lacks = |these| !rules.assumptions().intersects(these);
        match self {
            Self::Plain => true,
            Self::Losing => {
                endings.checkmate == Verdict::Win
                    || sudden.any(
                        |ending| matches!(ending, Sudden::Extinction(rule) if rule.verdict == Verdict::Win),
                    )
            }
            Self::Placing => {
                let mut ways = rules.pieces.iter().flat_map(|piece| &piece.moves);
                !ways.any(|way| way.capture.allows_capture() || way.captures_aside())
            }
            Self::Hands => lacks(Assumptions::CAPTURES_ARE_FINAL | Assumptions::NOTHING_IS_HELD),
            Self::Checks => endings.checks_to_win().is_some(),
            Self::Blasts => lacks(Assumptions::BYSTANDERS_SURVIVE),
            Self::Forced => lacks(Assumptions::CAPTURES_ARE_OPTIONAL),
            Self::Goal => sudden.any(|ending| matches!(ending, Sudden::Goal(_))),
        }
    }
}
