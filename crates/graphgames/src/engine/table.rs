//! The transposition table. It compares whole keys, starts empty and grows as far as the budget lets it.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::{Context, Lease};

/// The bits of data that an entry holds.
pub(crate) const DATA_BITS: u32 = 40;
const TAG_SHIFT: u32 = DATA_BITS;
const WORK_SHIFT: u32 = 56;
const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 16;
/// Past this size a table moves from the heap to a mapping in which it can double in place.
const HEAP_BYTES: usize = 128 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// A hash of a key, which must be a whole number of words.
#[inline(always)]
pub(crate) fn hash_key<K: Pod>(key: &K, tag: u16) -> u64 {
    hash_words(words(key), tag)
}

#[inline(always)]
fn words<K: Pod>(key: &K) -> &[u64] {
    bytemuck::cast_slice(std::slice::from_ref(key))
}

#[inline(always)]
fn hash_words(words: &[u64], tag: u16) -> u64 {
    let mut hash = (u64::from(tag) + 1).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    for &word in words {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash ^ (hash >> 32)
}

/// A map from a key and a small tag to [`DATA_BITS`] bits, which forgets the cheapest entries when full.
pub(crate) struct Table<'a, K> {
    own: Shard<'a, K>,
    /// In place of `own` once threads share the table.
    shared: Option<Arc<[Locked<'a, K>]>>,
}

#[repr(align(128))]
struct Locked<'a, K>(Mutex<Shard<'a, K>>);

impl<'a, K: Pod> Table<'a, K> {
    /// Allocates nothing until the first entry is stored.
    pub(crate) fn new(context: &Context<'a>) -> Self {
        Self { own: Shard::new(context.lease(), 1), shared: None }
    }

    #[inline(always)]
    fn with_shard<T>(&mut self, hash: u64, action: impl FnOnce(&mut Shard<'a, K>) -> T) -> T {
        let Some(shards) = &self.shared else { return action(&mut self.own) };
        let shard = &shards[(hash >> 48) as usize & (shards.len() - 1)];
        action(&mut shard.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline(always)]
    pub(crate) fn get(&mut self, key: &K, tag: u16) -> Option<u64> {
        let hash = hash_key(key, tag);
        self.with_shard(
            hash,
            #[inline(always)]
            |shard| shard.get(hash, words(key), tag),
        )
    }

    /// Stores `data`, which took `work` nodes to find, in place of any under the same key and tag.
    #[inline(always)]
    pub(crate) fn put(&mut self, key: &K, tag: u16, data: u64, work: u64) {
        debug_assert!(data >> DATA_BITS == 0);
        let hash = hash_key(key, tag);
        let rank = u64::from((work | 1).ilog2() + 1);
        let meta = rank << WORK_SHIFT | u64::from(tag) << TAG_SHIFT | data;
        self.with_shard(
            hash,
            #[inline(always)]
            |shard| shard.put(hash, words(key), meta),
        );
    }

    /// A second handle on this table, for another thread. From now on both take locks.
    pub(crate) fn share(&mut self, threads: usize) -> Self {
        let budget = self.own.lease.budget();
        let empty = |sharers| Shard::new(Lease::new(budget), sharers);
        if self.shared.is_none() {
            let count = (8 * threads).next_power_of_two();
            self.shared = Some((0..count).map(|_| Locked(Mutex::new(empty(count)))).collect());
            let old = std::mem::replace(&mut self.own, empty(1));
            for entry in old.entries() {
                let (key, meta) = entry.split_at(Shard::<K>::KEY);
                let hash = hash_words(key, tag_of(meta[0]));
                self.with_shard(hash, |shard| shard.put(hash, key, meta[0]));
            }
        }
        Self { own: empty(1), shared: self.shared.clone() }
    }
}

#[inline(always)]
fn tag_of(meta: u64) -> u16 {
    (meta >> TAG_SHIFT) as u16
}

enum Storage {
    Heap(Vec<u64>),
    /// Address space for the largest size allowed. A page costs nothing until it is touched.
    Mapped(MmapMut),
}

/// Buckets of [`WAYS`] entries. An entry is the words of its key and then one word of work, tag and
/// data, which is zero in a vacant entry. Vacant entries come last in a bucket.
struct Shard<'a, K> {
    storage: Storage,
    /// Zero or a power of two.
    buckets: usize,
    /// Entries still to be added before the next attempt to grow.
    room: usize,
    lease: Lease<'a>,
    /// How many shards the budget is split between.
    sharers: usize,
    key: PhantomData<fn(K)>,
}

impl<'a, K: Pod> Shard<'a, K> {
    const KEY: usize = size_of::<K>() / 8;
    const ENTRY: usize = Self::KEY + 1;
    const BUCKET: usize = WAYS * Self::ENTRY;

    fn new(lease: Lease<'a>, sharers: usize) -> Self {
        Self { storage: Storage::Heap(Vec::new()), buckets: 0, room: 0, lease, sharers, key: PhantomData }
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        match &self.storage {
            Storage::Heap(words) => words,
            Storage::Mapped(bytes) => bytemuck::cast_slice(bytes),
        }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        match &mut self.storage {
            Storage::Heap(words) => words,
            Storage::Mapped(bytes) => bytemuck::cast_slice_mut(bytes),
        }
    }

    fn entries(&self) -> impl Iterator<Item = &[u64]> {
        self.words()[..self.buckets * Self::BUCKET]
            .chunks_exact(Self::ENTRY)
            .filter(|entry| entry[Self::KEY] != 0)
    }

    #[inline(always)]
    fn start(&self, hash: u64) -> usize {
        (hash as usize & (self.buckets - 1)) * Self::BUCKET
    }

    #[inline(always)]
    fn holds(entry: &[u64], key: &[u64], tag: u16) -> bool {
        let mut difference = u64::from(tag_of(entry[Self::KEY]) ^ tag);
        for i in 0..Self::KEY {
            difference |= entry[i] ^ key[i];
        }
        difference == 0
    }

    #[inline(always)]
    fn get(&self, hash: u64, key: &[u64], tag: u16) -> Option<u64> {
        if self.buckets == 0 {
            return None;
        }
        for entry in self.words()[self.start(hash)..][..Self::BUCKET].chunks_exact(Self::ENTRY) {
            if entry[Self::KEY] == 0 {
                break;
            }
            if Self::holds(entry, key, tag) {
                return Some(entry[Self::KEY] & ((1 << DATA_BITS) - 1));
            }
        }
        None
    }

    #[inline(always)]
    fn put(&mut self, hash: u64, key: &[u64], meta: u64) {
        if self.room == 0 {
            self.grow();
        }
        self.room -= 1;
        let start = self.start(hash);
        let bucket = &mut self.words_mut()[start..][..Self::BUCKET];
        let (mut chosen, mut least_work) = (0, u64::MAX);
        for (way, entry) in bucket.chunks_exact(Self::ENTRY).enumerate() {
            let work = entry[Self::KEY] >> WORK_SHIFT;
            if work == 0 || Self::holds(entry, key, tag_of(meta)) {
                chosen = way;
                break;
            }
            if work <= least_work {
                (chosen, least_work) = (way, work);
            }
        }
        let entry = &mut bucket[chosen * Self::ENTRY..][..Self::ENTRY];
        entry[..Self::KEY].copy_from_slice(key);
        entry[Self::KEY] = meta;
    }

    /// Doubles the table if the budget allows, which keeps it at most half full.
    #[cold]
    fn grow(&mut self) {
        let old = self.buckets;
        if old == 0 {
            self.buckets = FIRST_BUCKETS;
            self.storage = Storage::Heap(vec![0; FIRST_BUCKETS * Self::BUCKET]);
        } else if self.reserve(2 * old * Self::BUCKET) {
            self.buckets = 2 * old;
            self.split_buckets(old);
        }
        self.room = self.buckets * WAYS / 4;
    }

    fn reserve(&mut self, length: usize) -> bool {
        let bytes = 8 * length;
        if !self.lease.grow_to(bytes) {
            return false;
        }
        if let Storage::Heap(words) = &mut self.storage {
            if bytes <= HEAP_BYTES {
                words.resize(length, 0);
                return true;
            }
            let most = (2 * (self.lease.budget().total() / self.sharers)).next_multiple_of(HUGE_PAGE);
            let mut sizes = std::iter::successors(Some(most), |size| Some(size / 16 * 8))
                .take_while(|&size| size >= bytes);
            let Some(mut mapping) = sizes.find_map(|size| MmapMut::map_anon(size).ok()) else { return false };
            mapping[..8 * words.len()].copy_from_slice(bytemuck::cast_slice(words));
            self.storage = Storage::Mapped(mapping);
        }
        let fits = length <= self.words().len();
        // Huge pages are asked for only within the lease, or one touch could overdraw the budget.
        #[cfg(target_os = "linux")]
        if let Storage::Mapped(mapping) = &self.storage
            && fits
            && bytes >= HUGE_PAGE
        {
            _ = mapping.advise_range(memmap2::Advice::HugePage, 0, bytes);
        }
        fits
    }

    /// Moves each entry whose hash has the new top bit into the upper half.
    fn split_buckets(&mut self, old: usize) {
        let (lower, upper) = self.words_mut().split_at_mut(old * Self::BUCKET);
        for (from, to) in lower.chunks_exact_mut(Self::BUCKET).zip(upper.chunks_exact_mut(Self::BUCKET)) {
            let (mut kept, mut moved) = (0, 0);
            for at in (0..Self::BUCKET).step_by(Self::ENTRY) {
                let entry = &from[at..at + Self::ENTRY];
                if entry[Self::KEY] == 0 {
                    break;
                }
                if hash_words(&entry[..Self::KEY], tag_of(entry[Self::KEY])) as usize & old == 0 {
                    from.copy_within(at..at + Self::ENTRY, kept);
                    kept += Self::ENTRY;
                } else {
                    to[moved..moved + Self::ENTRY].copy_from_slice(entry);
                    moved += Self::ENTRY;
                }
            }
            from[kept..].fill(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Options;

    /// Stores many entries, and returns how many are still found. None may be found wrong.
    fn survivors(options: &Options, share_at: u64) -> u64 {
        let context = Context::new(options, 1);
        let mut table = Table::<[u64; 2]>::new(&context);
        for i in 0..50_000 {
            if i == share_at {
                table = table.share(2);
            }
            table.put(&[i / 2, 0], (i % 2) as u16, i, i % 7);
        }
        assert_eq!(table.get(&[0, 0], 2), None);
        assert_eq!(table.get(&[0, 1], 0), None);
        let found = (0..50_000).filter_map(|i| table.get(&[i / 2, 0], (i % 2) as u16).map(|data| (i, data)));
        found.inspect(|(i, data)| assert_eq!(i, data)).count() as u64
    }

    #[test]
    fn a_growing_table_keeps_nearly_everything() {
        assert!(survivors(&Options::new(), u64::MAX) > 47_000);
        assert!(survivors(&Options::new(), 10_000) > 47_000);
    }

    #[test]
    fn a_full_table_forgets_and_never_errs() {
        assert_eq!(survivors(&Options::new().memory(0), u64::MAX), (FIRST_BUCKETS * WAYS) as u64);
    }
}
