//! Tunes the numbers of the search by simultaneous perturbation stochastic approximation.

use std::{collections::BTreeMap, fmt, sync::Mutex};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    Adjudication, Budget, Openings,
    budget::Run,
    play::{Ending, Referee, Searcher},
};
use crate::{
    Error, ErrorKind, Game, Limits, Network, Side,
    engine::{Parameter, Parameters},
    error::Result,
    formats::text,
};

const KIND: &str = "rutland-tuning";
const VERSION: u32 = 1;
/// By the end, each number is tried this share of its range above and below its value.
const LAST_NUDGE: f64 = 0.08;
/// The share of that by which a game's lead then moves it, in a run of so many pairs. A shorter run
/// takes longer steps, so that chance alone moves the numbers equally far in any.
const LAST_RATE: (f64, f64) = (0.002, 50_000.0);
const GREATEST_RATE: f64 = 0.03;
/// Spall's exponents for the decay of the steps and of the nudges, and his share of a run to settle in.
const STEP_DECAY: f64 = 0.602;
const NUDGE_DECAY: f64 = 0.101;
const SETTLING: f64 = 0.1;

/// A tuning of the numbers in `src/engine/search/tuning.rs`, for those who work on the engine. It
/// prints as those numbers. Their names are no part of the interface, and change with the search.
///
/// ```
/// use rutland::{
///     Rules,
///     lab::{Budget, Openings, Spsa},
/// };
///
/// let games = [Openings::new(&Rules::builtin("gardner")?)];
/// let mut tuning = Spsa::new();
/// tuning.run(&games, 100, &Budget::new().games(4), |_| {});
/// assert_eq!(Spsa::from_json("saved", tuning.to_json().as_bytes())?.games(), 4);
/// # Ok::<(), rutland::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Spsa {
    kind: String,
    version: u32,
    pairs: u64,
    /// Those that have moved, by name.
    values: BTreeMap<String, f64>,
}

impl Default for Spsa {
    fn default() -> Self {
        Self::new()
    }
}

fn last_nudge(parameter: &Parameter) -> f64 {
    (LAST_NUDGE * f64::from(parameter.range.end() - parameter.range.start())).max(0.5)
}

fn within(parameter: &Parameter, value: f64) -> f64 {
    value.clamp((*parameter.range.start()).into(), (*parameter.range.end()).into())
}

impl Spsa {
    /// The games of a run whose budget does not say.
    pub const USUAL_GAMES: u64 = 20_000;

    /// One that starts from the engine's present numbers.
    pub fn new() -> Self {
        Self { kind: KIND.to_owned(), version: VERSION, pairs: 0, values: BTreeMap::new() }
    }

    /// Reads the contents of the file `name`, which [`Spsa::to_json`] wrote.
    pub fn from_json(name: &str, contents: &[u8]) -> Result<Self> {
        let cause = match serde_json::from_str::<Self>(&text::decode(name, contents)?.text) {
            Ok(tuning) if tuning.kind == KIND && tuning.version == VERSION => return Ok(tuning),
            Ok(Self { kind, version, .. }) => {
                format!("it is `{kind}` {version}, and this Rutland reads `{KIND}` {VERSION}")
            }
            Err(error) => format!("this is no tuning from `rutland tune`: {error}"),
        };
        Err(Error::new(ErrorKind::Network, cause).during(name))
    }

    /// All that it takes to go on later.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }

    /// The numbers as the input of a tuning under OpenBench.
    pub fn to_openbench(&self) -> String {
        let line = |it: &Parameter| {
            let (name, value, least, most) =
                (it.name, self.value(it), it.range.start(), it.range.end());
            format!(
                "{name}, int, {value:.0}, {least}, {most}, {:.1}, {}\n",
                last_nudge(it),
                LAST_RATE.0
            )
        };
        Parameters::ALL.iter().map(line).collect()
    }

    /// Those that it has played, over all runs.
    pub fn games(&self) -> u64 {
        self.pairs.saturating_mul(2)
    }

    fn value(&self, parameter: &Parameter) -> f64 {
        within(
            parameter,
            self.values.get(parameter.name).copied().unwrap_or(parameter.usual().into()),
        )
    }

    /// Plays pairs of games at about `nodes` a move, in `variants` by turns and with their built-in
    /// networks, until the games of all runs together are those of `budget`. `progress` hears of each pair.
    pub fn run(
        &mut self,
        variants: &[Openings],
        nodes: u64,
        budget: &Budget,
        mut progress: impl FnMut(&Self) + Send,
    ) {
        self.run_pairs(variants, nodes, budget, &mut progress);
    }

    fn run_pairs(
        &mut self,
        variants: &[Openings],
        nodes: u64,
        budget: &Budget,
        progress: &mut (dyn FnMut(&Self) + Send),
    ) {
        let (before, total) = (self.pairs, budget.games.unwrap_or(Self::USUAL_GAMES).div_ceil(2));
        let run =
            budget.start(Some(if variants.is_empty() { 0 } else { total.saturating_sub(before) }));
        let orders: Vec<_> = variants.iter().map(|it| it.order(budget.seed)).collect();
        let shared = Mutex::new((self, progress));
        let lock = || shared.lock().expect("no thread has panicked");
        run.on_each_thread(&|| {
            let mut searchers = [(); 2].map(|()| Searcher::new(&Network::builtin(), nodes, &run));
            while let Some(pair) = run.next_job().map(|job| before + job) {
                let (round, index) = (pair / variants.len() as u64, pair as usize % variants.len());
                let opening = variants[index].pick(&orders[index], budget.seed, round);
                let trial = Trial::new(pair, total, &mut run.random(pair));
                for (searcher, sign) in searchers.iter_mut().zip([1.0, -1.0]) {
                    let parameters = lock().0.nudged(&trial, sign);
                    searcher.limits = Some(Limits::new().nodes(nodes).parameters(parameters));
                }
                let Some(lead) = play_pair(&mut searchers, &opening, &run) else { return };
                let (tuning, progress) = &mut *lock();
                tuning.learn(&trial, lead);
                progress(tuning);
            }
        });
    }

    fn nudged(&self, trial: &Trial, sign: f64) -> Parameters {
        let mut parameters = Parameters::USUAL;
        for (it, nudge) in Parameters::ALL.iter().zip(&trial.nudges) {
            *(it.place)(&mut parameters) = within(it, self.value(it) + sign * nudge).round() as i32;
        }
        parameters
    }

    /// Moves toward the side that won. `lead` is the wins less the losses of the side nudged forward.
    fn learn(&mut self, trial: &Trial, lead: i32) {
        for (it, nudge) in Parameters::ALL.iter().zip(&trial.nudges) {
            let value = within(it, self.value(it) + trial.rate * nudge * f64::from(lead));
            self.values.insert(it.name.to_owned(), value);
        }
        self.pairs += 1;
    }
}

impl fmt::Display for Spsa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Parameters::ALL.iter().try_for_each(|it| {
            writeln!(f, "{:<26} {:>6.0}, now {}", it.name, self.value(it), it.usual())
        })
    }
}

/// How the two sides of one pair differ, and how much their result counts.
struct Trial {
    nudges: Vec<f64>,
    rate: f64,
}

impl Trial {
    /// That of the pair with `number`, counted from 0, of `total`.
    fn new(number: u64, total: u64, random: &mut Rng) -> Self {
        let (done, total) = (number as f64 + 1.0, total as f64);
        let widening = (total / done).powf(NUDGE_DECAY);
        let haste = ((1.0 + SETTLING) * total / (SETTLING * total + done)).powf(STEP_DECAY);
        let last_rate = (LAST_RATE.0 * (LAST_RATE.1 / total).sqrt()).min(GREATEST_RATE);
        let nudge = |it| last_nudge(it) * if random.bool() { widening } else { -widening };
        Self {
            nudges: Parameters::ALL.iter().map(nudge).collect(),
            rate: last_rate * haste / widening.powi(2),
        }
    }
}

/// The wins less the losses of the first of `searchers`. `None` if `run` ended first.
fn play_pair([first, second]: &mut [Searcher; 2], opening: &Game, run: &Run) -> Option<i32> {
    let referee = Referee::untimed(run, Adjudication::QUICK);
    let lead = |side| {
        let played = match side {
            Side::White => referee.play(opening.clone(), &mut [first, second]),
            Side::Black => referee.play(opening.clone(), &mut [second, first]),
        };
        (!matches!(played.ending, Ending::Stopped))
            .then(|| i32::from(played.ending.half_points(side)) - 1)
    };
    Side::BOTH.into_iter().map(lead).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_moves_toward_the_value_that_wins() {
        let (mut tuning, mut random) = (Spsa::new(), Rng::with_seed(1));
        let best = Parameters::USUAL.razor_margin + 150;
        for pair in 0..5_000 {
            let trial = Trial::new(pair, 5_000, &mut random);
            let [first, second] =
                [1.0, -1.0].map(|it| (tuning.nudged(&trial, it).razor_margin - best).abs());
            tuning.learn(&trial, (second - first + random.i32(-200..=200)).signum());
        }
        let found = tuning.values["razor_margin"];
        assert!((found - f64::from(best)).abs() < 25.0, "{found}");
    }
}
