//! Where XBoard writes moves and positions otherwise than UCI does.

use rutland::{Error, Game, Move, Rules, Square};

use crate::{protocol::is_shuffled, wording};

const PASS: &str = "@@@@";

#[derive(Clone, Copy)]
pub struct Dialect {
    /// What to add to the number of a rank: on exactly ten ranks, XBoard counts from 0.
    rank_shift: i32,
    /// Castling is written `O-O`, and made by moving the king onto its partner.
    pub is_shuffled: bool,
}

impl Dialect {
    pub fn of(rules: &Rules) -> Self {
        Self { rank_shift: -i32::from(rules.ranks() == 10), is_shuffled: is_shuffled(rules) }
    }

    /// The texts of `moves`, played one after another from `game`.
    pub fn write(self, game: &Game, moves: &[Move]) -> Result<String, Error> {
        let translate = |(mv, uci): (&Move, String)| match mv.partner().zip(mv.from()) {
            Some(((partner, _), king)) if self.is_shuffled && mv.site().is_none() => {
                if partner.file() > king.file() { "O-O" } else { "O-O-O" }.to_owned()
            }
            _ if mv.to().is_none() => PASS.to_owned(),
            _ => shift_ranks(&uci, self.rank_shift),
        };
        let texts = moves.iter().zip(wording::line(game, moves, Game::uci)?).map(translate);
        Ok(texts.collect::<Vec<_>>().join(" "))
    }

    pub fn read(self, game: &Game, text: &str) -> Result<Move, Error> {
        let pass = || game.legal_moves().find(|mv| mv.to().is_none());
        // A trailing `=` declines a promotion.
        let ours = || game.parse_move(&self.read_squares(text.trim_end_matches('=')));
        (text == PASS).then(pass).flatten().map_or_else(ours, Ok)
    }

    pub fn is_like_a_move(word: &str) -> bool {
        word.starts_with(['O', '@']) || word.contains(|character: char| character.is_ascii_digit())
    }

    pub fn read_square(self, text: &str) -> Option<Square> {
        self.read_squares(text).parse().ok()
    }

    pub fn read_squares(self, text: &str) -> String {
        shift_ranks(text, -self.rank_shift)
    }
}

/// `text` with `shift` added to each number that follows a file's letter.
fn shift_ranks(text: &str, shift: i32) -> String {
    let (mut shifted, mut rest) = (String::new(), text);
    while shift != 0
        && let Some(start) = rest.find(|character: char| character.is_ascii_digit())
    {
        let after = rest[start..].trim_start_matches(|character: char| character.is_ascii_digit());
        let (before, digits) = rest[..rest.len() - after.len()].split_at(start);
        shifted += before;
        match digits.parse::<u8>() {
            Ok(rank) if before.ends_with(char::is_lowercase) => {
                shifted += &(i32::from(rank) + shift).to_string()
            }
            _ => shifted += digits,
        }
        rest = after;
    }
    shifted + rest
}
