//! A pairing strategy that keeps a player out of all their traps.
//!
//! Give each trap two of its free neighbours, no neighbour to two traps. In a bipartite region only the
//! opponent can take them, and when they take the first of a pair, the player takes its trap. So a trap
//! is only ever entered while a neighbour is free, and the path does not end there.
//!
//! The closer can do this and keep to maximum matchings too. If the edge to the trap is in none, the trap
//! is in a part that the path has left behind for good.

use super::board::{PerVertex, Rows};
use crate::graph::VertexSet;

/// Whether each of `traps` can have two of `guards` to itself. `rows` has the neighbours of the traps.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn has_pairing<const W: usize>(rows: &Rows<W>, traps: VertexSet<W>, guards: VertexSet<W>) -> bool {
    let needed = 2 * traps.len();
    needed <= guards.len() && needed <= (rows.spread(traps) & guards).len() && assign_all(rows, traps, guards)
}

fn assign_all<const W: usize>(rows: &Rows<W>, traps: VertexSet<W>, guards: VertexSet<W>) -> bool {
    let mut pairing = Pairing { rows, idle: guards, wards: PerVertex::filled(0) };
    traps.into_iter().all(|trap| (0..2).all(|_| pairing.add_guard(trap, &mut { guards })))
}

struct Pairing<'b, const W: usize> {
    rows: &'b Rows<W>,
    idle: VertexSet<W>,
    /// The trap of each guard that is not idle.
    wards: PerVertex<u16, W>,
}

impl<const W: usize> Pairing<'_, W> {
    /// Finds `trap` one more guard, if need be by finding another trap a replacement among `untried`.
    fn add_guard(&mut self, trap: usize, untried: &mut VertexSet<W>) -> bool {
        if let Some(guard) = (self.rows[trap] & self.idle).first() {
            self.idle = self.idle.without(guard);
            self.wards[guard] = trap as u16;
            return true;
        }
        let candidates = self.rows[trap] & *untried;
        *untried -= candidates;
        for guard in candidates {
            let ward = usize::from(self.wards[guard]);
            if ward != trap && self.add_guard(ward, untried) {
                self.wards[guard] = trap as u16;
                return true;
            }
        }
        false
    }
}
