//! A game's rules, checked and compiled.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{ByWidth, Catalogue, Piece, on_width, reach::Reach};
use crate::{
    board::{Grid, Side, Square, Tier, U128, U256},
    error::{Error, ErrorKind, Result},
    formats::{Reading, places::Places, text, toml},
    notation::fen,
    position::{Position, Setup, Tables},
    rules::{BoardStyle, Piece as RawPiece, RuleSet},
};

type AnyTables = ByWidth<Arc<Tables<u64>>, Arc<Tables<U128>>, Arc<Tables<U256>>>;

/// The rules of a game. A clone is cheap and shares the compiled tables.
///
/// ```
/// let rules = rutland::Rules::from_toml(r#"
///     format = 1
///     extends = "chess"
///     pieces.Q = { name = "amazon", moves = "QN" }
/// "#)?;
/// assert_eq!(rutland::Game::new(&rules).legal_moves().len(), 22);
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

struct Compiled {
    set: Arc<RuleSet>,
    tables: AnyTables,
    start: Setup,
    places: Places,
    /// Worked out when the first FEN is read.
    reach: OnceLock<Reach>,
    warnings: Vec<Error>,
}

impl Rules {
    /// The built-in game `name`. [`Catalogue`] lists the names.
    pub fn builtin(name: &str) -> Result<Self> {
        Catalogue::new().rules(name)
    }

    /// The game in `text`, which is in Rutland's TOML format. [`Catalogue::add_file`] reads the
    /// other formats too.
    pub fn from_toml(text: &str) -> Result<Self> {
        let source = text::read("rules", text.as_bytes(), text::ONE_GAME)?;
        Self::compile(toml::read(source, "custom")?, Tier::best())
    }

    pub(crate) fn compile(reading: Reading, tier: Tier) -> Result<Self> {
        let Reading { rules, start_place, places, warnings } = reading;
        let at_start = |error: Error| match &start_place {
            Some(place) => error.of_kind(ErrorKind::Rules).at(place.clone()),
            None => error.of_kind(ErrorKind::Rules),
        };
        let set = Arc::new(rules);
        let start = fen::start(&set).map_err(|fault| at_start(fault.error))?;
        let tables = match Grid::width(&set.shape) {
            64 => ByWidth::Narrow(Arc::new(Tables::new(Arc::clone(&set), tier)?)),
            128 => ByWidth::Medium(Arc::new(Tables::new(Arc::clone(&set), tier)?)),
            _ => ByWidth::Wide(Arc::new(Tables::new(Arc::clone(&set), tier)?)),
        };
        on_width!(&tables, |tables| Position::new(tables, &start).map(drop)).map_err(at_start)?;
        toml::check_size(&set)?;
        let warnings = warnings.into_iter().map(Error::into_warning).collect();
        Ok(Self(Arc::new(Compiled {
            set,
            tables,
            start,
            places,
            reach: OnceLock::new(),
            warnings,
        })))
    }

    pub(crate) fn set(&self) -> &RuleSet {
        &self.0.set
    }

    pub(super) fn tables(&self) -> &AnyTables {
        &self.0.tables
    }

    pub(super) fn reach(&self) -> &Reach {
        self.0.reach.get_or_init(|| Reach::new(self))
    }

    pub(crate) fn start(&self) -> &Setup {
        &self.0.start
    }

    pub(crate) fn places(&self) -> &Places {
        &self.0.places
    }

    /// The one word by which commands and chess programs know the game.
    pub fn name(&self) -> &str {
        &self.set().name
    }

    /// The game's full name.
    pub fn title(&self) -> &str {
        &self.set().title
    }

    /// A few sentences on the game; possibly none.
    pub fn description(&self) -> &str {
        &self.set().description
    }

    /// The board's width.
    pub fn files(&self) -> u8 {
        self.set().shape.files
    }

    /// The board's height.
    pub fn ranks(&self) -> u8 {
        self.set().shape.ranks
    }

    /// Whether the board has `square`. Some boards lack squares within their rectangle.
    pub fn has_square(&self, square: Square) -> bool {
        self.set().shape.contains(square)
    }

    /// The squares of the board, rank by rank from a1.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.ranks())
            .flat_map(|rank| (0..self.files()).filter_map(move |file| Square::new(file, rank)))
            .filter(|&square| self.has_square(square))
    }

    /// How the game traditionally looks.
    pub fn board_style(&self) -> BoardStyle {
        self.set().style
    }

    /// Whether the sides hold pieces off the board. See [`Game::hand`](super::Game::hand).
    pub fn has_hands(&self) -> bool {
        self.set().hands.as_ref().is_some_and(|hands| !hands.endless)
    }

    /// One piece of each kind for `side`.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = Piece> + '_ {
        self.set().kinds().filter_map(move |kind| Piece::new(self, RawPiece::new(side, kind)))
    }

    /// The piece with the FEN symbol `symbol`: White's in upper case, Black's in lower.
    pub fn piece(&self, symbol: &str) -> Result<Piece> {
        match self.set().split_piece(symbol.trim()) {
            Some((piece, "")) => Ok(Piece::new(self, piece).expect("a symbol names a piece")),
            _ => {
                Err(Error::new(ErrorKind::Name, format!("`{symbol}` is not a piece of this game"))
                    .with_help(self.set().symbols_help()))
            }
        }
    }

    /// Remarks on the rules file: things that were accepted, but may not be what its author meant.
    /// [`Rules::lint`] looks deeper.
    pub fn warnings(&self) -> &[Error] {
        &self.0.warnings
    }

    /// The same game with castling as in Chess960: a FEN may start the king and its partners
    /// anywhere on their rank, and the move is written as the king taking its partner.
    pub fn with_shuffled_castling(&self) -> Result<Self> {
        let mut rules = self.set().clone();
        rules.castling.shuffled = true;
        Self::compile(
            Reading {
                rules,
                start_place: None,
                places: self.0.places.clone(),
                warnings: self.0.warnings.clone(),
            },
            Tier::best(),
        )
    }

    /// The game as a file in Rutland's TOML format that stands alone.
    pub fn to_toml(&self) -> String {
        toml::write(self.set())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
