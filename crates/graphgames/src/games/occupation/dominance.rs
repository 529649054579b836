//! Dominated moves.
//!
//! Call a vertex *shared* if it is on both frontiers. A shared vertex `d` dominates a move `u` if it is at
//! least as heavy and is next to every other free neighbour of `u` that is not shared. After taking `d`,
//! the mover follows a strategy for taking `u` with the two exchanged. Either player could have taken `d`
//! at any time, and `u` opens no vertex to anyone that `d` does not.

use super::banking::Contest;
use super::board::Board;
use crate::graph::VertexSet;

/// The moves that are worth trying.
#[inline(always)]
pub(super) fn undominated<const W: usize>(board: &Board<'_, W>, contest: &Contest<W>) -> VertexSet<W> {
    let mut kept = contest.mover.frontier;
    for u in contest.mover.frontier {
        // Only a move that is still kept may dominate, so of two equal moves one stays.
        if dominator(board, contest, u, kept.without(u)).is_some() {
            kept = kept.without(u);
        }
    }
    kept
}

/// A vertex of `among` that dominates `u`.
#[inline(always)]
pub(super) fn dominator<const W: usize>(
    board: &Board<'_, W>,
    contest: &Contest<W>,
    u: usize,
    among: VertexSet<W>,
) -> Option<usize> {
    let shared = contest.mover.frontier & contest.waiter.frontier;
    let mut rivals = among & shared;
    for v in (board.neighbors(u) & contest.free) - shared {
        rivals &= board.neighbors(v);
    }
    rivals.into_iter().find(|&d| board.weight(d) >= board.weight(u))
}
