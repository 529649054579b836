//! The supply bound: the waiter gets half of the vertices that ever come within their reach.
//!
//! The waiter plays on their present frontier until it is used up, and then on its neighbours. Until
//! this supply is gone they never pass, so they get half of it, rounded down. A neighbour is missed only
//! if the mover takes all the frontier vertices next to it. That is a Maker-Breaker game, in which the
//! potential of Erdős and Selfridge bounds how many are missed. It counts moves, so it needs equal weights,
//! and it pays on dense graphs, where there are no gates.

use super::banking::Contest;
use super::board::Board;
use super::zones::Claim;
use crate::graph::VertexSet;

/// Potentials are in units of `2^-PRECISION`, rounded up.
const PRECISION: usize = 12;

/// A claim of `need` vertices, if half of a player's present `frontier` is enough.
#[inline(always)]
pub(super) fn half_of_frontier<const W: usize>(
    board: &Board<'_, W>,
    frontier: VertexSet<W>,
    need: i64,
    has_the_move: bool,
) -> Option<Claim<W>> {
    if board.is_weighted() {
        return None;
    }
    let mut zone = frontier;
    for _ in 0..frontier.len().checked_sub(2 * need as usize - usize::from(has_the_move))? {
        zone = zone.without(zone.first()?);
    }
    Some(Claim { zone, gain: need })
}

/// A claim of at least `need` for the waiter, if the supply gives one.
#[inline(always)]
pub(super) fn claim<const W: usize>(
    board: &Board<'_, W>,
    contest: &Contest<W>,
    need: i64,
) -> Option<Claim<W>> {
    if board.is_weighted() {
        return None;
    }
    let frontier = contest.waiter.frontier;
    if let Some(claim) = half_of_frontier(board, frontier, need, false) {
        return Some(claim);
    }
    let beyond = (board.spread(frontier) & contest.free) - frontier;
    let supply = (frontier | beyond).len();
    if supply as i64 / 2 < need {
        return None;
    }
    // The potential of the neighbours that can still be missed, before the mover's best first move. From
    // that move on, the waiter's greedy answers keep it from growing.
    let danger = |v: usize| 1 << (PRECISION - (board.neighbors(v) & frontier).len().min(PRECISION));
    let mut potential = 0;
    for v in beyond {
        potential += danger(v);
    }
    let gain_at = |potential: usize| supply.saturating_sub(potential >> PRECISION) as i64 / 2;
    if gain_at(potential) < need {
        return None;
    }
    let mut first_move = 0;
    for u in frontier {
        let mut rise = 0;
        for v in board.neighbors(u) & beyond {
            rise += danger(v);
        }
        first_move = first_move.max(rise);
    }
    let gain = gain_at(potential + first_move);
    (gain >= need).then_some(Claim { zone: frontier | beyond, gain })
}
