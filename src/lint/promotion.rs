//! Promotions that never happen.

use super::{Findings, Lint, Whose};
use crate::{
    board::Side,
    formats::places::{self, nth},
    rules::{Kind, Occasion, Promotion, Sudden},
};

impl Lint<'_> {
    pub(super) fn promotions(&self, findings: &mut Findings) {
        for kind in self.rules.kinds() {
            let piece = self.rules.piece(kind);
            for (index, rule) in piece.promotions.iter().enumerate() {
                self.promotion(kind, index, rule, findings);
            }
            let Some(rule) = &piece.standing_promotion else {
                self.dead_end(kind, findings);
                continue;
            };
            let works = |side| {
                let stands = self.reach.of(side, kind).stands;
                (!stands.is_empty()).then(|| !(stands & rule.zone[side]).is_empty())
            };
            if let Some(whose) = Whose::failing(works) {
                let path = format!("{}.standing_promotion", places::of_piece(piece));
                let message =
                    format!("{} can never reach its promotion zone", whose.piece(&piece.name));
                findings.warn(&[&path], message, &self.zone_help(rule.zone, whose.side()));
            }
        }
    }

    /// Warns of a pawn that comes to the end of its way, with nothing said of what happens there.
    fn dead_end(&self, kind: Kind, findings: &mut Findings) {
        let piece = self.rules.piece(kind);
        let path = places::of_piece(piece);
        let is_stranded = |side| {
            let career = self.reach.of(side, kind);
            !career.leaves.is_empty() && !(career.stands & !career.leaves).is_empty()
        };
        let has_goal = self.rules.endings.sudden.iter().any(|it| matches!(it, Sudden::Goal(_)));
        if piece.pawn
            && piece.promotions.is_empty()
            && !has_goal
            && self.is_own(&path)
            && !self.places.has(&format!("{path}.promotion"))
            && Side::BOTH.into_iter().any(is_stranded)
        {
            let message = format!("the {} never promotes, and ends with no move", piece.name);
            findings.warn(&[&path], message, "give it a promotion, or write `promotion = false`");
        }
    }

    fn promotion(&self, kind: Kind, index: usize, rule: &Promotion, findings: &mut Findings) {
        let piece = self.rules.piece(kind);
        let path = nth(&format!("{}.promotion", places::of_piece(piece)), index);
        let works = |side: Side| {
            let career = self.reach.of(side, kind);
            let has_zone = !rule.zone[side].is_empty() || rule.zone[!side].is_empty();
            // Of rules that the file did not list one by one, any one will do.
            let promotes =
                career.promotes[index] || !self.is_own(&path) && career.promotes.contains(&true);
            (!career.leaves.is_empty() && has_zone && !rule.to[side].is_empty()).then_some(promotes)
        };
        if let Some(whose) = Whose::failing(works) {
            let (side, name) = (whose.side(), whose.piece(&piece.name));
            if self.reach.of(side, kind).fits[index] {
                // Shogi's pair of rules, forced and then optional, is written alike for every zone.
                if !(rule.optional && rule.on_leaving) {
                    findings.idle(&path, "an earlier promotion takes every move that it fits");
                }
                return;
            }
            let moves = format!("{}.moves", places::of_piece(piece));
            let paths = [&*format!("{path}.zone"), &path, "start", &moves];
            let (message, help) =
                match (self.reach.of(side, kind).stands & rule.zone[side]).is_empty() {
                    true => (
                        format!("{name} can never reach its promotion zone"),
                        self.zone_help(rule.zone, side),
                    ),
                    false => (
                        format!("no move of {name} fits this promotion"),
                        "it applies to a move that ends in the zone".to_owned(),
                    ),
                };
            findings.warn(&paths, message, &help);
        } else if matches!(rule.occasion, Occasion::Capture(victims) if !self.reach.has_any(victims))
        {
            findings.idle(&format!("{path}.victims"), "none of these pieces is ever in play");
        } else if rule.to.0.iter().all(|results| results[..] == [kind])
            && index + 1 == piece.promotions.len()
        {
            findings.idle(&format!("{path}.to"), "the piece only becomes what it is");
        }
    }
}
