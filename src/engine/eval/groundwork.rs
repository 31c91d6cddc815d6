//! Builds a game's evaluator: first what can be measured, then what that is worth.

use std::sync::Arc;

use super::{
    Evaluator,
    atlas::Atlas,
    phased::{FULL_PHASE, GRAINS, Phased},
    profile::Appraiser,
    progress,
    survey::{self, Class, Survey},
    weights::Weights,
};
use crate::{
    board::{Bits, Side, Sided},
    engine::{climate::Climate, stakes::Stakes},
    position::{Aims, Tables},
    rules::{Man, Verdict},
};

/// The least that a piece is worth in an exchange, in centipawns.
const LEAST_WORTH: i32 = 40;

/// What is measured of a game before any weight is applied.
pub(super) struct Groundwork<B> {
    tables: Arc<Tables<B>>,
    atlas: Arc<Atlas<B>>,
    surveys: Sided<Vec<Survey<B>>>,
    aims: Arc<Sided<Vec<Aims<B>>>>,
}

impl<B: Bits> Groundwork<B> {
    pub fn new(tables: &Arc<Tables<B>>) -> Self {
        let atlas = Atlas::new(tables);
        let aims = tables.movements.map(|movements| {
            movements.iter().map(|movement| Aims::new(tables, movement)).collect()
        });
        Self {
            tables: Arc::clone(tables),
            surveys: Sided::from_fn(|side| survey::surveys(tables, &atlas, side)),
            atlas: Arc::new(atlas),
            aims: Arc::new(aims),
        }
    }

    pub fn weigh(&self, weights: Weights) -> Evaluator<B> {
        let (tables, rules) = (&*self.tables, &self.tables.rules);
        let appraiser = Appraiser { tables, atlas: &self.atlas, weights: &weights };
        let profiles: Sided<Vec<_>> = self
            .surveys
            .map(|surveys| surveys.iter().map(|kind| appraiser.profile(kind)).collect());
        let pawn_kinds = profiles.map(|profiles| {
            rules.kinds().filter(|kind| profiles[kind.index()].class == Class::Pawn).collect()
        });
        let starters = tables.start.men.iter().map(|placed| &placed.man).chain(&tables.start.held);
        let bulks = starters
            .filter(|man| man.is_piece())
            .map(|man| profiles[man.side()][man.kind().index()].bulk);
        let climates = Climate::of(rules);
        let mut evaluator = Evaluator {
            tables: Arc::clone(&self.tables),
            stakes: Stakes::new(tables),
            network: None,
            atlas: Arc::clone(&self.atlas),
            aims: Arc::clone(&self.aims),
            thrones: Sided::from_fn(|side| appraiser.throne(side)),
            pawn_kinds,
            aspirations: progress::aspirations(tables),
            worths: [[0; 2]; 256],
            full_bulk: bulks.sum::<i32>().max(1),
            hunts_kings: climates[0] == Climate::Plain && !climates.contains(&Climate::Goal),
            needs_mate: rules.endings.sudden.is_empty()
                && rules.endings.stalemate == Verdict::Draw
                && rules.endings.tiebreak.is_none()
                && rules.hands.is_none(),
            climates,
            profiles,
            weights,
        };
        evaluator.settle_worths();
        evaluator
    }
}

impl<B: Bits> Evaluator<B> {
    /// Outside a plain climate every worth stays 0: material is then no guide to a move.
    fn settle_worths(&mut self) {
        if self.climates[0] != Climate::Plain {
            return;
        }
        let rules = &self.tables.rules;
        let centipawns = |value: Phased| (value.blend(FULL_PHASE / 2) / GRAINS).max(LEAST_WORTH);
        for (side, kind) in
            Side::BOTH.iter().flat_map(|&side| rules.kinds().map(move |kind| (side, kind)))
        {
            let held = rules.piece(kind).in_hand_as.or(rules.unturned(kind)).unwrap_or(kind);
            let on_board = centipawns(self.profile(Man::new(side, kind)).value);
            let in_hand = match self.climates.contains(&Climate::Hands) {
                true => centipawns(self.profile(Man::new(!side, held)).in_hand),
                false => 0,
            };
            self.worths[Man::new(side, kind).index()] = [on_board, on_board + in_hand];
        }
    }
}
