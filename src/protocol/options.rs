//! The options that a client can set.

use std::time::Duration;

use super::{client::Client, commands::refusal, searcher::Searcher};
use crate::{
    engine::{Limits, Network},
    error::{Error, Result},
    game::{Catalogue, Rules},
};

pub(super) const NAME: &str = concat!("Rutland ", env!("CARGO_PKG_VERSION"));
pub(super) const DEFAULT_GAME: &str = "chess";

/// A whole-number option.
pub(super) struct Spin {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
}

pub(super) const THREADS: Spin = Spin { name: "Threads", default: 1, min: 1, max: 512 };
pub(super) const HASH: Spin = Spin { name: "Hash", default: 16, min: 1, max: 1 << 20 };
pub(super) const LINES: Spin = Spin { name: "MultiPV", default: 1, min: 1, max: 500 };
pub(super) const SKILL: Spin = Spin { name: "Skill Level", default: 20, min: -20, max: 20 };
pub(super) const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 10, min: 0, max: 5000 };

impl Spin {
    fn parse(&self, value: &str) -> Result<i32> {
        let Self { name, min, max, .. } = self;
        let number = value.parse().ok().filter(|number| (min..=max).contains(&number));
        number.ok_or_else(|| {
            refusal(format!("{name} is a number from {min} to {max}, not `{value}`"))
        })
    }
}

pub(super) struct Options {
    client: Client,
    catalogue: Catalogue,
    variant: String,
    is_chess960: bool,
    /// `None` if the variant could not be loaded.
    rules: Option<Rules>,
    /// Counts the changes of `rules`.
    generation: u32,
    lines: i32,
    skill: i32,
    overhead: i32,
    /// The client lets us think on the opponent's time.
    may_ponder: bool,
    /// The network of `EvalFile`, and whether any is used.
    network: Option<Network>,
    uses_networks: bool,
    /// The client has been told whether that network fits the game.
    is_network_checked: bool,
}

impl Options {
    pub fn new(client: Client) -> Result<Self> {
        Ok(Self {
            client,
            catalogue: Catalogue::new(),
            variant: DEFAULT_GAME.to_owned(),
            is_chess960: false,
            rules: Some(Rules::builtin(DEFAULT_GAME)?),
            generation: 0,
            lines: LINES.default,
            skill: SKILL.default,
            overhead: OVERHEAD.default,
            may_ponder: false,
            network: None,
            uses_networks: true,
            is_network_checked: true,
        })
    }

    pub fn game_names(&self) -> Vec<&str> {
        self.catalogue.names()
    }

    /// Sets the option that UCI calls `name`.
    pub fn set(&mut self, name: &str, value: &str, searcher: &mut Searcher) -> Result<()> {
        match name.to_ascii_lowercase().as_str() {
            "threads" => searcher.engine().set_threads(THREADS.parse(value)? as usize),
            "hash" => searcher.engine().set_hash_size(HASH.parse(value)? as usize)?,
            "clear hash" => searcher.engine().clear(),
            "multipv" => self.lines = LINES.parse(value)?,
            "skill level" => self.skill = SKILL.parse(value)?,
            "move overhead" => self.overhead = OVERHEAD.parse(value)?,
            "ponder" => self.may_ponder = parse_flag(name, value)?,
            "uci_chess960" => {
                self.is_chess960 = parse_flag(name, value)?;
                self.load_variant()?;
            }
            "uci_variant" => {
                value.clone_into(&mut self.variant);
                self.load_variant()?;
            }
            "evalfile" => {
                self.network = path(value).map(|path| self.read_network(path)).transpose()?;
                self.hand_over_networks(searcher);
            }
            "use nnue" => {
                self.uses_networks = parse_flag(name, value)?;
                self.hand_over_networks(searcher);
            }
            "variantpath" => self.add_games(value)?,
            _ => return Err(refusal(format!("there is no option `{name}`"))),
        }
        Ok(())
    }

    fn read_network(&self, path: &str) -> Result<Network> {
        Network::from_bytes(&self.client.read(path)?).map_err(|error| error.during(path))
    }

    fn hand_over_networks(&mut self, searcher: &mut Searcher) {
        let networks = self.network.iter().cloned().chain(Network::builtin());
        searcher.engine().set_networks(networks.filter(|_| self.uses_networks));
        self.is_network_checked = false;
    }

    /// Why `EvalFile` is not used, once after each change. Setting it cannot say so, since the game
    /// may be chosen next.
    pub fn network_refusal(&mut self) -> Option<Error> {
        let is_news = !std::mem::replace(&mut self.is_network_checked, true);
        let error = self.network.as_ref().filter(|_| is_news)?.check(self.rules.as_ref()?).err()?;
        Some(error.during("EvalFile is refused"))
    }

    fn add_games(&mut self, value: &str) -> Result<()> {
        let Some(path) = path(value) else { return Ok(()) };
        let names = self.catalogue.add_file(path, &self.client.read(path)?, &[])?;
        if names.iter().any(|name| name.eq_ignore_ascii_case(&self.variant)) {
            self.load_variant()
        } else {
            Ok(())
        }
    }

    fn load_variant(&mut self) -> Result<()> {
        self.generation += 1;
        (self.rules, self.is_network_checked) = (None, false);
        let rules = self.catalogue.rules(&self.variant)?;
        self.rules = Some(if self.is_chess960 { rules.with_shuffled_castling()? } else { rules });
        Ok(())
    }

    pub fn rules(&self) -> Result<&Rules> {
        self.rules
            .as_ref()
            .ok_or_else(|| refusal(format!("the variant `{}` could not be loaded", self.variant)))
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub fn limits(&self) -> Limits {
        Limits::new().lines(self.lines as usize).skill(self.skill)
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead as u64)
    }

    /// What pondering is expected to save of the time for each move, given the clock.
    pub fn ponder_credit(&self, remaining: Duration) -> Duration {
        if self.may_ponder { remaining / 100 } else { Duration::ZERO }
    }
}

fn path(value: &str) -> Option<&str> {
    (!value.is_empty() && value != "<empty>").then(|| value.trim_matches('"'))
}

fn parse_flag(name: &str, value: &str) -> Result<bool> {
    value
        .to_ascii_lowercase()
        .parse()
        .map_err(|_| refusal(format!("{name} is `true` or `false`, not `{value}`")))
}
