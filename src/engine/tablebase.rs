//! Playing from endgame tables.

use std::time::Duration;

use super::{Analysis, Limits, Line, Score, skill::FULL_STRENGTH, time::longest_move};
use crate::{
    game::{Game, Move},
    solver::{Endgames, Prospect},
};

/// What the tables make of a search.
pub(super) enum Known {
    /// One side wins, and this is how.
    Decided(Analysis),
    /// These limits allow only the moves that hold the draw. A search picks the most trying.
    Drawn(Box<Limits>),
}

impl Known {
    pub fn find(endgames: &mut Endgames, game: &Game, limits: &Limits) -> Option<Self> {
        let mut look_up = |game: &Game| endgames.look_up_within(game, longest_move(limits));
        let mut moves = (limits.skill == FULL_STRENGTH).then(|| look_up(game))??.moves;
        if moves.iter().any(|(mv, _)| limits.moves.contains(mv)) {
            moves.retain(|(mv, _)| limits.moves.contains(mv));
        }
        if moves.first()?.1 == Prospect::Draw {
            let holding = moves.iter().filter(|(_, prospect)| *prospect == Prospect::Draw);
            return Some(Self::Drawn(Box::new(limits.clone().among(holding.map(|&(mv, _)| mv)))));
        }
        let line = |&(mv, prospect): &(Move, Prospect)| {
            let mut after = game.clone();
            let later = after.play_move(mv).ok().and_then(|()| look_up(&after));
            let later = later.into_iter().flat_map(|probe| probe.line);
            let score = prospect.mate().map_or(Score::Centipawns(0), Score::Mate);
            Line { score, moves: std::iter::once(mv).chain(later).collect() }
        };
        let lines: Vec<_> = moves.iter().take(limits.lines).map(line).collect();
        let (depth, nodes) = (lines[0].moves.len() as u32, moves.len() as u64);
        let time = Duration::ZERO;
        Some(Self::Decided(Analysis {
            hashfull: 0,
            lines,
            depth,
            selective_depth: depth,
            nodes,
            time,
        }))
    }
}

/// `analysis` of moves that are known to draw.
pub(super) fn drawn(mut analysis: Analysis) -> Analysis {
    analysis.lines.iter_mut().for_each(|line| line.score = Score::Centipawns(0));
    analysis
}
