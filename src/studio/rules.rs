//! All that there is to show of one game's rules.

use serde::Serialize;

use super::{
    json::{BySide, InOrder, Side},
    refusal::Complaint,
};
use crate::{
    BoardStyle, Game,
    describe::{self, Movement},
    drawing::{self, Artwork, Face},
    rules::RuleSet,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    name: String,
    title: String,
    description: String,
    /// What the game calls its sides.
    sides: BySide<String>,
    files: u8,
    ranks: u8,
    /// Those that exist.
    squares: Vec<String>,
    /// A FEN.
    start: String,
    /// The number of starts, if they are shuffled.
    shuffles: Option<u64>,
    /// An SVG file.
    board: String,
    wall: Wall,
    has_walls: bool,
    has_hands: bool,
    /// The pieces stand where lines cross.
    has_lines: bool,
    /// Pieces point away from their owner, so they turn with the board.
    pieces_point: bool,
    /// All that is written on its pieces, which needs a font.
    characters: String,
    /// The symbols that can be in hand.
    hands: Vec<String>,
    /// By FEN symbol.
    #[cfg_attr(test, ts(as = "std::collections::BTreeMap<String, Piece>"))]
    pieces: InOrder<Piece>,
    rights: Vec<Right>,
    topics: Vec<Topic>,
    toml: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Wall {
    name: &'static str,
    /// An SVG file.
    image: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Piece {
    name: String,
    side: Side,
    /// Its side has one, or can get one.
    is_in_play: bool,
    /// An SVG file.
    image: String,
    /// The same with the game's own characters, if it has any.
    written_image: Option<String>,
    /// How it moves.
    words: Vec<String>,
    /// The diagram's. A mark on its edge stands for all beyond.
    radius: u8,
    marks: Vec<Mark>,
}

/// A square of a move diagram, counted from the piece as White sees the board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Mark {
    right: i8,
    up: i8,
    moves: bool,
    captures: bool,
    special: bool,
}

/// A castling right.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Right {
    letter: char,
    side: Side,
    /// `O-O` or `O-O-O`, with the partner's square if there are several on that wing.
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Topic {
    title: &'static str,
    sentences: Vec<String>,
}

pub fn describe(rules: &crate::Rules) -> Rules {
    let (artwork, landmarks) = (Artwork::new(rules), describe::landmarks(rules));
    let movements = crate::Side::BOTH.into_iter().flat_map(|side| describe::movements(rules, side));
    let topic = |describe::Topic { title, sentences }| Topic { title, sentences };
    Rules {
        name: rules.name().to_owned(),
        title: rules.title().to_owned(),
        description: rules.description().to_owned(),
        sides: BySide::from_fn(|side| rules.set().looks.side(side)),
        files: rules.files(),
        ranks: rules.ranks(),
        squares: rules.squares().map(|square| square.to_string()).collect(),
        start: Game::new(rules).fen(),
        shuffles: Some(rules.start_count()).filter(|&count| count > 1),
        board: drawing::empty_board(rules),
        wall: Wall { name: landmarks.wall.unwrap_or("wall"), image: drawing::wall(rules) },
        has_walls: landmarks.wall.is_some(),
        has_hands: rules.has_hands(),
        has_lines: rules.board_style() == BoardStyle::Lines,
        pieces_point: rules.board_style() == BoardStyle::Wedges,
        characters: drawing::characters(rules.set()),
        hands: landmarks.hands.iter().map(ToString::to_string).collect(),
        pieces: InOrder(movements.map(|it| (it.piece.to_string(), piece(it, &artwork))).collect()),
        rights: rights(rules.set()),
        topics: describe::topics(rules).into_iter().map(topic).collect(),
        toml: rules.to_toml(),
    }
}

/// What may not be as its author meant it.
pub fn check(rules: &crate::Rules) -> Vec<Complaint> {
    rules.warnings().iter().chain(&rules.lint()).map(Complaint::from).collect()
}

fn rights(rules: &RuleSet) -> Vec<Right> {
    let ways = &rules.castling.moves;
    let right = |letter| {
        let way = ways.iter().find(|way| way.letter == letter)?;
        let mut wing =
            ways.iter().filter(|it| (it.side, it.is_short()) == (way.side, way.is_short()));
        let mut name = if way.is_short() { "O-O" } else { "O-O-O" }.to_owned();
        if wing.any(|other| other.letter != letter) {
            name += &format!(" with {}", way.partner_from);
        }
        Some(Right { letter, side: way.side.into(), name })
    };
    rules.castling.letters().into_iter().filter_map(right).collect()
}

fn piece(movement: Movement, artwork: &Artwork) -> Piece {
    let Movement { piece, is_in_play, sentences, radius, marks } = movement;
    let mark = |describe::Mark { right, up, moves, captures, is_conditional }| Mark {
        right,
        up,
        moves,
        captures,
        special: is_conditional,
    };
    Piece {
        name: piece.name().to_owned(),
        side: piece.side().into(),
        is_in_play,
        image: artwork.image(&piece, Face::Picture),
        written_image: (artwork.has_characters()).then(|| artwork.image(&piece, Face::Character)),
        words: sentences,
        radius,
        marks: marks.into_iter().map(mark).collect(),
    }
}
