//! Degrees, components and two-colourings, in linear time.

use crate::graph::bits::{low_bits, ones};
use crate::graph::{Graph, GraphKind};

impl Graph {
    /// The number of edges, arcs (in and out) or sets at each vertex.
    pub(crate) fn incidences(&self) -> impl Iterator<Item = usize> {
        let mut others = Vec::new();
        if self.kind() != GraphKind::Undirected {
            others.resize(self.order(), 0u32);
            self.edges().map(|(_, head)| head).chain(self.sets().flatten()).for_each(|v| others[v] += 1);
        }
        (0..self.order()).map(move |v| self.degree(v) + others.get(v).map_or(0, |&count| count as usize))
    }

    /// Whether all vertices have one degree. In a digraph, one in-degree and one out-degree.
    pub(crate) fn has_equal_degrees(&self) -> bool {
        let mut degrees = self.incidences().enumerate().map(|(v, all)| (all, self.degree(v)));
        let first = degrees.next();
        degrees.all(|degree| Some(degree) == first)
    }

    /// The number of components. Arcs join both ways, and a set joins all its vertices.
    pub(crate) fn component_count(&self) -> usize {
        if self.kind() == GraphKind::Undirected
            && let Some(rows) = self.small_matrix()
        {
            let (mut rest, mut count) = (low_bits(self.order()), 0);
            while rest != 0 {
                let mut frontier = 1 << rest.trailing_zeros();
                while frontier != 0 {
                    rest &= !frontier;
                    frontier = ones(frontier).fold(0, |next, v| next | rows[v]) & rest;
                }
                count += 1;
            }
            return count;
        }
        let mut parent: Vec<u32> = (0..self.order() as u32).collect();
        let chained = self.sets().flat_map(|set| set.clone().zip(set.skip(1)));
        let merges = self.edges().chain(chained).filter(|&(u, v)| {
            let [u, v] = [u, v].map(|mut v| {
                while parent[v] as usize != v {
                    parent[v] = parent[parent[v] as usize];
                    v = parent[v] as usize;
                }
                v
            });
            parent[u.max(v)] = u.min(v) as u32;
            u != v
        });
        self.order() - merges.count()
    }

    /// Whether an undirected graph has no cycle.
    pub(crate) fn is_acyclic(&self) -> bool {
        self.size() <= self.order() && self.size() + self.component_count() == self.order()
    }

    /// Whether an undirected graph has no odd cycle.
    pub(crate) fn is_two_colorable(&self) -> bool {
        // No bipartite graph has more edges than the balanced complete one.
        if self.size() as u64 > (self.order() as u64).pow(2) / 4 {
            return false;
        }
        let (mut side, mut open) = (vec![None; self.order()], Vec::new());
        for root in 0..self.order() {
            if side[root].is_none() {
                side[root] = Some(false);
                open.push(root);
            }
            while let Some(v) = open.pop() {
                for u in self.neighbors(v) {
                    if side[u].is_none() {
                        side[u] = side[v].map(|side| !side);
                        open.push(u);
                    } else if side[u] == side[v] {
                        return false;
                    }
                }
            }
        }
        true
    }
}
