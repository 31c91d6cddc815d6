//! The positions from which pairs of games start.

use std::{
    fs,
    path::{Path, PathBuf},
};

use fastrand::Rng;
use rutland::{Game, Rules};

use super::lineup::Lineup;
use crate::{
    commands::open_pgn,
    failure::{Failure, Result},
    select::set_up,
    wording,
};

/// How often to try for random moves that do not end the game, before trying fewer.
const ATTEMPTS: usize = 50;

#[derive(clap::Args)]
pub struct OpeningArgs {
    /// Start from the games of a .pgn file, or from a file with one FEN or EPD on each line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start with N random half-moves
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    random_plies: u8,
    /// The same seed gives the same openings [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Kept as text, since a book can hold millions.
struct Opening {
    fen: Option<String>,
    moves: Vec<String>,
}

pub struct Openings {
    pub seed: u64,
    random_plies: u8,
    /// One for each event, or none if the openings are random.
    books: Vec<Vec<Opening>>,
}

impl Openings {
    pub fn new(args: &OpeningArgs, lineup: &Lineup) -> Result<Self> {
        let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let mut books =
            args.openings.as_deref().map_or(Ok(Vec::new()), |path| read(path, lineup))?;
        books.iter_mut().for_each(|book| Rng::with_seed(seed).shuffle(book));
        Ok(Self { seed, random_plies: args.random_plies, books })
    }

    /// The start of pair `round` of event `event`. A book that runs out starts again.
    pub fn pick(&self, event: usize, rules: &Rules, round: u64) -> Result<Game> {
        if let Some(book) = self.books.get(event) {
            let Opening { fen, moves } = &book[(round % book.len() as u64) as usize];
            return set_up(rules, fen.as_deref(), moves.iter().map(String::as_str));
        }
        // Like games must not share their openings, or their pooled error would be too small.
        let scramble = |seed: u64, salt: u64| Rng::with_seed(seed).u64(..) ^ salt;
        let seed = rules.name().bytes().map(u64::from).chain([round]).fold(self.seed, scramble);
        let mut random = Rng::with_seed(seed);
        for plies in (1..=self.random_plies).rev().flat_map(|plies| [plies; ATTEMPTS]) {
            if let Some(game) = wander(rules, plies, &mut random)? {
                return Ok(game);
            }
        }
        Ok(Game::new(rules))
    }
}

/// The game after `plies` random moves, unless they end it.
fn wander(rules: &Rules, plies: u8, random: &mut Rng) -> Result<Option<Game>> {
    let mut game = Game::new(rules);
    for _ in 0..plies {
        // The order of the legal moves may change between versions, but that of their texts cannot.
        let mut texts: Vec<_> = game.legal_moves().flat_map(|mv| game.uci(mv)).collect();
        texts.sort_unstable();
        let Some(text) = random.choice(texts) else { return Ok(None) };
        game.play(&text)?;
        if game.outcome().is_some() {
            return Ok(None);
        }
    }
    Ok(Some(game))
}

fn read(path: &Path, lineup: &Lineup) -> Result<Vec<Vec<Opening>>> {
    let is_pgn = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"));
    let books = match &lineup.events[..] {
        _ if is_pgn => read_pgn(path, lineup)?,
        [event] => vec![read_positions(path, &event.rules)?],
        _ => {
            return Err(Failure::with_help(
                format!("the positions of {} cannot be those of several games", path.display()),
                "use a .pgn file, whose `Variant` tags tell the games apart",
            ));
        }
    };
    match lineup.events.iter().zip(&books).find(|(_, book)| book.is_empty()) {
        Some((event, _)) => Err(Failure::new(format!(
            "{} has no opening of {}",
            path.display(),
            event.rules.name()
        ))),
        None => Ok(books),
    }
}

fn read_pgn(path: &Path, lineup: &Lineup) -> Result<Vec<Vec<Opening>>> {
    let mut reader = open_pgn(path)?.with_catalogue(lineup.catalogue.clone());
    if let [event] = &lineup.events[..] {
        reader = reader.with_default_rules(event.rules.clone());
    }
    let mut books: Vec<_> = lineup.events.iter().map(|_| Vec::new()).collect();
    for (record, number) in reader.zip(1_u64..) {
        let record = record?;
        let Some(event) = lineup.position(record.game().rules().name()) else { continue };
        let context = || format!("game {number} of {}", path.display());
        let (start, played) = (record.start(), record.game().history().collect::<Vec<_>>());
        let moves = wording::line(&start, &played, Game::uci)
            .map_err(|error| Failure::during(&context(), &error))?;
        check_open(record.game(), context)?;
        books[event].push(Opening { fen: record.tag("FEN").map(|_| start.fen()), moves });
    }
    Ok(books)
}

fn read_positions(path: &Path, rules: &Rules) -> Result<Vec<Opening>> {
    let mut bytes = fs::read(path)
        .map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display())))?;
    // A position is ASCII, so it is what remains of UTF-16 without the zeros and the order mark.
    bytes.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let (start, mut book) = (Game::new(rules), Vec::new());
    for (line, number) in text.trim_start_matches('\u{feff}').split(['\n', '\r']).zip(1_u64..) {
        let context = || format!("line {number} of {}", path.display());
        let fen = fen_of(line);
        if !fen.is_empty() && !fen.starts_with('#') {
            let game = start.with_fen(&fen).map_err(|error| Failure::during(&context(), &error))?;
            check_open(&game, context)?;
            book.push(Opening { fen: Some(fen), moves: Vec::new() });
        }
    }
    Ok(book)
}

/// `line` without the operations of EPD, which start with a letter after the fourth field.
fn fen_of(line: &str) -> String {
    let fields = line.split(';').next().unwrap_or_default().split_whitespace().enumerate();
    let fields =
        fields.take_while(|(index, field)| *index < 4 || !field.starts_with(char::is_alphabetic));
    fields.map(|(_, field)| field).collect::<Vec<_>>().join(" ")
}

fn check_open(game: &Game, context: impl Fn() -> String) -> Result {
    game.outcome().map_or(Ok(()), |outcome| {
        Err(Failure::new(format!("{} is no opening. {}", context(), wording::outcome(outcome))))
    })
}
