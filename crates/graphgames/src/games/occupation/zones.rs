//! Zones: the part of the board that a proof needs.
//!
//! Every answer comes with a zone of free vertices, and says: "the winner takes this much of the zone,
//! *even if the loser is first given every free vertex outside it*". So when a move is refuted, every
//! other move outside the refutation's zone is refuted with it, since that move is part of the gift. The
//! idea is that of the must-play region in Hex.

use super::banking::Contest;
use super::board::Board;
use crate::graph::VertexSet;

/// The winner takes at least `gain` of `zone`, even if the loser owns all other free vertices.
#[derive(Clone, Copy)]
pub(super) struct Claim<const W: usize> {
    pub(super) zone: VertexSet<W>,
    pub(super) gain: i64,
}

impl<const W: usize> Claim<W> {
    pub(super) const NOTHING: Self = Self { zone: VertexSet::EMPTY, gain: 0 };

    /// The claim from before the winner took or banked `vertices`, which weigh `weight`.
    #[inline(always)]
    pub(super) fn with(self, vertices: VertexSet<W>, weight: i64) -> Self {
        Self { zone: self.zone | vertices, gain: self.gain + weight }
    }
}

/// Whether the mover takes as much as was asked, and the claim of whichever player has their way.
#[derive(Clone, Copy)]
pub(super) struct Verdict<const W: usize> {
    pub(super) mover_wins: bool,
    pub(super) claim: Claim<W>,
}

/// The waiter's claims against the moves that have been tried in one position.
pub(super) struct Refutations<const W: usize> {
    /// The vertices that lie in every zone. A move anywhere else is refuted.
    pub(super) open: VertexSet<W>,
    /// The vertices that lie in some zone.
    needed: VertexSet<W>,
    least_gain: i64,
}

impl<const W: usize> Refutations<W> {
    pub(super) fn new(contest: &Contest<W>) -> Self {
        Self { open: contest.free, needed: VertexSet::EMPTY, least_gain: i64::MAX }
    }

    /// Notes the waiter's claim in the position after a move. Its zone never holds that move.
    pub(super) fn add(&mut self, claim: Claim<W>) {
        self.open &= claim.zone;
        self.needed |= claim.zone;
        self.least_gain = self.least_gain.min(claim.gain);
    }

    /// The waiter's claim, once no move is open but dominated ones, which `dominators` stand for.
    ///
    /// Give the mover all that is outside the result's zone. That is outside every refutation's zone,
    /// so each still stands. The gift opens new moves, but none on an open vertex, whose free neighbours
    /// are kept in the zone. And a dominated move stays so, since its dominator is still free.
    #[inline(always)]
    pub(super) fn claim(
        &self,
        board: &Board<'_, W>,
        contest: &Contest<W>,
        dominators: VertexSet<W>,
    ) -> Claim<W> {
        let approaches = board.spread(self.open - contest.mover.frontier) & contest.free;
        Claim { zone: self.needed | approaches | dominators, gain: self.least_gain }
    }
}
