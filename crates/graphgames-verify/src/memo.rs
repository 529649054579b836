//! The positions that have been proved so far, within a bound on memory.

use std::collections::HashMap;

use crate::rejection::{Result, too_large};
use crate::set::{CAPACITY, Set};

/// All that the rest of a game depends on. A symmetry moves its sets and its vertices.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key {
    pub(crate) sets: [Set; 3],
    pub(crate) vertices: [Option<usize>; 2],
    /// Whose turn it is, and how far the game has come, where that matters.
    pub(crate) stage: usize,
}

impl Key {
    pub(crate) fn image(self, permutation: &[usize]) -> Self {
        let vertices = self.vertices.map(|v| v.map(|v| permutation[v]));
        Self { sets: self.sets.map(|set| set.image(permutation)), vertices, stage: self.stage }
    }
}

/// A number for each key. Keys are compared whole.
pub(crate) struct Memo {
    /// Most keys fit in three words, and are kept apart to save memory.
    short: HashMap<[u64; 3], i64>,
    long: HashMap<Vec<u64>, i64>,
    words_per_set: usize,
    bytes_left: u64,
}

enum Packed {
    Short([u64; 3]),
    Long(Vec<u64>),
}

impl Memo {
    pub(crate) fn new(board: usize, bytes: u64) -> Self {
        Self {
            short: HashMap::new(),
            long: HashMap::new(),
            words_per_set: board.div_ceil(64),
            bytes_left: bytes,
        }
    }

    /// The key as words, without the zeros at the end. Different keys give different words.
    fn pack(&self, key: &Key) -> Packed {
        let [u, v] = key.vertices.map(|v| v.unwrap_or(CAPACITY) as u64);
        let mut words = Vec::with_capacity(1 + 3 * self.words_per_set);
        words.push((key.stage as u64) << 32 | u << 16 | v);
        key.sets.iter().for_each(|set| words.extend(&set.0[..self.words_per_set]));
        while words.len() > 3 && words.last() == Some(&0) {
            words.pop();
        }
        words.try_into().map_or_else(Packed::Long, Packed::Short)
    }

    pub(crate) fn get(&self, key: &Key) -> Option<i64> {
        match self.pack(key) {
            Packed::Short(words) => self.short.get(&words).copied(),
            Packed::Long(words) => self.long.get(&words).copied(),
        }
    }

    /// Keeps the greatest number that it is given for each key.
    pub(crate) fn raise(&mut self, key: &Key, number: i64) -> Result<()> {
        // An entry is charged what it can cost at the moment when its table doubles.
        let (kept, bytes) = match self.pack(key) {
            Packed::Short(words) => (self.short.entry(words).or_insert(number), 116),
            Packed::Long(words) => (self.long.entry(words).or_insert(number), 140 + 24 * self.words_per_set),
        };
        *kept = number.max(*kept);
        self.charge(bytes)
    }

    pub(crate) fn charge(&mut self, bytes: usize) -> Result<()> {
        self.bytes_left = (self.bytes_left.checked_sub(bytes as u64))
            .ok_or_else(|| too_large("the proof needs more memory than is allowed: raise --memory"))?;
        Ok(())
    }
}
