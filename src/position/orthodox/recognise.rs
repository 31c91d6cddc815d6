//! Tells from a game's compiled tables whether its pieces move exactly as in chess.

use super::{
    Roles,
    snapshot::{Role, forward, king_attacks, knight_attacks, pawn_attacks, rank, shift},
};
use crate::{
    board::{AnyCpu, Bits, Shape, Side, Slide, Sq},
    position::{
        Tables,
        families::PromotionTable,
        tables::{Along, Movement, Route, Targets},
    },
    rules::{Assumptions, Capture, Kind, KindSet, Occasion, Piece},
};

impl Roles {
    pub fn find<B: Bits>(tables: &Tables<B>) -> Option<Self> {
        let rules = &tables.rules;
        // What is done to the list of moves, or after a move, is done to this generator's too.
        let tolerated = Assumptions::NOTHING_IS_BUILT
            | Assumptions::NOTHING_IS_COUNTED
            | Assumptions::RIGHTS_ARE_ORTHODOX
            | Assumptions::NOTHING_IS_FORBIDDEN
            | Assumptions::CAPTURES_ARE_OPTIONAL
            | Assumptions::CAPTURES_ARE_CERTAIN
            | Assumptions::ONLY_MATE_ENDS
            | Assumptions::NO_FIGURE_DECIDES;
        if rules.shape != Shape::new(8, 8)
            || rules.pieces.len() != Role::ALL.len()
            || !tables.assumptions.hold_but_for(tolerated)
        {
            return None;
        }
        let mut roles = Self([Kind(0); 6]);
        for role in Role::ALL {
            let plays =
                |kind, side| moves_as(tables, tables.movement(Piece::new(side, kind)), role);
            roles.0[role as usize] =
                rules.kinds().find(|&kind| Side::BOTH.iter().all(|&side| plays(kind, side)))?;
        }
        let king = roles.kind(Role::King);
        let castles_as_in_chess = rules
            .castling
            .moves
            .iter()
            .all(|way| way.king == king && way.partners == KindSet::of(roles.kind(Role::Rook)));
        let suits = |side| {
            tables.king[side] == Some(Piece::new(side, king))
                && tables.movement(Piece::new(side, king)).start_squares.count() == 1
                && Role::ALL.iter().all(|&role| {
                    roles.promotes_as(tables.movement(Piece::new(side, roles.kind(role))), role)
                })
        };
        (castles_as_in_chess && Side::BOTH.into_iter().all(suits)).then_some(roles)
    }

    fn promotes_as<B: Bits>(&self, movement: &Movement<B>, role: Role) -> bool {
        let [rule] = &movement.promotions[..] else {
            return role != Role::Pawn && movement.promotions.is_empty();
        };
        let expected = PromotionTable {
            zone: B::from_word(rank(movement.piece.side() == Side::White, 7)),
            from: !B::EMPTY,
            occasion: Occasion::AnyMove,
            optional: false,
            automatic: false,
            ..rule.clone()
        };
        role == Role::Pawn
            && *rule == expected
            && rule.results.len() == Role::PROMOTIONS.len()
            && Role::PROMOTIONS.iter().all(|&role| rule.results.contains(&(self.kind(role), None)))
    }
}

fn moves_as<B: Bits>(tables: &Tables<B>, movement: &Movement<B>, role: Role) -> bool {
    let is_plain =
        movement.hops.is_none() && movement.asides.is_none() && movement.cannot_capture.is_empty();
    is_plain
        && (0..64).map(Sq).all(|from| {
            let slide = |slide| tables.lines.slide(AnyCpu, slide, from, B::EMPTY).word();
            let attacks = match role {
                Role::Pawn => return moves_as_pawn(movement, from),
                Role::Knight => knight_attacks(from),
                Role::Bishop => slide(Slide::Diagonal),
                Role::Rook => slide(Slide::Straight),
                Role::Queen => slide(Slide::Diagonal) | slide(Slide::Straight),
                Role::King => king_attacks(from),
            };
            let leaps = if role == Role::Knight { attacks } else { attacks & king_attacks(from) };
            movement.potential(from) == Targets::new(B::from_word(attacks), Capture::May)
                && movement.reach[from].leaps == Targets::new(B::from_word(leaps), Capture::May)
                && movement.reach[from].exposing.is_empty()
                && movement.routes.is_none()
                && movement.en_passant[from].is_empty()
        })
}

fn moves_as_pawn<B: Bits>(movement: &Movement<B>, from: Sq) -> bool {
    let (is_white, reach) = (movement.piece.side() == Side::White, &movement.reach[from]);
    let single = shift(u64::bit(from), forward(is_white));
    let double = B::from_word(shift(single & rank(is_white, 2), forward(is_white)));
    let (single, attacks) =
        (B::from_word(single), B::from_word(pawn_attacks(is_white, u64::bit(from))));
    let is_only = |routes: &[Route<B>], path, targets: Targets<B>| {
        let route = Route { path, hurdles: B::EMPTY, targets, first_move: false };
        routes == &[route][..usize::from(targets.either().any())]
    };
    reach.leaps == Targets { quiet: single, capture: attacks }
        && movement.along == [Along::Nothing; 2]
        && reach.exposing & !single == double
        && is_only(movement.routes_from(from), single, Targets::new(double, Capture::Never))
        && is_only(&movement.en_passant[from], B::EMPTY, Targets::new(attacks, Capture::Must))
}
