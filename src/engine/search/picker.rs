//! Hands out a position's moves, the likeliest first, and does each stage's work only if it comes.

use std::{cmp::Reverse, mem::take, ops::Range};

use super::{Worker, tuning::*};
use crate::{
    board::{Bits, on_tier},
    engine::table::Entry,
    position::{Move, Stage},
    rules::{Assumptions, Piece},
};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Phase {
    TtMove,
    GoodCaptures,
    Quiets,
    BadCaptures,
    /// Moves that differ from earlier ones only in the site of their wall.
    SpareWalls,
}

/// The ranges index `Worker::moves` and `Worker::scores`.
pub(super) struct MovePicker {
    /// That of the move handed out last.
    pub phase: Phase,
    /// The number of moves, those handed out included.
    pub count: usize,
    ply: usize,
    start: usize,
    pub tt_move: Option<Move>,
    noisy: Range<usize>,
    quiet: Range<usize>,
    /// Captures put off because they lose material. They reuse the places of those already picked.
    losing: Range<usize>,
    spare: Range<usize>,
    /// Only the quiet moves that are forcing are still wanted.
    skips_quiets: bool,
}

/// Above any history score.
const KILLER_SCORE: i32 = 1 << 20;
/// One centipawn of gain outweighs this much capture history.
const GAIN_WEIGHT: i32 = 32;

impl<B: Bits> Worker<'_, B> {
    pub(super) fn picker(&mut self, stage: Stage, ply: usize, entry: Option<Entry>) -> MovePicker {
        let start = self.moves.len();
        self.position.generate(self.tables, stage, &mut self.moves);
        let count = self.moves.len() - start;
        self.work += count as u64;
        if count > 0 {
            self.find_kings(ply);
        }
        if self.scores.len() < self.moves.len() {
            self.scores.resize(2 * self.moves.len(), 0);
        }
        let digest = entry.map(|entry| entry.digest).filter(|&digest| digest != 0);
        let found = digest
            .and_then(|digest| self.moves[start..].iter().position(|mv| mv.digest() == digest));
        let tt_move = found.map(|index| self.moves.swap_remove(start + index));
        let end = self.moves.len();
        MovePicker {
            phase: Phase::TtMove,
            count,
            ply,
            start,
            tt_move,
            noisy: start..start,
            quiet: start..end,
            losing: start..start,
            spare: end..end,
            skips_quiets: false,
        }
    }

    pub(super) fn release(&mut self, picker: &MovePicker) {
        self.moves.truncate(picker.start);
    }

    pub(super) fn next_move(&mut self, picker: &mut MovePicker) -> Option<Move> {
        if picker.phase == Phase::TtMove {
            if let Some(mv) = picker.tt_move.take() {
                return Some(mv);
            }
            if !self.tables.assumes(Assumptions::NOTHING_IS_BUILT) {
                self.set_walls_aside(picker);
            }
            picker.noisy.end += self.with_scores(picker.quiet.clone(), |worker, moves, scores| {
                worker.score_noisy_moves(picker.ply, moves, scores)
            });
            picker.quiet.start = picker.noisy.end;
            picker.phase = Phase::GoodCaptures;
        }
        if picker.phase == Phase::GoodCaptures {
            while let Some(mv) = self.take_best(&mut picker.noisy) {
                if self.see_ge(picker.ply, mv, -self.tuned.even_trade) {
                    return Some(mv);
                }
                self.moves[picker.losing.end] = mv;
                picker.losing.end += 1;
            }
            if !picker.quiet.is_empty() {
                let kept = self.with_scores(picker.quiet.clone(), |worker, moves, scores| {
                    worker.score_quiet_moves(picker, moves, scores)
                });
                picker.quiet.end = picker.quiet.start + kept;
            }
            picker.phase = Phase::Quiets;
        }
        if picker.phase == Phase::Quiets {
            if let Some(mv) = self.take_best(&mut picker.quiet) {
                return Some(mv);
            }
            picker.phase = Phase::BadCaptures;
        }
        if let Some(index) = picker.losing.next() {
            return Some(self.moves[index]);
        }
        picker.phase = Phase::SpareWalls;
        picker.spare.next().filter(|_| !picker.skips_quiets).map(|index| self.moves[index])
    }

    /// Drops the spare walls, and the quiet moves that are not forcing.
    pub(super) fn keep_forcing_moves(&mut self, picker: &mut MovePicker) {
        if std::mem::replace(&mut picker.skips_quiets, true) || picker.phase != Phase::Quiets {
            return;
        }
        let mut kept = picker.quiet.start;
        for index in picker.quiet.clone() {
            (self.moves[kept], self.scores[kept]) = (self.moves[index], self.scores[index]);
            kept += (self.scores[index] & 1) as usize;
        }
        picker.quiet.end = kept;
    }

    /// Leaves each move with its few best sites for the wall, so that unlike moves are tried first.
    fn set_walls_aside(&mut self, picker: &mut MovePicker) {
        let (mut first, mut kept, end) = (picker.quiet.start, picker.quiet.start, picker.quiet.end);
        let mut moves = take(&mut self.moves);
        while first < end {
            let step = moves[first].without_extra();
            let sites =
                moves[first..end].iter().take_while(|mv| mv.without_extra() == step).count();
            if sites > WALL_SITES {
                moves[first..first + sites]
                    .select_nth_unstable_by_key(WALL_SITES, |&mv| Reverse(self.wall_history(mv)));
            }
            for index in first..first + sites.min(WALL_SITES) {
                moves.swap(kept, index);
                kept += 1;
            }
            first += sites;
        }
        self.moves = moves;
        (picker.quiet.end, picker.spare) = (kept, kept..end);
    }

    /// Lends `work` the moves in `range` and their scores, which the compiler then knows to be apart
    /// from all else.
    #[inline(always)]
    fn with_scores<T>(
        &mut self,
        range: Range<usize>,
        work: impl FnOnce(&mut Self, &mut [Move], &mut [i32]) -> T,
    ) -> T {
        let (mut moves, mut scores) = (take(&mut self.moves), take(&mut self.scores));
        let result = work(self, &mut moves[range.clone()], &mut scores[range]);
        (self.moves, self.scores) = (moves, scores);
        result
    }

    /// Brings the captures and promotions to the front, and returns their number.
    fn score_noisy_moves(&mut self, ply: usize, moves: &mut [Move], scores: &mut [i32]) -> usize {
        let mut count = 0;
        for index in 0..moves.len() {
            if !self.is_quiet(moves[index]) {
                moves.swap(index, count);
                count += 1;
            }
        }
        for (&mv, score) in moves[..count].iter().zip(scores) {
            *score =
                GAIN_WEIGHT * self.gain(ply, mv) + self.capture_history(mv) + self.wall_history(mv);
        }
        count
    }

    /// Keeps the moves that are wanted, and returns their number. The lowest bit of a score says
    /// whether the move is forcing.
    #[inline(never)]
    fn score_quiet_moves(
        &self,
        &MovePicker { ply, skips_quiets, .. }: &MovePicker,
        moves: &mut [Move],
        scores: &mut [i32],
    ) -> usize {
        let (killer, continuations) = (self.stack[ply].killer, self.continuations(ply));
        let (mut mover, mut forcing, mut stake, mut kept) = (Piece::NONE, B::EMPTY, 0, 0);
        let threats = self.stack[ply].threats;
        for index in 0..moves.len() {
            let mv = moves[index];
            if self.arrival(mv) != mover {
                mover = self.arrival(mv);
                forcing = self.forcing_squares(ply, mover, self.position.board.empty());
                stake = self.evaluator.worth(mover).min(MOST_STAKE);
            }
            let is_forcing = forcing.has(mv.to());
            if is_forcing || !skips_quiets {
                let safety = self.tuned.escape_history
                    * i32::from(mv.leaves() & threats.has(mv.from()))
                    - self.tuned.exposure_history * i32::from(threats.has(mv.to()));
                let score = self.quiet_history(ply, mv, continuations)
                    + safety * stake / 16
                    + self.wall_history(mv)
                    + KILLER_SCORE * i32::from(mv == killer)
                    + self.tuned.forcing_history * i32::from(is_forcing);
                (moves[kept], scores[kept]) = (mv, score << 1 | i32::from(is_forcing));
                kept += 1;
            }
        }
        kept
    }

    fn take_best(&mut self, range: &mut Range<usize>) -> Option<Move> {
        let first = range.next()?;
        let scores = &mut self.scores[first..range.end];
        if scores.len() > 1 {
            let best = on_tier!(self.tables.tier, |_cpu| index_of_greatest(scores));
            scores.swap(0, best);
            self.moves.swap(first, first + best);
        }
        Some(self.moves[first])
    }
}

/// In two passes, since the first then runs on vectors.
#[inline(always)]
fn index_of_greatest(scores: &[i32]) -> usize {
    let greatest = scores.iter().fold(i32::MIN, |greatest, &score| greatest.max(score));
    scores.iter().position(|&score| score == greatest).unwrap_or(0)
}
