//! The score of a match.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use super::game::MatchGame;
use crate::lab::{
    play::Offence,
    statistics::{Hypothesis, Sprt, Tally},
};

/// The result of a [`Match`](super::Match), or its result so far. It prints as a report.
#[derive(Clone, Debug)]
pub struct MatchReport {
    pub(super) names: [String; 2],
    pub(super) seed: u64,
    pub(super) sprt: Option<Sprt>,
    pub(super) total: Tally,
    pub(super) variants: Vec<(String, Tally)>,
    pub(super) forfeits: Vec<Forfeit>,
    /// The variants that were left out, each with the reason.
    pub(super) skipped: Vec<(String, String)>,
    planned_pairs: Option<u64>,
    /// The half-points of each pair of which only one game is over.
    open_pairs: HashMap<u64, u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Forfeit {
    pub number: u64,
    pub variant: usize,
    pub participant: usize,
    pub offence: Offence,
    pub detail: String,
}

impl MatchReport {
    pub(super) fn new<'v>(
        names: [String; 2],
        variants: impl Iterator<Item = &'v str>,
        skipped: Vec<(String, String)>,
        sprt: Option<Sprt>,
        planned_pairs: Option<u64>,
        seed: u64,
    ) -> Self {
        let variants = variants.map(|name| (name.to_owned(), Tally::default())).collect();
        let (total, forfeits, open_pairs) = Default::default();
        Self { names, seed, sprt, total, variants, forfeits, skipped, planned_pairs, open_pairs }
    }

    pub(super) fn add(&mut self, game: &MatchGame) {
        let half_points = game.played.ending.half_points(game.first_side);
        let other = self.open_pairs.remove(&game.pair);
        if other.is_none() {
            self.open_pairs.insert(game.pair, half_points);
        }
        self.total.add(half_points, other);
        self.variants[game.variant].1.add(half_points, other);
        self.forfeits.extend(game.forfeit().map(|(side, offence, detail)| Forfeit {
            number: game.number(),
            variant: game.variant,
            participant: usize::from(side != game.first_side),
            offence,
            detail: detail.to_owned(),
        }));
    }

    /// The results in all variants together.
    pub fn tally(&self) -> &Tally {
        &self.total
    }

    /// The games that the budget allows, if it counts them.
    pub fn planned_games(&self) -> Option<u64> {
        self.planned_pairs.map(|pairs| pairs.saturating_mul(2))
    }

    /// What the sequential test has accepted, if there is one.
    pub fn verdict(&self) -> Option<Hypothesis> {
        self.sprt?.verdict(&self.total)
    }

    /// Whether all planned games are over, or the sequential test has decided.
    pub fn is_complete(&self) -> bool {
        self.verdict().is_some() || self.planned_games() == Some(self.total.games())
    }

    fn forfeits_by(&self, participant: usize) -> String {
        let mut counts = BTreeMap::<_, u64>::new();
        for forfeit in self.forfeits.iter().filter(|it| it.participant == participant) {
            *counts.entry(forfeit.offence).or_default() += 1;
        }
        let kinds: Vec<_> = counts.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
        if kinds.is_empty() { "none".to_owned() } else { kinds.join(", ") }
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { names: [first, second], seed, total, .. } = self;
        writeln!(f, "{first} against {second}, seed {seed}")?;
        let width = self.variants.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (name, tally) in &self.variants {
            writeln!(f, "  {name:width$}  {tally}")?;
        }
        let is_cut = self.planned_pairs.is_some() && !self.is_complete();
        let cut = if is_cut { " (stopped early)" } else { "" };
        writeln!(f, "{} games{cut}: {total}", total.games())?;
        writeln!(f, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", total.pairs)?;
        if let Some(sprt @ Sprt { elo0, elo1, lower, upper }) = self.sprt {
            let verdict =
                self.verdict().map_or("undecided".to_owned(), |it| format!("{it:?} accepted"));
            write!(f, "SPRT of H0 {elo0} against H1 {elo1} Elo: ")?;
            writeln!(f, "LLR {:.2} ({lower:.2}, {upper:.2}), {verdict}", sprt.llr(total))?;
        }
        for (participant, name) in self.names.iter().enumerate() {
            writeln!(f, "Forfeits by {name}: {}", self.forfeits_by(participant))?;
        }
        self.skipped.iter().try_for_each(|(name, reason)| writeln!(f, "Left out {name}: {reason}"))
    }
}
