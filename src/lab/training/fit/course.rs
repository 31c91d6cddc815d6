//! What a fit sees, and in what order. It holds one unit of that at a time, and reads the shards again
//! for the next, so its memory does not grow with the games.

use std::ops::Range;

use super::{
    harvest::Harvester,
    samples::{Sample, Samples},
};
use crate::{
    Error,
    lab::{budget::Workers, training::shard::Shard},
};

/// The bytes of searched positions at which a group of shards is complete, and the most that are held out.
pub(super) const GROUP_BYTES: usize = 256 << 20;
const HELD_OUT_BYTES: usize = 40 << 20;
/// The lessons in a unit that has nothing else, and the most shards that they come from.
const LESSONS: u64 = 1 << 21;
const LESSON_SHARDS: usize = 4;

/// Reads the shard with some index.
pub(in crate::lab::training) type Source<'s, E> = &'s dyn Fn(usize) -> Result<Shard, E>;

/// Samples that are in memory together, and so can be mixed.
#[derive(Clone)]
pub(super) struct Unit {
    /// The shards whose searched positions it has.
    shards: Range<usize>,
    positions: usize,
    lessons: usize,
}

impl Unit {
    pub fn size(&self) -> usize {
        self.positions + self.lessons
    }

    pub fn has_games(&self) -> bool {
        !self.shards.is_empty()
    }
}

pub(super) struct Course {
    pub harvester: Harvester,
    /// The number of positions to learn from in each shard.
    sizes: Vec<usize>,
    /// The shards in runs that fit the memory, the oldest first.
    groups: Vec<Range<usize>>,
    /// From the newest games.
    pub held_out: Samples,
    /// The squared error of the rules alone over those.
    pub plain_error: f64,
    /// The positions of the shards `loaded`.
    searched: Samples,
    loaded: Range<usize>,
    lessons: Samples,
}

impl Course {
    /// Goes through the `count` shards of `source` once, which leaves the oldest group in memory.
    pub fn new<E: From<Error>>(
        harvester: Harvester,
        (count, source): (usize, Source<E>),
        group_bytes: usize,
        workers: &Workers,
    ) -> Result<Self, E> {
        let (held_out, searched, lessons) = Default::default();
        let (sizes, groups, loaded) = (vec![0; count], Vec::new(), count..count);
        let mut course = Self {
            harvester,
            sizes,
            groups,
            held_out,
            plain_error: 0.0,
            searched,
            loaded,
            lessons,
        };
        for index in (0..count).rev() {
            if course.searched.bytes() >= group_bytes {
                course
                    .groups
                    .insert(0, std::mem::replace(&mut course.loaded, index + 1..index + 1));
                course.searched.clear();
            }
            for found in course.harvester.searched(&source(index)?, workers)? {
                course.sizes[index] += found.training.len();
                course.searched.append(&found.training);
                if course.held_out.bytes() < HELD_OUT_BYTES {
                    course.held_out.append(&found.held_out);
                    course.plain_error += found.plain_error;
                }
            }
            course.loaded.start = index;
        }
        course.groups.insert(0, course.loaded.clone());
        Ok(course)
    }

    /// The searched positions that it learns from.
    pub fn positions(&self) -> usize {
        self.sizes.iter().sum()
    }

    /// So many `lessons`, and then all games for some `epochs`. A network that stands alone gets
    /// one more lesson beside each position, which keeps it from learning the games by heart.
    pub fn plan(&self, lessons: u64, epochs: usize) -> Vec<Unit> {
        let count = lessons.div_ceil(LESSONS) * u64::from(self.positions() > 0);
        let taught = (0..count).map(|_| Unit {
            shards: 0..0,
            positions: 0,
            lessons: (lessons / count) as usize,
        });
        let searched = (0..epochs).flat_map(|_| &self.groups).map(|shards| {
            let positions = self.sizes[shards.clone()].iter().sum();
            Unit {
                shards: shards.clone(),
                positions,
                lessons: positions * usize::from(self.harvester.stands_alone),
            }
        });
        taught.chain(searched).collect()
    }

    /// Brings `unit` into memory. Its lessons follow from `number`.
    pub fn load<E: From<Error>>(
        &mut self,
        unit: &Unit,
        number: usize,
        source: Source<E>,
        workers: &Workers,
    ) -> Result<(), E> {
        if unit.has_games() && self.loaded != unit.shards {
            self.searched.clear();
            self.loaded = 0..0;
            for index in unit.shards.clone().rev() {
                let found = self.harvester.searched(&source(index)?, workers)?;
                found.iter().for_each(|found| self.searched.append(&found.training));
            }
            self.loaded = unit.shards.clone();
        }
        self.lessons.clear();
        let mut random = fastrand::Rng::with_seed(number as u64);
        for _ in (0..LESSON_SHARDS).filter(|_| unit.lessons > 0) {
            let shard = source(self.shard_of(random.usize(..self.positions())))?;
            let found = self.harvester.lessons(
                &shard,
                unit.lessons / LESSON_SHARDS,
                random.u64(..),
                workers,
            )?;
            found.iter().for_each(|found| self.lessons.append(found));
        }
        Ok(())
    }

    /// The index of the shard that has the position with this place among all.
    fn shard_of(&self, mut place: usize) -> usize {
        let holds = |&size: &usize| place.checked_sub(size).map(|rest| place = rest).is_none();
        self.sizes.iter().position(holds).expect("a place among the positions")
    }

    /// The sample at `place` in `unit`, which is loaded. Fewer lessons may have been found than were planned.
    #[inline(always)]
    pub fn sample(&self, unit: &Unit, place: usize) -> Option<Sample<'_>> {
        let (samples, place) = match place.checked_sub(unit.positions) {
            None => (&self.searched, place),
            Some(place) => (&self.lessons, place),
        };
        (place < samples.len()).then(|| samples.get(place))
    }
}
