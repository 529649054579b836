//! The graph as the search sees it: vertex sets, their weights, and a numbering that suits them.

use std::borrow::Cow;

use super::neighborhoods::Neighborhoods;
use crate::graph::{Adjacency, Graph, VertexSet};

pub(super) struct Board<'a, const W: usize> {
    /// In the search's numbering.
    pub(super) graph: Cow<'a, Graph>,
    pub(super) adjacency: Adjacency<W>,
    pub(super) total: i64,
    /// Whether the whole search is so short that preparing for it would not pay.
    pub(super) is_small: bool,
    neighborhoods: Option<Neighborhoods>,
    /// The search's number for each vertex of the input. Empty if they are the same.
    numbers: Vec<usize>,
    /// For each four vertices in a row, the weights of their subsets. Empty without weights.
    subset_weights: Vec<[i64; 16]>,
}

impl<'a, const W: usize> Board<'a, W> {
    /// Renumbering lets a lattice spread a set by a few shifts, however its vertices were given.
    pub(super) fn new(input: &'a Graph, is_small: bool) -> Self {
        let (mut graph, mut numbers) = (Cow::Borrowed(input), Vec::new());
        if !is_small {
            let order = input.banded_order();
            numbers.resize(order.len(), 0);
            order.iter().enumerate().for_each(|(new, &old)| numbers[old] = new);
            graph = Cow::Owned(input.induced(&order));
        }
        let subsets = |four: &[i64]| {
            std::array::from_fn(|subset| {
                (0..four.len()).filter(|i| subset >> i & 1 == 1).map(|i| four[i]).sum()
            })
        };
        let subset_weights = graph.weights().unwrap_or_default().chunks(4).map(subsets).collect();
        let adjacency = Adjacency::new(&graph);
        Self {
            neighborhoods: if W == 1 { Neighborhoods::new(&adjacency) } else { None },
            adjacency,
            total: graph.total_weight(),
            is_small,
            graph,
            numbers,
            subset_weights,
        }
    }

    pub(super) fn number(&self, input_vertex: usize) -> usize {
        self.numbers.get(input_vertex).copied().unwrap_or(input_vertex)
    }

    #[inline(always)]
    pub(super) fn is_weighted(&self) -> bool {
        !self.subset_weights.is_empty()
    }

    #[inline(always)]
    pub(super) fn neighbors(&self, v: usize) -> VertexSet<W> {
        self.adjacency.neighbors(v)
    }

    /// The vertices with a neighbour in `set`.
    #[inline(always)]
    pub(super) fn spread(&self, set: VertexSet<W>) -> VertexSet<W> {
        match &self.neighborhoods {
            Some(tables) if W == 1 => VertexSet([tables.of(set.0[0])[0]; W]),
            _ => self.adjacency.spread(set),
        }
    }

    /// The vertices with at least one neighbour in `set`, and those with at least two.
    #[inline(always)]
    pub(super) fn spread_counted(&self, set: VertexSet<W>) -> [VertexSet<W>; 2] {
        if W == 1
            && let Some(tables) = &self.neighborhoods
        {
            let [once, twice] = tables.of(set.0[0]);
            return [VertexSet([once; W]), VertexSet([twice; W])];
        }
        let (mut once, mut twice) = (VertexSet::EMPTY, VertexSet::EMPTY);
        for v in set {
            twice |= once & self.neighbors(v);
            once |= self.neighbors(v);
        }
        [once, twice]
    }

    /// `seeds`, and all that paths inside `within` lead to from them. The seeds lie in `within`.
    #[inline(always)]
    pub(super) fn fill(&self, seeds: VertexSet<W>, within: VertexSet<W>) -> VertexSet<W> {
        let (mut layer, mut rest) = (seeds, within - seeds);
        while !layer.is_empty() && !rest.is_empty() {
            layer = self.spread(layer) & rest;
            rest -= layer;
        }
        within - rest
    }

    #[inline(always)]
    pub(super) fn weight(&self, v: usize) -> i64 {
        self.graph.weight(v)
    }

    #[inline(always)]
    pub(super) fn weigh(&self, set: VertexSet<W>) -> i64 {
        if self.is_weighted() { self.add_up(set) } else { set.len() as i64 }
    }

    #[inline(never)]
    fn add_up(&self, set: VertexSet<W>) -> i64 {
        let mut sum = 0;
        for (mut word, tables) in set.0.into_iter().zip(self.subset_weights.chunks(16)) {
            for table in tables {
                sum += table[word as usize % 16];
                word >>= 4;
            }
        }
        sum
    }
}
