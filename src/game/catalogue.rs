//! Games by name: the built-in ones, and those of the files that were added.

use std::{collections::BTreeMap, sync::Arc};

use super::Rules;
pub use crate::formats::chessv::ScriptChoice;
use crate::{
    board::Tier,
    error::{Error, ErrorKind, Result},
    formats::{
        Reading, builtin, chessv, fairy_ini,
        text::{self, MANY_GAMES, ONE_GAME},
        toml,
    },
};

/// The built-in games and any that are added from files. A game is compiled only when it is asked for.
///
/// ```
/// let mut catalogue = rutland::Catalogue::new();
/// let file = b"format = 1\nextends = \"chess\"\npieces.N.moves = \"NN\"";
/// assert_eq!(catalogue.add_file("Riders.toml", file, &[])?, ["riders"]);
/// assert_eq!(catalogue.rules("riders")?.files(), 8);
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// By name, in lower case.
    added: BTreeMap<String, Added>,
}

#[derive(Clone, Debug)]
struct Added {
    name: String,
    definition: Definition,
    choices: Vec<ScriptChoice>,
}

#[derive(Clone, Debug)]
enum Definition {
    /// A game that could not be read keeps its error for whoever asks for it.
    Read(Arc<Result<Reading>>),
    Section(Arc<fairy_ini::File>),
}

impl Added {
    fn new(name: String, reading: Result<Reading>, choices: Vec<ScriptChoice>) -> Self {
        Self { name, definition: Definition::Read(Arc::new(reading)), choices }
    }

    fn section(name: &str, file: &Arc<fairy_ini::File>) -> Self {
        let definition = Definition::Section(Arc::clone(file));
        Self { name: name.to_owned(), definition, choices: Vec::new() }
    }
}

/// A game as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// See [`Rules::name`].
    pub name: String,
    /// See [`Rules::title`].
    pub title: String,
    /// See [`Rules::description`].
    pub description: String,
    /// The board's width.
    pub files: u8,
    /// The board's height.
    pub ranks: u8,
}

impl Catalogue {
    /// The built-in games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the games in a rules file and returns their names. They hide any of the same name.
    ///
    /// `file_name` tells the format by its ending and appears in errors; nothing is opened.
    /// `choices` are `(name, value)` pairs for the choices that a ChessV script offers.
    pub fn add_file(
        &mut self,
        file_name: &str,
        contents: &[u8],
        choices: &[(&str, &str)],
    ) -> Result<Vec<String>> {
        let base_name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
        let (stem, ending) = base_name.rsplit_once('.').unwrap_or((base_name, ""));
        let source = |most| text::read(file_name, contents, most);
        let games = match (ending.to_ascii_lowercase().as_str(), choices) {
            ("toml", []) => {
                let reading = toml::read(source(ONE_GAME)?, &text::name_from_title(stem))?;
                vec![Added::new(reading.rules.name.clone(), Ok(reading), Vec::new())]
            }
            ("cvc", _) => chessv::read(&Arc::new(source(ONE_GAME)?), choices)?
                .into_iter()
                .map(|game| Added::new(game.name, game.reading, game.choices))
                .collect(),
            ("ini", []) => {
                let file = Arc::new(fairy_ini::File::new(source(MANY_GAMES)?)?);
                file.names().map(|name| Added::section(name, &file)).collect()
            }
            ("toml" | "ini", [(name, _), ..]) => {
                return Err(Error::rules(format!("{file_name} has no choice `{name}`"))
                    .with_help("only ChessV scripts offer choices"));
            }
            _ => {
                return Err(Error::rules(format!("cannot tell the format of {file_name}"))
                    .with_help("the name of a rules file ends in `.toml`, `.cvc` or `.ini`"));
            }
        };
        let names: Vec<_> = games.iter().map(|game| game.name.clone()).collect();
        self.added.extend(games.into_iter().map(|game| (game.name.to_lowercase(), game)));
        Ok(names)
    }

    /// The name of every game, in alphabetical order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = builtin::names().collect();
        names.extend(self.added.values().map(|game| game.name.as_str()));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The rules of the game `name`, in any letter case.
    pub fn rules(&self, name: &str) -> Result<Rules> {
        Rules::compile(self.read(name)?, Tier::best())
    }

    /// What a list of games shows of the game `name`. This is much quicker than compiling it.
    pub fn summary(&self, name: &str) -> Result<Summary> {
        let rules = self.read(name)?.rules;
        Ok(Summary {
            name: rules.name,
            title: rules.title,
            description: rules.description,
            files: rules.shape.files,
            ranks: rules.shape.ranks,
        })
    }

    /// The choices that the ChessV script of the game `name` offers; none for any other game.
    /// To pick differently, add the file again.
    ///
    /// ```
    /// let script = br#"Game Tidal : Chess {
    ///     Choice Tide;
    ///     SetGameVariables { Tide = { "Ebb", "Flood" }; }
    /// }"#;
    /// let mut catalogue = rutland::Catalogue::new();
    /// catalogue.add_file("tidal.cvc", script, &[("Tide", "flood")])?;
    /// let tide = &catalogue.choices("tidal")[0];
    /// assert_eq!(tide.values, ["Ebb", "Flood"]);
    /// assert_eq!(tide.selected, "Flood");
    /// # Ok::<(), rutland::Error>(())
    /// ```
    pub fn choices(&self, name: &str) -> &[ScriptChoice] {
        self.find_added(name).map_or(&[], |game| &game.choices)
    }

    fn find_added(&self, name: &str) -> Option<&Added> {
        self.added.get(&name.trim().to_lowercase())
    }

    pub(crate) fn read(&self, name: &str) -> Result<Reading> {
        if let Some(game) = self.find_added(name) {
            return match &game.definition {
                Definition::Read(reading) => Result::clone(reading),
                Definition::Section(file) => file.read(&game.name),
            };
        }
        let wanted = name.trim().to_lowercase();
        match builtin::source(&wanted) {
            Some(source) => toml::read(source, &wanted),
            None => {
                Err(Error::new(ErrorKind::UnknownGame, format!("there is no game called `{name}`"))
                    .with_help("`rutland games` lists them")
                    .suggesting(name, self.names()))
            }
        }
    }
}
