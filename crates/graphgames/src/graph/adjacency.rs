//! Neighbourhoods as vertex sets, for the solvers.

use super::{Graph, VertexSet};

/// The most distinct differences between the ends of edges for which shifting beats a loop.
const MAX_STEPS: usize = 4;
/// Below this order the loop over a set is short, and looking for steps costs more than it saves.
const MIN_ORDER_FOR_STEPS: usize = 16;

/// The adjacency matrix of an undirected graph on at most `64 * W` vertices.
#[derive(Clone)]
pub(crate) struct Adjacency<const W: usize> {
    rows: Vec<VertexSet<W>>,
    /// Each difference `v - u` over the edges `uv`, with the lower ends `u` that have it. Empty unless
    /// there are few, as in any lattice that is numbered row by row.
    steps: Vec<(u32, VertexSet<W>)>,
}

impl<const W: usize> Adjacency<W> {
    pub(crate) fn new(graph: &Graph) -> Self {
        let rows = (0..graph.order()).map(|v| graph.neighbors(v).collect()).collect();
        Self { rows, steps: Self::few_steps(graph).unwrap_or_default() }
    }

    fn few_steps(graph: &Graph) -> Option<Vec<(u32, VertexSet<W>)>> {
        if graph.order() < MIN_ORDER_FOR_STEPS {
            return None;
        }
        let mut steps: Vec<(u32, VertexSet<W>)> = Vec::new();
        for (u, v) in graph.edges() {
            let step = (v - u) as u32;
            match steps.iter().position(|&(known, _)| known == step) {
                Some(i) => steps[i].1 |= VertexSet::single(u),
                None if step < 64 && steps.len() < MAX_STEPS => steps.push((step, VertexSet::single(u))),
                None => return None,
            }
        }
        Some(steps)
    }

    pub(crate) fn order(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn vertices(&self) -> VertexSet<W> {
        VertexSet::below(self.order())
    }

    #[inline(always)]
    pub(crate) fn neighbors(&self, v: usize) -> VertexSet<W> {
        self.rows[v]
    }

    /// The vertices with a neighbour in `set`.
    #[inline(always)]
    pub(crate) fn spread(&self, set: VertexSet<W>) -> VertexSet<W> {
        let mut found = VertexSet::EMPTY;
        if self.steps.is_empty() {
            for v in set {
                found |= self.rows[v];
            }
        }
        for &(step, lower_ends) in &self.steps {
            found |= (set & lower_ends).shifted_up(step) | (set.shifted_down(step) & lower_ends);
        }
        found
    }

    /// `seeds`, and all that paths inside `within` lead to from them.
    #[inline(always)]
    pub(crate) fn fill(&self, seeds: VertexSet<W>, within: VertexSet<W>) -> VertexSet<W> {
        let (mut reached, mut frontier) = (seeds, seeds);
        while !frontier.is_empty() {
            frontier = (self.spread(frontier) & within) - reached;
            reached |= frontier;
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifting_agrees_with_the_rows() {
        let edges =
            (0..100).flat_map(|v| [(v, v + 1), (v, v + 9)]).filter(|&(u, v)| v < 100 && (u + v) % 7 != 0);
        let adjacency = Adjacency::<2>::new(&Graph::from_edges(100, edges).unwrap());
        assert_eq!(adjacency.steps.len(), 2);
        for v in 0..100 {
            assert_eq!(adjacency.spread(VertexSet::single(v)), adjacency.neighbors(v));
        }
    }
}
