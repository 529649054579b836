//! Symmetries in a certificate: which to try on a key, and stating each before its first use.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::walk::{Key, image, image_of_marks};
use crate::graph::Graph;

/// A group up to this order is tried whole.
const WHOLE_GROUP: usize = 512;
/// How many generators and conjugates of them stand for a larger one.
const SAMPLE: usize = 96;
const SEARCH_STEPS: u64 = 20_000_000;

/// Permutations to try on keys, so that symmetric positions mostly come to the same key.
#[derive(Default)]
pub(crate) struct Pool {
    permutations: Vec<Vec<usize>>,
    is_whole_group: bool,
}

impl Pool {
    /// The automorphisms of `graph`, or those that fix one vertex.
    pub(crate) fn of(graph: &Graph, fixed: Option<usize>) -> Self {
        let colors: Vec<u32> = (0..graph.order()).map(|v| u32::from(Some(v) == fixed)).collect();
        let group = graph.automorphisms(Some(&colors), SEARCH_STEPS);
        let elements = group.elements(WHOLE_GROUP + 1);
        if elements.len() <= WHOLE_GROUP {
            return Self { permutations: elements.into_iter().skip(1).collect(), is_whole_group: true };
        }
        // Conjugates move as few vertices as their generators do: in a rook graph, all the swaps of two lines.
        let generators: Vec<_> = group.generators().collect();
        let mut permutations = generators.clone();
        let mut next = 0;
        while next < permutations.len() && permutations.len() < SAMPLE {
            for by in &generators {
                let mut conjugate = vec![0; by.len()];
                (0..by.len()).for_each(|v| conjugate[by[v]] = by[permutations[next][v]]);
                if !permutations.contains(&conjugate) {
                    permutations.push(conjugate);
                }
            }
            next += 1;
        }
        Self { permutations, is_whole_group: false }
    }

    /// The same symmetries acting on `edges`, which are in lexicographic order.
    pub(crate) fn on_edges(mut self, edges: &[(usize, usize)]) -> Self {
        for permutation in &mut self.permutations {
            let ends = edges.iter().map(|&(u, v)| (permutation[u], permutation[v]));
            *permutation =
                ends.map(|(u, v)| edges.partition_point(|&edge| edge < (u.min(v), u.max(v)))).collect();
        }
        self
    }

    /// A small image of `key`. The places of the permutations that lead to it go into `steps`.
    pub(super) fn reduce<const W: usize, const S: usize>(
        &self,
        mut key: Key<W, S>,
        steps: &mut Vec<usize>,
    ) -> Key<W, S> {
        steps.clear();
        loop {
            let (start, taken) = (key, steps.len());
            for (place, permutation) in self.permutations.iter().enumerate() {
                let from = if self.is_whole_group { &start } else { &key };
                if image_of_marks(from[0], permutation) <= key[0]
                    && let moved = image(from, permutation)
                    && moved < key
                {
                    key = moved;
                    steps.truncate(if self.is_whole_group { 0 } else { usize::MAX });
                    steps.push(place);
                }
            }
            if self.is_whole_group || steps.len() == taken {
                return key;
            }
        }
    }
}

/// The symmetries that a proof has stated so far, with their numbers.
#[derive(Default)]
pub(super) struct Stated(FxHashMap<Vec<usize>, usize>);

impl Stated {
    /// Writes `sign` with the numbers of `steps`, after stating any of them that is new.
    pub(super) fn write(
        &mut self,
        sign: &str,
        pool: &Pool,
        steps: &[usize],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut numbers = Vec::with_capacity(steps.len());
        for permutation in steps.iter().map(|&place| &pool.permutations[place]) {
            let next = self.0.len();
            numbers.push(self.0.get(permutation).copied().unwrap_or(next));
            if numbers.last() == Some(&next) {
                self.0.insert(permutation.clone(), next);
                writeln!(out, "\n{}", super::lemma_word("symmetry", [permutation.iter().copied()]))?;
            }
        }
        out.write_all(sign.as_bytes())?;
        for (i, number) in numbers.into_iter().enumerate() {
            write!(out, "{}{number}", if i == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
