//! A new start position.

use super::{Answer, Arrangement, Draft, castling, text::Text};
use crate::{
    Rules,
    notation::fen,
    position::Setup,
    rules::{CastlingMove, Piece, Placement, RuleSet},
};

pub(super) fn rearrange(draft: &mut Draft, arrangement: &Arrangement) -> Answer<()> {
    let old = draft.rules()?;
    let setup = arrangement.laid_over(old.start(), &old)?;
    let ways = castling::follow(old.set(), &old.start().placement, &setup.placement);
    write(&mut draft.text, &old, old.set().clone(), &setup, ways);
    Ok(())
}

/// Gives `text`, which held the rules `old`, the pieces and the turn of `setup` and those of `ways`
/// that are possible. `new` has the board that they are on.
pub fn write(
    text: &mut Text,
    old: &Rules,
    mut new: RuleSet,
    setup: &Setup,
    ways: Vec<CastlingMove>,
) {
    let fen = fen::write(setup, &new);
    let mut fields: Vec<_> = fen.split(' ').take(2).collect();
    fields[0] = fields[0].trim_end_matches("[]");
    if says_more_than_the_turn(old) {
        fields.extend(old.set().start.split_whitespace().skip(2));
    }
    new.start = fields.join(" ").trim_end_matches(" w").to_owned();
    if setup.side != old.start().side
        || !are_alike(&setup.placement, &old.start().placement)
        || new.shape != old.set().shape
    {
        text.set_string(&["start"], &new.start);
    }
    new.castling.moves.clear();
    for way in ways {
        // One that the board or the others rule out is left out.
        let _ = new.castling.add(way, &new.shape);
    }
    castling::write(text, old.set(), &new);
}

/// Whether they differ only in the order of their lists.
fn are_alike(a: &Placement, b: &Placement) -> bool {
    let count = |placement: &Placement, piece: &Piece| {
        placement.held.iter().filter(|it| *it == piece).count()
    };
    a.pieces.len() == b.pieces.len()
        && a.pieces.iter().all(|placed| b.pieces.contains(placed))
        && a.held.iter().chain(&b.held).all(|piece| count(a, piece) == count(b, piece))
}

/// Whether the start has other rights or counts than its first two fields alone would give.
fn says_more_than_the_turn(rules: &Rules) -> bool {
    let mut short = rules.set().clone();
    short.start = short.start.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
    fen::start(&short).is_ok_and(|it| fen::write(&it, &short) != fen::write(rules.start(), &short))
}
