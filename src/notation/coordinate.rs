//! Moves as UCI writes them: `e2e4`, `e7e8q`. Each legal move has a text of its own.

use super::Moment;
use crate::{
    board::{AnyCpu, Bits, Sq},
    position::{Action, Blockers, Castle, Extra, Move},
};

/// Room for all but the rarest texts.
const USUAL_LENGTH: usize = 16;

pub(crate) fn write<B: Bits>(moment: &Moment<B>, mv: Move) -> String {
    let mut text = String::with_capacity(USUAL_LENGTH);
    let end = write_path(moment, mv, &mut text);
    let small = |kind| moment.piece(kind).symbol.chars().map(|letter| letter.to_ascii_lowercase());
    if let Some(kind) = moment.promotion(mv) {
        match moment.turn_sign(mv) {
            Some(sign) => text.push(sign),
            None => text.extend(small(kind)),
        }
    }
    match mv.extra() {
        Some((Extra::Piece(kind), _)) => text.extend(small(kind)),
        Some((Extra::Wall, site)) => _ = leg(moment, &mut text, end, site),
        // Where a wall could have been built instead, Fairy-Stockfish names a1 for none.
        None if moment.tables.rules.walls.is_some() && mv.action() != Action::Pass => {
            leg(moment, &mut text, end, Sq(0));
        }
        None => {}
    }
    text
}

/// Writes where the pieces go, and returns the last square named.
fn write_path<B: Bits>(moment: &Moment<B>, mv: Move, text: &mut String) -> Sq {
    if let Some((_, placed)) = mv.dropped() {
        text.extend([&moment.piece(placed).symbol, "@"]);
        moment.square(mv.to()).spell(text);
        return mv.to();
    }
    let mut leg = |from, to| leg(moment, text, from, to);
    match (mv.partner(), moment.telling_victim(mv)) {
        // An entry on the partner's square is written as the partner taking the king.
        (Some((from, _)), _) if matches!(mv.extra(), Some((Extra::Piece(_), gate)) if gate == from) => {
            leg(from, mv.from())
        }
        (Some((from, to)), _) => match castling_form(moment, mv.without_extra(), from) {
            Form::KingsMove => leg(mv.from(), mv.to()),
            Form::KingTakesPartner => leg(mv.from(), from),
            Form::BothMoves => {
                leg(mv.from(), mv.to());
                leg(from, to)
            }
        },
        (_, Some(victim)) => {
            leg(mv.from(), victim);
            leg(victim, mv.to())
        }
        _ => leg(mv.from(), mv.to()),
    }
}

/// Writes a pair of squares, after a comma unless it is the first, and returns `to`.
#[inline]
fn leg<B: Bits>(moment: &Moment<B>, text: &mut String, from: Sq, to: Sq) -> Sq {
    if !text.is_empty() {
        text.push(',');
    }
    moment.square(from).spell(text);
    moment.square(to).spell(text);
    to
}

enum Form {
    KingsMove,
    KingTakesPartner,
    BothMoves,
}

/// The shortest form that no other move can have.
fn castling_form<B: Bits>(moment: &Moment<B>, mv: Move, partner: Sq) -> Form {
    let others = |mv: Move| {
        moment
            .position
            .castles()
            .iter()
            .filter(move |other| other.mv != mv && other.mv.from() == mv.from())
    };
    let is_clear = |mv: Move| {
        let (board, king) =
            (&moment.position.board, moment.tables.movement(moment.position.board.at(mv.from())));
        let ground = Blockers::new(board.occupied(), moment.position.state.unmoved);
        let is_also_a_step = (king.targets(AnyCpu, &moment.tables.lines, mv.from(), ground).quiet
            & board.empty())
        .has(mv.to());

        !moment.tables.rules.castling.shuffled
            && mv.from() != mv.to()
            && !is_also_a_step
            && others(mv).all(|other| other.mv.to() != mv.to())
    };
    let reads_as_taking_partner = |other: &Castle<B>| match is_clear(other.mv) {
        true => other.mv.to() == partner,
        false => other.mv.partner().is_some_and(|(from, _)| from == partner),
    };
    if is_clear(mv) {
        Form::KingsMove
    } else if others(mv).any(reads_as_taking_partner) {
        Form::BothMoves
    } else {
        Form::KingTakesPartner
    }
}
