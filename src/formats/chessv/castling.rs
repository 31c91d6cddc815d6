//! Castling rules, and the calls that fill them.

use super::{
    Result, Span,
    machine::Machine,
    rules::Rule,
    value::{Call, Signature, Spanned},
};
use crate::{
    board::{Side, Square},
    error::Fault,
    rules::{CastlingMove, Kind, KindSet, Placement},
};

pub(super) const FUNCTIONS: &[Signature] = &[
    ("AddCastlingRule", ""),
    ("AddFlexibleCastlingRule", ""),
    ("CastlingMove", "player, kingFrom, kingTo, partnerFrom, partnerTo, letter"),
    ("FlexibleCastlingMove", "player, kingFrom, nearestKingTo, partnerFrom, letter[, ontoPartner]"),
];

/// One castling rule.
pub(super) struct Castlings {
    pub is_flexible: bool,
    /// The most squares that a flexible king goes, though it may always go to its nearest stop.
    pub reach: u32,
    pub entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub side: Side,
    pub king_from: Square,
    /// Under a flexible rule, the nearest stop.
    pub king_to: Square,
    pub partner_from: Square,
    pub landing: Landing,
    pub letter: char,
    pub span: Span,
}

/// Where the two pieces end.
#[derive(Clone, Copy)]
pub(super) enum Landing {
    /// The partner goes here.
    Fixed(Square),
    /// The king goes up to the partner, or onto its square, and the partner lands just behind it.
    Flexible { onto_partner: bool },
}

impl Castlings {
    pub fn new(is_flexible: bool) -> Self {
        Self { is_flexible, reach: u32::MAX, entries: Vec::new() }
    }

    /// Each way to castle, with the place that asks for it.
    pub fn ways(&self, start: &Placement) -> Result<Vec<(CastlingMove, Span)>> {
        let mut ways = Vec::new();
        for entry in &self.entries {
            let Entry { side, king_from, partner_from, letter, .. } = *entry;
            let king = entry.starter(start, king_from)?;
            let partners = KindSet::of(entry.starter(start, partner_from)?);
            ways.extend(entry.ends(self.reach).into_iter().map(|(king_to, partner_to)| {
                let way = CastlingMove {
                    side,
                    king,
                    king_from,
                    king_to,
                    partners,
                    partner_from,
                    partner_to,
                    letter,
                };
                (way, entry.span.clone())
            }));
        }
        Ok(ways)
    }
}

impl Entry {
    pub fn starter(&self, start: &Placement, square: Square) -> Result<Kind> {
        let (piece, side) = (start.at(square), self.side);
        (piece.is_piece() && piece.side() == side).then(|| piece.kind()).ok_or_else(|| {
            Fault::new(self.span.clone(), format!("{side} has no piece on {square} to castle with"))
                .with_help("castling squares are absolute; player 0 is White and 1 is Black")
        })
    }

    /// Each pair of squares on which the king and its partner can end.
    fn ends(&self, reach: u32) -> Vec<(Square, Square)> {
        let onto_partner = match self.landing {
            Landing::Fixed(partner_to) => return vec![(self.king_to, partner_to)],
            Landing::Flexible { onto_partner } => onto_partner,
        };
        let from = self.king_from.file();
        let nearest = from.abs_diff(self.king_to.file());
        let farthest = from.abs_diff(self.partner_from.file()) - u8::from(!onto_partner);
        let along = |distance| toward(self.king_from, self.partner_from, distance);
        (nearest..=farthest)
            .filter(|&distance| distance == nearest || u32::from(distance) <= reach)
            .map(|distance| (along(distance), along(distance - 1)))
            .collect()
    }
}

/// The square `distance` from `from` along its rank, no farther than `goal`.
pub(super) fn toward(from: Square, goal: Square, distance: u8) -> Square {
    let file =
        if goal.file() > from.file() { from.file() + distance } else { from.file() - distance };
    Square::at(file, from.rank())
}

impl Machine<'_> {
    pub fn call_castling_function(&mut self, name: &str, call: &Call) -> Result<()> {
        const STEPS: usize = 1000;
        self.spend(STEPS, &call.span)?;
        let is_flexible = name.contains("Flexible");
        if name.starts_with("Add") {
            self.add_rule(Rule::Castling(Castlings::new(is_flexible)));
            return Ok(());
        }
        let entry = self.read_entry(call, is_flexible)?;
        for &rule in self.in_force.iter().rev() {
            if let Rule::Castling(castlings) = &mut self.rules[rule]
                && (castlings.is_flexible || !is_flexible)
            {
                castlings.entries.push(entry);
                return Ok(());
            }
        }
        let help = format!("call `Add{}Rule();` first", name.trim_end_matches("Move"));
        Err(call.name.fault("there is no castling rule to add this to").with_help(help))
    }

    fn read_entry(&self, call: &Call, is_flexible: bool) -> Result<Entry> {
        let square = |index: usize| {
            let (argument, shape) = (&call.arguments[index], &self.set.shape);
            match argument.text()?.parse().map_err(|error| argument.locate(error))? {
                square if shape.contains(square) => Ok(square),
                square => Err(argument.fault(format!("{square} is not on the {shape} board"))),
            }
        };
        let side = Side::BOTH[call.arguments[0].number_in(0..=1)? as usize];
        let (king_from, king_to, partner_from) = (square(1)?, square(2)?, square(3)?);
        let (landing, letter) = if is_flexible {
            let is_between = king_from < king_to && king_to <= partner_from
                || partner_from <= king_to && king_to < king_from;
            if !is_between || king_from.rank() != partner_from.rank() {
                let message = "the king's nearest stop must lie on the rank between the two pieces";
                return Err(call.arguments[2].fault(message));
            }
            let onto_partner = call.optional(5, Spanned::flag)?.unwrap_or(false);
            (Landing::Flexible { onto_partner }, call.arguments[4].letter()?)
        } else {
            (Landing::Fixed(square(4)?), call.arguments[5].letter()?)
        };
        let (letter, span) = (cased(side, letter), call.span.clone());
        Ok(Entry { side, king_from, king_to, partner_from, landing, letter, span })
    }
}

/// A FEN tells whose right a letter is by its case.
pub(super) fn cased(side: Side, letter: char) -> char {
    if side == Side::White { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}
