//! Sets of vertices as bare words, for algorithms that must not be tied to a width.

use super::Graph;

/// The positions of the set bits, in increasing order.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The word with the lowest `count` bits set.
#[inline]
pub(super) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> + Clone {
    set.iter().enumerate().flat_map(|(i, &word)| ones(word).map(move |bit| 64 * i + bit))
}

/// The set `0..count`.
pub(super) fn full(count: usize) -> Vec<u64> {
    (0..count.div_ceil(64)).map(|i| low_bits(count - 64 * i)).collect()
}

#[inline]
pub(super) fn contains(set: &[u64], v: usize) -> bool {
    (set[v / 64] >> (v % 64)) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut [u64], v: usize) {
    set[v / 64] |= 1 << (v % 64);
}

#[inline]
pub(super) fn remove(set: &mut [u64], v: usize) {
    set[v / 64] &= !(1 << (v % 64));
}

/// The size of the intersection.
#[inline]
pub(super) fn common(a: &[u64], b: &[u64]) -> usize {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones() as usize).sum()
}

impl Graph {
    /// The adjacency matrix, one word a row, if there are at most 64 vertices.
    #[inline]
    pub(super) fn small_matrix(&self) -> Option<[u64; 64]> {
        let mut rows = [0; 64];
        for (v, row) in rows.get_mut(..self.order())?.iter_mut().enumerate() {
            *row = self.neighbors(v).fold(0, |row, u| row | (1 << u));
        }
        Some(rows)
    }
}
