//! The positions from which pairs of games start.

use fastrand::Rng;

use crate::{
    Game, Rules,
    error::{Error, ErrorKind, Result},
    formats::text,
    lab::starts::Starts,
};

const USUAL_PLIES: u32 = 4;
/// How often to try for random moves that do not end the game, before trying fewer.
const ATTEMPTS: usize = 50;

/// One variant of a [`Match`](super::Match), and where its games start: after some random moves,
/// or from a book if any opening has been added. A book is shuffled, and starts again if it runs out.
#[derive(Clone, Debug)]
pub struct Openings {
    starts: Starts,
    random_plies: u32,
    book: Vec<Opening>,
}

/// Kept as text, since a book can hold millions.
#[derive(Clone, Debug)]
struct Opening {
    fen: String,
    /// In coordinates, with spaces between them.
    moves: String,
}

impl Openings {
    /// Four random half-moves under some `&Rules`, or from other [`Starts`]. Both games of a pair
    /// have the same start.
    pub fn new(starts: impl Into<Starts>) -> Self {
        Self { starts: starts.into(), random_plies: USUAL_PLIES, book: Vec::new() }
    }

    /// So many random half-moves, or fewer where those would end the game.
    pub fn random_plies(self, plies: u32) -> Self {
        Self { random_plies: plies, ..self }
    }

    /// The rules of the variant.
    pub fn rules(&self) -> &Rules {
        self.starts.rules()
    }

    /// The openings in the book.
    pub fn book_size(&self) -> usize {
        self.book.len()
    }

    /// Adds the start and the moves of `game`. It is an error if they are not legal under these
    /// rules, or end the game.
    pub fn add(&mut self, game: &Game) -> Result<()> {
        let (mut replay, mut moves) = (game.clone(), Vec::new());
        while let Some(mv) = replay.undo() {
            moves.push(replay.uci(mv)?);
        }
        moves.reverse();
        self.push(Opening { fen: replay.fen(), moves: moves.join(" ") })
    }

    /// Adds the positions of the file `name`, which has one FEN or EPD on each line.
    pub fn add_positions(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        for (line, number) in text::decode(name, contents)?.text.lines().zip(1_u64..) {
            let fen = fen_of(line);
            if !fen.is_empty() && !fen.starts_with('#') {
                self.push(Opening { fen, moves: String::new() })
                    .map_err(|error| error.during(&format!("line {number} of {name}")))?;
            }
        }
        Ok(())
    }

    fn push(&mut self, opening: Opening) -> Result<()> {
        if let Some(outcome) = self.set_up(&opening)?.outcome() {
            let message = format!("this is no opening. {}", outcome.describe());
            return Err(Error::new(ErrorKind::Fen, message));
        }
        self.book.push(opening);
        Ok(())
    }

    fn set_up(&self, Opening { fen, moves }: &Opening) -> Result<Game> {
        let mut game = Game::from_fen(self.rules(), fen)?;
        moves.split_whitespace().try_for_each(|text| game.play(text).map(drop))?;
        Ok(game)
    }

    /// The order in which the book is played.
    pub(in crate::lab) fn order(&self, seed: u64) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.book.len()).collect();
        Rng::with_seed(seed).shuffle(&mut order);
        order
    }

    /// The start of this variant's pair `round`.
    pub(in crate::lab) fn pick(&self, order: &[usize], seed: u64, round: u64) -> Game {
        if let Some(place) = round.checked_rem(order.len() as u64) {
            return self.set_up(&self.book[order[place as usize]]).expect("it was set up before");
        }
        // Like variants must not share their openings, or their pooled error would be too small.
        let scramble = |seed: u64, salt: u64| Rng::with_seed(seed).u64(..) ^ salt;
        let seed = self.rules().name().bytes().map(u64::from).chain([round]).fold(seed, scramble);
        let mut random = Rng::with_seed(seed);
        let (start, _) = self.starts.next(&mut random);
        let mut attempts = (1..=self.random_plies).rev().flat_map(|plies| [plies; ATTEMPTS]);
        attempts.find_map(|plies| wander(start.clone(), plies, &mut random)).unwrap_or(start)
    }
}

/// `game` after `plies` random moves, unless they end it.
fn wander(mut game: Game, plies: u32, random: &mut Rng) -> Option<Game> {
    for _ in 0..plies {
        // The order of the legal moves may change between versions, but that of their texts cannot.
        let mut texts: Vec<_> = game.legal_moves().flat_map(|mv| game.uci(mv)).collect();
        texts.sort_unstable();
        game.play(&random.choice(texts)?).ok()?;
        if game.outcome().is_some() {
            return None;
        }
    }
    Some(game)
}

/// `line` without the operations of EPD, which start with a letter after the fourth field.
fn fen_of(line: &str) -> String {
    let fields = line.split(';').next().unwrap_or_default().split_whitespace().enumerate();
    let fields =
        fields.take_while(|(index, field)| *index < 4 || !field.starts_with(char::is_alphabetic));
    fields.map(|(_, field)| field).collect::<Vec<_>>().join(" ")
}
