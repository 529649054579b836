//! Numberings in which neighbours get near numbers, whatever numbering a graph came with.

use super::{Graph, GraphKind, Lattice};

impl Graph {
    /// The old vertex for each new number, for [`Graph::induced`]. A Cartesian product goes row by row
    /// with its short side fastest, and anything else in Cuthill and McKee's order.
    pub(crate) fn banded_order(&self) -> Vec<usize> {
        if self.kind() != GraphKind::Undirected {
            return (0..self.order()).collect();
        }
        if self.size() < self.order() {
            return self.strip_order();
        }
        // These two go first so that a cycle on four vertices stays one side, and is not split in two.
        if let Some(Lattice { rows, cols, vertices }) = self.as_torus().or_else(|| self.as_cylinder()) {
            if rows >= cols {
                return vertices;
            }
            return (0..rows * cols).map(|i| vertices[i % rows * cols + i / rows]).collect();
        }
        self.prime_factors().map_or_else(|| self.strip_order(), |product| product.row_by_row(self.order()))
    }

    /// Each component in turn, breadth first from a far vertex with low degrees first, or around it if it
    /// is a cycle.
    pub(super) fn strip_order(&self) -> Vec<usize> {
        let mut seen = vec![false; self.order()];
        let mut order = Vec::with_capacity(self.order());
        for first in 0..self.order() {
            if seen[first] {
                continue;
            }
            let from = order.len();
            let (mut depth, mut far) = self.sweep(first, usize::MAX, &mut seen, &mut order);
            let is_cycle = order[from..].iter().all(|&v| self.degree(v) == 2);
            // George and Liu's search for a peripheral vertex, cut off to keep the time linear.
            for _ in 0..4 {
                order.drain(from..).for_each(|v| seen[v] = false);
                let (start, width) = if is_cycle { (first, 1) } else { (far, usize::MAX) };
                let (new_depth, new_far) = self.sweep(start, width, &mut seen, &mut order);
                if new_depth <= depth || is_cycle {
                    break;
                }
                (depth, far) = (new_depth, new_far);
            }
        }
        order
    }

    /// Appends what `start` reaches, with at most `width` new neighbours from each vertex. Returns the
    /// number of levels and a vertex of least degree in the last.
    fn sweep(&self, start: usize, width: usize, seen: &mut [bool], order: &mut Vec<usize>) -> (usize, usize) {
        let mut level = order.len()..order.len() + 1;
        order.push(start);
        seen[start] = true;
        let mut depth = 1;
        loop {
            for i in level.clone() {
                let from = order.len();
                let new = self.neighbors(order[i]).filter(|&v| !std::mem::replace(&mut seen[v], true));
                order.extend(new.take(width));
                order[from..].sort_by_key(|&v| self.degree(v));
            }
            if order.len() == level.end {
                return (
                    depth,
                    order[level].iter().copied().min_by_key(|&v| self.degree(v)).unwrap_or(start),
                );
            }
            (level, depth) = (level.end..order.len(), depth + 1);
        }
    }
}
