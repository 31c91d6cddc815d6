//! The solver's check on the root. A short mate by zugzwang is hidden from the search by null moves
//! and by the pruning of quiet moves, and the solver prunes nothing.

use super::{Worker, tuning::*};
use crate::{
    board::Bits,
    engine::{
        Limits,
        score::{WIN, is_decisive},
    },
    position::Move,
};

impl<B: Bits> Worker<'_, B> {
    /// Puts a proved mate first among the root moves, unless the search has found as quick a one.
    pub(super) fn impose_short_mate(&mut self, depth: i32) {
        if self.proved.is_empty() && depth > 1 && self.roots[0].score < WIN - depth {
            let moves = (depth as u32).div_ceil(2).min(SHORT_MATE);
            self.proved = self.short_mate(None, moves, depth).unwrap_or_default();
        }
        let score = WIN - self.proved.len() as i32;
        let place = self.roots.iter().position(|root| Some(&root.mv) == self.proved.first());
        if let Some(place) = place.filter(|_| score > self.roots[0].score) {
            self.roots[place].line.clone_from(&self.proved);
            self.roots[place].score = score;
            self.roots[..=place].rotate_right(1);
        }
    }

    /// The `score` of the root move `mv`, or a worse one if it walks into a short mate. That mate is
    /// then the best line after it.
    pub(super) fn verified(&mut self, mv: Move, score: i32, depth: i32) -> i32 {
        let is_worth_it = depth >= 2 * SHORT_REPLY as i32 && !is_decisive(score);
        match is_worth_it.then(|| self.short_mate(Some(mv), SHORT_REPLY, depth)).flatten() {
            Some(line) => {
                let side = self.position.side();
                let score = WIN - 1 - line.len() as i32;
                self.stack[1].line = line;
                self.position.play(self.tables, mv);
                let is_own = self.position.side() == side;
                self.position.undo();
                if is_own { score } else { -score }
            }
            None => score,
        }
    }

    fn short_mate(&mut self, first: Option<Move>, moves: u32, depth: i32) -> Option<Vec<Move>> {
        let shared = self.shared;
        let Limits { nodes, time, clock, .. } = shared.limits;
        let is_rationed = nodes.is_some() || time.is_some() || clock.is_some();
        let most = if is_rationed { SOLVER_LEAST + self.work / SOLVER_SHARE } else { u64::MAX };
        let work = (SOLVER_WORK << depth.min(SOLVER_DOUBLINGS)).min(most);
        let timer = std::cell::RefCell::new(self.timer.clone());
        let must_stop = || shared.control.is_stopped() || timer.borrow_mut().is_past_deadline();
        let line = self.solver.as_mut()?.find(first, moves, work, &must_stop)?;

        // The solver knows nothing of the draws that the moves before may have brought near.
        let mut position = self.position.clone();
        let goes_on = first.iter().chain(&line).all(|&mv| {
            let goes_on = position.outcome_in_search(self.tables, 0).is_none();
            position.play(self.tables, mv);
            goes_on
        });
        (goes_on && !self.position.is_near_move_limit(self.tables)).then_some(line)
    }
}
