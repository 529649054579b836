//! The thresholds that Bujtás, Dokyeesun and Klavžar prove for the clique transversal game with `b = 1`.

use super::Side;
use crate::graph::Graph;

/// The threshold and the name of its theorem, if the graph is of one of the four families.
pub(super) fn threshold(graph: &Graph, first: Side) -> Option<(usize, &'static str)> {
    let alice_first = first == Side::Breaker;
    if let Some((spine, leaves)) = as_caterpillar(graph).filter(|_| alice_first) {
        return Some((caterpillar(spine, leaves), "caterpillar formula"));
    }
    if graph.size() < graph.order() {
        return None;
    }
    if let Some(lattice) = graph.as_torus() {
        return Some((torus(lattice.rows, lattice.cols, alice_first), "torus formula"));
    }
    if let Some(lattice) = graph.as_cylinder().filter(|lattice| lattice.cols >= 2) {
        return Some((cylinder(lattice.rows, lattice.cols, alice_first), "cylinder formula"));
    }
    let lattice = graph.as_grid().filter(|lattice| lattice.rows >= 2)?;
    Some((grid(lattice.rows, lattice.cols, alice_first), "grid formula"))
}

/// The length of the spine and the leaves at each of its vertices, if that is the same number, and not 0.
fn as_caterpillar(graph: &Graph) -> Option<(usize, usize)> {
    if graph.size() + 1 != graph.order() {
        return None;
    }
    let on_spine = |v: usize| graph.degree(v) > 1;
    let leaves_at = |v: usize| graph.neighbors(v).filter(|&u| !on_spine(u)).count();
    let mut spine = (0..graph.order()).filter(|&v| on_spine(v));
    let leaves = leaves_at(spine.clone().next()?);
    let regular = spine.all(|v| leaves_at(v) == leaves && graph.degree(v) <= leaves + 2);
    (regular && graph.is_connected()).then(|| (graph.order() / (leaves + 1), leaves))
}

/// Theorem 3.2.
fn caterpillar(spine: usize, leaves: usize) -> usize {
    if spine <= leaves {
        spine
    } else {
        leaves + usize::from(leaves < spine / 2) + usize::from(leaves + 1 < spine / 3)
    }
}

/// Theorem 4.1, for `3 <= n <= m`.
fn torus(n: usize, m: usize, alice_first: bool) -> usize {
    match (n, m) {
        (3, 3) => 1,
        (3, 4) if alice_first => 2,
        (3, _) => 3,
        _ => 4,
    }
}

/// Theorem 4.2, for a cycle on `n` vertices and a path on `m >= 2`.
fn cylinder(n: usize, m: usize, alice_first: bool) -> usize {
    match (n, m) {
        (3, 2) => 2,
        (3, 3..=5) | (4, 2) if alice_first => 2,
        (3, _) | (_, 2) => 3,
        (4, 3..=5) | (5, 3..=4) | (6..=9, 3) if alice_first => 3,
        _ => 4,
    }
}

/// Theorem 4.9, for `2 <= n <= m`.
fn grid(n: usize, m: usize, alice_first: bool) -> usize {
    match (n, m) {
        (2, 2) => 2,
        (2, 3..=5) | (3, 3..=4) if alice_first => 2,
        (2, _) => 3,
        (3, 5..=11) | (4, 4..=7) | (5, 5) if alice_first => 3,
        _ => 4,
    }
}
