//! Castling, whose squares the format leaves to the start position.

use super::Lowering;
use crate::{
    board::{Side, Square},
    rules::{Castling, CastlingMove, Piece, Placement},
};

impl Lowering<'_> {
    pub(super) fn castling(&self, start: &Placement) -> Castling {
        let (settings, mut castling) = (&self.settings.castling, Castling::default());
        for (side, wing) in
            Side::BOTH.into_iter().flat_map(|side| ['K', 'Q'].map(|wing| (side, wing)))
        {
            if let Some(way) = self.castling_move(side, wing, start).filter(|_| settings.enabled) {
                // Castling is on by default, so a way that fits no board is no mistake: there just is none.
                castling.add(way, &self.shape).ok();
            }
        }
        let exists = !castling.moves.is_empty();
        Castling {
            shuffled: exists && settings.shuffled,
            opposite_wings: exists && settings.opposite,
            by_drop: exists && settings.by_drop,
            ..castling
        }
    }

    fn castling_move(&self, side: Side, wing: char, start: &Placement) -> Option<CastlingMove> {
        let (settings, files, is_short) = (&self.settings.castling, self.shape.files, wing == 'K');
        let rank = if side == Side::White {
            settings.rank - 1
        } else {
            self.shape.ranks.checked_sub(settings.rank)?
        };
        let on = |file: u8| Square::at(file, rank);
        let (king, partners) =
            (self.front(settings.king[side]?)?, self.kinds(settings.rooks[side]));

        let kings: Vec<_> =
            (0..files).filter(|&file| start.at(on(file)) == Piece::new(side, king)).collect();
        let king_file = match kings[..] {
            [only] => only,
            _ if kings.contains(&(settings.king_file - 1)) || settings.by_drop => {
                settings.king_file - 1
            }
            _ => return None,
        };
        let outermost = (if is_short { settings.short_rook_file } else { settings.long_rook_file })
            .min(files)
            - 1;
        let inward: Vec<_> = if is_short {
            (king_file + 1..=outermost).rev().collect()
        } else {
            (outermost..king_file).collect()
        };
        let is_partner = |&file: &u8| {
            let piece = start.at(on(file));
            piece.is_piece() && piece.side() == side && partners.contains(piece.kind())
        };
        let rights = self
            .settings
            .board
            .start
            .split_whitespace()
            .nth(2)
            .filter(|_| !self.settings.drops.gating)
            .unwrap_or_default();
        let is_named = |&file: &u8| {
            on(file).file_letter() != 'k'
                && rights.contains(&side.cased(&on(file).file_letter().to_string()))
        };
        let mut found = inward.iter().copied().filter(is_partner);
        let partner_file = found
            .clone()
            .find(is_named)
            .or(found.next())
            .or(settings.by_drop.then_some(outermost))?;

        let king_to = (if is_short { settings.short_file } else { settings.long_file }) - 1;
        let partner_to =
            Square::new(king_to.checked_add_signed(if is_short { -1 } else { 1 })?, rank)?;
        let letter = if side == Side::White { wing } else { wing.to_ascii_lowercase() };
        (!partners.is_empty()).then(|| CastlingMove {
            side,
            king,
            king_from: on(king_file),
            king_to: on(king_to),
            partners,
            partner_from: on(partner_file),
            partner_to,
            letter,
        })
    }
}
