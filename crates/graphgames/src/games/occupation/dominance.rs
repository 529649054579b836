//! Dominated moves.
//!
//! Call a vertex *shared* if it is on both frontiers. A shared vertex `d` dominates a move `u` if it is at
//! least as heavy and is next to every other free neighbour of `u` that is not shared. After taking `d`,
//! the mover follows a strategy for taking `u` with the two exchanged. Either player could have taken `d`
//! at any time, and `u` opens no vertex to anyone that `d` does not.
//!
//! The same exchange shows that a first move `u` is dominated by a free neighbour that is at least as heavy
//! and is next to all the other neighbours of `u`.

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

/// The first moves that are dominated on the empty board. Of two equal ones, the lower is kept.
#[inline(always)]
pub(super) fn dominated_first_moves<const W: usize>(board: &Board<'_, W>) -> VertexSet<W> {
    let mut dominated = VertexSet::EMPTY;
    for u in 0..board.adjacency.order() {
        let mut rivals = board.neighbors(u);
        for v in board.neighbors(u) {
            rivals &= board.neighbors(v).with(v);
        }
        let rank = |v| (board.weight(v), board.neighbors(v).len(), std::cmp::Reverse(v));
        if rivals.into_iter().any(|d| rank(d) > rank(u)) {
            dominated = dominated.with(u);
        }
    }
    dominated
}

/// Those of `dominated` that are sure to stay so for White, once Black has taken `black`.
#[inline(always)]
pub(super) fn dominated_answers<const W: usize>(
    board: &Board<'_, W>,
    dominated: VertexSet<W>,
    black: usize,
) -> VertexSet<W> {
    let closed = board.neighbors(black).with(black);
    dominated - (dominated & closed).into_iter().filter(|&u| board.neighbors(u).is_subset(closed)).collect()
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
