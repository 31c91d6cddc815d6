//! The format's two kinds of promotion, the pawn's and the shogi piece's, as one list of rules.

use super::{Face, Lowering};
use crate::{
    board::{Offset, PerSide, Region, Side},
    formats::fairy_ini::slots::{self, Slot},
    rules::{Capability, Kind, KindSet, Occasion, Promotion, RuleSet, StandingPromotion, Symmetry},
};

impl Lowering<'_> {
    pub(super) fn add_promotions(&self, rules: &mut RuleSet) {
        let settings = &self.settings.promotion;
        let counted = |slot| {
            settings.limits.get(&slot).is_some_and(|&limit| limit > 0)
                || self.settings.drops.not_doubled == Some(slot)
        };
        for (face, piece) in self.each_piece(rules) {
            piece.counts_as = face.front.and(self.front(face.slot)).filter(|_| counted(face.slot));
            piece.limit = PerSide::both(
                settings
                    .limits
                    .get(&face.slot)
                    .copied()
                    .filter(|&limit| limit > 0 && piece.counts_as.is_none()),
            );
            if settings.in_place && face.slot == slots::PAWN {
                piece.standing_promotion =
                    Some(StandingPromotion { zone: self.fit(settings.region), to: self.results() });
            } else if !piece.moves.is_empty() {
                let offered =
                    self.pawn_rules(face).into_iter().chain(self.turning_rule(face)).collect();
                piece.promotions = self.avoiding_dead_ends(face.slot, offered);
                let may_enter_en_passant =
                    |rule: &Promotion| rule.zone != self.ranks(|rank| rank == self.shape.ranks);
                let takes_en_passant = piece.moves.iter().any(|way| way.en_passant)
                    && self.settings.pieces.double_step_region != PerSide::default();
                piece.promotions.iter_mut().for_each(|rule| {
                    rule.by_en_passant = !(takes_en_passant && may_enter_en_passant(rule))
                });
            }
        }
    }

    fn results(&self) -> PerSide<Vec<Kind>> {
        let results = |slots: &KindSet| {
            slots::all()
                .rev()
                .filter(|&slot| slots.contains(slot))
                .filter_map(|slot| self.front(slot))
                .collect()
        };
        self.settings.promotion.results.map(results)
    }

    /// The faces that `face` can be turned to.
    fn other_faces(&self, face: Face) -> Vec<Kind> {
        let demotes = self.settings.promotion.demotion && face.slot != slots::PAWN;
        self.back(face.slot)
            .into_iter()
            .chain(face.front.filter(|_| demotes).and_then(|front| self.front(front)))
            .collect()
    }

    /// Promotion on entering the zone. A pawn is turned over only so, and never on leaving it.
    fn pawn_rules(&self, face: Face) -> Vec<Promotion> {
        let settings = &self.settings.promotion;
        let (is_pawn, faces) = (face.slot == slots::PAWN, self.other_faces(face));
        let zone = PerSide::from_fn(|side| {
            if is_pawn || settings.pawn_types[side].contains(face.slot) {
                settings.region[side]
            } else {
                Region::NONE
            }
        });
        let rule = |occasion, faces: &[Kind]| {
            let optional =
                !settings.pawns_must && (is_pawn || faces.is_empty() || !settings.pieces_must);
            let to = self.results().map(|results| [&results[..], faces].concat());
            Promotion { occasion, optional, ..Promotion::new(self.fit(zone), to) }
        };
        let mut rules = match settings.on_capture && !faces.is_empty() {
            true => {
                vec![rule(Occasion::Capture(KindSet::ALL), &faces), rule(Occasion::AnyMove, &[])]
            }
            false => vec![rule(Occasion::AnyMove, &faces)],
        };
        rules.retain(|rule| {
            rule.zone != PerSide::default() && !(rule.optional && rule.to == PerSide::default())
        });
        rules
    }

    /// Promotion and demotion on a move into, within or out of the zone.
    fn turning_rule(&self, face: Face) -> Option<Promotion> {
        let settings = &self.settings.promotion;
        let (faces, zone) = (self.other_faces(face), self.fit(settings.region));
        (face.slot != slots::PAWN && !faces.is_empty() && zone != PerSide::default()).then(|| {
            Promotion {
                on_leaving: zone != PerSide::both(Region::ALL),
                occasion: if settings.on_capture {
                    Occasion::Capture(KindSet::ALL)
                } else {
                    Occasion::AnyMove
                },
                optional: !settings.pieces_must,
                ..Promotion::new(zone, PerSide::both(faces))
            }
        })
    }

    /// The squares from which `slot` has no quiet move, if the game forbids going there.
    pub(super) fn dead_ends(&self, slot: Slot) -> PerSide<Region> {
        let settings = &self.settings.pieces;
        let shortest = |way: &Capability| {
            let legs = way.via.iter().map(|&(leg, _)| leg).chain([way.leg]);
            legs.flat_map(|leg| std::iter::repeat_n(leg.step, leg.min.into()))
                .fold(Offset::ZERO, |sum, step| sum + step)
        };
        let quiet = settings.types[&slot]
            .moves
            .iter()
            .filter(|way| way.capture.allows_quiet() && !way.first_move);
        let leaps: Vec<_> = quiet.map(shortest).collect();
        let is_stuck = |side, square| {
            leaps
                .iter()
                .all(|&leap| self.shape.step(square, Symmetry::Rotate.offset(side, leap)).is_none())
        };
        PerSide::from_fn(|side| {
            if settings.immobility_illegal {
                self.shape.filter(|square| is_stuck(side, square))
            } else {
                Region::NONE
            }
        })
    }

    /// `rules`, after the rules that force a promotion, or bar the move, at a dead end.
    fn avoiding_dead_ends(&self, slot: Slot, rules: Vec<Promotion>) -> Vec<Promotion> {
        let mut left = self.dead_ends(slot);
        let within =
            |a: PerSide<Region>, b: PerSide<Region>| PerSide::from_fn(|side| a[side] & b[side]);
        let mut forced = Vec::new();
        for rule in &rules {
            let forcing = |zone, from| Promotion {
                zone,
                from,
                on_leaving: false,
                optional: false,
                ..rule.clone()
            };
            let (inside, outside) =
                (within(left, rule.zone), within(left, rule.zone.map(|&zone| !zone)));
            if rule.optional {
                forced.push(forcing(inside, rule.from));
            }
            if rule.on_leaving {
                forced.push(forcing(outside, rule.zone));
            }
            if rule.occasion == Occasion::AnyMove {
                left = outside;
            } else if !rule.optional {
                forced.push(forcing(inside, rule.from));
            }
        }
        forced.push(Promotion::new(left, PerSide::default()));
        forced.retain(|rule| Side::BOTH.iter().any(|&side| !rule.zone[side].is_empty()));
        [forced, rules].concat()
    }
}
