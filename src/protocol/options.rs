//! The options that a client can set.

use std::{mem, sync::Arc, time::Duration};

use super::{
    client::Client,
    commands::refusal,
    files::{self, RulesFile},
    searcher::Searcher,
    strength::{self, Chances},
};
use crate::{
    engine::{
        Limits, Network, Parameters,
        syzygy::{Prober, Syzygy},
    },
    error::{Error, Result},
    formats::choice::picks_in,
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
pub(super) const ELO: Spin = Spin { name: "UCI_Elo", default: 1350, min: 500, max: 2850 };

/// The [keys](key) of the options that change what a search is using, and so wait for its end.
const WAITING: [&str; 7] =
    ["threads", "hash", "hashsize", "clear hash", "evalfile", "use nnue", "syzygypath"];

impl Spin {
    fn parse(&self, value: &str) -> Result<i32> {
        let Self { name, min, max, .. } = self;
        let number = value.parse().ok().filter(|number| (min..=max).contains(&number));
        number.ok_or_else(|| {
            refusal(format!("{name} is a number from {min} to {max}, not `{value}`"))
        })
    }
}

/// The numbers of the search, as a tuner such as OpenBench's sets them.
pub(super) fn tunables() -> impl Iterator<Item = Spin> {
    Parameters::ALL.iter().map(|it| Spin {
        name: it.name,
        default: it.usual(),
        min: *it.range.start(),
        max: *it.range.end(),
    })
}

/// An option's name, without what the protocols spell in different ways.
pub(super) fn key(name: &str) -> String {
    let name = name.trim().to_ascii_lowercase().replace('_', " ");
    name.strip_prefix("uci ").or(name.strip_prefix("usi ")).unwrap_or(&name).to_owned()
}

pub(super) struct Options {
    client: Client,
    catalogue: Catalogue,
    variant: String,
    /// The text of `VariantChoices`.
    picks: String,
    is_chess960: bool,
    /// `None` if the variant could not be loaded.
    rules: Option<Rules>,
    /// Counts the changes of `rules`.
    generation: u32,
    lines: i32,
    skill: i32,
    /// A rating, which stands in for `skill` if the strength is limited.
    elo: i32,
    limits_strength: bool,
    overhead: i32,
    parameters: Parameters,
    /// The client lets us think on the opponent's time.
    pub may_ponder: bool,
    is_analysing: bool,
    shows_wdl: bool,
    pub is_tsume: bool,
    /// UCCI's clocks are in milliseconds, not seconds.
    pub uses_milliseconds: bool,
    /// The network of `EvalFile`, and whether any is used.
    network: Option<Network>,
    uses_networks: bool,
    /// The client has been told whether that network fits the game.
    is_network_checked: bool,
    /// The tables of `SyzygyPath`, and the same if they fit the game.
    syzygy: Option<Arc<dyn Syzygy>>,
    prober: Option<Prober>,
    /// What was set during a search, and waits for its end.
    waiting: Vec<(String, String)>,
}

impl Options {
    pub fn new(client: Client) -> Result<Self> {
        Ok(Self {
            client,
            catalogue: Catalogue::new(),
            variant: DEFAULT_GAME.to_owned(),
            picks: String::new(),
            is_chess960: false,
            rules: Some(Rules::builtin(DEFAULT_GAME)?),
            generation: 0,
            lines: LINES.default,
            skill: SKILL.default,
            elo: ELO.default,
            limits_strength: false,
            overhead: OVERHEAD.default,
            parameters: Parameters::USUAL,
            may_ponder: false,
            is_analysing: false,
            shows_wdl: false,
            is_tsume: false,
            uses_milliseconds: true,
            network: None,
            uses_networks: true,
            is_network_checked: true,
            syzygy: None,
            prober: None,
            waiting: Vec::new(),
        })
    }

    pub fn game_names(&self) -> Vec<&str> {
        self.catalogue.names()
    }

    /// Sets the option that any of the protocols calls `name`. A search goes on undisturbed.
    pub fn set(&mut self, name: &str, value: &str, searcher: &mut Searcher) -> Result<()> {
        let (key, flag) = (key(name), || parse_flag(name, value));
        if WAITING.contains(&key.as_str()) && (searcher.is_busy() || !self.waiting.is_empty()) {
            self.waiting.push((name.to_owned(), value.to_owned()));
            return Ok(());
        }
        match key.as_str() {
            "threads" => searcher.engine().set_threads(THREADS.parse(value)? as usize),
            "hash" | "hashsize" => searcher.engine().set_hash_size(HASH.parse(value)? as usize)?,
            "clear hash" => searcher.engine().clear(),
            "multipv" => self.lines = LINES.parse(value)?,
            "skill level" => self.skill = SKILL.parse(value)?,
            "elo" => self.elo = ELO.parse(value)?,
            "limitstrength" => self.limits_strength = flag()?,
            "move overhead" => self.overhead = OVERHEAD.parse(value)?,
            "ponder" => self.may_ponder = flag()?,
            "analysemode" => self.is_analysing = flag()?,
            "showwdl" => self.shows_wdl = flag()?,
            "tsumemode" => self.is_tsume = flag()?,
            "usemillisec" => self.uses_milliseconds = flag()?,
            "chess960" => {
                self.is_chess960 = flag()?;
                self.load_variant()?;
            }
            "variant" => {
                value.clone_into(&mut self.variant);
                self.load_variant()?;
            }
            "variantchoices" => {
                files::path(value).unwrap_or_default().clone_into(&mut self.picks);
                self.load_variant()?;
            }
            "evalfile" => {
                self.network =
                    files::path(value).map(|path| self.read_network(path)).transpose()?;
                self.hand_over_networks(searcher);
            }
            "use nnue" => {
                self.uses_networks = flag()?;
                self.hand_over_networks(searcher);
            }
            "variantpath" => self.add_games(RulesFile::read_all(value, &self.client))?,
            "syzygypath" => {
                searcher.finish();
                self.open_syzygy(&files::paths(value))?;
            }
            _ => self.tune(name, value)?,
        }
        Ok(())
    }

    fn tune(&mut self, name: &str, value: &str) -> Result<()> {
        let found = tunables().zip(Parameters::ALL).find(|(spin, _)| key(spin.name) == key(name));
        let (spin, parameter) =
            found.ok_or_else(|| refusal(format!("there is no option `{name}`")))?;
        *(parameter.place)(&mut self.parameters) = spin.parse(value)?;
        Ok(())
    }

    /// Sets the options that waited for a search, if that is over, and returns what went wrong.
    pub fn catch_up(&mut self, searcher: &mut Searcher) -> Vec<Error> {
        let waiting = if searcher.is_busy() { Vec::new() } else { mem::take(&mut self.waiting) };
        waiting.iter().filter_map(|(name, value)| self.set(name, value, searcher).err()).collect()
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
        let is_news = !mem::replace(&mut self.is_network_checked, true);
        let error = self.network.as_ref().filter(|_| is_news)?.check(self.rules.as_ref()?).err()?;
        Some(error.during("EvalFile is refused"))
    }

    fn open_syzygy(&mut self, folders: &[&str]) -> Result<()> {
        (self.syzygy, self.prober) = (None, None);
        if !folders.is_empty() {
            self.syzygy = Some(self.client.open_syzygy(folders)?);
            self.fit_syzygy();
        }
        Ok(())
    }

    fn fit_syzygy(&mut self) {
        let both = self.syzygy.as_ref().zip(self.rules.as_ref());
        self.prober = both.and_then(|(tables, rules)| Prober::new(tables, rules));
    }

    /// Adds the games of each file that can be read. The error is that of the first that cannot.
    pub fn add_games(&mut self, files: Vec<Result<RulesFile>>) -> Result<()> {
        let added: Vec<_> =
            files.into_iter().map(|file| file?.add_to(&mut self.catalogue, &self.client)).collect();
        if added.iter().flatten().flatten().any(|name| name.eq_ignore_ascii_case(&self.variant)) {
            self.load_variant()?;
        }
        added.into_iter().try_for_each(|names| names.map(drop))
    }

    fn load_variant(&mut self) -> Result<()> {
        self.generation += 1;
        (self.rules, self.is_network_checked) = (None, false);
        let (mut catalogue, picks) = (self.catalogue.clone(), picks_in(&self.picks)?);
        if !picks.is_empty() && !self.has_idle_picks() {
            catalogue.choose(&self.variant, &picks)?;
        }
        let rules = catalogue.rules(&self.variant)?;
        self.rules = Some(if self.is_chess960 { rules.with_shuffled_castling()? } else { rules });
        self.fit_syzygy();
        Ok(())
    }

    /// Whether there are picks, and the game has no choices. That is no mistake, since a client may
    /// name the game next, or keep its options from game to game.
    pub fn has_idle_picks(&self) -> bool {
        !self.picks.is_empty() && self.catalogue.choices(&self.variant).is_empty()
    }

    pub fn rules(&self) -> Result<&Rules> {
        self.rules
            .as_ref()
            .ok_or_else(|| refusal(format!("the variant `{}` could not be loaded", self.variant)))
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Those of one search, before the client adds its own.
    pub fn limits(&self) -> Limits {
        let skill = if self.limits_strength { strength::skill_for(self.elo) } else { self.skill };
        let limits =
            Limits::new().lines(self.lines as usize).any_skill(skill).parameters(self.parameters);
        if self.is_analysing { limits.thorough() } else { limits }
    }

    pub fn prober(&self) -> Option<Prober> {
        self.prober.clone()
    }

    /// `None` unless the client wants them.
    pub fn chances(&self) -> Option<Chances> {
        self.rules.as_ref().filter(|_| self.shows_wdl).map(Chances::of)
    }

    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead as u64)
    }

    /// What pondering is expected to save of the time for each move, given the clock.
    pub fn ponder_credit(&self, remaining: Duration) -> Duration {
        if self.may_ponder { remaining / 100 } else { Duration::ZERO }
    }
}

/// XBoard writes a flag as a digit, and some UCCI clients as `on` or `off`.
fn parse_flag(name: &str, value: &str) -> Result<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "1" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => Err(refusal(format!("{name} is `true` or `false`, not `{value}`"))),
    }
}
