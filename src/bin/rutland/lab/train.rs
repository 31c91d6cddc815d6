//! `rutland train`: rounds of self-play, a fit and a gating match, saved after each short step.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use rutland::{
    Network, Rules,
    lab::{Budget, Dataset, Learner, Teacher, blank_network, duel, network_bytes},
};

use super::{
    Crew, LESSON_NODES, files,
    meter::Meter,
    parse_time,
    steps::describe_fit,
    workspace::{Stage, State, Workspace},
};
use crate::{
    failure::{Failure, Result},
    lab::statistics::Tally,
    networks::{NetArgs, read_network},
    select::GameArgs,
};

/// The longest step in seconds, and so about the most that a killed process loses.
const STEP: f64 = 20.0;
/// A round takes this many seconds, or more where that would make too many rounds.
const ROUND: f64 = 300.0;
const MOST_ROUNDS: f64 = 24.0;
/// The shares of a round that go to self-play and to the gate. The fit takes what it takes.
const PLAYING: f64 = 0.87;
const GATING: f64 = 0.05;
/// The share of all the time that goes to rating the result, and the most seconds.
const RATING: (f64, f64) = (0.03, 60.0);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to train in all, over any number of runs
    #[arg(long, default_value = "30m", value_parser = parse_time)]
    time: Duration,
    /// The network to write. The folder FILE.work holds its games, and lets a run resume
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    crew: Crew,
    #[command(flatten, next_help_heading = "What to build on, unless --out holds a network")]
    net: NetArgs,
}

impl Args {
    pub fn run(&self, out: &mut impl Write) -> Result {
        let mut training = Training::open(self)?;
        let tally = loop {
            training.state.stage = match training.state.stage {
                Stage::Done { tally } if training.rounds_left() == 0.0 => break tally,
                Stage::Planning | Stage::Done { .. } => training.plan(),
                Stage::Playing { until } => training.play(until)?,
                Stage::Fitting => training.fit()?,
                Stage::Gating { until, tally } => training.gate(until, tally)?,
                Stage::Rating { until, tally } => training.rate(until, tally),
            };
            training.save()?;
        };
        let time = humantime::format_duration(Duration::from_secs(training.state.seconds as u64));
        drop(training);
        let (file, gain) = (self.out.display(), describe(&tally));
        Ok(writeln!(
            out,
            "{file} has trained for {time}. Against the rules alone, at equal nodes: {gain}"
        )?)
    }

    /// The network that all fits build on. The first run chooses it, and later ones keep to it.
    fn origin(
        &self,
        rules: &Rules,
        workspace: &Workspace,
        earlier: Option<&Network>,
    ) -> Result<Network> {
        let path = workspace.origin();
        if path.exists() {
            return read_network(&path, Some(rules));
        }
        let origin = match earlier {
            Some(_) if self.net.is_given() => {
                let message = format!("{} holds a network already", self.out.display());
                let help =
                    "train to another file, or build on this one without --net and --rules-only";
                return Err(Failure::with_help(message, help));
            }
            Some(earlier) => earlier.clone(),
            None => self.net.network(rules)?.unwrap_or_else(|| blank_network(rules)),
        };
        files::save(&path, network_bytes(&origin))?;
        Ok(origin)
    }
}

fn describe(tally: &Tally) -> String {
    let [losses, draws, wins] = tally.games;
    let error = tally.elo_error().map_or(String::new(), |error| format!(" ± {error:.0}"));
    let elo = tally.elo().map_or(String::new(), |elo| format!("{elo:+.0}{error} Elo, "));
    format!("{elo}+{wins} ={draws} -{losses}")
}

struct Training<'a> {
    args: &'a Args,
    rules: Rules,
    workspace: Workspace,
    state: State,
    origin: Network,
    /// The best network so far, which the file always holds.
    champion: Network,
    /// Loaded while a fit is under way.
    dataset: Option<Dataset>,
    /// When this run began, and the seconds of those before it.
    began: (Instant, f64),
    meter: Meter,
}

impl<'a> Training<'a> {
    fn open(args: &'a Args) -> Result<Self> {
        let rules = args.game.rules()?;
        // What is not this game's network is refused here, and so never overwritten.
        let is_empty =
            fs::metadata(&args.out).map_or(true, |file| file.is_file() && file.len() == 0);
        let earlier = (!is_empty).then(|| read_network(&args.out, Some(&rules))).transpose()?;
        let workspace = Workspace::open(&args.out)?;
        let (mut state, meter) = (workspace.load()?, Meter::new("Starting"));
        if earlier.is_none() && state.rounds > 0 {
            state.stage = Stage::Fitting;
        }
        if state.seconds > 0.0 {
            meter.note(&format!(
                "Resuming after {:.0} s, with {} files of games.",
                state.seconds, state.shards
            ));
        }
        if state.shards > 0 {
            files::with_shard(&workspace.shard(state.shards), |shard| shard.check(&rules))?;
        }
        let origin = args.origin(&rules, &workspace, earlier.as_ref())?;
        let champion = earlier.unwrap_or_else(|| origin.clone());
        files::save(&args.out, network_bytes(&champion))?;
        let began = (Instant::now(), state.seconds);
        Ok(Self { args, rules, workspace, state, origin, champion, dataset: None, began, meter })
    }

    fn now(&self) -> f64 {
        self.began.1 + self.began.0.elapsed().as_secs_f64()
    }

    fn total(&self) -> f64 {
        self.args.time.as_secs_f64()
    }

    fn show(&self) {
        self.meter.show(self.now() / self.total());
    }

    fn save(&mut self) -> Result {
        self.state.seconds = self.now();
        self.workspace.save(&self.state)
    }

    fn round_length(&self) -> f64 {
        ROUND.max(self.total() / MOST_ROUNDS).min(self.total())
    }

    fn rating_length(&self) -> f64 {
        (RATING.0 * self.total()).min(RATING.1)
    }

    fn time_left(&self) -> f64 {
        (self.total() - self.rating_length() - self.now()).max(0.0)
    }

    fn rounds_left(&self) -> f64 {
        // A short rest is not worth a fit and a gate.
        (self.time_left() / self.round_length() + 0.3)
            .round()
            .max(f64::from(self.state.rounds == 0))
    }

    /// For one step that ends by `until`. A short training has short steps too.
    fn budget(&self, until: f64) -> Budget {
        let seconds = (until - self.now()).min(STEP).min(self.total() / 10.0).max(0.001);
        let budget = self.args.crew.budget(None, Some(Duration::from_secs_f64(seconds)));
        Budget { seed: budget.seed.wrapping_add((self.now() * 1e6) as u64), ..budget }
    }

    fn plan(&self) -> Stage {
        match self.rounds_left() {
            0.0 => {
                Stage::Rating { until: self.now() + self.rating_length(), tally: Tally::default() }
            }
            rounds => Stage::Playing { until: self.now() + PLAYING * self.time_left() / rounds },
        }
    }

    fn play(&mut self, until: f64) -> Result<Stage> {
        self.meter.announce(&format!("Round {}: playing", self.state.rounds + 1));
        let teacher =
            Teacher { rules: &self.rules, network: Some(&self.champion), nodes: LESSON_NODES };
        let shard = teacher.play(&self.budget(until), |_| self.show());
        files::save(&self.workspace.shard(self.state.shards + 1), shard.to_string())?;
        self.state.shards += 1;

        Ok(if self.now() < until.min(self.total()) {
            Stage::Playing { until }
        } else {
            Stage::Fitting
        })
    }

    fn fit(&mut self) -> Result<Stage> {
        self.meter.announce(&format!("Round {}: fitting", self.state.rounds + 1));
        let dataset = match self.dataset.take() {
            Some(dataset) => dataset,
            None => {
                let paths: Vec<_> =
                    (1..=self.state.shards).map(|number| self.workspace.shard(number)).collect();
                files::load_games(&self.rules, Some(&self.origin), &paths)?
            }
        };
        // A checkpoint only saves time: without a sound one, the fit starts over.
        let (path, threads) = (self.workspace.checkpoint(), self.budget(0.0).threads);
        let resumed = fs::read(&path).ok().and_then(|bytes| Learner::resume(&dataset, &bytes));
        let mut learner = resumed.unwrap_or_else(|| Learner::new(&dataset));
        learner.learn(threads, Duration::from_secs_f64(STEP));
        self.show();
        if learner.progress() < 1.0 {
            files::save(&path, learner.checkpoint())?;
            self.dataset = Some(dataset);
            return Ok(Stage::Fitting);
        }
        files::save(&self.workspace.candidate(), network_bytes(&learner.network()))?;
        let _ = fs::remove_file(&path);
        self.meter.note(&format!(
            "Round {}: {}",
            self.state.rounds + 1,
            describe_fit(&dataset, &learner)
        ));
        Ok(Stage::Gating {
            until: self.now() + GATING * self.round_length(),
            tally: Tally::default(),
        })
    }

    /// Adds a step's games to `tally`.
    fn compare(&self, networks: [Option<&Network>; 2], until: f64, tally: &mut Tally) {
        duel(&self.rules, networks, &self.budget(until), |half_points, _| {
            tally.add_pair(half_points);
            self.show();
        });
    }

    fn gate(&mut self, until: f64, mut tally: Tally) -> Result<Stage> {
        self.meter.announce(&format!("Round {}: testing the new network", self.state.rounds + 1));
        let candidate = read_network(&self.workspace.candidate(), Some(&self.rules))?;
        self.compare([Some(&candidate), Some(&self.champion)], until, &mut tally);
        if self.now() < until {
            return Ok(Stage::Gating { until, tally });
        }
        // The new network has seen more than the old, so it is kept unless it is clearly worse: by
        // half the 95% margin, which is one standard error.
        let doubt = tally.score_error().unwrap_or(0.0) / 2.0;
        let is_kept = tally.score().is_some_and(|score| score + doubt >= 0.5);
        if is_kept {
            files::save(&self.args.out, network_bytes(&candidate))?;
            self.champion = candidate;
        }
        self.state.rounds += 1;
        let verdict = if is_kept { "kept" } else { "dropped" };
        self.meter
            .note(&format!("  Against the best so far: {}. It is {verdict}.", describe(&tally)));
        Ok(Stage::Planning)
    }

    fn rate(&self, until: f64, mut tally: Tally) -> Stage {
        self.meter.announce("Measuring the gain");
        self.compare([Some(&self.champion), None], until, &mut tally);
        if self.now() < until { Stage::Rating { until, tally } } else { Stage::Done { tally } }
    }
}
