//! The arguments that choose a match's openings, and the reading of their file.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use rutland::lab::Openings;

use super::variants::Variants;
use crate::{
    budget::StartArgs,
    commands::pgn,
    failure::{Failure, Result, warn},
};

/// Of the openings that are left out, so many of each game are named.
const MOST_NAMED: u64 = 20;

#[derive(clap::Args)]
pub struct OpeningArgs {
    /// Start from the games of a .pgn file, or from a file with one FEN or EPD on each line
    #[arg(long, value_name = "FILE", conflicts_with = "start")]
    pub openings: Option<PathBuf>,
    /// Start with N random half-moves
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    random_plies: u8,
    #[command(flatten)]
    start: StartArgs,
    /// The same seed gives the same openings [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl OpeningArgs {
    /// For each of the variants.
    pub fn load(&self, variants: &Variants) -> Result<Vec<Openings>> {
        let mut books = Vec::new();
        for variant in &variants.played {
            let starts = self.start.starts(&variant.rules)?;
            books.push(Openings::new(starts).random_plies(self.random_plies.into()));
        }
        let Some(path) = &self.openings else { return Ok(books) };
        let is_pgn = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"));
        match &mut books[..] {
            books if is_pgn => read_pgn(path, variants, books)?,
            [book] => {
                let contents =
                    fs::read(path).map_err(|error| Failure::cannot_read(path, &error))?;
                book.add_positions(&path.to_string_lossy(), &contents)?;
            }
            _ => {
                return Err(Failure::with_help(
                    format!("the positions of {} cannot be those of several games", path.display()),
                    "use a .pgn file, whose `Variant` tags tell the games apart",
                ));
            }
        }
        match books.iter().find(|book| book.book_size() == 0).map(|book| book.rules().name()) {
            Some(name) => Err(Failure::new(format!("{} has no opening of {name}", path.display()))),
            None => Ok(books),
        }
    }
}

fn read_pgn(path: &Path, variants: &Variants, books: &mut [Openings]) -> Result {
    let mut reader = pgn::open(path)?.with_catalogue(variants.catalogue.clone());
    if let [book] = books {
        reader = reader.with_default_rules(book.rules().clone());
    }
    let (file, mut left_out) = (path.display(), BTreeMap::<String, u64>::new());
    for (record, number) in reader.zip(1_u64..) {
        let (record, context) = (record?, || format!("game {number} of {file}"));
        let name = record.game().rules().name();
        if let Some(place) = variants.position(name) {
            books[place].add(record.game()).map_err(|error| Failure::during(&context(), &error))?;
            continue;
        }
        let count = left_out.entry(name.to_owned()).or_default();
        *count += 1;
        if *count <= MOST_NAMED {
            let event = record.tag("Event").filter(|event| !matches!(event.trim(), "" | "?"));
            let event = event.map_or(String::new(), |event| format!(" ({event:?})"));
            warn(&format_args!(
                "warning: leaving out the opening in {}{event}: it is for {name}",
                context()
            ));
        }
    }
    for (name, count) in left_out.iter().filter(|(_, count)| **count > MOST_NAMED) {
        let more = count - MOST_NAMED;
        warn(&format_args!(
            "warning: leaving out {more} more openings of {file} that are for {name}"
        ));
    }
    Ok(())
}
