//! Insufficient material, derived from how the pieces move.
//!
//! On a board of at least 2x2 with no gap, a king has two neighbours at a right angle, and the
//! enemy king cannot guard both. They have the colour that the king's own square has not. So there
//! is no mate if all other pieces keep to one colour, or if there is a single other piece and it
//! attacks only one colour at a time.

use crate::{
    board::{Bits, Side},
    position::{Position, Tables, tables::Movement},
    rules::{Assumptions, DeadMaterial, Kind, KindSet, Piece, Verdict},
};

pub(crate) struct Material<B> {
    dark: B,
    /// The kinds that never leave their colour.
    colour_bound: KindSet,
    /// Those, and the kinds that attack only the colour that they do not stand on.
    one_colour: KindSet,
}

impl<B: Bits> Material<B> {
    /// `None` if the game does not have the rule, or the argument does not hold in it.
    pub(in crate::position) fn new(tables: &Tables<B>) -> Option<Self> {
        let rules = &tables.rules;
        let (shape, endings) = (&rules.shape, &rules.endings);
        // The argument asks only where a king can step, and forbidding other moves makes no mate.
        let tolerated = Assumptions::RIGHTS_ARE_ORTHODOX
            | Assumptions::SIDES_ALTERNATE
            | Assumptions::MOVES_ARE_IN_TABLES
            | Assumptions::NOTHING_IS_FORBIDDEN
            | Assumptions::CAPTURES_ARE_OPTIONAL
            | Assumptions::CAPTURES_ARE_CERTAIN;
        let holds = endings.insufficient_material
            && tables.assumptions.hold_but_for(tolerated)
            && endings.stalemate == Verdict::Draw
            && shape.files.min(shape.ranks) >= 2
            && shape.missing.is_empty()
            && Side::BOTH
                .iter()
                .all(|&side| tables.king[side].is_some_and(|king| moves_as_king(tables, king)));
        let dark = tables.geometry.dark;
        let kinds_where = |test: &dyn Fn(&Movement<B>) -> bool| -> KindSet {
            let is_fixed = |kind: &Kind| {
                Side::BOTH.iter().all(|&side| rules.promotions(side).all(|(old, _)| old != *kind))
            };
            let both = |&kind: &Kind| {
                Side::BOTH.iter().all(|&side| test(tables.movement(Piece::new(side, kind))))
            };
            rules.kinds().filter(is_fixed).filter(both).collect()
        };
        let keeps_to = |movement: &Movement<B>, same_colour: bool| {
            tables.squares.squares().all(|from| {
                let [leaps, slides, others] = movement.threats(from);
                let moves = movement.potential(from).quiet.when(same_colour);
                ((leaps | slides | others | moves)
                    & if dark.has(from) == same_colour { !dark } else { dark })
                .is_empty()
            })
        };
        holds.then(|| {
            let colour_bound = kinds_where(&|movement| keeps_to(movement, true));
            Self {
                dark,
                colour_bound,
                one_colour: colour_bound | kinds_where(&|movement| keeps_to(movement, false)),
            }
        })
    }
}

fn moves_as_king<B: Bits>(tables: &Tables<B>, king: Piece) -> bool {
    let movement = tables.movement(king);
    tables.squares.squares().all(|from| {
        let around = tables.geometry.around[from];
        movement.reach[from].leaps.quiet == around
            && movement.threats(from) == [around, B::EMPTY, B::EMPTY]
    })
}

impl<B: Bits> Position<B> {
    /// Whether neither side has the material to win.
    #[inline(always)]
    pub fn is_dead(&self, tables: &Tables<B>) -> bool {
        let listed = tables.rules.endings.dead_material.as_ref();
        tables.material.as_ref().is_some_and(|material| self.cannot_mate(tables, material))
            || listed.is_some_and(|listed| self.is_listed(tables, listed))
    }

    /// Whether `side` has the material to win, however the other plays. It is true in doubt.
    pub fn can_win(&self, tables: &Tables<B>, side: Side) -> bool {
        let listed = tables.rules.endings.dead_material.iter();
        let needs_more_than_a_king = tables.material.is_some()
            || listed.flat_map(|listed| &listed.against_bare_king).any(Vec::is_empty);
        let is_lone = self.is_bare(tables, side) && !self.board.of_side(side).has_several();
        !(self.is_dead(tables) || needs_more_than_a_king && is_lone)
    }

    fn is_listed(&self, tables: &Tables<B>, listed: &DeadMaterial) -> bool {
        let (board, dark) = (&self.board, tables.geometry.dark);
        let [white, black] =
            Side::BOTH.map(|side| board.of_side(side) & !board.of_kinds(side, tables.royal));
        let others = white | black;
        let is_set = |kinds: &Vec<Kind>| {
            let count = |kind| board.all_of_kinds(KindSet::of(kind)).count() as usize;
            others.count() as usize == kinds.len()
                && kinds.chunk_by(Kind::eq).all(|same| count(same[0]) == same.len())
        };
        let is_dead = match white.any() && black.any() {
            true => {
                others == board.all_of_kinds(listed.opposite_colours)
                    && [white, black].contains(&(others & dark))
            }
            false => listed.against_bare_king.iter().any(is_set),
        };
        is_dead && Side::BOTH.iter().all(|&side| self.held.kinds(side).is_empty())
    }

    /// Whether no series of moves can end in mate.
    fn cannot_mate(&self, tables: &Tables<B>, material: &Material<B>) -> bool {
        let of = |kinds| self.board.all_of_kinds(kinds);
        let kings = of(tables.royal);
        let others = self.board.pieces() ^ kings;
        let is_harmless = if others.has_several() {
            ((others & material.dark).is_empty() || (others & !material.dark).is_empty())
                && others == of(material.colour_bound)
        } else {
            others == of(material.one_colour)
        };
        is_harmless && kings.count() <= 2 && self.board.walls().is_empty()
    }
}
