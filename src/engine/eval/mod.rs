//! An evaluation that knows only the rules, so that a game invented a minute ago is played well.
//!
//! Once for each game, a [`survey`] measures every kind of piece, and the [`weights`] of the game's
//! classes turn that into a [`profile`]. A position is then the sum of its [`terms`].

mod builder;
mod checks;
mod contact;
mod distances;
mod endgame;
#[cfg(feature = "lab")]
pub mod fitting;
mod powers;
mod profile;
mod progress;
mod safety;
mod side_info;
mod survey;
mod tapered;
mod terms;
mod weights;

use std::sync::Arc;

pub(crate) use self::weights::Tuning;
use self::{
    builder::Builder,
    distances::Distances,
    profile::Profile,
    progress::Objective,
    tapered::{FULL_PHASE, GRAINS, Tapered},
    terms::Term,
    weights::Weights,
};
use super::{
    class::GameClass,
    network::{Accumulator, Inputs, Network},
    pseudo_royals::PseudoRoyals,
    score::LEAST_WIN,
};
use crate::{
    board::{Bits, Cpu, PerSide, PerSq, Side, on_tier},
    position::{Board, Position, ReverseAttacks, Tables},
    rules::{KindSet, PerPiece, Piece},
};

pub(crate) struct Evaluator<B> {
    pub tables: Arc<Tables<B>>,
    pub(super) pseudo_royals: PseudoRoyals,
    pub(super) classes: Vec<GameClass>,
    /// What corrects the sum of the terms or takes its place, if anything does.
    network: Option<(Network, Inputs)>,
    weights: Weights,
    distances: Arc<Distances<B>>,
    profiles: PerPiece<Profile<B>>,
    reverse_attacks: Arc<PerPiece<ReverseAttacks<B>>>,
    king_squares: PerSide<PerSq<Tapered>>,
    pawn_kinds: PerSide<KindSet>,
    objectives: Vec<Objective<B>>,
    /// What a piece is worth on the board and to the side that captures it, by [`Piece::index`].
    worths: [[i32; 2]; 256],
    /// The material of both sides, pawns apart, at the start.
    full_material: i32,
    /// It pays to corner the enemy king, and nothing but that wins.
    hunts_kings: bool,
    needs_mate: bool,
}

impl<B: Bits> Evaluator<B> {
    /// By the rules alone.
    pub fn new(tables: &Arc<Tables<B>>) -> Self {
        Builder::new(tables).weigh(Weights::new(&GameClass::of(&tables.rules)))
    }

    /// With weights that were fitted to this game.
    pub fn tuned(tables: &Arc<Tables<B>>, tuning: &Tuning) -> Self {
        Builder::new(tables).weigh(Weights::tuned(tuning))
    }

    /// With the first of `networks` that is for this game, if one is.
    pub fn with_networks(tables: &Arc<Tables<B>>, networks: &[Network]) -> Self {
        let Some(network) = Network::find(networks, &tables.rules) else {
            return Self::new(tables);
        };
        let evaluator = Self::tuned(tables, network.tuning());
        Self { network: Some((network.clone(), Inputs::new(&tables.rules))), ..evaluator }
    }

    /// What a search from `root` needs to ask the network, if there is one.
    pub fn accumulator(&self, root: &Position<B>) -> Option<Accumulator<'_>> {
        let (network, inputs) = self.network.as_ref()?;
        Some(Accumulator::new(network.weights(), inputs, root))
    }

    /// Whether a search that ends in `position` would go by its evaluation.
    #[cfg(feature = "lab")]
    pub fn is_calm(&self, position: &Position<B>) -> bool {
        let (tables, enemy) = (&*self.tables, !position.side());
        !position.is_check(tables)
            && !self.pseudo_royals.threatens_king_capture(tables, position, enemy)
    }

    #[inline(always)]
    fn profile(&self, piece: Piece) -> &Profile<B> {
        &self.profiles[piece]
    }

    #[inline(always)]
    pub fn reverse_attacks(&self, piece: Piece) -> &ReverseAttacks<B> {
        &self.reverse_attacks[piece]
    }

    /// Where `piece` wins by arriving, and where it is a move from that.
    #[inline(always)]
    pub fn goal_area(&self, piece: Piece) -> B {
        self.profile(piece).goal_area
    }

    /// What having `piece` on the board is worth, in centipawns.
    #[inline(always)]
    pub fn worth(&self, piece: Piece) -> i32 {
        self.worths[piece.index()][0]
    }

    /// What capturing `piece` is worth, which is more if it then changes sides.
    #[inline(always)]
    pub fn capture_value(&self, piece: Piece) -> i32 {
        self.worths[piece.index()][1]
    }

    #[inline(always)]
    pub fn pawns_of(&self, board: &Board<B>, side: Side) -> B {
        board.of_kinds(side, self.pawn_kinds[side])
    }

    /// Whether the side to move has only kings and pawns, for which a move is often a burden.
    pub fn has_only_pawns(&self, position: &Position<B>) -> bool {
        let (side, board) = (position.side(), &position.board);
        board.of_side(side) == board.of_kinds(side, self.pawn_kinds[side] | self.tables.royal)
            && position.held.kinds(side).is_empty()
    }

    /// The score for the side to move. It depends on nothing that the position's key leaves out.
    pub fn evaluate(&self, position: &Position<B>) -> i32 {
        (self.assess(position).0 / GRAINS).clamp(1 - LEAST_WIN, LEAST_WIN - 1)
    }

    /// The same by the network.
    pub fn evaluate_with(&self, accumulator: &mut Accumulator, position: &Position<B>) -> i32 {
        let score = on_tier!(self.tables.tier, |_cpu| accumulator.score(position));
        (score + self.beside_network(accumulator.stands_alone(), position))
            .clamp(1 - LEAST_WIN, LEAST_WIN - 1)
    }

    /// What a network's score is added to.
    #[inline(always)]
    pub fn beside_network(&self, stands_alone: bool, position: &Position<B>) -> i32 {
        if stands_alone { self.bare_king_hunt(position) } else { self.evaluate(position) }
    }

    /// The score in grains, and the phase.
    fn assess(&self, position: &Position<B>) -> (i32, i32) {
        on_tier!(self.tables.tier, |cpu| self.assess_on(cpu, position))
    }

    #[inline(always)]
    fn assess_on(&self, cpu: impl Cpu, position: &Position<B>) -> (i32, i32) {
        let mut us = self.side_info(cpu, position, position.side());
        let mut them = self.side_info(cpu, position, !position.side());
        self.add_pieces(cpu, position, &mut us, &them);
        self.add_pieces(cpu, position, &mut them, &us);
        self.add_hand(position, &mut us, &them);
        self.add_hand(position, &mut them, &us);
        let phase = match self.classes[0] {
            GameClass::Placing => {
                position.board.empty().count() as i32 * FULL_PHASE
                    / self.tables.squares.count() as i32
            }
            _ => {
                ((us.material + them.material).min(self.full_material)) * FULL_PHASE
                    / self.full_material
            }
        };
        let mut score = self.weights[Term::Tempo].blend(phase);
        for (us, enemy, sign) in [(&us, &them, 1), (&them, &us, -1)] {
            let total = us.score
                + self.army(us, enemy)
                + self.pawns(cpu, position, us, enemy)
                + self.threats(position, us, enemy)
                + self.prey(position, us, enemy)
                + self.progress(position, us, enemy);
            score += sign * (total.blend(phase) + self.safety(position, us, enemy, phase));
        }
        let score = match score {
            0.. => self.convert(position, score, &us, &them),
            _ => -self.convert(position, -score, &them, &us),
        };
        (score, phase)
    }

    /// `score`, nearer to a draw as the moves without progress run out.
    #[inline(always)]
    pub fn faded(&self, score: i32, position: &Position<B>) -> i32 {
        let endings = &self.tables.rules.endings;
        match endings.no_progress.first().filter(|_| endings.tiebreak.is_none()) {
            Some(limit) => {
                let spent = position.state.clock.min(limit) as f32 / limit.max(1) as f32;
                score - (score as f32 * spent / 2.0) as i32
            }
            None => score,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game,
        game::{ByWidth, on_width},
    };

    #[test]
    fn the_pieces_of_chess_come_out_in_their_known_proportions() -> Result<(), crate::Error> {
        let game = Game::builtin("chess")?;
        let ByWidth::Narrow(core) = &game.core else { panic!("chess fits 64 bits") };
        let evaluator = Evaluator::new(&core.tables);
        let worth = |symbol| {
            evaluator.worth(Piece::new(Side::White, core.tables.rules.kind_of(symbol).unwrap()))
        };
        for (symbol, known) in [("N", 62), ("B", 65), ("Q", 190)] {
            let percent = 100 * worth(symbol) / worth("R");
            assert!((percent - known).abs() * 5 < known, "{symbol} is {percent}% of a rook");
        }
        assert!((2..6).contains(&(worth("N") / worth("P"))));
        Ok(())
    }

    #[test]
    fn pieces_that_move_alike_differ_by_their_ways_to_capture() -> Result<(), crate::Error> {
        let game = Game::builtin("ultima")?;
        let ByWidth::Narrow(core) = &game.core else { panic!("Ultima fits 64 bits") };
        let evaluator = Evaluator::new(&core.tables);
        let worths = ["P", "W", "L", "I"].map(|symbol| {
            evaluator.worth(Piece::new(Side::White, core.tables.rules.kind_of(symbol).unwrap()))
        });
        assert!(worths.is_sorted_by(|a, b| a < b), "{worths:?}");
        Ok(())
    }

    #[test]
    fn a_position_is_worth_the_same_with_the_colours_swapped() -> Result<(), crate::Error> {
        let evaluate = |fen| {
            let game = Game::builtin("chess")?.with_fen(fen)?;
            Ok(on_width!(&game.core, |core| Evaluator::new(&core.tables).evaluate(&core.position)))
        };
        assert_eq!(
            evaluate("r1bq1rk1/pp3ppp/2n2n2/3p4/1b1P4/2NB1N2/PP4PP/R1BQK2R w - - 0 1")?,
            evaluate("r1bqk2r/pp4pp/2nb1n2/1B1p4/3P4/2N2N2/PP3PPP/R1BQ1RK1 b - - 0 1")?
        );
        Ok(())
    }
}
