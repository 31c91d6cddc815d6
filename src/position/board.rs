//! What stands where. Every change is logged, and that log is the one way to undo.

use crate::{
    board::{Bits, Side, Sq},
    rules::{KindSet, MAX_KINDS, Piece},
};

/// One change to one square.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(4))]
pub(crate) struct Edit {
    pub sq: Sq,
    pub before: Piece,
    pub after: Piece,
}

#[derive(Clone)]
pub(crate) struct Board<B> {
    /// Indexed by [`Piece::owner`].
    by_owner: [B; 4],
    /// Indexed by [`Piece::index`]. The set of [`Piece::NONE`] means nothing.
    by_piece: [B; 256],
    pieces: [Piece; 256],
    log: Vec<Edit>,
}

impl<B: Bits> Board<B> {
    /// A board on which `squares` exist and are empty. Every other bit counts as occupied.
    pub fn new(squares: B) -> Self {
        let mut by_owner = [B::EMPTY; 4];
        by_owner[Piece::NONE.owner()] = squares;
        Self { by_owner, by_piece: [B::EMPTY; 256], pieces: [Piece::NONE; 256], log: Vec::new() }
    }

    #[inline(always)]
    pub fn at(&self, sq: Sq) -> Piece {
        self.pieces[sq.index()]
    }

    #[inline(always)]
    pub fn empty(&self) -> B {
        self.by_owner[Piece::NONE.owner()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        !self.empty()
    }

    #[inline(always)]
    pub fn of_side(&self, side: Side) -> B {
        self.by_owner[side as usize]
    }

    #[inline(always)]
    pub fn walls(&self) -> B {
        self.by_owner[Piece::WALL.owner()]
    }

    /// Both sides' pieces.
    #[inline(always)]
    pub fn pieces(&self) -> B {
        self.of_side(Side::White) | self.of_side(Side::Black)
    }

    #[inline(always)]
    pub fn of(&self, piece: Piece) -> B {
        self.by_piece[piece.index()]
    }

    /// Indexed by kind.
    #[inline(always)]
    pub fn of_each_kind(&self, side: Side) -> &[B; MAX_KINDS] {
        &self.by_piece.as_chunks().0[side as usize]
    }

    #[inline(always)]
    pub fn of_kinds(&self, side: Side, kinds: KindSet) -> B {
        if kinds == KindSet::ALL {
            return self.of_side(side);
        }
        let mut pieces = B::EMPTY;
        for kind in kinds.iter() {
            pieces |= self.of(Piece::new(side, kind));
        }
        pieces
    }

    /// Both sides' pieces of `kinds`.
    #[inline(always)]
    pub fn all_of_kinds(&self, kinds: KindSet) -> B {
        self.of_kinds(Side::White, kinds) | self.of_kinds(Side::Black, kinds)
    }

    /// Makes `after` stand on `sq`, updates the hash `key`, and returns what stood there.
    #[inline(always)]
    pub(super) fn put(&mut self, sq: Sq, after: Piece, key: &mut u64) -> Piece {
        let before = self.at(sq);
        self.log.push(Edit { sq, before, after });
        self.swap(sq, before, after);
        *key ^= piece_key(before, sq) ^ piece_key(after, sq);
        before
    }

    /// Two [`Board::put`]s in one, which take a piece from `from` to `to`. Returns it and its victim.
    #[inline(always)]
    pub(super) fn carry(&mut self, from: Sq, to: Sq, key: &mut u64) -> [Piece; 2] {
        let piece = std::mem::replace(&mut self.pieces[from.index()], Piece::NONE);
        let victim = std::mem::replace(&mut self.pieces[to.index()], piece);
        self.log.extend([
            Edit { sq: from, before: piece, after: Piece::NONE },
            Edit { sq: to, before: victim, after: piece },
        ]);
        self.toggle_step(piece, victim, B::bit(from), B::bit(to));
        *key ^= step_key(piece, victim, from, to);
        [piece, victim]
    }

    #[inline(always)]
    fn toggle_step(&mut self, piece: Piece, victim: Piece, left: B, reached: B) {
        self.by_piece[piece.index()] ^= left ^ reached;
        self.by_owner[piece.owner()] ^= left ^ reached;
        self.by_piece[victim.index()] ^= reached;
        self.by_owner[victim.owner()] ^= reached;
        self.by_owner[Piece::NONE.owner()] ^= left;
    }

    #[inline(always)]
    fn swap(&mut self, sq: Sq, before: Piece, after: Piece) {
        let bit = B::bit(sq);
        self.pieces[sq.index()] = after;
        self.by_piece[before.index()] ^= bit;
        self.by_piece[after.index()] ^= bit;
        self.by_owner[before.owner()] ^= bit;
        self.by_owner[after.owner()] ^= bit;
    }

    /// Takes the pieces on `squares` out of the sets, or puts them back. It leaves no trace in the log,
    /// and [`Board::at`] still tells them.
    pub(super) fn toggle(&mut self, squares: B) {
        for sq in squares.squares() {
            let piece = self.at(sq);
            self.by_piece[piece.index()] ^= B::bit(sq);
            self.by_owner[piece.owner()] ^= B::bit(sq);
        }
        self.by_owner[Piece::NONE.owner()] ^= squares;
    }

    #[inline(always)]
    pub(super) fn log_length(&self) -> usize {
        self.log.len()
    }

    pub(super) fn edits_since(&self, log_length: usize) -> &[Edit] {
        &self.log[log_length..]
    }

    /// Takes back every edit made since the log had `log_length` entries.
    #[inline(always)]
    pub(super) fn rewind(&mut self, log_length: usize) {
        if let Some(&[lift, landing]) = self.log.get(log_length..)
            && lift.after == Piece::NONE
            && lift.before == landing.after
        {
            self.pieces[landing.sq.index()] = landing.before;
            self.pieces[lift.sq.index()] = lift.before;
            self.toggle_step(lift.before, landing.before, B::bit(lift.sq), B::bit(landing.sq));
            return self.log.truncate(log_length);
        }
        while self.log.len() > log_length
            && let Some(edit) = self.log.pop()
        {
            self.swap(edit.sq, edit.after, edit.before);
        }
    }

    pub(super) fn without_log(&self) -> Self {
        Self { log: Vec::new(), ..*self }
    }
}

/// SplitMix64's output function.
pub(crate) const fn scramble(seed: u64) -> u64 {
    let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// What changes in the key when `piece` goes from `from` to `to`, where `victim` stood.
#[inline(always)]
pub(super) fn step_key(piece: Piece, victim: Piece, from: Sq, to: Sq) -> u64 {
    piece_key(piece, from) ^ piece_key(piece, to) ^ piece_key(victim, to)
}

/// A Zobrist key as the folded product of two random numbers, in place of a table of 512 KB.
#[inline(always)]
pub(super) fn piece_key(piece: Piece, sq: Sq) -> u64 {
    static FACTORS: [u64; 512] = {
        let mut factors = [0; 512];
        let mut index = 0;
        while index < 512 {
            factors[index] = scramble(1 << 32 | index as u64);
            index += 1;
        }
        factors[Piece::NONE.index()] = 0;
        factors
    };
    let product = u128::from(FACTORS[piece.index()]) * u128::from(FACTORS[256 + sq.index()]);
    product as u64 ^ (product >> 64) as u64
}
