//! Plays out the captures at the end of a line, so that only calm positions are evaluated.

use super::{
    Stopped, Worker,
    forced::Forced,
    node::Window,
    picker::{MovePicker, Phase},
    tuning::*,
};
use crate::{
    board::Bits,
    engine::{
        score::{INFINITE, LEAST_WIN, MAX_PLY, is_decisive},
        table::Entry,
    },
    position::{Move, Stage},
};

/// A position past the end of the main search.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub ply: usize,
    /// The plies since the main search ended.
    pub qs_ply: i32,
    pub window: Window,
    pub forced: Forced,
}

/// Keeps quiescence from exploding where nearly every move captures. Whenever the captures after one
/// leaf take more work than is allowed, the lines are cut to half their length for the rest of the
/// depth.
#[derive(Default)]
pub(super) struct Budget {
    allowance: u64,
    /// The work at which the present leaf has used that up.
    exhausted_at: u64,
    longest: i32,
}

impl Budget {
    pub fn new(allowance: u64) -> Self {
        Self { allowance, exhausted_at: 0, longest: MAX_PLY as i32 }
    }

    /// Whether a line that is `qs_ply` past its leaf must end, now that the search has done `work`.
    #[inline(always)]
    fn ends_line(&mut self, qs_ply: i32, work: u64) -> bool {
        if qs_ply == 0 {
            self.exhausted_at = work + self.allowance;
        } else if work > self.exhausted_at {
            (self.longest, self.exhausted_at) = ((qs_ply / 2).max(1), work + self.allowance);
        }
        qs_ply >= self.longest
    }
}

impl<B: Bits> Worker<'_, B> {
    pub(super) fn quiesce(&mut self, leaf: Leaf) -> Result<i32, Stopped> {
        let Leaf { ply, window, .. } = leaf;
        self.poll()?;
        self.stack[ply].line.clear();
        self.deepest = self.deepest.max(ply);
        if let Some(score) = self.decided(ply).or_else(|| self.king_capture(ply)) {
            return Ok(score);
        }
        if ply >= MAX_PLY || self.quiescence.ends_line(leaf.qs_ply, self.work) {
            return Ok(self.evaluate());
        }
        let key = self.stack[ply].key;
        let entry = self.shared.table.probe(key, ply);
        if let Some(entry) =
            entry.filter(|entry| !window.is_pv() && entry.settles(window.alpha, window.beta))
        {
            return Ok(entry.score);
        }
        let eval = self.raw_evaluation(leaf.forced, entry);
        let stand_pat =
            (leaf.forced == Forced::None).then(|| estimate(self.adjusted(eval, ply), entry));
        if let Some(score) =
            stand_pat.filter(|&score| score >= window.beta || !self.heuristics.has_captures)
        {
            if entry.is_none() {
                self.shared.table.store(key, ply, Entry::of_eval(eval));
            }
            return Ok(score);
        }
        let tries_checks = self.heuristics.counts_checks && leaf.qs_ply == 0;
        self.stack[ply].threats = B::EMPTY;
        let stage = if stand_pat.is_none() || tries_checks { Stage::All } else { Stage::Noisy };
        let mut picker = self.picker(stage, ply, entry);
        let result = self.try_captures(&mut picker, leaf, stand_pat);
        self.release(&picker);
        let (score, best_move) = result?;
        let (digest, bound) = (best_move.map_or(0, Move::digest), window.bound(score));
        self.shared.table.store(key, ply, Entry { digest, score, eval, depth: 0, bound });
        Ok(score)
    }

    /// The score, for the side that has just moved, of the position at `ply`.
    #[inline(always)]
    fn quiesce_reply(&mut self, ply: usize, qs_ply: i32, window: Window) -> Result<i32, Stopped> {
        let (view, forced) = (self.view(), self.forced());
        let leaf = Leaf { ply, qs_ply, window: view.window(window), forced };
        self.quiesce(leaf).map(|score| view.score(score))
    }

    /// `stand_pat` is the score of making no capture, where that is allowed.
    fn try_captures(
        &mut self,
        picker: &mut MovePicker,
        leaf: Leaf,
        stand_pat: Option<i32>,
    ) -> Result<(i32, Option<Move>), Stopped> {
        let Leaf { ply, qs_ply, mut window, forced } = leaf;
        if stand_pat.is_none() && picker.count == 0 {
            return Ok((self.score_without_moves(ply), None));
        }
        let (mut best, mut best_move, mut tried) = (stand_pat.unwrap_or(-INFINITE), None, 0);
        window.alpha = window.alpha.max(best);
        if stand_pat.is_some() {
            self.keep_forcing_moves(picker);
        }
        while let Some(mv) = self.next_move(picker) {
            match stand_pat {
                Some(_) if picker.phase == Phase::BadCaptures => break,
                Some(eval) if !self.is_promising(leaf, mv, tried, window.alpha - eval) => continue,
                Some(_) => {}
                // The capture that seemed to be forced is not legal.
                None if forced == Forced::Capture && !self.position.is_capture(mv) => {
                    let eval = self.evaluate();
                    return Ok((self.adjusted(eval, ply), None));
                }
                None if best > -LEAST_WIN && self.has_tried_enough(leaf, mv, tried) => break,
                None => {}
            }
            self.prefetch_after(mv);
            tried += 1;
            let score =
                self.after(mv, ply, |worker| worker.quiesce_reply(ply + 1, qs_ply + 1, window))?;
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok((best, best_move))
    }

    /// Whether a side that need not move should try `mv`, when it is `deficit` short of alpha.
    fn is_promising(&mut self, leaf: Leaf, mv: Move, tried: i32, deficit: i32) -> bool {
        let is_recapture = mv.to() == self.position.state.last.to();
        if self.is_quiet(mv) {
            return self.is_forcing(leaf.ply, mv) && self.see_ge(leaf.ply, mv, 0);
        } else if leaf.qs_ply >= QUIESCENCE_DEPTH && !is_recapture {
            return false;
        } else if !self.heuristics.counts_material {
            return tried < QUIESCENCE_MOVES;
        }
        let shortfall = deficit - self.tuned.delta_margin;
        self.is_forcing(leaf.ply, mv)
            || (is_recapture || tried < QUIESCENCE_MOVES)
                && self.gain(leaf.ply, mv) > shortfall
                && (shortfall < 0 || self.see_ge(leaf.ply, mv, 1))
    }

    /// Whether a side that must move, and has found a move that does not lose, may stop before `mv`.
    fn has_tried_enough(&self, leaf: Leaf, mv: Move, tried: i32) -> bool {
        match leaf.forced {
            Forced::Capture => tried + leaf.qs_ply >= FORCED_CAPTURES,
            _ => {
                tried >= QUIESCENCE_MOVES
                    || leaf.qs_ply >= QUIESCENCE_DEPTH
                    || self.is_quiet(mv) && leaf.qs_ply > 1
            }
        }
    }
}

/// `eval`, or the table's score where that says more.
pub(super) fn estimate(eval: i32, entry: Option<Entry>) -> i32 {
    match entry {
        Some(entry) if !is_decisive(entry.score) && entry.settles(eval, eval) => entry.score,
        _ => eval,
    }
}
