//! Principal variation search of one position.

use super::{
    Stopped, Worker,
    forced::Forced,
    history::Tried,
    picker::MovePicker,
    pruning::{Candidate, Decision},
    quiescence::{Leaf, estimate},
    tuning::*,
};
use crate::{
    board::Bits,
    engine::{
        score::{INFINITE, MAX_PLY, WIN},
        table::{Bound, Entry},
    },
    position::{Move, Stage},
    rules::Assumptions,
};

/// Only scores strictly between these two matter.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// The window that asks only whether a score reaches `threshold`.
    pub fn at(threshold: i32) -> Self {
        Self { alpha: threshold - 1, beta: threshold }
    }

    /// The same window for the opponent.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether an exact score is wanted, as on the principal variation.
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn bound(self, score: i32) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// How the side to move sees what the last mover does: reversed, unless they are the same.
#[derive(Clone, Copy)]
pub(super) struct View {
    is_same: bool,
}

impl View {
    pub fn window(self, window: Window) -> Window {
        if self.is_same { window } else { window.flipped() }
    }

    pub fn score(self, score: i32) -> i32 {
        if self.is_same { score } else { -score }
    }
}

/// A position to search, and what is known of it before any move is tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    /// Some move is expected to reach beta.
    pub is_cut_node: bool,
    pub forced: Forced,
    /// A move to leave out, to learn whether any other is as good.
    pub excluded: Option<Move>,
    pub key: u64,
    pub entry: Option<Entry>,
    /// The evaluation, or the table's score where that says more.
    pub estimate: i32,
    /// The evaluation is higher than it was two plies ago.
    pub is_improving: bool,
    /// The table's move is a capture or a promotion.
    pub has_noisy_rival: bool,
}

impl Node {
    pub fn new(ply: usize, depth: i32, window: Window, is_cut_node: bool, forced: Forced) -> Self {
        Self {
            ply,
            depth,
            window,
            is_cut_node,
            forced,
            excluded: None,
            key: 0,
            entry: None,
            estimate: 0,
            is_improving: false,
            has_noisy_rival: false,
        }
    }

    pub fn as_leaf(&self) -> Leaf {
        Leaf { ply: self.ply, qs_ply: 0, window: self.window, forced: self.forced }
    }
}

impl<B: Bits> Worker<'_, B> {
    #[inline(always)]
    pub(super) fn view(&self) -> View {
        View { is_same: self.position.state.is_mid_turn }
    }

    /// The score, for the side that has just moved, of the position at `ply`.
    ///
    /// A first move has no `reduction` and gets the whole window. Any other must first prove, by a
    /// search reduced by so many fractions of a ply and then a full one, that it is better than alpha.
    pub(super) fn search_reply(
        &mut self,
        ply: usize,
        depth: i32,
        window: Window,
        reduction: Option<i32>,
        is_cut_node: bool,
    ) -> Result<i32, Stopped> {
        let forced = self.forced();
        let view = self.view();
        let relief = match forced {
            Forced::None => 0,
            Forced::Capture if self.heuristics.sacrifices_compel => self.tuned.relief_sacrifice,
            _ => self.tuned.relief_forcing,
        };
        let mut search = |depth: i32, reduction: i32, window, is_cut_node| {
            let node = Node::new(ply, depth - reduction, view.window(window), is_cut_node, forced);
            self.search(node).map(|score| view.score(score))
        };
        let Some(reduction) = reduction else {
            return search(depth, 0, window, !window.is_pv() && !is_cut_node);
        };
        let (probe, reduction) =
            (Window::at(window.alpha + 1), ((reduction - relief) / PLY).min(depth - 1).max(0));
        let mut score = search(depth, reduction, probe, reduction > 0 || !is_cut_node)?;
        if score > window.alpha && reduction > 0 {
            score = search(depth, 0, probe, !is_cut_node)?;
        }
        if score > window.alpha && window.is_pv() {
            score = search(depth, 0, window, false)?;
        }
        Ok(score)
    }

    pub(super) fn search(&mut self, mut node: Node) -> Result<i32, Stopped> {
        let ply = node.ply;
        // The check extension: a line does not end, nor lose its last ply, on a check.
        node.depth =
            node.depth.max(i32::from(node.forced == Forced::Evasion && self.may_extend(ply)));
        if node.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(node.as_leaf());
        }
        self.poll()?;
        self.stack[ply].line.clear();
        // On the principal variation a king's capture is played out, so that the line shows it.
        let known = self
            .decided(ply)
            .or_else(|| mate_distance_pruning(&node))
            .or_else(|| self.probe(&mut node))
            .or_else(|| self.shared.limits.syzygy.as_ref()?.score(&self.position, ply))
            .or_else(|| self.king_capture(ply).filter(|_| !node.window.is_pv()));
        if let Some(score) = known {
            return Ok(score);
        }
        self.static_eval(&mut node);
        self.look_back(&node);
        self.stack[ply + 2].cutoffs = 0;
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        if node.depth >= IIR_DEPTH
            && node.excluded.is_none()
            && node.entry.is_none_or(|entry| entry.digest == 0)
        {
            node.depth -= 1;
        }
        self.stack[ply + 1].killer = Move::NONE;
        let mut picker = self.picker(Stage::All, ply, node.entry);
        self.find_threats(ply);
        node.has_noisy_rival = picker.tt_move.is_some_and(|mv| !self.is_quiet(mv));
        let result = self.search_moves(&node, &mut picker);
        self.release(&picker);
        result
    }

    /// Looks the position up, and returns the stored score if that is enough.
    fn probe(&self, node: &mut Node) -> Option<i32> {
        node.key = self.stack[node.ply].key;
        node.entry = self.shared.table.probe(node.key, node.ply);
        let is_usable = node.excluded.is_none()
            && !node.window.is_pv()
            && !self.position.is_near_move_limit(self.tables);
        let entry = node.entry.filter(|entry| is_usable && entry.depth >= node.depth)?;
        entry.settles(node.window.alpha, node.window.beta).then_some(entry.score)
    }

    fn static_eval(&mut self, node: &mut Node) {
        let (raw, is_free) =
            (self.raw_evaluation(node.forced, node.entry), node.forced == Forced::None);
        let eval = self.adjusted(raw, node.ply);
        self.stack[node.ply].eval = is_free.then_some(eval);
        node.estimate = estimate(eval, node.entry);
        let is_own = self.tables.assumes(Assumptions::SIDES_ALTERNATE);
        let earlier = |back| self.stack[node.ply.checked_sub(back)?].eval.filter(|_| is_own);
        node.is_improving =
            is_free && earlier(2).or(earlier(4)).is_none_or(|earlier| eval > earlier);
        if node.entry.is_none() {
            // Many positions are pruned before anything else is stored, and met again at the next depth.
            if is_free {
                self.shared.table.store(node.key, node.ply, Entry::of_eval(raw));
            }
            node.entry = Some(Entry::of_eval(raw));
        }
    }

    /// Judges the enemy's move that led to `node` by what it did to the evaluation.
    fn look_back(&mut self, node: &Node) {
        let (parent, here) = (&self.stack[node.ply - 1], &self.stack[node.ply]);
        let is_new = node.excluded.is_none() && !self.position.state.is_mid_turn;
        let Some((before, after)) = parent.eval.zip(here.eval).filter(|_| is_new) else { return };
        self.reward_gain(node.ply, -after - before + self.tuned.tempo_cost);
    }

    fn search_moves(&mut self, node: &Node, picker: &mut MovePicker) -> Result<i32, Stopped> {
        if picker.count == 0 {
            return Ok(self.score_without_moves(node.ply));
        }
        let (mut window, mut best, mut best_move) = (node.window, -INFINITE, None);
        let (mut tried, mut rank) = (Tried::default(), 0);
        while let Some(mv) = self.next_move(picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            self.prefetch_after(mv);
            rank += 1;
            let candidate = Candidate {
                mv,
                rank,
                phase: picker.phase,
                among: picker.count,
                alpha: window.alpha,
                best,
            };
            let (depth, reduction) = match self.decide(node, candidate)? {
                Decision::Search { depth, reduction } => (depth, reduction),
                Decision::Skip => continue,
                Decision::SkipQuiets => {
                    self.keep_forcing_moves(picker);
                    continue;
                }
                Decision::Cutoff(score) => return Ok(score),
            };
            let score = self.after(mv, node.ply, |worker| {
                worker.search_reply(node.ply + 1, depth, window, reduction, node.is_cut_node)
            })?;
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if node.window.is_pv() {
                    self.extend_line(node.ply, mv);
                }
                if score >= window.beta {
                    self.update_histories(node, mv, &tried);
                    self.stack[node.ply].cutoffs += 1;
                    break;
                }
            }
            tried.push(mv);
        }
        if node.excluded.is_some() {
            return Ok(best.max(node.window.alpha));
        }
        if best_move.is_none() && node.is_cut_node {
            self.reward_unanswered(node);
        }
        self.store(node, best, best_move);
        self.update_correction(node, best, best_move);
        Ok(best)
    }

    fn store(&self, node: &Node, score: i32, best_move: Option<Move>) {
        let (digest, eval) =
            (best_move.map_or(0, Move::digest), node.entry.map_or(0, |entry| entry.eval));
        let entry =
            Entry { digest, score, eval, depth: node.depth, bound: node.window.bound(score) };
        self.shared.table.store(node.key, node.ply, entry);
    }
}

/// The score if the window lies beyond the quickest win or loss that is still possible.
fn mate_distance_pruning(node: &Node) -> Option<i32> {
    let quickest = WIN - node.ply as i32 - 1;
    if node.window.alpha >= quickest {
        Some(node.window.alpha)
    } else {
        (node.window.beta < -quickest).then_some(node.window.beta)
    }
}
