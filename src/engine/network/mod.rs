//! What is learnt of one game: weights of its own for the evaluation, and a network that
//! corrects what that still gets wrong, or takes its place.

mod accumulator;
mod file;
mod inputs;
pub(crate) mod weights;

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use self::weights::Weights;
pub(crate) use self::{
    accumulator::Accumulator,
    inputs::{Feature, Inputs},
};
use crate::{
    Catalogue, Rules,
    engine::Tuning,
    error::{Error, ErrorKind, Result},
    game::Fingerprint,
    rules::RuleSet,
};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/nets.rs"));
/// The one that this build was given to test, which comes before those.
const GIVEN: Option<&[u8]> = include!(concat!(env!("OUT_DIR"), "/given_net.rs"));

/// Apart from the contents, so that using a name links in no network.
const NAMES: [&str; BUILT_IN.len()] = {
    let (mut names, mut index) = ([""; BUILT_IN.len()], 0);
    while index < names.len() {
        names[index] = BUILT_IN[index].0;
        index += 1;
    }
    names
};

/// What `rutland train` has learnt about one game. A clone is cheap.
///
/// ```no_run
/// use rutland::{Engine, Network, Rules};
///
/// let network = Network::from_bytes(&std::fs::read("grand.safetensors")?)?;
/// network.check(&Rules::builtin("grand")?)?;
/// let mut engine = Engine::new();
/// engine.set_networks([network]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network(Arc<Contents>);

struct Contents {
    title: String,
    fingerprint: Fingerprint,
    tuning: Tuning,
    weights: Weights,
}

impl Network {
    /// Reads the contents of a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refusal =
            |cause| Error::new(ErrorKind::Network, format!("the network cannot be used: {cause}"));
        Ok(Self(Arc::new(file::read(bytes).map_err(refusal)?)))
    }

    /// The networks that come with Rutland, with which a new [`Engine`](super::Engine) plays.
    pub fn builtin() -> Vec<Self> {
        static ALL: LazyLock<Vec<Network>> = LazyLock::new(|| {
            let files = GIVEN.into_iter().chain(BUILT_IN.iter().map(|&(_, bytes)| bytes));
            files.map(|bytes| Network::from_bytes(bytes).expect("a sound network")).collect()
        });
        ALL.clone()
    }

    /// The built-in game whose network also plays under `rules`, if there is one. It is for a program
    /// that fetches the files of `nets/` when it needs them, and so it reads none.
    ///
    /// ```
    /// use rutland::{Network, Rules};
    ///
    /// assert_eq!(Network::builtin_name(&Rules::builtin("chess960")?), Some("chess"));
    /// assert_eq!(Network::builtin_name(&Rules::builtin("atomic")?), None);
    /// # Ok::<(), rutland::Error>(())
    /// ```
    pub fn builtin_name(rules: &Rules) -> Option<&'static str> {
        let (rules, catalogue) = (rules.set(), Catalogue::new());
        let fingerprint = LazyLock::new(|| Fingerprint::of(rules));
        NAMES.into_iter().find(|name| {
            let known = catalogue.read(name).expect("a network is named after its game").rules;
            known.shape == rules.shape && Fingerprint::of(&known) == *fingerprint
        })
    }

    /// Fails unless the network was trained under `rules`. Names and looks may differ.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        if Self::find([self], rules.set()).is_some() {
            return Ok(());
        }
        let message = match (self.0.title.as_str(), rules.title()) {
            (own, other) if own == other => format!("the network is for other rules of {own}"),
            (own, other) => format!("the network is for {own}, not for {other}"),
        };
        Err(Error::new(ErrorKind::Network, message)
            .with_help("`rutland train` makes one for any game"))
    }

    /// The first of `networks` that was trained under `rules`.
    pub(super) fn find<'n>(
        networks: impl IntoIterator<Item = &'n Self>,
        rules: &RuleSet,
    ) -> Option<&'n Self> {
        let (inputs, fingerprint) =
            (Inputs::new(rules).count(), LazyLock::new(|| Fingerprint::of(rules)));
        networks
            .into_iter()
            .find(|it| it.0.weights.inputs() == inputs && it.0.fingerprint == *fingerprint)
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        &self.0.tuning
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.0.weights
    }
}

#[cfg(feature = "lab")]
impl Network {
    pub(crate) fn new(rules: &Rules, tuning: Tuning, weights: Weights) -> Self {
        let (title, fingerprint) = (rules.title().to_owned(), Fingerprint::of(rules.set()));
        Self(Arc::new(Contents { title, fingerprint, tuning, weights }))
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.0)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.0.title).field(&self.0.fingerprint.digest()).finish()
    }
}
