//! Ordered partitions, refined until equitable.
//!
//! Every choice here depends only on the positions of cells and on counts of neighbours, never on the
//! number of a vertex. So an automorphism that maps one partition to another maps their refinements to
//! each other too, and the two refinements have the same trace.

use super::network::Network;
use crate::graph::{Effort, GaveUp};

/// The vertices in a row, cut into cells. A cell is named by the position at which it starts.
#[derive(Clone)]
pub(super) struct Partition<'a> {
    network: &'a Network,
    pub(super) row: Vec<u32>,
    position: Vec<u32>,
    pub(super) cell_of: Vec<u32>,
    /// The end of each cell.
    end: Vec<u32>,
    /// The cells that were split off, oldest first.
    trail: Vec<u32>,
    splitters: std::collections::VecDeque<u32>,
    is_splitter: Vec<bool>,
    /// For each vertex its links to the current splitter, and for each cell how many vertices have any.
    links: Vec<u64>,
    linked_in: Vec<u32>,
    linked: Vec<u32>,
    touched: Vec<u32>,
}

fn mix(trace: u64, value: u64) -> u64 {
    (trace.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<'a> Partition<'a> {
    /// The coarsest equitable partition that keeps colours apart. The points come first.
    pub(super) fn new(network: &'a Network, effort: &mut Effort<'_>) -> Result<Self, GaveUp> {
        let count = network.colors.len();
        let mut row: Vec<u32> = (0..count as u32).collect();
        row.sort_unstable_by_key(|&v| (network.colors[v as usize], v));
        let (mut position, mut cell_of, mut end) = (vec![0; count], vec![0; count], vec![0; count]);
        let (mut splitters, mut is_splitter) = (std::collections::VecDeque::new(), vec![false; count]);
        let mut at = 0;
        for cell in row.chunk_by(|&u, &v| network.colors[u as usize] == network.colors[v as usize]) {
            let start = at;
            for &v in cell {
                (position[v as usize], cell_of[v as usize]) = (at, start);
                at += 1;
            }
            (end[start as usize], is_splitter[start as usize]) = (at, true);
            splitters.push_back(start);
        }
        let mut partition = Self {
            network,
            row,
            position,
            cell_of,
            end,
            trail: Vec::new(),
            splitters,
            is_splitter,
            links: vec![0; count],
            linked_in: vec![0; count],
            linked: Vec::new(),
            touched: Vec::new(),
        };
        partition.refine(effort, |_| true)?;
        Ok(partition)
    }

    /// The positions of a cell.
    pub(super) fn span(&self, cell: usize) -> std::ops::Range<usize> {
        cell..self.end[cell] as usize
    }

    /// The first cell of points with more than one vertex, from the cell `from` on.
    pub(super) fn first_open_cell(&self, from: usize) -> Option<usize> {
        (from..self.network.points).find(|&cell| self.span(cell).len() > 1)
    }

    /// The largest among the next few cells of points, since a large cell tends to split the most.
    pub(super) fn large_cell(&self, from: usize) -> usize {
        let next = |&cell: &usize| Some(self.end[cell] as usize).filter(|&next| next < self.network.points);
        let cells = std::iter::successors(Some(from), next).take(32);
        cells.min_by_key(|&cell| std::cmp::Reverse(self.span(cell).len())).unwrap_or(from)
    }

    /// A state that [`Partition::undo`] can return to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The cells that have been left with one vertex since `mark`, some of them twice.
    pub(super) fn singled_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        let halves =
            |&cell: &u32| [cell as usize, self.cell_of[self.row[cell as usize - 1] as usize] as usize];
        self.trail[mark..].iter().flat_map(halves).filter(|&cell| self.span(cell).len() == 1)
    }

    /// Restores the cells, though not the order within them.
    pub(super) fn undo(&mut self, mark: usize) {
        for cell in self.trail.drain(mark..).rev() {
            let (cell, end) = (cell as usize, self.end[cell as usize]);
            let previous = self.cell_of[self.row[cell - 1] as usize];
            self.row[cell..end as usize].iter().for_each(|&v| self.cell_of[v as usize] = previous);
            self.end[previous as usize] = end;
        }
    }

    /// Gives `v` a cell of its own at the end of its present one, and refines. `agrees` is shown the
    /// trace step by step. If it says no, this returns false and the partition must be undone.
    pub(super) fn single_out(
        &mut self,
        v: u32,
        effort: &mut Effort<'_>,
        agrees: impl FnMut(u64) -> bool,
    ) -> Result<bool, GaveUp> {
        let cell = self.cell_of[v as usize] as usize;
        let last = self.end[cell] as usize - 1;
        if last > cell {
            self.place(v, last);
            self.cut(cell, last);
            self.enqueue(last);
        }
        self.refine(effort, agrees)
    }

    fn place(&mut self, v: u32, at: usize) {
        let (from, other) = (self.position[v as usize], self.row[at]);
        self.row.swap(from as usize, at);
        self.position[other as usize] = from;
        self.position[v as usize] = at as u32;
    }

    fn cut(&mut self, cell: usize, at: usize) {
        self.end[at] = std::mem::replace(&mut self.end[cell], at as u32);
        self.row[at..self.end[at] as usize].iter().for_each(|&v| self.cell_of[v as usize] = at as u32);
        self.trail.push(at as u32);
    }

    fn enqueue(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_splitter[cell], true) {
            self.splitters.push_back(cell as u32);
        }
    }

    fn refine(
        &mut self,
        effort: &mut Effort<'_>,
        mut agrees: impl FnMut(u64) -> bool,
    ) -> Result<bool, GaveUp> {
        let mut alive = true;
        while let Some(splitter) = self.splitters.pop_front() {
            self.is_splitter[splitter as usize] = false;
            if alive {
                effort.spend(self.count_links(splitter as usize))?;
                let mut touched = std::mem::take(&mut self.touched);
                touched.sort_unstable();
                alive = agrees(touched.drain(..).fold(1, |trace, cell| self.split(cell as usize, trace)));
                self.touched = touched;
                self.linked.drain(..).for_each(|v| self.links[v as usize] = 0);
            }
        }
        Ok(alive)
    }

    /// Counts the links to `splitter`, and moves the vertices that have any to the ends of their cells.
    /// Returns the steps taken.
    fn count_links(&mut self, splitter: usize) -> usize {
        let mut steps = 8;
        for &v in &self.row[self.span(splitter)] {
            steps += 1 + self.network.links(v).len();
            for &link in self.network.links(v) {
                let (u, amount) = Network::read(link);
                if self.links[u] == 0 {
                    self.linked.push(u as u32);
                }
                self.links[u] += amount;
            }
        }
        for i in 0..self.linked.len() {
            let v = self.linked[i];
            let cell = self.cell_of[v as usize] as usize;
            if self.span(cell).len() > 1 {
                if self.linked_in[cell] == 0 {
                    self.touched.push(cell as u32);
                }
                self.linked_in[cell] += 1;
                self.place(v, (self.end[cell] - self.linked_in[cell]) as usize);
            }
        }
        steps + self.linked.len()
    }

    /// Splits a cell by the counts of links, in time that does not depend on its vertices without any.
    fn split(&mut self, cell: usize, mut trace: u64) -> u64 {
        let end = self.end[cell] as usize;
        let first = end - std::mem::take(&mut self.linked_in[cell]) as usize;
        self.row[first..end].sort_unstable_by_key(|&v| self.links[v as usize]);
        let mark = self.mark();
        let mut largest = cell;
        let mut most = 0;
        for at in (first..end).rev() {
            self.position[self.row[at] as usize] = at as u32;
            let links = self.links[self.row[at] as usize];
            if at == cell || links != self.links[self.row[at - 1] as usize] {
                trace = mix(mix(trace, at as u64), links);
                if at > cell {
                    self.cut(cell, at);
                    (most, largest) = (most, largest).max((self.span(at).len(), at));
                }
            }
        }
        // The counts for one part follow from those for the others and for the whole, so the largest
        // part need not split anything, unless the whole is still waiting to.
        if self.is_splitter[cell] || self.span(cell).len() >= most {
            largest = cell;
        } else {
            self.enqueue(cell);
        }
        for i in mark..self.mark() {
            if self.trail[i] as usize != largest {
                self.enqueue(self.trail[i] as usize);
            }
        }
        trace
    }
}
