//! Shows where a piece that the user has lifted can go. XBoard allows no other move.

use crate::{
    board::Square,
    error::Result,
    game::{Game, Move},
    notation::{fen, xboard},
    protocol::client::Client,
};

#[derive(Default)]
pub(super) struct Highlighter {
    lifted: Option<Square>,
}

/// One move of the lifted piece.
struct Target {
    square: Square,
    captures: bool,
    /// The symbol that the move's text ends in, if it promotes.
    promotion: Option<String>,
}

impl Highlighter {
    /// Answers `lift` or `put`. Squares off the board are those of the pieces in hand.
    pub fn answer(
        &mut self,
        command: &str,
        square: &str,
        game: &Game,
        client: &Client,
    ) -> Result<()> {
        let rules = game.rules().set();
        let square = xboard::read_square(square, rules);
        if command == "lift" {
            let is_movers = |&square: &Square| {
                game.piece_on(square).is_some_and(|piece| piece.side() == game.turn())
            };
            self.lifted = square.filter(is_movers);
        }
        let Some(lifted) = self.lifted else { return Ok(()) };
        let moves = game.legal_moves().filter(|mv| mv.from() == Some(lifted));
        let targets = moves.map(|mv| target(game, mv)).collect::<Result<Vec<_>>>()?;
        let on =
            |square| targets.iter().flatten().filter(move |target| Some(target.square) == square);
        if command == "lift" {
            let cell =
                |square| Some((square, on(Some(square)).map(Target::colour).min()?.to_owned()));
            let cells: Vec<_> = game.rules().squares().filter_map(cell).collect();
            client.say(format_args!("highlight {}", fen::write_cells(&rules.shape, &cells)));
        } else if on(square).all(|target| target.promotion.is_some()) {
            let choices: String =
                on(square).filter_map(|target| target.promotion.clone()).collect();
            if !choices.is_empty() && choices.chars().all(char::is_alphabetic) {
                client.say(format_args!("choice {choices}"));
            }
        }
        Ok(())
    }
}

impl Target {
    /// Magenta, red or yellow. In the alphabet, the one that matters more comes first.
    fn colour(&self) -> &'static str {
        match (&self.promotion, self.captures) {
            (Some(_), _) => "M",
            (None, true) => "R",
            (None, false) => "Y",
        }
    }
}

fn target(game: &Game, mv: Move) -> Result<Option<Target>> {
    let (text, captures) = (game.uci(mv)?, game.is_capture(mv));
    let suffix = text.rsplit(|character: char| character.is_ascii_digit()).next();
    let promotion =
        suffix.filter(|suffix| !suffix.is_empty() && mv.site().is_none()).map(str::to_uppercase);
    let partner =
        mv.partner().filter(|_| game.rules().has_shuffled_castling()).map(|(from, _)| from);
    Ok(partner.or(mv.to()).map(|square| Target { square, captures, promotion }))
}
