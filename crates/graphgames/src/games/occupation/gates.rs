//! The gate bound: what the waiter keeps by answering each threat.
//!
//! Call some vertices that are on the waiter's frontier and not on the mover's *gates*, and call what the
//! mover can reach without entering a gate the *outside*. If no vertex outside touches two gates, then a
//! move threatens one gate at most, and the waiter takes that gate at once. So the waiter keeps every free
//! vertex that is not outside. A move that threatens nothing needs no answer, so the waiter also gets one
//! of any two such vertices on their own frontier, by taking one when the mover takes the other.

use super::banking::Contest;
use super::board::Board;
use super::zones::Claim;
use crate::graph::VertexSet;

/// A claim of at least `need` for the waiter, if gates give one.
#[inline(always)]
pub(super) fn claim<const W: usize>(
    board: &Board<'_, W>,
    contest: &Contest<W>,
    need: i64,
) -> Option<Claim<W>> {
    let Contest { mover, waiter, free } = *contest;
    let mut gates = waiter.frontier - mover.frontier;
    let mut outside = mover.frontier;
    let mut newly_outside = outside;
    loop {
        outside |= board.fill(newly_outside, (free - gates - outside) | newly_outside);
        let kept = board.weigh(free - outside);
        if kept + board.weigh(waiter.frontier & outside) / 2 < need {
            return None;
        }
        let [once, twice] = board.spread_counted(gates);
        let (threats, forks) = (once & outside, twice & outside);
        if forks.is_empty() {
            let walled = Claim { zone: (free - outside) | threats, gain: kept };
            return add_pairs(board, walled, (waiter.frontier & outside) - threats, need);
        }
        newly_outside = gates_to_drop(board, forks, gates, free - gates - outside);
        gates -= newly_outside;
    }
}

/// One gate of each fork: the one with the least behind it. Any choice would be sound.
#[inline(always)]
fn gates_to_drop<const W: usize>(
    board: &Board<'_, W>,
    forks: VertexSet<W>,
    gates: VertexSet<W>,
    behind: VertexSet<W>,
) -> VertexSet<W> {
    let mut dropped = VertexSet::EMPTY;
    for fork in forks {
        let touched = (board.neighbors(fork) & gates) - dropped;
        if touched.len() > 1 {
            let mut cheapest = (usize::MAX, 0);
            for gate in touched {
                let around = board.neighbors(gate);
                cheapest = cheapest.min((4 * (around & behind).len() + (around & gates).len(), gate));
            }
            dropped = dropped.with(cheapest.1);
        }
    }
    dropped
}

/// Adds the lighter of each two `quiet` vertices, and no more pairs than it takes to reach `need`.
#[inline(always)]
fn add_pairs<const W: usize>(
    board: &Board<'_, W>,
    mut claim: Claim<W>,
    mut quiet: VertexSet<W>,
    need: i64,
) -> Option<Claim<W>> {
    while claim.gain < need {
        let (u, v) = (take_heaviest(board, &mut quiet)?, take_heaviest(board, &mut quiet)?);
        claim = claim.with(VertexSet::single(u).with(v), board.weight(v));
    }
    Some(claim)
}

#[inline(always)]
fn take_heaviest<const W: usize>(board: &Board<'_, W>, set: &mut VertexSet<W>) -> Option<usize> {
    let v =
        if board.is_weighted() { set.into_iter().max_by_key(|&v| board.weight(v))? } else { set.first()? };
    *set = set.without(v);
    Some(v)
}
