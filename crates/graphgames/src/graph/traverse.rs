//! Breadth-first search, in linear time and without recursion, on graphs of any size.

use super::Graph;

/// The distance to a vertex that no path leads to.
pub(crate) const UNREACHABLE: u32 = u32::MAX;

impl Graph {
    /// The distance from the nearest of `sources` to each vertex, and the vertices reached, nearest first.
    pub(crate) fn breadth_first(&self, sources: impl IntoIterator<Item = usize>) -> (Vec<u32>, Vec<u32>) {
        let mut distance = vec![UNREACHABLE; self.order()];
        let mut reached = Vec::with_capacity(self.order());
        for source in sources {
            if std::mem::replace(&mut distance[source], 0) != 0 {
                reached.push(source as u32);
            }
        }
        let mut next = 0;
        while let Some(&v) = reached.get(next) {
            next += 1;
            for u in self.neighbors(v as usize) {
                if distance[u] == UNREACHABLE {
                    distance[u] = distance[v as usize] + 1;
                    reached.push(u as u32);
                }
            }
        }
        (distance, reached)
    }

    pub(crate) fn distances_from(&self, source: usize) -> Vec<u32> {
        self.breadth_first([source]).0
    }

    /// Whether an undirected graph has exactly one component.
    pub(crate) fn is_connected(&self) -> bool {
        self.order() > 0 && self.breadth_first([0]).1.len() == self.order()
    }

    pub(crate) fn is_tree(&self) -> bool {
        self.size() + 1 == self.order() && self.is_connected()
    }
}
