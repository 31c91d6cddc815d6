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
    /// A side loses with the last piece of some kinds.
    Extinction,
    /// A turn has several moves.
    Turns,
    /// Pieces change sides.
    Turncoats,
    /// The board is far smaller than that of chess, or far larger.
    Small,
    Large,
    /// The armies start near each other.
    Short,
    /// A drop can force a capture.
    Baits,
}

/// The most squares of a small board, and the fewest of a large one.
const SMALL: usize = 48;
const LARGE: usize = 81;
/// The most ranks of a short one.
const SHORT: u8 = 6;

impl GameClass {
    pub const ALL: [Self; 15] = [
        Self::Plain,
        Self::Losing,
        Self::Placing,
        Self::Hands,
        Self::Checks,
        Self::Blasts,
        Self::Forced,
        Self::Goal,
        Self::Extinction,
        Self::Turns,
        Self::Turncoats,
        Self::Small,
        Self::Large,
        Self::Short,
        Self::Baits,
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
        let squares = || rules.shape.frame().squares().count();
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
            Self::Extinction => sudden.any(|ending| matches!(ending, Sudden::Extinction(_))),
            Self::Turns => rules.turns.is_some(),
            Self::Turncoats => lacks(Assumptions::PIECES_KEEP_SIDES),
            Self::Small => squares() <= SMALL,
            Self::Large => squares() >= LARGE,
            Self::Short => rules.shape.ranks <= SHORT,
            Self::Baits => Self::Hands.fits(rules) && Self::Forced.fits(rules),
        }
    }
}
