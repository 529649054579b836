//! The search for generators, by individualisation and refinement in the manner of McKay.
//!
//! Vertices are singled out until the partition is discrete: these are the base. Then, from the last
//! base vertex to the first, the search finds the orbit of each under the automorphisms that fix those
//! before it. By the orbit-stabiliser theorem the order of the group is the product of the orbits' sizes.

use std::ops::Range;

use super::Group;
use super::network::{Candidate, Network};
use super::partition::Partition;
use crate::graph::{Effort, GaveUp};

/// Classes of points that only ever merge.
struct Orbits {
    parent: Vec<u32>,
    size: Vec<u32>,
}

impl Orbits {
    fn new(points: usize) -> Self {
        Self { parent: (0..points as u32).collect(), size: vec![1; points] }
    }

    fn root(&self, mut v: u32) -> u32 {
        while self.parent[v as usize] != v {
            v = self.parent[v as usize];
        }
        v
    }

    fn size_of(&self, v: u32) -> usize {
        self.size[self.root(v) as usize] as usize
    }

    fn merge(&mut self, generator: &[(u32, u32)]) {
        for &(v, image) in generator {
            let mut roots = [self.root(v) as usize, self.root(image) as usize];
            if roots[0] != roots[1] {
                roots.sort_by_key(|&root| self.size[root]);
                self.parent[roots[0]] = roots[1] as u32;
                self.size[roots[1]] += self.size[roots[0]];
            }
        }
    }
}

/// The least point in the orbit of each point.
pub(super) fn least_in_orbits(points: usize, generators: &[Vec<(u32, u32)>]) -> Vec<usize> {
    let mut orbits = Orbits::new(points);
    generators.iter().for_each(|generator| orbits.merge(generator));
    let mut least = vec![None; points];
    (0..points).map(|v| *least[orbits.root(v as u32) as usize].get_or_insert(v)).collect()
}

/// One step of the base.
struct Level {
    vertex: u32,
    cell: Range<usize>,
    /// The partition before the step.
    mark: usize,
    /// The step's part of the trace.
    trace: Range<usize>,
}

/// The image that is being tried for one base vertex.
struct Choice {
    vertex: u32,
    mark: usize,
    /// The images left to try, which are listed only once the first has failed.
    others: Option<Vec<u32>>,
}

struct Search<'a> {
    network: &'a Network,
    partition: Partition<'a>,
    candidate: Candidate<'a>,
    levels: Vec<Level>,
    trace: Vec<u64>,
    /// The discrete partition that the base leads to.
    leaf: Vec<u32>,
}

/// Adds generators to `group`, and keeps its order up to date. Unless `past_overflow`, it returns as soon
/// as the order overflows.
pub(super) fn find_generators(
    network: &Network,
    group: &mut Group,
    past_overflow: bool,
    effort: &mut Effort<'_>,
) -> Result<(), GaveUp> {
    let mut partition = Partition::new(network, effort)?;
    let (mut levels, mut trace, mut open) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = partition.first_open_cell(open) {
        open = first;
        let cell = partition.span(partition.large_cell(first));
        let (vertex, mark, from) = (partition.row[cell.end - 1], partition.mark(), trace.len());
        partition.single_out(vertex, effort, |step| {
            trace.push(step);
            true
        })?;
        levels.push(Level { vertex, cell, mark, trace: from..trace.len() });
    }
    let leaf = partition.row.clone();
    let mut search = Search { network, partition, candidate: Candidate::new(network), levels, trace, leaf };
    let mut orbits = Orbits::new(network.points);
    for depth in (0..search.levels.len()).rev() {
        let Level { vertex, ref cell, mark, .. } = search.levels[depth];
        let cell = cell.clone();
        let mut refuted = rustc_hash::FxHashSet::default();
        for at in cell.clone().rev() {
            if orbits.size_of(vertex) == cell.len() {
                break;
            }
            effort.spend(1)?;
            let image = search.leaf[at];
            if orbits.root(image) == orbits.root(vertex) || refuted.contains(&orbits.root(image)) {
                continue;
            }
            search.partition.undo(mark);
            if let Some(generator) = search.map_base_vertex(depth, image, &group.generators, effort)? {
                orbits.merge(&generator);
                group.generators.push(generator);
            } else {
                refuted.insert(orbits.root(image));
            }
        }
        group.order = group.order.and_then(|order| order.checked_mul(orbits.size_of(vertex) as i64));
        if group.order.is_none() && !past_overflow {
            break;
        }
    }
    Ok(())
}

impl Search<'_> {
    /// An automorphism that fixes the base before `depth` and maps the vertex there to `image`, if any does.
    fn map_base_vertex(
        &mut self,
        depth: usize,
        image: u32,
        known: &[Vec<(u32, u32)>],
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<(u32, u32)>>, GaveUp> {
        let start = self.partition.mark();
        let mut path = vec![Choice { vertex: image, mark: start, others: Some(Vec::new()) }];
        while let Some(choice) = path.last() {
            let at = depth + path.len();
            let mut trace = self.trace[self.levels[at - 1].trace.clone()].iter();
            let next = self.levels.get(at);
            if self.partition.single_out(choice.vertex, effort, |step| trace.next() == Some(&step))?
                && trace.next().is_none()
            {
                // Many automorphisms move few vertices, and show long before the partition is discrete.
                if next.is_none() || path.len().is_power_of_two() {
                    let pairs =
                        self.partition.singled_since(start).map(|at| (self.leaf[at], self.partition.row[at]));
                    let mut steps = 0;
                    let found = self.candidate.try_map(pairs, &mut steps);
                    if found.is_some() {
                        return Ok(found);
                    }
                    effort.spend(steps)?;
                }
                if let Some(next) = next {
                    let stays = self.partition.cell_of[next.vertex as usize] as usize == next.cell.start;
                    let vertex = if stays { next.vertex } else { self.partition.row[next.cell.end - 1] };
                    path.push(Choice { vertex, mark: self.partition.mark(), others: None });
                    continue;
                }
            }
            while let Some(Choice { vertex, mark, others }) = path.pop() {
                self.partition.undo(mark);
                let mut others = match others {
                    Some(others) => others,
                    None => self.other_images(&path, vertex, known, effort)?,
                };
                if let Some(vertex) = others.pop() {
                    path.push(Choice { vertex, mark, others: Some(others) });
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The vertices to try in place of `failed`, after `path`: one from each other orbit of the `known`
    /// automorphisms that fix the path, since those map the subtrees of the search onto each other.
    fn other_images(
        &self,
        path: &[Choice],
        failed: u32,
        known: &[Vec<(u32, u32)>],
        effort: &mut Effort<'_>,
    ) -> Result<Vec<u32>, GaveUp> {
        let points = self.network.points;
        effort.spend(points + known.iter().map(Vec::len).sum::<usize>())?;
        let (mut orbits, mut seen) = (Orbits::new(points), vec![false; points]);
        path.iter().for_each(|choice| seen[choice.vertex as usize] = true);
        for generator in known.iter().filter(|moves| moves.iter().all(|&(v, _)| !seen[v as usize])) {
            orbits.merge(generator);
        }
        seen[orbits.root(failed) as usize] = true;
        let cell = self.partition.span(self.partition.cell_of[failed as usize] as usize);
        let is_new = |&v: &u32| !std::mem::replace(&mut seen[orbits.root(v) as usize], true);
        Ok(self.partition.row[cell].iter().copied().filter(is_new).collect())
    }
}
