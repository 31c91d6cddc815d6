//! The kinds and sizes of network.

use std::fmt;

use crate::{
    Error, ErrorKind, Network,
    engine::network::weights::{LANES, MOST_LANES},
    error::Result,
};

/// The lanes of a correction that builds on nothing.
const USUAL_LANES: usize = 64;
/// The lessons of a network that stands alone, for each of its lanes.
const LESSONS_PER_LANE: u64 = 400_000;

/// Far beyond what a week can teach.
const MOST_LESSONS: u64 = 1 << 40;

/// The kind and the size of a network to fit. It prints as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    pub(super) lanes: usize,
    pub(super) stands_alone: bool,
    /// `None` for as many as suit the rest.
    lessons: Option<u64>,
}

impl Design {
    /// A network that corrects the evaluation by the rules. It needs few games, but a search pays
    /// for both. `lanes` is a multiple of 32, up to 1,024.
    pub fn correction(lanes: usize) -> Result<Self> {
        if !(LANES..=MOST_LANES).contains(&lanes) || !lanes.is_multiple_of(LANES) {
            let message = format!(
                "a network's lanes are a multiple of {LANES} up to {MOST_LANES}, not {lanes}"
            );
            return Err(Error::new(ErrorKind::Network, message));
        }
        Ok(Self { lanes, stands_alone: false, lessons: None })
    }

    /// A network that is the whole evaluation. Before the games it has *lessons*: positions a few random
    /// moves from theirs, with the scores that the present evaluation gives them.
    pub fn alone(lanes: usize) -> Result<Self> {
        Ok(Self { stands_alone: true, ..Self::correction(lanes)? })
    }

    /// That of `network`, or without one a correction of 64 lanes.
    pub fn like(network: Option<&Network>) -> Self {
        let weights = network.map(Network::weights).filter(|weights| !weights.is_blank());
        let (lanes, stands_alone) =
            weights.map_or((USUAL_LANES, false), |it| (it.span * LANES, it.stands_alone));
        Self { lanes, stands_alone, lessons: None }
    }

    /// Gives a network that stands alone so many lessons. It usually has 400,000 for each lane, or none
    /// if it builds on one of its kind.
    pub fn lessons(self, lessons: u64) -> Self {
        Self { lessons: Some(lessons.min(MOST_LESSONS)), ..self }
    }

    /// Whether it is the whole evaluation.
    pub fn stands_alone(self) -> bool {
        self.stands_alone
    }

    /// The width of its hidden layer, for each side's view.
    pub fn lanes(self) -> usize {
        self.lanes
    }

    /// Whether it can start from the weights of `network`.
    pub(super) fn builds_on(self, network: &Network) -> bool {
        let own = Self::like(Some(network));
        !network.weights().is_blank()
            && own.stands_alone == self.stands_alone
            && own.lanes <= self.lanes
    }

    pub(super) fn lesson_count(self, is_new: bool) -> u64 {
        let usual = LESSONS_PER_LANE * self.lanes as u64 * u64::from(is_new);
        self.lessons.unwrap_or(usual) * u64::from(self.stands_alone)
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stands_alone {
            true => write!(f, "{} lanes alone", self.lanes),
            false => write!(f, "a correction of {} lanes", self.lanes),
        }
    }
}
