//! A game at one bitboard width.

use std::sync::Arc;

use crate::{
    board::{Bits, Squares},
    error::Result,
    notation::Arrivals,
    position::{Move, Position, Setup, Stage, Tables},
};

#[derive(Clone)]
pub(crate) struct Core<B> {
    pub tables: Arc<Tables<B>>,
    pub position: Position<B>,
    /// The legal moves of every position so far, so that taking a move back generates nothing.
    moves: Vec<Move>,
    /// Each move played, and where the legal moves after it start in `moves`.
    pub played: Vec<(Move, usize)>,
    /// An index of the legal moves, which notation makes when it needs one.
    pub arrivals: Arrivals,
}

impl<B: Bits> Core<B> {
    pub fn new(tables: &Arc<Tables<B>>, setup: &Setup) -> Result<Self> {
        let mut position = Position::new(tables, setup)?;
        let mut moves = Vec::new();
        position.generate(tables, Stage::All, &mut moves);
        Ok(Self {
            tables: Arc::clone(tables),
            position,
            moves,
            played: Vec::new(),
            arrivals: Arrivals::default(),
        })
    }

    pub fn legal(&self) -> &[Move] {
        &self.moves[self.played.last().map_or(0, |&(_, start)| start)..]
    }

    pub fn play(&mut self, mv: Move) {
        self.arrivals = Arrivals::default();
        self.position.play(&self.tables, mv);
        self.played.push((mv, self.moves.len()));
        self.position.generate(&self.tables, Stage::All, &mut self.moves);
    }

    pub fn undo(&mut self) -> Option<Move> {
        let (mv, start) = self.played.pop()?;
        self.arrivals = Arrivals::default();
        self.moves.truncate(start);
        self.position.undo();
        Some(mv)
    }

    pub fn squares(&self, bits: B) -> Squares {
        Squares::new(self.tables.grid.region(bits), self.tables.rules.shape)
    }
}
