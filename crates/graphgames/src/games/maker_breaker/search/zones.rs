//! The part of the board that a win used, and the replies that it leaves open.
//!
//! A zone for a player means that they still win if the opponent is given every free element outside it.
//! So when a pick is refuted within a zone, every other pick outside that zone is refuted too, with
//! the same clock. Once no pick is left, the union of the zones is a zone for the position: whatever the
//! loser picks lies outside one of them. This holds for both players, every bias and every objective,
//! but Breaker's zones are not kept when Maker has a deadline, since sets are then dropped for their size.

use super::{Clock, Family, Search, Side, Technique};
use crate::engine::DATA_BITS;
use crate::graph::VertexSet;

/// Of the bits of data in a table entry, these hold the zone and the last holds the winner.
const ZONE_BITS: usize = DATA_BITS as usize - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict<const W: usize> {
    pub(super) winner: Side,
    pub(super) zone: VertexSet<W>,
}

impl<const W: usize> Verdict<W> {
    #[inline(always)]
    pub(super) fn maker(zone: VertexSet<W>) -> Self {
        Self { winner: Side::Maker, zone }
    }

    #[inline(always)]
    pub(super) fn breaker(zone: VertexSet<W>) -> Self {
        Self { winner: Side::Breaker, zone }
    }

    #[inline(always)]
    pub(super) fn with(self, more: VertexSet<W>) -> Self {
        Self { zone: self.zone | more, ..self }
    }
}

/// What is known of the picks of the player to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct MustPlay<const W: usize> {
    /// Every pick outside this loses.
    pub(super) open: VertexSet<W>,
    /// The turn loses unless one of its picks is in here, and that one may as well come first.
    pub(super) urgent: VertexSet<W>,
    /// A zone for both of those claims.
    pub(super) zone: VertexSet<W>,
}

impl<const W: usize> MustPlay<W> {
    #[inline(always)]
    pub(super) fn anywhere(live: VertexSet<W>) -> Self {
        Self { open: live, urgent: live, zone: VertexSet::EMPTY }
    }

    #[inline(always)]
    pub(super) fn candidates(&self) -> VertexSet<W> {
        self.open & self.urgent
    }

    /// The one candidate, if the others have been ruled out.
    #[inline(always)]
    pub(super) fn only_move(&self) -> Option<usize> {
        self.candidates().first().filter(|_| self.candidates().len() == 1 && !self.zone.is_empty())
    }

    #[inline(always)]
    pub(super) fn refute(&mut self, pick: usize, zone: VertexSet<W>) {
        self.open = self.open.without(pick) & zone;
        self.zone |= zone;
    }
}

impl<const W: usize> Search<'_, W> {
    /// The zone that may be relied on of a `verdict` on a child of `family`.
    #[inline(always)]
    pub(super) fn refuting_zone(
        &self,
        verdict: Verdict<W>,
        family: &Family<W>,
        clock: Clock,
    ) -> VertexSet<W> {
        let unkept = verdict.winner == Side::Breaker && self.terms.hurries(Side::Maker, clock);
        if unkept || !self.switches.allow(Technique::Zones) { family.live } else { verdict.zone }
    }

    /// Calls `visit` with each live element and its bit in a table entry. The elements come in increasing
    /// order, or as listed from `order` on. Where there are too many, neighbours share a bit, which can
    /// only enlarge a zone.
    #[inline(always)]
    fn for_each_bit(&self, live: VertexSet<W>, order: Option<usize>, mut visit: impl FnMut(usize, usize)) {
        let count = live.len();
        let shift =
            if count <= ZONE_BITS { 0 } else { count.div_ceil(ZONE_BITS).next_power_of_two().ilog2() };
        match order {
            Some(start) => {
                for (rank, &element) in self.listed[start..start + count].iter().enumerate() {
                    visit(element as usize, rank >> shift);
                }
            }
            None => {
                for (rank, element) in live.into_iter().enumerate() {
                    visit(element, rank >> shift);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn pack(&self, verdict: Verdict<W>, live: VertexSet<W>, order: Option<usize>) -> u64 {
        let mut packed = u64::from(verdict.winner == Side::Maker) << ZONE_BITS;
        if verdict.zone == live {
            return packed | ((1 << ZONE_BITS) - 1);
        }
        self.for_each_bit(live, order, |element, bit| {
            packed |= u64::from(verdict.zone.contains(element)) << bit
        });
        packed
    }

    #[inline(always)]
    pub(super) fn unpack(&self, packed: u64, live: VertexSet<W>, order: Option<usize>) -> Verdict<W> {
        let winner = if packed >> ZONE_BITS == 1 { Side::Maker } else { Side::Breaker };
        if packed.trailing_ones() as usize >= ZONE_BITS {
            return Verdict { winner, zone: live };
        }
        let mut zone = VertexSet::EMPTY;
        self.for_each_bit(live, order, |element, bit| {
            zone.0[element / 64 % W] |= (packed >> bit & 1) << (element % 64)
        });
        Verdict { winner, zone }
    }
}

#[cfg(test)]
#[test]
fn zones_agree_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Zones]);
}
