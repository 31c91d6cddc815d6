//! The first depth, which yields a searched move however little time there is, and however many
//! moves.

use super::{Worker, root::RootMove, tuning::*};
use crate::{
    board::Bits,
    engine::score::LEAST_WIN,
    position::{Move, Stage},
};

impl<B: Bits> Worker<'_, B> {
    /// Searches one ply, or as much of that as the limits and [`FIRST_DEPTH_WORK`] allow. The moves
    /// that are left over are looked at only for a win on the spot.
    pub(super) fn search_first_depth(&mut self) {
        let allowance = self.allowance(FIRST_DEPTH_WORK);
        self.work_limit = allowance;
        let is_complete = self.search_lines(1).is_ok();
        self.work_limit = u64::MAX;
        if !is_complete {
            self.skim_roots(self.work + allowance);
        }
    }

    /// `work`, less on a crowded board, where each position takes longer to evaluate.
    pub(super) fn allowance(&self, work: u64) -> u64 {
        work / u64::from(self.position.board.pieces().count().max(USUAL_PIECES))
    }

    /// Brings a move that wins at once to the front. Failing that, if no move has a score yet, it
    /// gives one to the first that does not lose at once.
    fn skim_roots(&mut self, work_limit: u64) {
        let mut best = self.roots[0].is_searched().then(|| (0, self.roots[0].score));
        for index in 0..self.roots.len() {
            let mv = self.roots[index].mv;
            let wants_score = best.is_none_or(|(_, score)| score <= -LEAST_WIN)
                && !self.roots[index].is_searched();
            let score = self.after(mv, 0, |worker| {
                let score =
                    worker.settled_score().or_else(|| wants_score.then(|| worker.evaluate()));
                score.map(|score| worker.view().score(score))
            });
            if let Some(score) = score
                && (wants_score || score >= LEAST_WIN)
                && best.is_none_or(|(_, best)| score > best)
            {
                best = Some((index, score));
            }
            if self.work > work_limit {
                break;
            }
        }
        let (index, score) = best.expect("the first move has a score");
        if index > 0 || !self.roots[0].is_searched() || score != self.roots[0].score {
            let RootMove { mv, .. } = self.roots[index];
            (self.roots[index].line, self.roots[index].score) = (vec![mv], score);
            self.roots[..=index].rotate_right(1);
        }
    }

    /// The score at the first ply, if the game is over there or is about to be.
    fn settled_score(&mut self) -> Option<i32> {
        self.decided(1).or_else(|| self.king_capture(1)).or_else(|| {
            self.position.is_check_quickly(self.tables).then_some(())?;
            let count = self.position.with_moves(self.tables, Stage::All, |_, moves| moves.len());
            self.work += count as u64;
            (count == 0).then(|| self.score_without_moves(1))
        })
    }

    /// Adds to the root the moves that a search to `depth` should see. That is all of them, unless
    /// walls multiply them beyond [`FIRST_ROOTS`]: then each depth admits more sites for each move.
    pub(super) fn admit_roots(&mut self, depth: i32) {
        if self.roots.len() == self.candidates.len() {
            return;
        }
        let is_same_step = |a: &Move, b: &Move| a.without_extra() == b.without_extra();
        let steps = || self.candidates.chunk_by(is_same_step);
        let most = FIRST_ROOTS << (2 * (depth as usize - 1)).min(MAX_WIDENING);
        let sites = match self.candidates.len() <= most {
            true => usize::MAX,
            false => most.div_ceil(steps().count()),
        };
        let new = steps().flat_map(|step| step.iter().take(sites).skip(self.admitted_sites));
        self.roots.extend(new.map(|&mv| RootMove::new(mv)));
        self.admitted_sites = sites;
    }
}

/// In bits: enough for any number of moves.
const MAX_WIDENING: usize = 16;
