//! Short cycles in undirected graphs.

use crate::graph::cliques::Degeneracy;
use crate::graph::{Effort, GaveUp, Graph, UNREACHABLE};

impl Graph {
    /// Whether three vertices are all adjacent. The time is linear on graphs of bounded degeneracy.
    pub(crate) fn find_triangle(&self, effort: &mut Effort<'_>) -> Result<bool, GaveUp> {
        if let Some(rows) = self.small_matrix() {
            return Ok(self.edges().any(|(u, v)| rows[u] & rows[v] != 0));
        }
        if self.is_two_colorable() {
            return Ok(false);
        }
        let (order, mut neighbor_of) = (Degeneracy::new(self), vec![u32::MAX; self.order()]);
        for v in 0..self.order() {
            order.later(v).iter().for_each(|&u| neighbor_of[u as usize] = v as u32);
            for later in order.later(v).iter().map(|&u| order.later(u as usize)) {
                if later.iter().any(|&w| neighbor_of[w as usize] == v as u32) {
                    return Ok(true);
                }
                effort.spend(later.len())?;
            }
        }
        Ok(false)
    }

    /// The length of a shortest cycle, if there is one.
    ///
    /// A search from a root finds a cycle no longer than any through the root, so the root is then
    /// deleted, and with it every vertex that this leaves on no cycle for want of two neighbours.
    pub(crate) fn girth(&self, effort: &mut Effort<'_>) -> Result<Option<usize>, GaveUp> {
        if self.find_triangle(effort)? {
            return Ok(Some(3));
        }
        let mut degree: Vec<u32> = (0..self.order()).map(|v| self.degree(v) as u32).collect();
        let mut doomed: Vec<usize> = (0..self.order()).filter(|&v| degree[v] == 1).collect();
        let (mut depth, mut queue) = (vec![UNREACHABLE; self.order()], Vec::new());
        let mut best = UNREACHABLE;
        for root in 0..self.order() {
            while let Some(v) = doomed.pop() {
                degree[v] = 0;
                for u in self.neighbors(v) {
                    degree[u] = degree[u].saturating_sub(1);
                    doomed.extend((degree[u] == 1).then_some(u));
                }
            }
            if degree[root] < 2 || best == 4 {
                continue;
            }
            depth[root] = 0;
            queue.push(root);
            let mut next = 0;
            while let Some(&v) = queue.get(next).filter(|&&v| 2 * depth[v] + 1 < best) {
                next += 1;
                effort.spend(self.degree(v))?;
                for u in self.neighbors(v).filter(|&u| degree[u] > 1) {
                    if depth[u] == UNREACHABLE {
                        depth[u] = depth[v] + 1;
                        queue.push(u);
                    } else if depth[u] >= depth[v] {
                        best = best.min(depth[u] + depth[v] + 1);
                    }
                }
            }
            queue.drain(..).for_each(|v| depth[v] = UNREACHABLE);
            doomed.push(root);
        }
        Ok((best != UNREACHABLE).then_some(best as usize))
    }
}
