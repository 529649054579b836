//! What a deadline settles, for any bias.
//!
//! When Maker has one, a set that lacks more elements than he has picks left is of no use to him, now or
//! later. When Breaker has one, she needs a pick for each of a number of disjoint sets. And since each
//! live pick of hers meets a set, a deadline that allows a pick for every set is no deadline.

use super::{Clock, Family, Search, Side, Technique};
use crate::graph::VertexSet;

impl<const W: usize> Search<'_, W> {
    /// The sets that Maker has the time to fill.
    #[inline(always)]
    pub(super) fn within_reach(&mut self, family: Family<W>, clock: Clock) -> Family<W> {
        match self.terms.allowance(Side::Maker, clock) {
            Some(picks) => self.families.keeping(
                &family,
                #[inline(always)]
                |set| set.len() <= picks,
            ),
            None => family,
        }
    }

    #[inline(always)]
    pub(super) fn relax_deadline(&self, family: &Family<W>, clock: Clock) -> Clock {
        let ample = self.terms.allowance(Side::Breaker, clock).is_some_and(|picks| picks >= family.len());
        if ample && self.switches.allow(Technique::Deadline) { Clock { turns: None, ..clock } } else { clock }
    }

    /// The union of more disjoint sets than Breaker has picks left, if a greedy choice finds that many.
    #[inline(always)]
    pub(super) fn outlasts_deadline(
        &self,
        family: &Family<W>,
        clock: Clock,
        smallest: VertexSet<W>,
    ) -> Option<VertexSet<W>> {
        let mut picks = self.terms.allowance(Side::Breaker, clock)?;
        let (mut covered, mut next) = (smallest, smallest);
        while picks > 0 {
            if !self.switches.allow(Technique::Deadline) {
                return None;
            }
            let mut least = usize::MAX;
            for set in self.families.lacking(family) {
                if !set.meets(covered) && set.len() < least {
                    (next, least) = (set, set.len());
                }
            }
            if least == usize::MAX {
                return None;
            }
            self.switches.note(Technique::Deadline);
            (covered, picks) = (covered | next, picks - 1);
        }
        Some(covered)
    }
}

#[cfg(test)]
#[test]
fn deadlines_agree_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Deadline]);
    super::tests::hold_against_minimax(&[Technique::Zones, Technique::Potential, Technique::Deadline]);
}
