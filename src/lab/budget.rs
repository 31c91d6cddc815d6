//! How much work the lab does, and the threads that do it.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use fastrand::Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Control, NativePlatform, Platform, engine::STACK_SIZE, solver::Effort};

/// When a piece of work ends, and what it may use. The first limit reached ends it; with none,
/// only a [`Control`] does. What was done by then is kept.
#[derive(Clone)]
pub struct Budget {
    pub(super) threads: usize,
    pub(super) games: Option<u64>,
    pub(super) time: Option<Duration>,
    /// How long the games that are under way may go on past the time.
    pub(super) grace: Duration,
    pub(super) seed: u64,
    pub(super) control: Control,
    pub(super) platform: Arc<dyn Platform>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl Budget {
    /// No limit, one thread and a new seed.
    pub fn new() -> Self {
        Self {
            threads: 1,
            games: None,
            time: None,
            grace: Duration::ZERO,
            seed: fastrand::u32(..).into(),
            control: Control::new(),
            platform: Arc::new(NativePlatform),
        }
    }

    /// Stops after `games` games.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Stops after `time`, even in the middle of a game.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops when `control` is stopped.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Works with `threads` threads, at least 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Makes every random choice follow from `seed`. With a limit on the games alone, that settles
    /// the result of self-play and of a balance study, however many threads there are.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes the time from `platform`, which also runs the work of a single thread.
    pub fn platform(self, platform: Arc<dyn Platform>) -> Self {
        Self { platform, ..self }
    }

    /// At most `most` of its threads, each with the stack for a search.
    pub(super) fn workers(&self, most: u64) -> Workers {
        let threads = most.min(self.threads as u64) as usize;
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE);
        Workers((threads > 1).then(|| builder.build().ok()).flatten())
    }

    /// Starts the clock on `jobs` jobs, or on as many as there is time for.
    pub(super) fn start(&self, jobs: Option<u64>) -> Run<'_> {
        Run { budget: self, started: self.platform.now(), jobs, next: AtomicU64::new(0) }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { threads, games, time, seed, .. } = self;
        write!(f, "Budget {{ threads: {threads}, games: {games:?}, time: {time:?}, seed: {seed} }}")
    }
}

/// Some threads. There is no pool where one will do, or where the system has no more.
pub(super) struct Workers(Option<ThreadPool>);

impl Workers {
    /// Does `work` on each of `items`, with its index.
    pub fn each<T: Send>(&self, items: &mut [T], work: &(dyn Fn(usize, &mut T) + Sync)) {
        let items: Vec<_> = items.iter_mut().map(Mutex::new).collect();
        self.count_to(items.len(), &|index| {
            work(index, &mut items[index].lock().expect("one job has it"))
        });
    }

    fn count_to(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        match &self.0 {
            Some(pool) => {
                pool.scope(|scope| (0..count).for_each(|index| scope.spawn(move |_| work(index))))
            }
            None => (0..count).for_each(work),
        }
    }
}

/// A budget that is being spent.
pub(super) struct Run<'b> {
    pub budget: &'b Budget,
    started: Duration,
    jobs: Option<u64>,
    next: AtomicU64,
}

impl Run<'_> {
    pub fn now(&self) -> Duration {
        self.budget.platform.now()
    }

    pub fn elapsed(&self) -> Duration {
        self.now().saturating_sub(self.started)
    }

    /// Until the games under way are broken off.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.budget.time?.saturating_add(self.budget.grace).saturating_sub(self.elapsed()))
    }

    pub fn is_over(&self) -> bool {
        self.budget.control.is_stopped() || self.time_left().is_some_and(|left| left.is_zero())
    }

    /// The share of the budget that is spent once `jobs` are done.
    fn spent(&self, jobs: u64) -> f64 {
        let by_jobs = self.jobs.map_or(0.0, |most| jobs as f64 / most as f64);
        let by_time = self.budget.time.map_or(0.0, |time| self.elapsed().div_duration_f64(time));
        by_jobs.max(by_time).min(1.0)
    }

    /// The number of the next job to begin. The first may begin as late as the grace allows.
    pub fn next_job(&self) -> Option<u64> {
        let number = self.next.fetch_add(1, Relaxed);
        let is_in_time = number == 0 || self.budget.time.is_none_or(|time| self.elapsed() < time);
        let is_wanted = self.jobs.is_none_or(|jobs| number < jobs);
        (is_wanted && is_in_time && !self.is_over()).then_some(number)
    }

    /// The random numbers of one job. Close seeds give unrelated ones, so shards 1, 2 and 3 share no
    /// game.
    pub fn random(&self, job: u64) -> Rng {
        let [first, second] = [self.budget.seed, !job].map(|it| Rng::with_seed(it).u64(..));
        Rng::with_seed(first ^ second)
    }

    /// For the solver: one thread, until this run ends.
    pub fn effort(&self) -> Effort<'static> {
        let Budget { control, platform, .. } = self.budget;
        let effort = Effort::new().control(control).platform(Arc::clone(platform));
        self.time_left().into_iter().fold(effort, Effort::time)
    }

    /// Calls `work` once on each thread.
    pub fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        match self.budget.workers(self.jobs.unwrap_or(u64::MAX)).0 {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => self.budget.platform.run(1, &|_| work()),
        }
    }

    /// The results of all jobs, in their order. Each thread has a `state` of its own, and each job
    /// its own random numbers. `progress` hears the share of the budget that is spent.
    pub fn map<S, T: Send>(
        &self,
        state: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &mut Rng) -> T + Sync,
        progress: &mut (dyn FnMut(f64) + Send),
    ) -> Vec<T> {
        let shared = Mutex::new((BTreeMap::new(), progress));
        self.on_each_thread(&|| {
            let mut state = state();
            while let Some(number) = self.next_job() {
                let result = job(&mut state, &mut self.random(number));
                let (results, progress) = &mut *shared.lock().expect("no thread has panicked");
                results.insert(number, result);
                progress(self.spent(results.len() as u64));
            }
        });
        shared.into_inner().expect("no thread has panicked").0.into_values().collect()
    }
}
