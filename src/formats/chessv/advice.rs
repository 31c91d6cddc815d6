//! Warnings about a finished game.

use super::{machine::Machine, rules::Rule};
use crate::{
    error::Fault,
    rules::{Placement, RuleSet, worth},
};

/// A script's value for a piece is suspect if it is this many times too high or too low.
const TOLERANCE: f32 = 3.5;

impl Machine<'_> {
    pub fn check_values(&mut self, set: &RuleSet) {
        let mut warnings = Vec::new();
        for piece in self.pieces.iter().filter(|piece| piece.values.iter().any(Option::is_some)) {
            let Some(entry) = piece.kind.map(|kind| set.piece(kind)) else { continue };
            // What a piece can become, or what rests on it, may outweigh its moves.
            if entry.royal || !entry.promotions.is_empty() {
                continue;
            }
            let worth = worth::estimate(&entry.moves, &set.shape);
            let plausible = worth / TOLERANCE..=worth * TOLERANCE;
            let mut values = piece.values.iter().flatten();
            if let Some((value, span)) =
                values.find(|(value, _)| !plausible.contains(&(*value as f32)))
            {
                let (name, rounded) = (&entry.name, (worth / 50.0).round() * 50.0);
                let message =
                    format!("the {name} is valued at {value}, but is worth about {rounded}");
                let help = "Rutland computes the values of pieces, and ignores this one";
                warnings.push(Fault::new(span.clone(), message).with_help(help));
            }
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// Replacement limits the number of a kind, and a limit binds every other promotion too.
    pub fn check_stock(&mut self, set: &RuleSet, start: &Placement) {
        let (mut replaces, mut outcomes) = (false, Vec::new());
        for &rule in &self.in_force {
            match &self.rules[rule] {
                Rule::Replacement { piece, .. } => replaces |= self.pieces[*piece].kind.is_some(),
                Rule::Promotion { to, .. } => outcomes.extend(to.iter().cloned()),
                Rule::Changes(changes) => {
                    outcomes.extend(changes.iter().map(|change| change.becomes.clone()));
                }
                _ => {}
            }
        }
        for (piece, span) in outcomes.into_iter().filter(|_| replaces) {
            let Some(kind) = self.pieces[piece].kind else { continue };
            let (entry, mut pieces) = (set.piece(kind), start.pieces.iter());
            if entry.limit.0 != [None; 2] && pieces.any(|placed| placed.piece.kind() == kind) {
                let message =
                    format!("a piece can become a {} here only while one is lost", entry.name);
                let help = "with promotion by replacement, no kind outgrows its starting number";
                self.warn(Fault::new(span, message).with_help(help));
            }
        }
    }
}
