//! A position as the search sees it, and the banking of vertices that only one player can reach.
//!
//! Everything in this folder rests on one fact: **a further vertex never hurts its owner**, nor does having
//! the move. A player with more can follow a strategy for less, and take any vertex at all whenever it
//! calls for one that they have already.

use super::board::Board;
use crate::graph::VertexSet;

/// One player's part of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Side<const W: usize> {
    /// Vertices that have been taken or banked.
    pub(super) held: VertexSet<W>,
    /// The free neighbours of `held`.
    pub(super) frontier: VertexSet<W>,
}

/// A position after both first moves. It does not say which player is Black, since nothing depends on that.
#[derive(Clone, Copy)]
pub(super) struct Contest<const W: usize> {
    pub(super) mover: Side<W>,
    pub(super) waiter: Side<W>,
    pub(super) free: VertexSet<W>,
}

impl<const W: usize> Contest<W> {
    #[inline(always)]
    pub(super) fn new(board: &Board<'_, W>, mover: VertexSet<W>, waiter: VertexSet<W>) -> Self {
        let free = board.adjacency.vertices() - mover - waiter;
        let side = |held| Side { held, frontier: board.spread(held) & free };
        Self { mover: side(mover), waiter: side(waiter), free }
    }

    /// The position after the mover takes `v`, in which the players have changed places.
    #[inline(always)]
    pub(super) fn after(&self, board: &Board<'_, W>, v: usize) -> Self {
        let free = self.free.without(v);
        Self {
            mover: Side { held: self.waiter.held, frontier: self.waiter.frontier & free },
            waiter: Side {
                held: self.mover.held.with(v),
                frontier: (self.mover.frontier | board.neighbors(v)) & free,
            },
            free,
        }
    }

    /// Hands each player the free vertices that the other cannot reach.
    ///
    /// Sound because they are whole components of the free vertices: their owner can leave them to the
    /// end, and a move there is a pass, which never helps. Afterwards both players can move, or neither.
    #[inline(always)]
    pub(super) fn banked(&self, board: &Board<'_, W>) -> Self {
        let movers = board.fill(self.mover.frontier, self.free);
        let waiters = board.fill(self.waiter.frontier, self.free);
        let free = movers & waiters;
        Self {
            mover: Side { held: self.mover.held | (movers - free), frontier: self.mover.frontier & free },
            waiter: Side { held: self.waiter.held | (waiters - free), frontier: self.waiter.frontier & free },
            free,
        }
    }
}
