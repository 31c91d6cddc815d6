//! Rounds of self-play, a fit and a gating match, saved after each short step.

use std::time::Duration;

use super::{
    fit::{Fit, blank_network},
    selfplay::SelfPlay,
    store::{self, CANDIDATE, CHECKPOINT, ORIGIN, Stage, State, Store, TypedStore},
};
use crate::{
    Network, Rules,
    error::Result,
    lab::{
        budget::{Budget, Run},
        matches::{Match, Openings, Participant},
        play::{Adjudication, Searcher},
        statistics::Tally,
    },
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
/// For each move of a match between two networks.
const MATCH_NODES: u64 = 1_500;

/// What a [`Training`] says as it goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// The share of the time that is spent, from 0 to 1.
    Share(f64),
    /// What it is doing now, in a few words.
    Activity(&'a str),
    /// A line on what it has found.
    Note(&'a str),
}

/// Trains a network in rounds: self-play with the best network so far, a fit to all games so far,
/// and a match that decides whether the new network is kept.
///
/// Its work is in a [`Store`], so it goes on from where an earlier run with that store ended.
///
/// ```no_run
/// use std::{collections::BTreeMap, time::Duration};
///
/// use rutland::{
///     Rules,
///     lab::{Budget, Training},
/// };
///
/// let mut store = BTreeMap::new();
/// let mut training = Training::open(&Rules::builtin("grand")?, &mut store, None)?;
/// training.run(&Budget::new().time(Duration::from_secs(600)).threads(4), |_| {})?;
/// let bytes = training.best().to_bytes();
/// # Ok::<(), rutland::Error>(())
/// ```
pub struct Training<'s> {
    rules: Rules,
    store: TypedStore<'s>,
    state: State,
    origin: Network,
    best: Network,
    /// While one is under way.
    fit: Option<Fit>,
}

impl<'s> Training<'s> {
    /// The name under which the store always holds the best network so far.
    pub const BEST: &'static str = "best.safetensors";
    /// How long to train with a budget that does not say.
    pub const USUAL_TIME: Duration = Duration::from_secs(30 * 60);

    /// The training in `store`, or a new one. That builds on the network which the store has as
    /// [`Training::BEST`], or else on `origin`, or else on nothing. All must be for `rules`.
    pub fn open(rules: &Rules, store: &'s mut dyn Store, origin: Option<&Network>) -> Result<Self> {
        let mut store = TypedStore(store);
        let (mut state, best) = (store.state()?, store.network(Self::BEST, rules)?);
        if best.is_none() && state.rounds > 0 {
            state.stage = Stage::Fitting;
        }
        if state.shards > 0 {
            store.shard(state.shards)?.check(rules)?;
        }
        let origin = match store.network(ORIGIN, rules)? {
            Some(origin) => origin,
            None => {
                let origin = best.as_ref().or(origin).cloned();
                let origin = origin.unwrap_or_else(|| blank_network(rules));
                origin.check(rules)?;
                store.write_state(&state)?;
                store.write(ORIGIN, origin.to_bytes())?;
                origin
            }
        };
        if best.is_none() {
            store.write(Self::BEST, origin.to_bytes())?;
        }
        let best = best.unwrap_or_else(|| origin.clone());
        Ok(Self { rules: rules.clone(), store, state, origin, best, fit: None })
    }

    /// The best network so far.
    pub fn best(&self) -> &Network {
        &self.best
    }

    /// How long it has trained, over all runs.
    pub fn time(&self) -> Duration {
        seconds(self.state.seconds)
    }

    /// Trains until the time of all runs together is that of `budget`, whose games are not counted.
    /// Only the last fit can take it past that.
    ///
    /// It returns how the best network fares against the rules alone, at equal nodes, or `None` if
    /// it was stopped first.
    pub fn run(
        &mut self,
        budget: &Budget,
        mut progress: impl FnMut(Progress) + Send,
    ) -> Result<Option<Tally>> {
        self.run_steps(budget, &mut progress)
    }

    fn run_steps(&mut self, budget: &Budget, progress: Listener) -> Result<Option<Tally>> {
        let State { seconds: before, shards, .. } = self.state;
        if before > 0.0 {
            let note = format!("Resuming after {before:.0} s, with {shards} files of games.");
            progress(Progress::Note(&note));
        }
        let total = budget.time.unwrap_or(Self::USUAL_TIME).as_secs_f64().max(0.001);
        let schedule = Schedule { run: budget.start(None), before, total };
        loop {
            let rounds_left = schedule.rounds_left(self.state.rounds);
            self.state.stage = match self.state.stage {
                Stage::Done { tally } if rounds_left == 0.0 => return Ok(Some(tally)),
                _ if budget.control.is_stopped() => return Ok(None),
                Stage::Planning | Stage::Done { .. } => schedule.plan(rounds_left),
                Stage::Playing { until } => self.play(until, &schedule, progress)?,
                Stage::Fitting => self.fit(&schedule, progress)?,
                Stage::Gating { until, tally } => self.gate(until, tally, &schedule, progress)?,
                Stage::Rating { until, tally } => self.rate(until, tally, &schedule, progress),
            };
            self.state.seconds = schedule.now();
            self.store.write_state(&self.state)?;
        }
    }

    fn announce(&self, activity: &str, progress: Listener) {
        progress(Progress::Activity(&format!("Round {}: {activity}", self.state.rounds + 1)));
    }

    fn play(&mut self, until: f64, schedule: &Schedule, progress: Listener) -> Result<Stage> {
        self.announce("playing", progress);
        let until = until.min(schedule.total);
        let self_play = SelfPlay::new(&self.rules).network(&self.best);
        let shard = self_play.play(&schedule.step(until, until), |_| progress(schedule.share()));
        if shard.games() > 0 {
            self.store.write(&store::shard_name(self.state.shards + 1), shard.to_string())?;
            self.state.shards += 1;
        }
        Ok(if schedule.now() < until { Stage::Playing { until } } else { Stage::Fitting })
    }

    /// The fit to all games so far. `None` if the training was stopped while they were read.
    fn load_fit(&self, schedule: &Schedule) -> Result<Option<Fit>> {
        let numbers = (1..=self.state.shards).filter(|_| !schedule.is_stopped());
        let shards = numbers.map(|number| self.store.shard(number));
        let mut fit = Fit::new(&self.rules, Some(&self.origin), shards)?;
        // A checkpoint only saves time: without a sound one, the fit starts over.
        if let Ok(Some(checkpoint)) = self.store.read(CHECKPOINT) {
            fit.resume(&checkpoint);
        }
        Ok((!schedule.is_stopped()).then_some(fit))
    }

    fn fit(&mut self, schedule: &Schedule, progress: Listener) -> Result<Stage> {
        self.announce("fitting", progress);
        if self.fit.is_none() {
            self.fit = self.load_fit(schedule)?;
        }
        let Some(mut fit) = self.fit.take() else { return Ok(Stage::Fitting) };
        fit.run(&schedule.run.budget.clone().time(seconds(STEP)), |_| progress(schedule.share()));
        if !fit.is_done() {
            self.store.write(CHECKPOINT, fit.checkpoint())?;
            self.fit = Some(fit);
            return Ok(Stage::Fitting);
        }
        progress(Progress::Note(&format!("Round {}: {fit}", self.state.rounds + 1)));
        if fit.positions() == 0 {
            self.state.rounds += 1;
            return Ok(Stage::Planning);
        }
        self.store.write(CANDIDATE, fit.network().to_bytes())?;
        self.store.remove(CHECKPOINT)?;
        let until = schedule.now() + GATING * schedule.round_length();
        Ok(Stage::Gating { until, tally: Tally::default() })
    }

    /// One step of a match that is to end by `until`.
    fn compare(
        &self,
        networks: [Option<&Network>; 2],
        until: f64,
        schedule: &Schedule,
        progress: Listener,
    ) -> Tally {
        let [first, second] = networks.map(|network| {
            Participant::new("", move |_| Ok(Searcher::new(network, MATCH_NODES, &schedule.run)))
        });
        let contest = Match::new(first, second, [Openings::new(&self.rules)]);
        let budget = schedule.step(until, until.max(schedule.total));
        let report = contest
            .adjudication(Adjudication::QUICK)
            .play(&budget, |_, _| progress(schedule.share()));
        *report.tally()
    }

    fn gate(
        &mut self,
        until: f64,
        mut tally: Tally,
        schedule: &Schedule,
        progress: Listener,
    ) -> Result<Stage> {
        self.announce("testing the new network", progress);
        let Some(candidate) = self.store.network(CANDIDATE, &self.rules)? else {
            return Ok(Stage::Fitting);
        };
        tally.merge(&self.compare([Some(&candidate), Some(&self.best)], until, schedule, progress));
        if schedule.now() < until || schedule.is_stopped() {
            return Ok(Stage::Gating { until, tally });
        }
        // The new network has seen more than the old, so it is kept unless it is clearly worse: by
        // half the 95% margin, which is one standard error.
        let doubt = tally.score_error().unwrap_or(0.0) / 2.0;
        let is_kept = tally.score().is_none_or(|score| score + doubt >= 0.5);
        if is_kept {
            self.store.write(Self::BEST, candidate.to_bytes())?;
            self.best = candidate;
        }
        self.state.rounds += 1;
        let verdict = if is_kept { "kept" } else { "dropped" };
        let result = if tally.games() > 0 { &tally.to_string() } else { "no game ended in time" };
        progress(Progress::Note(&format!("  Against the best so far: {result}. It is {verdict}.")));
        Ok(Stage::Planning)
    }

    fn rate(&self, until: f64, mut tally: Tally, schedule: &Schedule, progress: Listener) -> Stage {
        progress(Progress::Activity("Measuring the gain"));
        tally.merge(&self.compare([Some(&self.best), None], until, schedule, progress));
        match schedule.now() < until || schedule.is_stopped() {
            true => Stage::Rating { until, tally },
            false => Stage::Done { tally },
        }
    }
}

type Listener<'a> = &'a mut (dyn FnMut(Progress) + Send);

fn seconds(count: f64) -> Duration {
    Duration::try_from_secs_f64(count.max(0.0)).unwrap_or(Duration::MAX)
}

/// How the time is shared out. All times are seconds since the training began, over all its runs.
struct Schedule<'b> {
    run: Run<'b>,
    /// The time of the earlier runs.
    before: f64,
    total: f64,
}

impl Schedule<'_> {
    fn now(&self) -> f64 {
        self.before + self.run.elapsed().as_secs_f64()
    }

    fn is_stopped(&self) -> bool {
        self.run.budget.control.is_stopped()
    }

    fn share(&self) -> Progress<'static> {
        Progress::Share((self.now() / self.total).min(1.0))
    }

    fn round_length(&self) -> f64 {
        ROUND.max(self.total / MOST_ROUNDS).min(self.total)
    }

    fn rating_length(&self) -> f64 {
        (RATING.0 * self.total).min(RATING.1)
    }

    fn time_left(&self) -> f64 {
        (self.total - self.rating_length() - self.now()).max(0.0)
    }

    fn rounds_left(&self, done: u32) -> f64 {
        // A short rest is not worth a fit and a gate.
        (self.time_left() / self.round_length() + 0.3).round().max(f64::from(done == 0))
    }

    fn plan(&self, rounds_left: f64) -> Stage {
        match rounds_left {
            0.0 => {
                Stage::Rating { until: self.now() + self.rating_length(), tally: Tally::default() }
            }
            rounds => Stage::Playing { until: self.now() + PLAYING * self.time_left() / rounds },
        }
    }

    /// For a step that begins no game after `until`, and breaks its games off at `latest`. A short
    /// training has short steps too.
    fn step(&self, until: f64, latest: f64) -> Budget {
        let (now, whole) = (self.now(), self.run.budget);
        let length = (until - now).min(STEP).min(self.total / 10.0).max(0.001);
        Budget {
            games: None,
            time: Some(seconds(length)),
            grace: seconds(latest - now - length),
            seed: whole.seed.wrapping_add((now * 1e6) as u64),
            ..whole.clone()
        }
    }
}
