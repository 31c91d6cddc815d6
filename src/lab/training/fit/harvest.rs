//! Makes samples of the games of a shard: of the positions that were searched, and lessons near them.

use fastrand::Rng;

use super::samples::Samples;
use crate::{
    Game, Network, Rules,
    board::Bits,
    engine::{Evaluator, network::Inputs},
    error::Result,
    game::{Core, on_width},
    lab::{
        budget::Workers,
        training::shard::{Record, Shard, expectation},
    },
    position::{Position, Stage},
};

/// The games that one thread replays at a time, and the lessons that it makes.
const GAMES_PER_JOB: usize = 64;
const LESSONS_PER_JOB: usize = 1 << 15;
/// The random moves that lead from a position of a game to its lessons, one after each.
const WALK: usize = 8;

/// The searched positions of some games.
#[derive(Clone, Default)]
pub(super) struct Searched {
    pub training: Samples,
    pub held_out: Samples,
    /// The squared error of the rules alone, over those that are held out.
    pub plain_error: f64,
}

pub(super) struct Harvester {
    pub rules: Rules,
    /// Its terms are what a correction adds to, and all of it is what the lessons teach.
    pub teacher: Network,
    pub stands_alone: bool,
}

impl Harvester {
    fn start(&self, shard: &Shard) -> Result<Game> {
        shard.check(&self.rules)?;
        Ok(Game::new(&shard.adapt(&self.rules)?))
    }

    pub fn searched(&self, shard: &Shard, workers: &Workers) -> Result<Vec<Searched>> {
        let (start, inputs) = (self.start(shard)?, Inputs::new(self.rules.set()));
        let jobs: Vec<_> = shard.records.chunks(GAMES_PER_JOB).collect();
        let mut found = vec![Ok(Searched::default()); jobs.len()];
        on_width!(&start.core, |core| {
            let evaluators = [
                Evaluator::tuned(&core.tables, self.teacher.tuning()),
                Evaluator::new(&core.tables),
            ];
            workers.each(&mut found, &|job, found| {
                *found = self.replay(&start, &inputs, &evaluators, jobs[job])
            });
        });
        found.into_iter().collect::<Result<_>>().map_err(|error| shard.blame(error))
    }

    fn replay<B: Bits>(
        &self,
        start: &Game,
        inputs: &Inputs,
        [tuned, plain]: &[Evaluator<B>; 2],
        records: &[Record],
    ) -> Result<Searched> {
        let mut found = Searched::default();
        for record in records {
            let is_held_out = record.is_held_out();
            record.replay(start, |game, target| {
                let position = &game.core().position;
                if !tuned.is_calm(position) {
                    return;
                }
                let samples = if is_held_out { &mut found.held_out } else { &mut found.training };
                samples.push(
                    inputs,
                    position,
                    tuned.beside_network(self.stands_alone, position),
                    target,
                );
                if is_held_out {
                    found.plain_error +=
                        (expectation(plain.evaluate(position).into()) - target).powi(2);
                }
            })?;
        }
        Ok(found)
    }

    /// About `count` lessons, which follow from `seed`.
    pub fn lessons(
        &self,
        shard: &Shard,
        count: usize,
        seed: u64,
        workers: &Workers,
    ) -> Result<Vec<Samples>> {
        let (start, jobs) = (self.start(shard)?, count.div_ceil(LESSONS_PER_JOB));
        let mut found = vec![Ok(Samples::default()); jobs];
        on_width!(&start.core, |core| {
            let teacher = Teacher::new(core, &self.teacher);
            workers.each(&mut found, &|job, found| {
                let random = &mut Rng::with_seed(Rng::with_seed(seed).u64(..) ^ job as u64);
                *found = teacher.teach(&start, &shard.records, count / jobs, random);
            });
        });
        found.into_iter().collect::<Result<_>>().map_err(|error| shard.blame(error))
    }
}

struct Teacher<B> {
    evaluator: Evaluator<B>,
    inputs: Inputs,
}

impl<B: Bits> Teacher<B> {
    fn new(core: &Core<B>, network: &Network) -> Self {
        let evaluator = Evaluator::with_networks(&core.tables, std::slice::from_ref(network));
        Self { evaluator, inputs: Inputs::new(&core.tables.rules) }
    }

    /// Up to about `count` lessons, from games drawn among `records`.
    fn teach(
        &self,
        start: &Game,
        records: &[Record],
        count: usize,
        random: &mut Rng,
    ) -> Result<Samples> {
        let mut lessons = Samples::default();
        // A game may have no lesson to give, so the draws are bounded too.
        for _ in 0..count {
            let Some(record) = random.choice(records).filter(|_| lessons.len() < count) else {
                break;
            };
            record
                .replay(start, |game, _| self.walk(&game.core().position, random, &mut lessons))?;
        }
        Ok(lessons)
    }

    fn walk(&self, from: &Position<B>, random: &mut Rng, lessons: &mut Samples) {
        let (evaluator, tables, mut position) =
            (&self.evaluator, &*self.evaluator.tables, from.fork());
        let mut accumulator =
            evaluator.accumulator(&position).expect("the teacher is for these rules");
        for _ in 0..WALK {
            let choice =
                position.with_moves(tables, Stage::All, |_, moves| random.choice(moves).copied());
            let Some(mv) = choice else { return };
            position.play(tables, mv);
            if evaluator.is_calm(&position) {
                let score = evaluator.evaluate_with(&mut accumulator, &position);
                let base = evaluator.beside_network(true, &position);
                lessons.push(&self.inputs, &position, base, expectation(score.into()));
            }
        }
    }
}
