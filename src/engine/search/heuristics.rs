//! Which of the search's shortcuts a game's rules allow.

use crate::{engine::class::GameClass, rules::Assumptions};

#[derive(Clone, Copy)]
pub(super) struct Heuristics {
    /// Having to move is seldom a burden, so a null move proves something.
    pub tries_null_moves: bool,
    /// Winning material is a guide to a move.
    pub counts_material: bool,
    /// Either side may break off an exchange, so a move that loses one is seldom good.
    pub trusts_exchanges: bool,
    /// A piece on offer must be taken, so a chain of sacrifices can decide a game that looks calm.
    pub sacrifices_compel: bool,
    /// What a capture wins shows only once it is played.
    pub plays_out_captures: bool,
    /// So does who can take the piece that has moved.
    pub plays_out_attacks: bool,
    /// A quiet move changes little, so one that comes late or falls short need not be searched.
    pub skips_quiet_moves: bool,
    /// Quiescence has captures to look at, and checks that are as good as captures.
    pub has_captures: bool,
    pub counts_checks: bool,
}

impl Heuristics {
    pub fn new(assumptions: Assumptions, classes: &[GameClass]) -> Self {
        let has = |class| classes.contains(&class);
        let is_free =
            has(GameClass::Plain) && assumptions.contains(Assumptions::CAPTURES_ARE_OPTIONAL);
        let is_local = assumptions.contains(Assumptions::QUIET_MOVES_ARE_LOCAL);
        let plays_out_captures = is_local
            && !assumptions.contains(Assumptions::CAPTURES_ARE_MASKED)
            && assumptions.contains(Assumptions::CAPTURERS_SURVIVE);
        Self {
            tries_null_moves: is_free && is_local,
            counts_material: has(GameClass::Plain),
            trusts_exchanges: is_free,
            sacrifices_compel: has(GameClass::Plain) && !is_free,
            plays_out_captures,
            plays_out_attacks: plays_out_captures
                || !assumptions.contains(Assumptions::POWERS_ARE_FIXED),
            skips_quiet_moves: is_local && assumptions.contains(Assumptions::NO_FIGURE_DECIDES),
            has_captures: !has(GameClass::Placing),
            counts_checks: has(GameClass::Checks),
        }
    }
}
