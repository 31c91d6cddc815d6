//! The search's tuned numbers. Margins are in centipawns, and depths in plies.

/// A ply, where a reduction counts in fractions of one.
pub const PLY: i32 = 1_024;

/// One of the [`Parameters`].
#[cfg(any(feature = "lab", feature = "protocol"))]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i32>,
    pub place: fn(&mut Parameters) -> &mut i32,
}

#[cfg(any(feature = "lab", feature = "protocol"))]
impl Parameter {
    pub fn usual(&self) -> i32 {
        *(self.place)(&mut { Parameters::USUAL })
    }
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $range:expr,)*) => {
        /// The numbers that a tuner may move, each within its range.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Parameters {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Parameters {
            pub const USUAL: Self = Self { $($name: $value,)* };
            #[cfg(any(feature = "lab", feature = "protocol"))]
            pub const ALL: &[Parameter] =
                &[$(Parameter { name: stringify!($name), range: $range, place: |it| &mut it.$name },)*];
        }
    };
}

parameters! {
    /// The first aspiration window.
    aspiration_window = 15 in 4..=80,

    /// Reverse futility pruning: a position this far above beta for each ply left is not searched.
    reverse_futility_margin = 44 in 20..=200,
    /// Razoring: a position this far below alpha for each ply left gets only a quiescence search.
    razor_margin = 260 in 80..=600,
    /// A null move is reduced by so many fractions of a ply: always, for each ply, and for each
    /// centipawn of lead over beta.
    null_move_reduction = 3_800 in 1_024..=6_144,
    null_move_growth = 400 in 100..=600,
    null_move_lead = 5 in 0..=20,
    /// A quiet move is skipped if the position is this far below alpha, plus so much for each ply.
    futility_base = 140 in 0..=300,
    futility_margin = 90 in 20..=250,
    /// Likewise a capture, with its victim counted.
    capture_futility_base = 150 in 0..=400,
    capture_futility_margin = 120 in 20..=300,
    /// Late move pruning: quiet moves are skipped after so many sixteenths of a move, plus so many
    /// for each ply squared.
    late_moves_base = 110 in 16..=200,
    late_moves_growth = 16 in 4..=48,
    /// A quiet move is skipped if its history is this bad for each ply.
    bad_history = 5_000 in 500..=10_000,
    /// A capture that loses no more than this is tried before the quiet moves.
    even_trade = 50 in 0..=200,
    /// What a move may lose in an exchange: a capture for each ply, a quiet move for each ply squared.
    capture_loss = 95 in 20..=250,
    quiet_loss = 25 in 5..=100,
    /// In quiescence, a capture is skipped if its victim and this much would not reach alpha.
    delta_margin = 280 in 40..=400,

    /// Late move reductions, in fractions of a ply: `base + growth * ln(depth) * ln(moves)`.
    reduction_base = 820 in 0..=2_048,
    reduction_growth = 500 in 200..=800,
    /// A move is reduced more: where a cutoff is expected, where the evaluation has fallen, where the
    /// table's move is a capture, where its siblings were soon refuted, and if it is a drop.
    reduction_cut_node = 1_024 in 0..=3_072,
    reduction_not_improving = 800 in 0..=2_048,
    reduction_noisy_rival = 500 in 0..=2_048,
    reduction_refuted = 500 in 0..=2_048,
    reduction_drop = 1_024 in 0..=3_072,
    /// And less: on the principal variation, for a killer, for a capture, for one that loses nothing,
    /// for a move that forces the reply, for one that does so by a sacrifice, and for each 1,024 of history.
    relief_pv = 450 in 0..=2_048,
    relief_killer = 1_024 in 0..=2_048,
    relief_capture = 1_024 in 0..=2_048,
    relief_good_capture = 1_024 in 0..=2_048,
    relief_forcing = 800 in 0..=3_072,
    relief_sacrifice = 4_800 in 0..=8_192,
    relief_history = 114 in 20..=300,

    /// A move is singular if all others fall short of it by so many sixteenths for each ply. If they
    /// fall this much shorter still, it is extended twice.
    singular_margin = 32 in 8..=64,
    double_margin = 40 in 0..=150,

    /// A quiet move that is forcing is ordered as if its history were this much better.
    forcing_history = 4_000 in 0..=20_000,
    /// Likewise, in sixteenths for each centipawn of its piece: better if it leaves an attack, and
    /// worse if it enters one.
    escape_history = 150 in 0..=400,
    exposure_history = 80 in 0..=400,
    /// What a cutoff adds to the history of its move for each ply, and takes from those before it.
    history_bonus = 160 in 40..=500,
    history_malus = 300 in 40..=500,
    history_limit = 2_000 in 500..=4_000,
    /// The same for a move to which no reply reached alpha.
    history_unanswered = 100 in 0..=400,
    /// What a quiet move's history gains for each centipawn that it adds to the evaluation.
    history_per_centipawn = 6 in 0..=30,
    /// What any move takes from it, by handing over the turn.
    tempo_cost = 12 in 0..=80,
    /// A correction grows by so many sixteenths for each centipawn of error and ply of depth.
    correction_rate = 110 in 8..=256,
}

/// The depths from which there is an aspiration window, a null move, a check of the null move's
/// verdict, and a singular extension.
pub const ASPIRATION_DEPTH: i32 = 4;
pub const NULL_MOVE_DEPTH: i32 = 3;
pub const VERIFICATION_DEPTH: i32 = 12;
pub const SINGULAR_DEPTH: i32 = 7;
/// Internal iterative reduction: from this depth on, a position without a move in the table is
/// searched a ply less.
pub const IIR_DEPTH: i32 = 4;
/// The depths up to which there is reverse futility pruning, razoring and futility pruning, of quiet
/// moves and of captures.
pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
pub const RAZOR_DEPTH: i32 = 3;
pub const FUTILITY_DEPTH: i32 = 7;
pub const CAPTURE_FUTILITY_DEPTH: i32 = 5;
/// The most that a lead over beta adds to a null move's reduction.
pub const MOST_LEAD_REDUCTION: i32 = 3 * PLY;
/// The most plies that a root move loses by failing high.
pub const MOST_FAILED_HIGH: i32 = 2;
/// So many cutoffs among the replies to a position's moves make those soon refuted.
pub const MANY_CUTOFFS: u32 = 3;
/// The most centipawns that a piece counts for where an attack on it orders its moves.
pub const MOST_STAKE: i32 = 600;
/// The most that a change of the evaluation counts for a move's history.
pub const MOST_EVAL_CHANGE: i32 = 150;

/// Past this many plies of quiescence only recaptures are tried.
pub const QUIESCENCE_DEPTH: i32 = 6;
/// Past this many moves of one position, only those that are forcing or recapture.
pub const QUIESCENCE_MOVES: i32 = 3;
/// The forced captures tried at the first ply of quiescence. Each further ply has one fewer, but one.
pub const FORCED_CAPTURES: i32 = 5;

/// The sites for its wall with which each move is tried before any is tried with more.
pub const WALL_SITES: usize = 3;

/// The most that one search adds to a correction, and what a centipawn of correction is.
pub const CORRECTION_LIMIT: i32 = 4_096;
pub const CORRECTION_PER_CENTIPAWN: i32 = 256;

/// Work is counted in moves generated, and these two amounts of it are divided by the number of
/// pieces, or by that of chess if there are fewer. The first depth may take so much...
pub const FIRST_DEPTH_WORK: u64 = 48_000_000;
/// ...and the captures after one leaf so much, doubled for each of the first depths.
pub const QUIESCENCE_WORK: u64 = 1_000_000;
pub const QUIESCENCE_DOUBLINGS: i32 = 6;
pub const USUAL_PIECES: u32 = 32;
/// About the most root moves that the first depth sees. Each further one sees four times as many.
pub const FIRST_ROOTS: usize = 4_096;

/// The solver looks for mates in so many moves at the root, and in so many after its best move.
pub const SHORT_MATE: u32 = 3;
pub const SHORT_REPLY: u32 = 2;
/// Its work for one look, doubled for each of the first depths.
pub const SOLVER_WORK: u64 = 4_000;
pub const SOLVER_DOUBLINGS: i32 = 8;
/// Where time or nodes are limited, it gets at most so much, and one in so many of the search's work.
/// With drops it would otherwise take most of a short search.
pub const SOLVER_LEAST: u64 = 1_000;
pub const SOLVER_SHARE: u64 = 32;
