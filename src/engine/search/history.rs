//! Which moves have been good elsewhere in the search.

use super::{Worker, correction::CORRECTIONS, node::Node, tuning::*};
use crate::{
    board::Bits,
    position::{Extra, Move, Tables},
};

/// History scores stay within this, either way.
const LIMIT: i32 = 16_384;
/// The most slots. Games with more pieces and squares share slots, which bounds the tables at 8 MB.
const MOST_SLOTS: usize = 2_048;
/// The earlier moves, counted back, of which a move is scored as a continuation.
const CONTINUATIONS: [usize; 3] = [1, 2, 4];
/// Depths and ranks beyond this are reduced like it.
const LAST_REDUCTION: usize = 63;

/// A piece arriving on a square.
#[derive(Clone, Copy)]
pub(super) struct Slot(u16);

impl Slot {
    /// Above 0.
    pub fn number(self) -> u64 {
        u64::from(self.0) + 1
    }
}

/// Empty until [`History::fit`] sizes it for a game.
#[derive(Default)]
pub(in crate::engine) struct History {
    kinds: usize,
    squares: usize,
    slots: usize,
    /// By side, from and to, and by whether the enemy attacks each. A drop comes from a square of its
    /// kind, beyond the board.
    quiet: Vec<i16>,
    /// By an earlier move's slot and this one's. The last row, for no earlier move, stays empty.
    continuation: Vec<i16>,
    /// By slot and the kind captured.
    capture: Vec<i16>,
    /// By side, the move's target and the wall's site. A last row is for any target.
    wall: Vec<i16>,
    pub(super) correction: Vec<i16>,
    logarithms: Vec<f32>,
}

impl History {
    pub fn fit<B: Bits>(&mut self, tables: &Tables<B>) {
        if self.slots > 0 {
            return;
        }
        // With an odd number of squares, pieces that share slots do so on different ones.
        let (kinds, squares) = (tables.rules.pieces.len(), (tables.squares.last().index() + 1) | 1);
        let slots = (2 * kinds * squares).min(MOST_SLOTS);
        *self = Self {
            kinds,
            squares,
            slots,
            quiet: vec![0; 8 * (squares + kinds) * squares],
            continuation: vec![0; (slots + 1) * slots],
            capture: vec![0; slots * kinds],
            wall: vec![0; 2 * (squares + 1) * squares],
            correction: vec![0; CORRECTIONS],
            logarithms: (0..=LAST_REDUCTION).map(|count| (count.max(1) as f32).ln()).collect(),
        };
    }
}

/// Moves `score` by `bonus`, less the nearer it already is to that end of its range.
pub(super) fn apply_bonus(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

/// The first moves that failed to reach beta.
#[derive(Default)]
pub(super) struct Tried {
    moves: [Move; 24],
    count: usize,
}

impl Tried {
    pub fn push(&mut self, mv: Move) {
        if let Some(place) = self.moves.get_mut(self.count) {
            *place = mv;
            self.count += 1;
        }
    }
}

/// Where the rows of the continuation history start for one position.
#[derive(Clone, Copy)]
pub(super) struct Continuations([usize; CONTINUATIONS.len()]);

impl<B: Bits> Worker<'_, B> {
    /// The fractions of a ply by which the `rank`th move is reduced, before anything else is known of it.
    pub(super) fn base_reduction(&self, depth: i32, rank: i32) -> i32 {
        let ln = |count: i32| self.history.logarithms[(count.max(0) as usize).min(LAST_REDUCTION)];
        self.tuned.reduction_base
            + (ln(depth) * ln(rank) * self.tuned.reduction_growth as f32) as i32
    }

    #[inline(always)]
    pub(super) fn slot(&self, mv: Move) -> Slot {
        let History { kinds, squares, .. } = *self.history;
        let piece = self.position.side() as usize * kinds + self.position.mover(mv).index();
        Slot(((piece * squares + mv.to().index()) % MOST_SLOTS) as u16)
    }

    #[inline(always)]
    pub(super) fn continuations(&self, ply: usize) -> Continuations {
        let slots = self.history.slots;
        let earlier = |back| self.stack[ply.checked_sub(back)?].slot;
        Continuations(
            CONTINUATIONS.map(|back| slots * earlier(back).map_or(slots, |slot| slot.0.into())),
        )
    }

    #[inline(always)]
    pub(super) fn quiet_index(&self, ply: usize, mv: Move) -> usize {
        let (History { kinds, squares, .. }, threats) = (&*self.history, self.stack[ply].threats);
        let from = mv.dropped().map_or(mv.from().index(), |(_, kind)| squares + kind.index());
        let step =
            (self.position.side() as usize * (squares + kinds) + from) * squares + mv.to().index();
        4 * step
            + 2 * usize::from(mv.leaves() & threats.has(mv.from()))
            + usize::from(threats.has(mv.to()))
    }

    #[inline(always)]
    fn capture_index(&self, mv: Move) -> usize {
        usize::from(self.slot(mv).0) * self.history.kinds
            + self.position.board.at(mv.to()).kind().index()
    }

    #[inline(always)]
    fn wall_indices(&self, mv: Move) -> Option<[usize; 2]> {
        let (Extra::Wall, site) = mv.extra()? else { return None };
        let (squares, side) = (self.history.squares, self.position.side() as usize);
        let index = |row| (side * (squares + 1) + row) * squares + site.index();
        Some([index(mv.to().index()), index(squares)])
    }

    #[inline(always)]
    pub(super) fn quiet_history(&self, ply: usize, mv: Move, continuations: Continuations) -> i32 {
        let slot = usize::from(self.slot(mv).0);
        let continuation = |row: usize| i32::from(self.history.continuation[row + slot]);
        let [reply, follow_up, plan] = continuations.0;
        i32::from(self.history.quiet[self.quiet_index(ply, mv)])
            + continuation(reply)
            + continuation(follow_up)
            + continuation(plan) / 2
    }

    #[inline(always)]
    pub(super) fn capture_history(&self, mv: Move) -> i32 {
        self.history.capture[self.capture_index(mv)].into()
    }

    /// 0 for a move without a wall.
    #[inline(always)]
    pub(super) fn wall_history(&self, mv: Move) -> i32 {
        let score = |index: usize| i32::from(self.history.wall[index]);
        self.wall_indices(mv).map_or(0, |[here, anywhere]| score(here) + score(anywhere))
    }

    fn bonus(&self, per_ply: i32, depth: i32) -> i32 {
        (per_ply * depth - per_ply / 2).min(self.tuned.history_limit)
    }

    /// Rewards `best`, which reached beta, at the cost of the moves tried before it.
    pub(super) fn update_histories(&mut self, node: &Node, best: Move, tried: &Tried) {
        let [bonus, malus] = [self.tuned.history_bonus, self.tuned.history_malus]
            .map(|it| self.bonus(it, node.depth));
        let is_quiet = self.is_quiet(best);
        if is_quiet {
            self.stack[node.ply].killer = best;
        }
        self.reward(node.ply, best, bonus);
        self.reward_wall(best, bonus);
        for &mv in &tried.moves[..tried.count] {
            self.reward_wall(mv, -malus);
            if mv.without_extra() != best.without_extra() && (is_quiet || !self.is_quiet(mv)) {
                self.reward(node.ply, mv, -malus);
            }
        }
    }

    fn reward(&mut self, ply: usize, mv: Move, bonus: i32) {
        if self.is_quiet(mv) {
            return self.reward_quiet(ply, self.quiet_index(ply, mv), self.slot(mv), bonus);
        }
        let index = self.capture_index(mv);
        apply_bonus(&mut self.history.capture[index], bonus);
    }

    fn reward_quiet(&mut self, ply: usize, index: usize, slot: Slot, bonus: i32) {
        let empty = self.history.slots * self.history.slots;
        apply_bonus(&mut self.history.quiet[index], bonus);
        for row in self.continuations(ply).0.into_iter().filter(|&row| row != empty) {
            apply_bonus(&mut self.history.continuation[row + usize::from(slot.0)], bonus);
        }
    }

    /// Rewards the enemy's quiet move that led to `node`, to which no reply reached alpha.
    pub(super) fn reward_unanswered(&mut self, node: &Node) {
        let parent = &self.stack[node.ply - 1];
        if let Some((index, slot)) = parent.quiet_index.zip(parent.slot)
            && !self.position.state.is_mid_turn
        {
            self.reward_quiet(
                node.ply - 1,
                index,
                slot,
                self.bonus(self.tuned.history_unanswered, node.depth),
            );
        }
    }

    /// Credits the quiet move that led to `ply` with the centipawns that it has `gained`.
    pub(super) fn reward_gain(&mut self, ply: usize, gained: i32) {
        if let Some(index) = self.stack[ply - 1].quiet_index {
            let bonus = self.tuned.history_per_centipawn
                * gained.clamp(-MOST_EVAL_CHANGE, MOST_EVAL_CHANGE);
            apply_bonus(&mut self.history.quiet[index], bonus);
        }
    }

    fn reward_wall(&mut self, mv: Move, bonus: i32) {
        for index in self.wall_indices(mv).into_iter().flatten() {
            apply_bonus(&mut self.history.wall[index], bonus);
        }
    }
}
