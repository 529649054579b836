//! Mirroring. If an automorphism without fixed points is its own inverse, keeps the free vertices and
//! exchanges the frontiers, then the waiter can answer each move with its image, and takes half.

use super::banking::Contest;
use super::zones::Claim;
use crate::games::voronoi::symmetry::Symmetry;

/// A claim of at least `need` for the waiter, if a mirror gives one. The free vertices weigh `stake`.
#[inline(always)]
pub(super) fn claim<const W: usize>(
    symmetry: &Symmetry,
    contest: &Contest<W>,
    stake: i64,
    need: i64,
) -> Option<Claim<W>> {
    let Contest { mover, waiter, free } = *contest;
    let mirrored = stake / 2 >= need
        && mover.frontier.len() == waiter.frontier.len()
        && (symmetry.mirrors.iter())
            .any(|mirror| mirror.maps_into(mover.frontier, waiter.frontier) && mirror.maps_into(free, free));
    mirrored.then_some(Claim { zone: free, gain: stake / 2 })
}
