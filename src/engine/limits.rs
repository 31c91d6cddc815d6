//! What a search is asked for.

use std::time::Duration;

use super::{Parameters, skill::FULL_STRENGTH, syzygy::Prober};
use crate::game::Move;

/// When a search ends, and what it looks for. The first limit reached ends it; with none, only a
/// [`Control`](crate::Control) does. However small the limits, a search returns a legal move if there is one.
#[derive(Clone, Debug)]
pub struct Limits {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// No further depth is begun after this many nodes.
    pub(super) effort: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) clock: Option<Clock>,
    pub(super) mate: Option<u32>,
    pub(super) moves: Vec<Move>,
    pub(super) lines: usize,
    pub(super) skill: i32,
    /// No time is saved on a forced move, or once a mate is found.
    pub(super) is_thorough: bool,
    /// The tables that end a line.
    pub(super) syzygy: Option<Prober>,
    pub(super) parameters: Parameters,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
    /// What each move may take once `remaining` is spent.
    pub byoyomi: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl Limits {
    /// No limit, one line, full strength.
    pub fn new() -> Self {
        Self {
            depth: None,
            nodes: None,
            effort: None,
            time: None,
            clock: None,
            mate: None,
            moves: Vec::new(),
            lines: 1,
            skill: FULL_STRENGTH,
            is_thorough: false,
            syzygy: None,
            parameters: Parameters::USUAL,
        }
    }

    /// Stops after looking `plies` ahead.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Stops after about `nodes` positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops with the depth during which `nodes` are reached, unless that takes far more.
    #[cfg(feature = "lab")]
    pub(crate) fn effort(self, nodes: u64) -> Self {
        Self { effort: Some(nodes), ..self.nodes(nodes.saturating_mul(16)) }
    }

    /// Stops after `time`.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after `time` too, where that is sooner than its own.
    #[cfg(feature = "lab")]
    pub(crate) fn within(self, time: Option<Duration>) -> Self {
        Self { time: self.time.into_iter().chain(time).min(), ..self }
    }

    /// Takes a fair share of the mover's clock, which gains `increment` after each move and is
    /// refilled after `moves_to_go` moves, if ever.
    pub fn clock(self, remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        let byoyomi = Duration::ZERO;
        Self { clock: Some(Clock { remaining, increment, moves_to_go, byoyomi }), ..self }
    }

    /// Adds to the clock a time that each move has anew, and that cannot be saved.
    #[cfg(feature = "protocol")]
    pub(crate) fn byoyomi(self, byoyomi: Duration) -> Self {
        Self { clock: self.clock.map(|clock| Clock { byoyomi, ..clock }), ..self }
    }

    /// Goes on to a limit even where the move is clear, as an analysis should.
    #[cfg(feature = "protocol")]
    pub(crate) fn thorough(self) -> Self {
        Self { is_thorough: true, ..self }
    }

    /// Searches with other numbers than the tuned ones.
    #[cfg(any(feature = "lab", feature = "protocol"))]
    pub(crate) fn parameters(self, parameters: Parameters) -> Self {
        Self { parameters, ..self }
    }

    /// Stops on finding a win in `moves` moves or fewer.
    pub fn mate(self, moves: u32) -> Self {
        Self { mate: Some(moves), ..self }
    }

    /// Chooses among `moves` only. If none of them is legal, it chooses among all.
    pub fn among(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect(), ..self }
    }

    /// Finds the best `lines` first moves, not just one.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// Plays at `level`, from -20 to the full strength of 20. Lower levels look less far ahead and
    /// often settle for a move that is only nearly the best.
    pub fn skill(self, level: i32) -> Self {
        Self { skill: level.clamp(-FULL_STRENGTH, FULL_STRENGTH), ..self }
    }

    /// Like [`Limits::skill`], but the levels go on below -20, as the lowest ratings need.
    #[cfg(feature = "protocol")]
    pub(crate) fn any_skill(self, level: i32) -> Self {
        Self { skill: level.min(FULL_STRENGTH), ..self }
    }
}
