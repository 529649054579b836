//! A matching between the two sides, repaired as the search moves about.

use super::board::{PerVertex, Sides};
use crate::graph::VertexSet;

/// Each vertex's latest mate. Nothing is undone on the way back up: a search below a position only
/// exchanges one maximum matching of a part for another.
pub(super) struct Matching<const W: usize> {
    mates: [PerVertex<u16, W>; 2],
    /// The closer's vertices at each depth of the last search for an alternating path.
    levels: PerVertex<VertexSet<W>, W>,
}

impl<const W: usize> Matching<W> {
    pub(super) fn new() -> Self {
        Self {
            mates: [PerVertex::filled(0), PerVertex::filled(0)],
            levels: PerVertex::filled(VertexSet::EMPTY),
        }
    }

    #[inline(always)]
    pub(super) fn mate(&self, side: usize, v: usize) -> usize {
        self.mates[side & 1][v].into()
    }

    /// The mates of `set`, which is on `side`.
    #[inline(always)]
    pub(super) fn mates(&self, side: usize, set: VertexSet<W>) -> VertexSet<W> {
        let mut mates = VertexSet::EMPTY;
        for v in set {
            mates = mates.with(self.mate(side, v));
        }
        mates
    }

    #[inline(always)]
    fn pair(&mut self, side: usize, spoiler: usize, closer: usize) {
        self.mates[side & 1][spoiler] = closer as u16;
        self.mates[!side & 1][closer] = spoiler as u16;
    }

    /// Flips a shortest alternating path that runs from the unmatched closer's vertices `from`, through
    /// the matched spoiler's vertices `through`, to one of `to`. Returns its ends, the spoiler's first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn augment(
        &mut self,
        sides: Sides<'_, W>,
        from: VertexSet<W>,
        mut through: VertexSet<W>,
        to: VertexSet<W>,
    ) -> Option<(usize, usize)> {
        let (mut depth, mut level) = (0, from);
        let last = loop {
            self.levels[depth] = level;
            let next = sides.of_closer.spread(level);
            if let Some(last) = (next & to).first() {
                break last;
            }
            if !next.meets(through) {
                return None;
            }
            level = self.mates(sides.side, next & through);
            through -= next;
            depth += 1;
        };
        let mut spoiler = last;
        loop {
            let closer = (sides.of_spoiler[spoiler] & self.levels[depth]).first()?;
            let freed = self.mate(sides.side ^ 1, closer);
            self.pair(sides.side, spoiler, closer);
            if depth == 0 {
                return Some((last, closer));
            }
            (spoiler, depth) = (freed, depth - 1);
        }
    }

    /// Makes the matching a maximum one between `spoilers` and `closers`, whatever it was before.
    /// Returns the vertices of each that are left unmatched.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn maximise(
        &mut self,
        sides: Sides<'_, W>,
        spoilers: VertexSet<W>,
        closers: VertexSet<W>,
    ) -> [VertexSet<W>; 2] {
        let mut single = [spoilers, closers];
        for spoiler in spoilers {
            let closer = self.mate(sides.side, spoiler);
            if (sides.of_spoiler[spoiler] & closers).contains(closer)
                && self.mate(sides.side ^ 1, closer) == spoiler
            {
                single = [single[0].without(spoiler), single[1].without(closer)];
            }
        }
        while !single[0].is_empty()
            && let Some((spoiler, closer)) = self.augment(sides, single[1], spoilers - single[0], single[0])
        {
            single = [single[0].without(spoiler), single[1].without(closer)];
        }
        single
    }

    /// Whether adding the spoiler's vertex `extra` to `sets` makes their maximum matchings larger.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_essential(
        &mut self,
        sides: Sides<'_, W>,
        sets: [VertexSet<W>; 2],
        extra: usize,
    ) -> bool {
        let single = self.maximise(sides, sets[0], sets[1]);
        self.augment(sides, single[1], sets[0] - single[0], VertexSet::single(extra)).is_some()
    }

    /// Exchanges a perfect matching of the part with these `spoilers` for one that has the given edge,
    /// which must lie in some perfect matching.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn include(
        &mut self,
        sides: Sides<'_, W>,
        spoilers: VertexSet<W>,
        spoiler: usize,
        closer: usize,
    ) {
        let (from, to) = (self.mate(sides.side, spoiler), self.mate(sides.side ^ 1, closer));
        if from != closer {
            let through = spoilers.without(spoiler).without(to);
            let flipped = self.augment(sides, VertexSet::single(from), through, VertexSet::single(to));
            debug_assert!(flipped.is_some());
            self.pair(sides.side, spoiler, closer);
        }
    }
}
