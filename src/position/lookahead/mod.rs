//! What only a search asks of a position: cheap answers about moves that it has not played.

mod arrange;
mod reverse_attacks;

pub(crate) use self::reverse_attacks::{Rays, ReverseAttacks};
use super::{
    Blockers, Edit, HandEdit, Move, Outcome, Position, Reason, Stage, State, Tables,
    board::{piece_key, step_key},
    families::held_key,
};
use crate::{
    board::{Bits, Cpu, Side, Sq},
    rules::{Assumptions, Piece},
};

/// A point in the line of moves that leads to a position.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub plies: usize,
    board: usize,
    hands: usize,
}

impl<B: Bits> Position<B> {
    #[inline(always)]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            plies: self.history.len(),
            board: self.board.log_length(),
            hands: self.held.log_length(),
        }
    }

    /// What has changed since `checkpoint`, which no move has been taken back past.
    #[inline(always)]
    pub fn edits_since(&self, checkpoint: Checkpoint) -> (&[Edit], &[HandEdit]) {
        (self.board.edits_since(checkpoint.board), self.held.edits_since(checkpoint.hands))
    }

    /// The outcome, if it is settled without a look at the moves. A position that repeats within the
    /// last `searched` plies counts as settled, since the same moves can repeat it again.
    #[inline(always)]
    pub fn outcome_in_search(&mut self, tables: &Tables<B>, searched: usize) -> Option<Outcome> {
        let endings = &tables.rules.endings;
        if self.has_ended_suddenly(tables) {
            return self.sudden_outcome(tables);
        }
        let is_due = endings.no_progress.first().is_some_and(|limit| self.state.clock >= limit)
            || self.state.count.has_run_out()
            || endings.repeating.shuttling && self.has_shuttled(tables);
        if is_due {
            return self
                .with_moves(tables, Stage::All, |position, moves| position.outcome(tables, moves));
        }
        if self.may_repeat(tables)
            && let Some(limit) = endings.repetition.first()
            && let Some((plies, _)) = self
                .repetitions(tables)
                .zip(2..)
                .find(|&(plies, count)| plies < searched || count >= limit)
        {
            return Some(self.repetition_outcome(tables, plies));
        }
        (self.state.clock == 0 && self.is_dead(tables))
            .then(|| self.break_tie(tables, Outcome::draw(Reason::InsufficientMaterial)))
    }

    /// The key after `mv`, if that is a plain step or a drop and ends no right.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let state = &self.state;
        let change = match mv.dropped() {
            Some((held, placed)) => {
                let held = Piece::new(state.side, held);
                held_key(held, self.held.count(held))
                    ^ piece_key(Piece::new(state.side, placed), mv.to())
            }
            None => {
                let (piece, victim) = (self.board.at(mv.from()), self.board.at(mv.to()));
                step_key(piece, victim, mv.from(), mv.to())
            }
        };
        state.board_key ^ change ^ State { side: !state.side, ..*state }.counters_key()
    }

    /// Whether the pieces stood like this not long ago, with no null move since.
    #[inline(always)]
    fn may_repeat(&self, tables: &Tables<B>) -> bool {
        /// The longest cycle looked for where captures can be undone.
        const LONGEST_CYCLE: u32 = 24;

        let least = if tables.assumes(Assumptions::PROGRESS_IS_FINAL) { 0 } else { LONGEST_CYCLE };
        let mut later = &self.state;
        for earlier in self.history.iter().rev().take(self.state.clock.max(least) as usize) {
            if later.last == Move::NONE {
                return false;
            } else if earlier.board_key == self.state.board_key {
                return true;
            }
            later = earlier;
        }
        false
    }

    /// Whether a draw for lack of progress is so near that a score found earlier may not hold.
    pub fn is_near_move_limit(&self, tables: &Tables<B>) -> bool {
        const NEAR: u32 = 10;

        let limit = tables.rules.endings.no_progress.first();
        limit.is_some_and(|limit| self.state.clock + NEAR >= limit)
    }

    /// Plays `mv` to add up all that it changes, by what each piece is `worth` on its square.
    #[inline(never)]
    pub fn played_gain(
        &mut self,
        tables: &Tables<B>,
        mv: Move,
        worth: &dyn Fn(Piece, Sq) -> i32,
    ) -> i32 {
        let side = self.side();
        let signed =
            |piece: Piece, sq| worth(piece, sq) * if piece.side() == side { 1 } else { -1 };
        self.try_out(tables, mv);
        let gain = self
            .last_edits()
            .iter()
            .map(|it| signed(it.after, it.sq) - signed(it.before, it.sq))
            .sum();
        self.undo();
        gain
    }

    /// Plays `mv` to find the enemies that can then take a piece of the mover's on its target.
    #[inline(never)]
    pub fn played_attackers(&mut self, tables: &Tables<B>, mv: Move) -> B {
        let side = self.side();
        self.try_out(tables, mv);
        let has_arrived = self.board.of_side(side).has(mv.to());
        let attackers = has_arrived.then(|| self.attackers_of(tables, mv.to(), !side));
        self.undo();
        attackers.unwrap_or_default()
    }

    /// The squares that `mv` empties, castling apart.
    #[inline(always)]
    pub fn vacated(&self, mv: Move) -> B {
        B::bit(mv.from()).when(mv.leaves()) | mv.victim().map_or(B::EMPTY, B::bit)
    }

    /// [`Position::is_check`], by the quickest way that the rules allow.
    #[inline(always)]
    pub fn is_check_quickly(&self, tables: &Tables<B>) -> bool {
        let enemy = !self.side();
        match self.masked_king(tables).filter(|_| tables.assumes(Assumptions::ATTACKS_ARE_CHECKS)) {
            Some(king) => self.attackers(tables, king, enemy, self.occupancy(enemy)).any(),
            None => self.is_check(tables),
        }
    }

    /// The squares that the pieces of `side` attack by their tables.
    #[inline(always)]
    pub fn attacked_by(&self, cpu: impl Cpu, tables: &Tables<B>, side: Side) -> B {
        let (board, mut attacked) = (&self.board, B::EMPTY);
        let blockers = Blockers::new(board.occupied(), self.state.unmoved);
        for movement in tables.movements.of_side(side) {
            for from in board.of(movement.piece).squares() {
                attacked |= movement.targets(cpu, &tables.lines, from, blockers).capture;
            }
        }
        attacked
    }

    /// Whether a piece of the side to move attacks an enemy, be the capture legal or not.
    #[inline(always)]
    pub fn attacks_an_enemy(&self, cpu: impl Cpu, tables: &Tables<B>) -> bool {
        let (board, side) = (&self.board, self.side());
        let (blockers, prey) =
            (Blockers::new(board.occupied(), self.state.unmoved), board.of_side(!side));
        for from in board.of_side(side).squares() {
            let targets =
                tables.movement(board.at(from)).targets(cpu, &tables.lines, from, blockers);
            if (targets.capture & prey).any() {
                return true;
            }
        }
        false
    }
}
