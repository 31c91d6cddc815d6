//! Perft, move by move.

use std::fmt;

use rayon::{ThreadPoolBuilder, prelude::*};

use crate::{
    error::{Error, ErrorKind, Result},
    game::{Game, Move, on_width},
};

/// From this depth on, threads share out the replies too. Those are many and small, which keeps all
/// threads busy to the end.
const FINE_DEPTH: u8 = 5;

/// The result of [`divide`]. It prints as a line `MOVE: COUNT` for each move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divide {
    /// Each legal move in coordinates, in the order of those texts, with the count after it.
    pub counts: Vec<(String, u64)>,
    /// What [`Game::perft`] gives.
    pub total: u64,
}

impl fmt::Display for Divide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts.iter().try_for_each(|(text, count)| writeln!(f, "{text}: {count}"))
    }
}

/// Counts the series of `depth` legal moves that start with each move, on `threads` threads. With
/// one, it starts none. It is an error if the system refuses the threads.
///
/// ```
/// let divide = rutland::protocol::divide(&rutland::Game::builtin("chess")?, 3, 2)?;
/// assert_eq!(divide.counts[0], ("a2a3".to_owned(), 380));
/// assert_eq!(divide.total, 8902);
/// # Ok::<(), rutland::Error>(())
/// ```
pub fn divide(game: &Game, depth: u8, threads: usize) -> Result<Divide> {
    if depth == 0 {
        return Ok(Divide { counts: Vec::new(), total: 1 });
    }
    let moves: Vec<_> = game.legal_moves().collect();
    let totals: Vec<u64> = if threads <= 1 {
        count(game, &moves, depth)
    } else {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::new(ErrorKind::Memory, format!("cannot start {threads} threads: {error}"))
        })?;
        let share = |&mv: &Move| {
            if depth < FINE_DEPTH {
                return Ok(count(game, &[mv], depth)[0]);
            }
            let mut after = game.clone();
            after.play_move(mv)?;
            let replies: Vec<_> = after.legal_moves().collect();
            Ok(replies
                .par_iter()
                .with_max_len(1)
                .map(|&reply| count(&after, &[reply], depth - 1)[0])
                .sum())
        };
        pool.install(|| moves.par_iter().with_max_len(1).map(share).collect::<Result<_>>())?
    };
    let total = totals.iter().sum();
    let named = moves.into_iter().zip(totals).map(|(mv, count)| Ok((game.uci(mv)?, count)));
    let mut counts = named.collect::<Result<Vec<_>>>()?;
    counts.sort_unstable();
    Ok(Divide { counts, total })
}

/// The series of `depth` moves that start with each of `moves`. A `Game` would list the replies, needed or not.
fn count(game: &Game, moves: &[Move], depth: u8) -> Vec<u64> {
    on_width!(&game.core, |core| {
        let mut position = core.position.fork();
        let after = |mv: &Move| {
            position.play(&core.tables, mv.raw());
            let count = position.perft(&core.tables, u32::from(depth) - 1);
            position.undo();
            count
        };
        moves.iter().map(after).collect()
    })
}
