//! Rounds of self-play, a fit and a gating match, saved after each short step.

use std::time::Duration;

use super::{
    challengers,
    fit::{Design, Fit, blank_network},
    schedule::{STEP, Schedule, seconds},
    selfplay::SelfPlay,
    shard::Shard,
    store::{CANDIDATE, CHECKPOINT, ORIGIN, Stage, State, Store, TypedStore},
};
use crate::{
    Error, ErrorKind, Limits, Network, Rules,
    error::Result,
    lab::{
        budget::Budget,
        matches::{Match, Openings, Participant},
        play::{Adjudication, Searcher},
        statistics::Tally,
    },
};

/// The share of a round that goes to its gate, and to that of a challenger.
const GATING: f64 = 0.05;
const CHALLENGE_GATING: f64 = 0.2;
/// For each move of a match between two networks: of the same speed, and of a challenger.
const MATCH_NODES: u64 = 1_500;
const MATCH_TIME: Duration = Duration::from_millis(2);
/// A challenger is tried only while the time left is this share of the time spent, which its fit can take.
const CHALLENGE_TIME: f64 = 0.7;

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
/// and a match that decides whether the new network is kept. Once there are games enough for a wider
/// network that stands alone, that *challenger* is fitted too, and replaces the best if it wins on the clock.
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
            self.store.write_shard(self.state.shards + 1, &shard)?;
            self.state.shards += 1;
        }
        Ok(if schedule.now() < until { Stage::Playing { until } } else { Stage::Fitting })
    }

    fn shard(&self, index: usize, schedule: &Schedule) -> Result<Shard> {
        match schedule.is_stopped() {
            true => Err(Error::new(ErrorKind::Stopped, "the training was stopped")),
            false => self.store.shard(index as u32 + 1),
        }
    }

    /// Takes a step of the fit to all games so far.
    fn advance_fit(&mut self, schedule: &Schedule, progress: Listener) -> Result<Fit> {
        let (under_way, budget) = (self.fit.take(), schedule.run.budget);
        let source = |index| self.shard(index, schedule);
        let begin = || {
            let (origin, design) = match self.state.challenger {
                Some(lanes) => (&self.best, Design::alone(lanes)?),
                None => (&self.origin, Design::like(Some(&self.origin))),
            };
            let mut fit = Fit::prepare(
                &self.rules,
                Some(origin),
                design,
                (self.state.shards as usize, &source),
                budget,
            )?;
            // A checkpoint only saves time: without a sound one, the fit starts over.
            if let Ok(Some(checkpoint)) = self.store.read(CHECKPOINT) {
                fit.resume(&checkpoint);
            }
            Ok::<_, Error>(fit)
        };
        let mut fit = under_way.map_or_else(begin, Ok)?;
        fit.run_on(&source, &budget.clone().time(seconds(STEP)), &mut |_| {
            progress(schedule.share())
        })?;
        Ok(fit)
    }

    fn fit(&mut self, schedule: &Schedule, progress: Listener) -> Result<Stage> {
        self.announce("fitting", progress);
        let fit = match self.advance_fit(schedule, progress) {
            Err(error) if error.kind() == ErrorKind::Stopped => return Ok(Stage::Fitting),
            fit => fit?,
        };
        if !fit.is_done() {
            self.store.write(CHECKPOINT, fit.checkpoint())?;
            self.fit = Some(fit);
            return Ok(Stage::Fitting);
        }
        let challenger =
            self.state.challenger.map_or(String::new(), |lanes| format!(", {lanes} lanes alone"));
        progress(Progress::Note(&format!("Round {}{challenger}: {fit}", self.state.rounds + 1)));
        self.state.positions = fit.positions();
        if fit.positions() == 0 {
            self.state.rounds += 1;
            return Ok(Stage::Planning);
        }
        self.store.write(CANDIDATE, fit.network().to_bytes())?;
        self.store.remove(CHECKPOINT)?;
        let share = if self.state.challenger.is_some() { CHALLENGE_GATING } else { GATING };
        let until = schedule.now() + share * schedule.round_length();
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
        let limits = &self.state.challenger.map(|_| Limits::new().time(MATCH_TIME));
        let [first, second] = networks.map(|network| {
            Participant::new("", move |_| {
                let mut searcher =
                    Searcher::new(network.cloned().as_slice(), MATCH_NODES, &schedule.run);
                searcher.limits.clone_from(limits);
                Ok(searcher)
            })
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
        // A new network of the same design has seen more than the old, so it is kept unless it is clearly
        // worse: by half the 95% margin, which is one standard error.
        let is_kept = match self.state.challenger {
            Some(_) => tally.score().is_some_and(|score| score >= 0.5),
            None => tally
                .score()
                .is_none_or(|score| score + tally.score_error().unwrap_or(0.0) / 2.0 >= 0.5),
        };
        if is_kept {
            self.store.write(Self::BEST, candidate.to_bytes())?;
            self.best = candidate;
            // The origin gives such a network its lessons, and an older teacher would hold it back.
            if Design::like(Some(&self.best)).stands_alone() {
                self.store.write(ORIGIN, self.best.to_bytes())?;
                self.origin = self.best.clone();
            }
        }
        if self.state.challenger.take().is_some() {
            self.state.challenged_at = self.state.positions;
        }
        let verdict = if is_kept { "kept" } else { "dropped" };
        let result = if tally.games() > 0 { &tally.to_string() } else { "no game ended in time" };
        progress(Progress::Note(&format!("  Against the best so far: {result}. It is {verdict}.")));
        self.state.challenger = self.next_challenger(schedule);
        if self.state.challenger.is_some() {
            return Ok(Stage::Fitting);
        }
        self.state.rounds += 1;
        Ok(Stage::Planning)
    }

    /// The lanes of the challenger that the games and the time allow.
    fn next_challenger(&self, schedule: &Schedule) -> Option<usize> {
        let State { positions, challenged_at, .. } = self.state;
        challengers::due(Design::like(Some(&self.best)), positions, challenged_at)
            .filter(|_| schedule.time_left() >= CHALLENGE_TIME * schedule.now())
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
