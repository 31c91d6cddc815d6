//! A study as JSON. `docs/lab.md` lists its keys.

use serde::{Serialize, Serializer};

use super::{
    estimate::Estimate,
    findings::{Findings, ending_name},
};
use crate::solver::Force;

#[derive(Serialize)]
struct Study<'a> {
    games: u64,
    white_wins: u64,
    draws: u64,
    black_wins: u64,
    piece_values: Object<Rounded>,
    uneven_games: usize,
    nodes: u64,
    shares: Object<Rounded>,
    moves: Moves,
    branching_factor: f64,
    endings: Object<u64>,
    mating_material: Object<Option<u32>>,
    warnings: &'a [String],
    seed: u64,
}

#[derive(Serialize)]
struct Rounded {
    value: f64,
    low: f64,
    high: f64,
}

#[derive(Serialize)]
struct Moves {
    median: usize,
    low: usize,
    high: usize,
}

/// Its keys keep their order.
struct Object<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

fn round(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

fn rounded(Estimate { value, low, high }: Estimate) -> Rounded {
    Rounded { value: round(value), low: round(low), high: round(high) }
}

pub(super) fn write(found: &Findings, forces: &[Force], warnings: &[String], seed: u64) -> String {
    let [black_wins, draws, white_wins] = found.results;
    let shares = [("white_wins", white_wins), ("draws", draws), ("black_wins", black_wins)];
    let shares = shares.map(|(key, count)| (key.to_owned(), rounded(found.share(count))));
    let values =
        found.values.pieces.iter().map(|piece| (piece.symbol.clone(), rounded(piece.worth)));
    let endings = found.endings.iter().map(|&(reason, count)| (ending_name(reason), count));
    let mates =
        forces.iter().filter_map(|it| Some((it.ending.as_ref()?.material.clone(), it.mates_in())));
    let study = Study {
        games: found.games(),
        white_wins,
        draws,
        black_wins,
        piece_values: Object(values.collect()),
        uneven_games: found.uneven_games,
        nodes: found.pace.even,
        shares: Object(shares.into()),
        moves: Moves { median: found.moves(0.5), low: found.moves(0.1), high: found.moves(0.9) },
        branching_factor: round(found.branching),
        endings: Object(endings.collect()),
        mating_material: Object(mates.collect()),
        warnings,
        seed,
    };
    serde_json::to_string(&study).expect("plain data")
}
