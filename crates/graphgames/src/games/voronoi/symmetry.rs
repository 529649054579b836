//! The automorphisms of a board, weights included, in the form that a search uses them.
//!
//! Relabelling a position by one changes no value, so any part of the group is as sound as the whole.

use crate::graph::{Graph, VertexSet};

/// Steps of the search for automorphisms: enough for the usual boards, and a few milliseconds at worst.
const STEPS: u64 = 1_000_000;
/// The most automorphisms that are listed.
const MAX_ELEMENTS: usize = 512;
const MAX_MIRRORS: usize = 8;

/// The image of each vertex.
pub(crate) struct Permutation(Vec<u16>);

impl Permutation {
    fn new(images: Vec<usize>) -> Self {
        Self(images.into_iter().map(|v| v as u16).collect())
    }

    #[inline(always)]
    pub(crate) fn of(&self, v: usize) -> usize {
        usize::from(self.0[v])
    }

    #[inline(always)]
    pub(crate) fn image<const W: usize>(&self, set: VertexSet<W>) -> VertexSet<W> {
        let mut image = VertexSet::EMPTY;
        for v in set {
            image = image.with(self.of(v));
        }
        image
    }

    /// Whether the image of `from` lies in `to`.
    #[inline(always)]
    pub(crate) fn maps_into<const W: usize>(&self, from: VertexSet<W>, to: VertexSet<W>) -> bool {
        from.into_iter().all(|v| to.contains(self.of(v)))
    }
}

/// The default knows of no automorphism.
#[derive(Default)]
pub(crate) struct Symmetry {
    /// Automorphisms other than the identity.
    pub(crate) elements: Vec<Permutation>,
    /// Whether the group has more elements than are listed.
    pub(crate) is_cut_short: bool,
    /// Automorphisms that are their own inverses and fix no vertex.
    pub(crate) mirrors: Vec<Permutation>,
    /// The least vertex in each vertex's orbit.
    leaders: Vec<usize>,
}

impl Symmetry {
    pub(crate) fn of(graph: &Graph) -> Self {
        let group = graph.automorphisms(None, STEPS);
        if group.is_trivial() {
            return Self::default();
        }
        let elements = group.elements(MAX_ELEMENTS);
        Self {
            is_cut_short: elements.len() == MAX_ELEMENTS,
            elements: elements.into_iter().skip(1).map(Permutation::new).collect(),
            mirrors: graph
                .free_involutions(None, MAX_MIRRORS, STEPS)
                .into_iter()
                .map(Permutation::new)
                .collect(),
            leaders: group.orbits(),
        }
    }

    /// The least vertex that an automorphism takes `v` to.
    pub(crate) fn leader(&self, v: usize) -> usize {
        self.leaders.get(v).copied().unwrap_or(v)
    }
}
