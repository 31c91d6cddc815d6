//! Finds rules that load, but cannot be what their author meant.
//!
//! Every finding is certain: [`Reach`] allows the pieces all that they could do on any board, so
//! what it rules out never happens in a game from the start position.

mod castling;
mod endings;
mod families;
mod opening;
mod pieces;
mod promotion;
mod reach;

use self::reach::Reach;
use crate::{
    board::{PerSide, Region, Side},
    error::Error,
    formats::{places::Places, toml},
    game::Rules,
    position::Setup,
    rules::{KindSet, RuleSet},
};

/// The most findings for one game.
const MOST_FINDINGS: usize = 50;

impl Rules {
    /// Warnings of rules that can never apply, and of a game that is decided from the start. Each
    /// has the line of the rules file. They come on top of [`Rules::warnings`], and take longer to
    /// find, since moves are played.
    ///
    /// ```
    /// let rules = rutland::Rules::from_toml(
    ///     "format = 1\nextends = \"chess\"\npieces.P.promotion.zone = \"rank 1\"",
    /// )?;
    /// let warning = &rules.lint()[0];
    /// assert_eq!(warning.message(), "the pawn can never reach its promotion zone");
    /// assert_eq!(warning.line(), Some(3));
    /// # Ok::<(), rutland::Error>(())
    /// ```
    pub fn lint(&self) -> Vec<Error> {
        let (rules, start) = (self.set(), self.start());
        let reach = Reach::new(rules, &start.placement);
        let results = PerSide::from_fn(|side| {
            let mut results = vec![KindSet::NONE; rules.pieces.len()];
            for (old, new) in rules.promotions(side) {
                results[old.index()] = results[old.index()] | KindSet::of(new);
            }
            results
        });
        let lint = Lint { rules, start, reach, results, places: self.places() };
        let mut findings = Findings { places: self.places(), list: Vec::new() };
        lint.pieces(&mut findings);
        lint.promotions(&mut findings);
        lint.castlings(&mut findings);
        lint.families(&mut findings);
        lint.endings(&mut findings);
        opening::check(self, &mut findings);
        findings.list.sort_by_key(Error::line);
        findings.list
    }
}

/// A game under examination.
struct Lint<'r> {
    rules: &'r RuleSet,
    start: &'r Setup,
    reach: Reach,
    /// What each kind can promote to.
    results: PerSide<Vec<KindSet>>,
    places: &'r Places,
}

impl Lint<'_> {
    /// Whether the file itself has the rule at `path`. One that it only inherits may well be idle.
    fn is_own(&self, path: &str) -> bool {
        self.places.is_own(path)
    }

    /// The kinds that something promotes to.
    fn promoted(&self) -> KindSet {
        self.results.0.iter().flatten().fold(KindSet::NONE, |all, &kinds| all | kinds)
    }

    fn words(&self, region: Region) -> String {
        toml::write_region(region, &self.rules.shape)
    }

    fn zone_help(&self, zones: PerSide<Region>, side: Side) -> String {
        format!("for {side} it is `{}`, and no move leads there", self.words(zones[side]))
    }

    /// Whether `regions` were written once, for both sides.
    fn is_symmetric(&self, regions: PerSide<Region>) -> bool {
        self.rules.for_both(regions[Side::White]) == regions
    }
}

/// The sides for which a rule fails.
#[derive(Clone, Copy, PartialEq)]
enum Whose {
    /// All that it concerns.
    Both,
    Only(Side),
}

impl Whose {
    /// `works` is `None` for a side that the rule does not concern.
    fn failing(works: impl Fn(Side) -> Option<bool>) -> Option<Self> {
        match Side::BOTH.map(works) {
            [Some(false), Some(true)] => Some(Self::Only(Side::White)),
            [Some(true), Some(false)] => Some(Self::Only(Side::Black)),
            sides => sides.contains(&Some(false)).then_some(Self::Both),
        }
    }

    /// `the pawn`, or `White's pawn`.
    fn piece(self, name: &str) -> String {
        match self {
            Self::Both => format!("the {name}"),
            Self::Only(side) => format!("{side}'s {name}"),
        }
    }

    /// The first of the sides.
    fn side(self) -> Side {
        if self == Self::Only(Side::Black) { Side::Black } else { Side::White }
    }
}

struct Findings<'r> {
    places: &'r Places,
    list: Vec<Error>,
}

impl Findings<'_> {
    /// Warns at the first of `paths` that the file has. A rule that it inherits is most likely
    /// spoilt by its start position or its board.
    fn warn(&mut self, paths: &[&str], message: String, help: &str) {
        if self.list.len() == MOST_FINDINGS {
            return;
        }
        let mut paths = paths.iter().chain(&["start", "board", Places::GAME]);
        let place = paths.find_map(|path| self.places.get(path));
        let warning = Error::rules(message).with_help(help).into_warning();
        let warning = place.into_iter().fold(warning, Error::at);
        if !self.list.contains(&warning) {
            self.list.push(warning);
        }
    }

    /// Warns that the rule at `path`, if the file itself has it, does nothing, `because` of a fact.
    fn idle(&mut self, path: &str, because: &str) {
        if self.places.is_own(path) {
            let message = format!("this rule has no effect, since {because}");
            self.warn(&[path], message, "delete it, or add what it needs");
        }
    }
}
