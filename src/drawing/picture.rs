//! A whole position as one file.

use super::{Artwork, Face, UNIT, board, document, escape, sprites, wall_shapes};
use crate::{Game, Piece, Rules, Side, Square, describe};

/// Pieces and marks on a board.
pub struct Picture {
    rules: Rules,
    pieces: Vec<(Square, Piece)>,
    /// White's and Black's.
    hands: [Vec<(Piece, u32)>; 2],
    walls: Vec<Square>,
    highlighted: Vec<Square>,
    marked: Vec<Square>,
    face: Face,
}

impl Picture {
    /// The position of `game`, with its last move.
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let last = game.history().next_back();
        Self {
            rules: rules.clone(),
            pieces: rules.squares().filter_map(|at| Some((at, game.piece_on(at)?))).collect(),
            hands: [Side::White, Side::Black].map(|side| game.hand(side)),
            walls: game.walls().iter().collect(),
            highlighted: last
                .iter()
                .flat_map(|mv| [mv.from(), mv.to(), mv.site()])
                .flatten()
                .collect(),
            marked: Vec::new(),
            face: Face::Picture,
        }
    }

    /// The same board with nothing on it but `piece`.
    pub fn with_only(self, piece: Piece, square: Square) -> Self {
        Self { pieces: vec![(square, piece)], hands: Default::default(), walls: Vec::new(), ..self }
    }

    /// Marks `targets` as attacked from `origin`.
    pub fn with_attacks(self, origin: Square, targets: impl Iterator<Item = Square>) -> Self {
        Self { highlighted: vec![origin], marked: targets.collect(), ..self }
    }

    #[cfg(feature = "studio")]
    pub(crate) fn with_face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    /// A file that stands alone. If any piece is in hand, each hand takes a rank beside the board.
    pub fn svg(&self) -> String {
        let (files, ranks) = (u32::from(self.rules.files()), u32::from(self.rules.ranks()));
        let artwork = Artwork::new(&self.rules);
        let title = format!("<title>{}</title>\n", escape(self.rules.title()));
        let board = self.board(&artwork);
        if self.hands.iter().all(Vec::is_empty) {
            return document(files, ranks, &(title + &board));
        }
        let [white, black] =
            self.hands.each_ref().map(|held| hand(held, files, &artwork, self.face));
        let body = format!(
            "{title}{black}<g transform=\"translate(0 {UNIT})\">{board}</g>\n\
             <g transform=\"translate(0 {})\">{white}</g>\n",
            (ranks + 1) * UNIT
        );
        document(files, ranks + 2, &body)
    }

    fn board(&self, artwork: &Artwork) -> String {
        let (rules, landmarks) = (&self.rules, describe::landmarks(&self.rules));
        let on = |square, shapes: &str| board::on(rules, square, shapes);
        let mut body = board::surface(rules, &landmarks);
        body.extend(self.highlighted.iter().map(|&at| on(at, &sprites::shapes("highlight"))));
        body += &board::coordinates(rules);
        body.extend(self.walls.iter().map(|&at| on(at, &wall_shapes(&landmarks))));
        body.extend(
            self.pieces.iter().map(|(at, piece)| on(*at, &artwork.shapes(piece, self.face))),
        );
        for &square in &self.marked {
            let is_taken = self.pieces.iter().any(|(at, _)| *at == square);
            body += &on(square, &sprites::shapes(if is_taken { "ring" } else { "dot" }));
        }
        body
    }
}

/// A row of the pieces `held`, shrunk to the width of `files` squares if need be.
fn hand(held: &[(Piece, u32)], files: u32, artwork: &Artwork, face: Face) -> String {
    let scale = f64::from(files) / f64::from(files.max(held.len() as u32));
    let slot = |((piece, count), index): (&(Piece, u32), u32)| {
        let number = match count {
            1 => String::new(),
            _ => format!(
                "{}<text x=\"80\" y=\"87\" font-size=\"23\" text-anchor=\"middle\" \
                 fill=\"#fff\">{count}</text>",
                sprites::shapes("count")
            ),
        };
        let (tray, piece, x) = (sprites::shapes("tray"), artwork.shapes(piece, face), index * UNIT);
        format!("<g transform=\"scale({scale:.3}) translate({x})\">{tray}{piece}{number}</g>\n")
    };
    held.iter().zip(0..).map(slot).collect()
}
