//! Notes where a script makes the pieces and rules of a finished game.

use super::{Span, machine::Machine, rules::Rule};
use crate::{
    formats::places::{self, Places, nth},
    rules::RuleSet,
};

impl Machine<'_> {
    pub fn places(&self, set: &RuleSet, start_span: &Span) -> Places {
        // What the base supplies has the span of the game's name.
        let own = |span: &Span| (*span != self.game.name.span).then(|| span.clone());
        let mut places = Places::new(self.source);
        places.mark(Places::GAME, Some(self.game.name.span.clone()));
        places.mark("start", own(start_span));
        for piece in &self.pieces {
            let Some(entry) = piece.kind.map(|kind| set.piece(kind)) else { continue };
            let path = places::of_piece(entry);
            places.mark(&path, own(&piece.span));
            for way in piece.moves.iter().map(|&way| &self.moves[way]) {
                let first = way.lower(set).unwrap_or_default().into_iter().next();
                let index = first.and_then(|first| {
                    let mut known = entry.moves.iter();
                    known.position(|it| {
                        (it.leg, &it.via, it.from) == (first.leg, &first.via, first.from)
                    })
                });
                if let Some(index) = index {
                    places.mark(nth(&format!("{path}.moves"), index), own(&way.span));
                }
            }
        }
        self.mark_rules(set, &mut places, own);
        places
    }

    fn mark_rules(&self, set: &RuleSet, places: &mut Places, own: impl Fn(&Span) -> Option<Span>) {
        let mut goals = 0..;
        for &number in &self.in_force {
            let span = self.rule_spans.get(&number).cloned();
            let entry = |piece: &usize| self.pieces[*piece].kind.map(|kind| set.piece(kind));
            match &self.rules[number] {
                Rule::Promotion { piece, zone, .. } if span.is_some() => {
                    let Some(entry) = entry(piece) else { continue };
                    let zone = set.for_both(*zone);
                    let path = format!("{}.promotion", places::of_piece(entry));
                    if let Some(index) = entry.promotions.iter().position(|rule| rule.zone == zone)
                    {
                        places.mark(nth(&path, index), span);
                    }
                }
                Rule::Limit { piece, .. } => {
                    let Some(entry) = entry(piece) else { continue };
                    places.mark(format!("{}.limit", places::of_piece(entry)), span);
                }
                Rule::Goal { piece, .. } if entry(piece).is_some() => {
                    places.mark(nth("endings.goal", goals.next().unwrap_or_default()), span);
                }
                Rule::Castling(castlings) => {
                    for (index, way) in set.castling.moves.iter().enumerate() {
                        let asked = castlings.entries.iter().find(|it| it.letter == way.letter);
                        if let Some(asked) = asked {
                            places.mark(nth("castling", index), own(&asked.span));
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
