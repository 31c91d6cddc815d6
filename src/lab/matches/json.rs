//! The result of a match as JSON. `docs/matches.md` lists its keys.

use serde::Serialize;

use super::report::MatchReport;
use crate::lab::statistics::Tally;

#[derive(Serialize)]
struct Report<'a> {
    first: &'a str,
    second: &'a str,
    seed: u64,
    complete: bool,
    #[serde(flatten)]
    figures: Figures,
    sprt: Option<Test>,
    variants: Vec<Variant<'a>>,
    forfeits: Vec<Forfeit<'a>>,
    skipped: Vec<Skipped<'a>>,
}

#[derive(Serialize)]
struct Figures {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    score: Option<f64>,
    score_error: Option<f64>,
    elo: Option<f64>,
    elo_error: Option<f64>,
}

#[derive(Serialize)]
struct Test {
    elo0: f64,
    elo1: f64,
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<String>,
}

#[derive(Serialize)]
struct Variant<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct Forfeit<'a> {
    round: u64,
    variant: &'a str,
    engine: &'a str,
    reason: String,
    detail: &'a str,
}

#[derive(Serialize)]
struct Skipped<'a> {
    name: &'a str,
    reason: &'a str,
}

fn figures(tally: &Tally) -> Figures {
    Figures {
        games: tally.games(),
        wins: tally.wins(),
        draws: tally.draws(),
        losses: tally.losses(),
        pairs: tally.pairs,
        score: tally.score(),
        score_error: tally.score_error(),
        elo: tally.elo(),
        elo_error: tally.elo_error(),
    }
}

impl MatchReport {
    /// The figures, as `rutland match --json` prints them.
    pub fn to_json(&self) -> String {
        let sprt = self.sprt.map(|sprt| Test {
            elo0: sprt.elo0,
            elo1: sprt.elo1,
            llr: sprt.llr(&self.total),
            lower: sprt.lower,
            upper: sprt.upper,
            accepted: self.verdict().map(|hypothesis| format!("{hypothesis:?}")),
        });
        let variants =
            self.variants.iter().map(|(name, it)| Variant { name, figures: figures(it) });
        let forfeits = self.forfeits.iter().map(|forfeit| Forfeit {
            round: forfeit.number,
            variant: &self.variants[forfeit.variant].0,
            engine: &self.names[forfeit.participant],
            reason: forfeit.offence.to_string(),
            detail: &forfeit.detail,
        });
        let report = Report {
            first: &self.names[0],
            second: &self.names[1],
            seed: self.seed,
            complete: self.is_complete(),
            figures: figures(&self.total),
            sprt,
            variants: variants.collect(),
            forfeits: forfeits.collect(),
            skipped: self.skipped.iter().map(|(name, reason)| Skipped { name, reason }).collect(),
        };
        serde_json::to_string(&report).expect("plain data")
    }
}
