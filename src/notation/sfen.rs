//! Shogi's SFEN.

use super::fen::{self, Written};
use crate::{board::Side, position::Setup, rules::RuleSet};

/// The first player is `b`, and the number counts half-moves.
pub(crate) fn write(setup: &Setup, rules: &RuleSet) -> String {
    let mut hands = String::new();
    for run in setup.placement.held.chunk_by(|left, right| left == right) {
        hands.extend((run.len() > 1).then(|| run.len().to_string()));
        hands += &rules.symbol(run[0]);
    }
    format!(
        "{} {} {} {}",
        Written::of(setup, rules).board,
        if setup.side == Side::White { 'b' } else { 'w' },
        if hands.is_empty() { "-" } else { &hands },
        fen::ply(setup) + 1,
    )
}
