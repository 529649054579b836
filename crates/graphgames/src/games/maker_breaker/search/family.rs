//! The live sets of a position, without dead elements and supersets.
//!
//! A set is live while Breaker has none of it, and an element is live while it is free and in a live
//! set. A pick of any other element is a pass, which is never better than a live pick. A set whose free
//! part contains another's is dropped: Maker fills the smaller one no later, and Breaker meets the larger
//! one no later. This holds for every bias and objective.
//!
//! The live elements and Maker's part of the kept sets make an exact key. Any winning set within those
//! two is live, with the free part that it seems to have, so it was either kept or contains one that was.

use super::{Switches, Technique};
use crate::engine::{Context, Lease};
use crate::graph::VertexSet;

/// The most comparisons spent on the supersets of one family. Keeping one costs speed and nothing else.
const COMPARISONS: usize = 1 << 24;

/// A run of whole winning sets on the stack of [`Families`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Family<const W: usize> {
    start: usize,
    end: usize,
    pub(super) live: VertexSet<W>,
    /// Maker's elements of the sets.
    pub(super) owned: VertexSet<W>,
}

impl<const W: usize> Family<W> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.end - self.start
    }
}

/// A stack of families. Making one from another overwrites all that were made from that one before.
pub(super) struct Families<'a, const W: usize> {
    sets: Vec<VertexSet<W>>,
    lease: Lease<'a>,
}

impl<'a, const W: usize> Families<'a, W> {
    pub(super) fn new(context: &Context<'a>) -> Self {
        Self { sets: Vec::new(), lease: context.lease() }
    }

    /// The whole sets, Maker's elements included.
    #[inline(always)]
    pub(super) fn sets(&self, family: &Family<W>) -> &[VertexSet<W>] {
        &self.sets[family.start..family.end]
    }

    /// What Maker lacks of each set.
    #[inline(always)]
    pub(super) fn lacking(&self, family: &Family<W>) -> impl Iterator<Item = VertexSet<W>> + Clone {
        let live = family.live;
        self.sets(family).iter().map(move |&set| set & live)
    }

    /// Starts the stack again from `sets`, of which Maker owns all but the `live` elements.
    pub(super) fn load(&mut self, sets: &[VertexSet<W>], live: VertexSet<W>) -> Family<W> {
        self.reserve(sets.len());
        self.sets[..sets.len()].copy_from_slice(sets);
        self.close(0, sets.len(), live)
    }

    /// Starts the stack again from the winning sets of a game that has not begun.
    pub(super) fn begin(&mut self, mut sets: Vec<VertexSet<W>>, switches: &Switches) -> Family<W> {
        if switches.allow(Technique::Supersets) {
            sets.sort_unstable_by_key(|&set| (set.len(), set));
            sets.dedup();
            let (mut kept, mut smaller, mut compared) = (0, 0, 0);
            for i in 0..sets.len() {
                let set = sets[i];
                while smaller < kept && sets[smaller].len() < set.len() {
                    smaller += 1;
                }
                compared += smaller;
                let redundant =
                    compared <= COMPARISONS && sets[..smaller].iter().any(|other| other.is_subset(set));
                sets[kept] = set;
                kept += usize::from(!redundant);
            }
            sets.truncate(kept);
        }
        self.sets = sets;
        self.close(0, self.sets.len(), VertexSet::below(64 * W))
    }

    #[inline(always)]
    fn reserve(&mut self, end: usize) {
        if self.sets.len() < end {
            self.grow(end);
        }
    }

    /// The search cannot do without its stack, but the lease leaves that much less for the tables.
    #[cold]
    fn grow(&mut self, end: usize) {
        self.sets.resize(end + end / 4 + 48, VertexSet::EMPTY);
        if end > 1 << 12 {
            self.lease.grow_to(size_of_val(&self.sets[..]));
        }
    }

    #[inline(always)]
    fn close(&self, start: usize, end: usize, free: VertexSet<W>) -> Family<W> {
        let mut all = VertexSet::EMPTY;
        for &set in &self.sets[start..end] {
            all |= set;
        }
        Family { start, end, live: all & free, owned: all - free }
    }

    /// The sets of `family`, and room for as many after them.
    #[inline(always)]
    fn with_room(&mut self, family: &Family<W>) -> (&[VertexSet<W>], &mut [VertexSet<W>]) {
        self.reserve(family.end + family.len() + 1);
        let (old, new) = self.sets.split_at_mut(family.end);
        (&old[family.start..], new)
    }

    /// The sets whose free part passes `test`.
    #[inline(always)]
    pub(super) fn keeping(&mut self, family: &Family<W>, test: impl Fn(VertexSet<W>) -> bool) -> Family<W> {
        let (old, new) = self.with_room(family);
        let mut count = 0;
        for &set in old {
            new[count] = set;
            count += usize::from(test(set & family.live));
        }
        self.close(family.end, family.end + count, family.live)
    }

    /// What is left when Breaker takes `picks`.
    #[inline(always)]
    pub(super) fn avoiding(&mut self, family: &Family<W>, picks: VertexSet<W>) -> Family<W> {
        self.keeping(
            family,
            #[inline(always)]
            |set| !set.meets(picks),
        )
    }

    /// What is left when Maker takes `pick`. Only a set that holds it can have become a subset of another.
    #[inline(always)]
    pub(super) fn after_maker(&mut self, family: &Family<W>, pick: usize, switches: &Switches) -> Family<W> {
        let free = family.live.without(pick);
        let (old, new) = self.with_room(family);
        let mut shrunk = 0;
        for &set in old {
            new[shrunk] = set;
            shrunk += usize::from(set.contains(pick));
        }
        let (subsets, others) = new.split_at_mut(shrunk);
        let mut count = 0;
        for &set in old {
            others[count] = set;
            count += usize::from(!set.contains(pick));
        }
        if switches.allow(Technique::Supersets) && shrunk * count <= COMPARISONS {
            for &subset in &*subsets {
                let subset = subset & free;
                let mut supersets = 0u64;
                for &set in &others[..count] {
                    supersets += u64::from(subset.is_subset(set));
                }
                if supersets > 0 {
                    switches.note(Technique::Supersets);
                    let mut kept = 0;
                    for i in 0..count {
                        others[kept] = others[i];
                        kept += usize::from(!subset.is_subset(others[i]));
                    }
                    count = kept;
                }
            }
        }
        self.close(family.end, family.end + shrunk + count, free)
    }
}

#[cfg(test)]
#[test]
fn dropping_supersets_agrees_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Supersets]);
}
