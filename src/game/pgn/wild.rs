//! Chess from another start, which FICS calls "wild".

use crate::{
    board::{PerSide, Side, Square},
    game::Game,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wild {
    /// Only the start differs.
    Plain,
    /// A king may start on the d-file, and then castles as in a mirror. `O-O` is still the short way.
    Castle,
}

pub(super) const SPELLINGS: [(&str, Wild); 9] = [
    ("wildcastle", Wild::Castle),
    ("wild/0", Wild::Castle),
    ("wild/1", Wild::Castle),
    ("wild/2", Wild::Plain),
    ("wild/3", Wild::Plain),
    ("wild/4", Wild::Plain),
    ("wild/5", Wild::Plain),
    ("wild/8", Wild::Plain),
    ("wild/8a", Wild::Plain),
];

/// Whose king stands on the d-file of its first rank, in a position of chess.
pub(super) fn mirrored_sides(start: &Game) -> PerSide<bool> {
    PerSide::from_fn(|side| {
        let square = Square::at(3, if side == Side::White { 0 } else { 7 });
        start.piece_on(square).is_some_and(|piece| piece.side() == side && piece.is_royal())
    })
}

/// The rules by which the `mirrored` sides castle from the d-file, as TOML.
pub(super) fn rules(mirrored: PerSide<bool>) -> String {
    let [white, black] =
        Side::BOTH.map(|side| side.cased(if mirrored[side] { "RNBKQBNR" } else { "RNBQKBNR" }));
    let mut toml = format!(
        "format = 1\nname = 'wildcastle'\nextends = 'chess'\n\
         start = '{black}/pppppppp/8/8/8/8/PPPPPPPP/{white}'\n"
    );
    for (side, rank) in [(Side::White, 1), (Side::Black, 8)] {
        // The right, then the files of the king and of the rook.
        let ways = match mirrored[side] {
            true => [['K', 'd', 'f', 'h', 'e'], ['Q', 'd', 'b', 'a', 'c']],
            false => [['K', 'e', 'g', 'h', 'f'], ['Q', 'e', 'c', 'a', 'd']],
        };
        for [letter, king, king_to, rook, rook_to] in ways {
            toml += &format!(
                "[[castling]]\nside = '{side}'\nletter = '{letter}'\n\
                 king = '{king}{rank}-{king_to}{rank}'\npartner = '{rook}{rank}-{rook_to}{rank}'\n"
            );
        }
    }
    toml
}
