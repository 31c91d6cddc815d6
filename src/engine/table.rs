//! The transposition table, shared by all threads without locks.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::score::is_decisive;
use crate::{
    board::{prefer_huge_pages, prefetch},
    error::{Error, ErrorKind, Result},
};

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: the entry holds only an evaluation.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    /// The digest of the best move; 0 for none.
    pub digest: u16,
    pub score: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// One that holds nothing but an evaluation.
    pub fn of_eval(eval: i32) -> Self {
        Self { digest: 0, score: 0, eval, depth: 0, bound: Bound::None }
    }

    /// Whether the true score is at least `threshold` for certain.
    pub fn is_at_least(&self, threshold: i32) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= threshold
    }

    pub fn is_at_most(&self, threshold: i32) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= threshold
    }

    /// Whether it answers a search with the window `alpha..beta`.
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        self.bound == Bound::Exact || self.is_at_least(beta) || self.is_at_most(alpha)
    }

    fn pack(&self, age: u8) -> u64 {
        let state = age << 2 | self.bound as u8;
        u64::from(self.digest)
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth.clamp(0, 254) as u8 + 1) << 48
            | u64::from(state) << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            digest: data as u16,
            score: ((data >> 16) as i16).into(),
            eval: ((data >> 32) as i16).into(),
            depth: i32::from((data >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 56) as usize % 4],
        }
    }
}

/// Searches are counted in a circle of so many.
const AGES: u8 = 64;

fn age_of(data: u64) -> u8 {
    (data >> 58) as u8
}

/// Three entries in half a cache line. A check is part of the key mixed with its entry, so an entry
/// that two threads wrote at once matches neither's position.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    data: [AtomicU64; 3],
    checks: [AtomicU16; 3],
}

fn check(key: u64, data: u64) -> u16 {
    (key ^ data ^ data >> 16 ^ data >> 32 ^ data >> 48) as u16
}

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self> {
        let count = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| {
            Error::new(ErrorKind::Memory, format!("there is no room for a table of {megabytes} MB"))
        })?;
        prefer_huge_pages(&mut buckets);
        buckets.resize_with(count, Bucket::default);
        Ok(Self { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Makes the entries so far the first to be replaced.
    pub fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// The thousandths of the entries that are of this search, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.data).take(1000);
        let is_current = |data: u64| data != 0 && age_of(data) == self.age;
        sample.filter(|data| is_current(data.load(Relaxed))).count() as u32
    }

    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch what a probe for `key` will read.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    fn find(bucket: &Bucket, key: u64) -> Option<(usize, Entry)> {
        (0..3).find_map(|slot| {
            let data = bucket.data[slot].load(Relaxed);
            (data != 0 && bucket.checks[slot].load(Relaxed) == check(key, data))
                .then(|| (slot, Entry::unpack(data)))
        })
    }

    /// The entry for `key`, with a win's distance counted from the root of a search now at `ply`.
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let (_, entry) = Self::find(self.bucket(key), key)?;
        Some(Entry { score: nearer(entry.score, -(ply as i32)), ..entry })
    }

    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        /// An entry for the same position survives a result that is this much shallower.
        const KEEP_DEEPER: i32 = 4;
        /// Each search that an entry is old counts as this much less depth.
        const AGE_COST: i32 = 4;

        let bucket = self.bucket(key);
        let searches_ago =
            |slot: usize| self.age.wrapping_sub(age_of(bucket.data[slot].load(Relaxed))) % AGES;
        let slot = match Self::find(bucket, key) {
            Some((slot, old))
                if entry.bound != Bound::Exact
                    && old.depth >= entry.depth + KEEP_DEEPER
                    && searches_ago(slot) == 0 =>
            {
                return;
            }
            Some((slot, old)) => {
                entry.digest = if entry.digest == 0 { old.digest } else { entry.digest };
                slot
            }
            None => {
                let worth = |&slot: &usize| {
                    Entry::unpack(bucket.data[slot].load(Relaxed)).depth
                        - AGE_COST * i32::from(searches_ago(slot))
                };
                (0..3).min_by_key(worth).unwrap_or(0)
            }
        };
        let data = Entry { score: nearer(entry.score, ply as i32), ..entry }.pack(self.age);
        bucket.data[slot].store(data, Relaxed);
        bucket.checks[slot].store(check(key, data), Relaxed);
    }
}

/// A decisive score with its end `plies` nearer.
fn nearer(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::score::WIN;

    #[test]
    fn a_mate_keeps_its_distance_when_met_at_another_ply() -> Result<()> {
        let table = TranspositionTable::new(1)?;
        let entry = Entry { digest: 7, score: WIN - 9, eval: -35, depth: 6, bound: Bound::Lower };
        table.store(0xfeed_beef_1234, 4, entry);
        assert_eq!(table.probe(0xfeed_beef_1234, 6), Some(Entry { score: WIN - 11, ..entry }));
        assert_eq!(table.probe(0xfeed_beef_1235, 6), None);
        Ok(())
    }
}
