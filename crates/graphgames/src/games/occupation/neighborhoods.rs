//! Neighbourhoods of whole sets by look-up, for boards of at most 16 vertices.
//!
//! On such a board a loop over a set is so short that its mispredicted end costs more than its body.

use crate::graph::Adjacency;

/// For each four vertices in a row and each subset of them, the vertices with at least one neighbour in
/// it, and those with at least two.
pub(super) struct Neighborhoods([[(u16, u16); 16]; 4]);

impl Neighborhoods {
    pub(super) const MAX_ORDER: usize = 16;

    pub(super) fn new<const W: usize>(adjacency: &Adjacency<W>) -> Option<Self> {
        if adjacency.order() > Self::MAX_ORDER {
            return None;
        }
        let mut tables = [[(0, 0); 16]; 4];
        for v in 0..adjacency.order() {
            let (table, bit, around) = (&mut tables[v / 4], 1 << (v % 4), adjacency.neighbors(v).0[0] as u16);
            for subset in 0..bit {
                let (once, twice) = table[subset];
                table[subset | bit] = (once | around, twice | (once & around));
            }
        }
        Some(Self(tables))
    }

    /// The vertices with at least one neighbour in `set`, and those with at least two.
    #[inline(always)]
    pub(super) fn of(&self, set: u64) -> [u64; 2] {
        let (mut once, mut twice) = (0, 0);
        for (i, table) in self.0.iter().enumerate() {
            let part = table[(set >> (4 * i)) as usize % 16];
            (once, twice) = (once | part.0, twice | part.1 | (once & part.0));
        }
        [once.into(), twice.into()]
    }
}
