//! Named families of graphs. Their numberings and the meaning of a seed never change.
//!
//! Every function checks the order and the size against the limits before it allocates.

use super::operations::{cartesian, corona, strong};
use super::{Graph, Limits, Random, check_limits};
use crate::error::{Error, Result};

/// The number of pairs among `count` things.
pub(super) fn pairs(count: u128) -> u128 {
    count.saturating_mul(count.saturating_sub(1)) / 2
}

/// Refuses a family whose order would not even fit in the count that `check_limits` prints.
fn checked_order(order: Option<u128>) -> Result<u128> {
    order.ok_or_else(|| {
        let Limits { order, name, .. } = Limits::in_force();
        Error::too_large(format!("the graph is far past {name} of {order} vertices"))
            .with_hint("use a smaller graph")
    })
}

/// Checks a board of `rows * cols` cells, before its factors are built.
fn check_board(rows: usize, cols: usize, size: impl FnOnce(u128, u128) -> u128) -> Result<()> {
    let (rows, cols) = (rows as u128, cols as u128);
    check_limits(rows * cols, 0)?;
    check_limits(rows.max(cols), size(rows, cols))
}

fn lattice_edges(rows: u128, cols: u128) -> u128 {
    rows * cols.saturating_sub(1) + cols * rows.saturating_sub(1)
}

pub(crate) fn empty(order: usize) -> Result<Graph> {
    Graph::from_edges(order, [])
}

pub(crate) fn path(order: usize) -> Result<Graph> {
    Graph::from_edges(order, (1..order).map(|v| (v - 1, v)))
}

pub(crate) fn cycle(order: usize) -> Result<Graph> {
    if order < 3 {
        return Err(Error::refused(format!("a cycle has at least 3 vertices, not {order}")));
    }
    Graph::from_edges(order, (0..order).map(|v| (v, (v + 1) % order)))
}

pub(crate) fn complete(order: usize) -> Result<Graph> {
    check_limits(order as u128, pairs(order as u128))?;
    Graph::from_edges(order, (0..order).flat_map(|v| (0..v).map(move |u| (u, v))))
}

/// The centre is 0.
pub(crate) fn star(leaves: usize) -> Result<Graph> {
    check_limits(leaves as u128 + 1, leaves as u128)?;
    Graph::from_edges(leaves + 1, (1..=leaves).map(|v| (0, v)))
}

/// The hub is 0, and the rim follows in order.
pub(crate) fn wheel(rim: usize) -> Result<Graph> {
    if rim < 3 {
        return Err(Error::refused(format!("the rim of a wheel has at least 3 vertices, not {rim}")));
    }
    check_limits(rim as u128 + 1, 2 * rim as u128)?;
    Graph::from_edges(rim + 1, (1..=rim).flat_map(|v| [(0, v), (v, v % rim + 1)]))
}

/// Numbered part by part.
pub(crate) fn multipartite(parts: &[usize]) -> Result<Graph> {
    let order = parts.iter().map(|&part| part as u128).sum();
    check_limits(order, 0)?;
    check_limits(order, pairs(order) - parts.iter().map(|&part| pairs(part as u128)).sum::<u128>())?;
    let ranges = parts.iter().scan(0, |end, &part| {
        *end += part;
        Some(*end - part..*end)
    });
    let edges = ranges.flat_map(|part| part.clone().flat_map(move |v| (0..part.start).map(move |u| (u, v))));
    Graph::from_edges(order as usize, edges)
}

pub(crate) fn grid(rows: usize, cols: usize) -> Result<Graph> {
    check_board(rows, cols, lattice_edges)?;
    cartesian(&path(rows)?, &path(cols)?)
}

/// A row for each vertex of the cycle.
pub(crate) fn cylinder(around: usize, along: usize) -> Result<Graph> {
    check_board(around, along, |rows, cols| lattice_edges(rows, cols) + cols)?;
    cartesian(&cycle(around)?, &path(along)?)
}

pub(crate) fn torus(rows: usize, cols: usize) -> Result<Graph> {
    check_board(rows, cols, |rows, cols| 2 * rows * cols)?;
    cartesian(&cycle(rows)?, &cycle(cols)?)
}

pub(crate) fn rook(rows: usize, cols: usize) -> Result<Graph> {
    check_board(rows, cols, |rows, cols| rows * pairs(cols) + cols * pairs(rows))?;
    cartesian(&complete(rows)?, &complete(cols)?)
}

pub(crate) fn king(rows: usize, cols: usize) -> Result<Graph> {
    let diagonals = |rows: u128, cols: u128| 2 * rows.saturating_sub(1) * cols.saturating_sub(1);
    check_board(rows, cols, |rows, cols| lattice_edges(rows, cols) + diagonals(rows, cols))?;
    strong(&path(rows)?, &path(cols)?)
}

/// Two vertices are adjacent when their numbers differ in one bit.
pub(crate) fn hypercube(dimension: usize) -> Result<Graph> {
    let order = checked_order((dimension < 100).then(|| 1 << dimension))?;
    check_limits(order, order * dimension as u128 / 2)?;
    let edges = (0..order as usize).flat_map(|v| (0..dimension).map(move |bit| (v, v ^ (1 << bit))));
    Graph::from_edges(order as usize, edges.filter(|(u, v)| u < v))
}

/// The spine comes first, and then the `leaves` leaves of each of its vertices in turn.
pub(crate) fn caterpillar(spine: usize, leaves: usize) -> Result<Graph> {
    check_limits(spine as u128 * (leaves as u128 + 1), 0)?;
    corona(&path(spine)?, &empty(leaves)?)
}

/// Numbered level by level. `height` counts edges, so height 0 is one vertex.
pub(crate) fn kary_tree(children: usize, height: usize) -> Result<Graph> {
    let order = checked_order(match children as u128 {
        0 => Some(1),
        1 => Some(height as u128 + 1),
        k => (0..height).try_fold(1u128, |order, _| order.checked_mul(k)?.checked_add(1)),
    })?;
    check_limits(order, 0)?;
    Graph::from_edges(order as usize, (1..order as usize).map(|v| ((v - 1) / children, v)))
}

/// Each vertex `v` is adjacent to `v + step` and `v - step`, modulo the order.
pub(crate) fn circulant(order: usize, steps: &[i64]) -> Result<Graph> {
    check_limits(order as u128, 0)?;
    let mut jumps = Vec::new();
    for &step in steps {
        let jump = step.rem_euclid(order.max(1) as i64) as usize;
        if jump == 0 {
            return Err(Error::refused(format!("a step of {step} on {order} vertices makes loops"))
                .with_hint("use steps that are not multiples of the number of vertices"));
        }
        jumps.push(jump.min(order - jump));
    }
    jumps.sort_unstable();
    jumps.dedup();
    let starts = |jump: usize| if 2 * jump == order { jump } else { order };
    check_limits(0, jumps.iter().map(|&jump| starts(jump) as u128).sum())?;
    let edges = jumps.iter().flat_map(|&jump| (0..starts(jump)).map(move |v| (v, (v + jump) % order)));
    Graph::from_edges(order, edges)
}

/// The outer cycle is 0 to 4, and `v + 5` is the inner neighbour of `v`.
pub(crate) fn petersen() -> Result<Graph> {
    Graph::from_edges(10, (0..5).flat_map(|v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)]))
}

/// The ways to write `total` as an ordered sum of `parts` numbers, none negative.
fn compositions(total: u128, parts: u128) -> Option<u128> {
    (1..parts).try_fold(1u128, |count, i| Some(count.checked_mul(total.checked_add(i)?)? / i))
}

/// The vertices of `simplex(n)` in order: the vectors of `n + 1` numbers with sum `n * n`, sorted.
pub(crate) fn simplex_points(n: usize) -> impl Iterator<Item = Vec<usize>> {
    let mut first = vec![0; n + 1];
    first[n] = n * n;
    std::iter::successors(Some(first), move |point| {
        let last = (1..=n).rfind(|&i| point[i] > 0)?;
        let mut next = point.clone();
        next[last - 1] += 1;
        next[last] = 0;
        next[n] = point[last] - 1;
        Some(next)
    })
}

/// The occupation paper's V_n, with `corner_weight` on the points that have one nonzero coordinate.
pub(crate) fn simplex(n: usize, corner_weight: i64) -> Result<Graph> {
    let (total, parts) = (n as u128 * n as u128, n as u128 + 1);
    let order = checked_order(compositions(total, parts))?;
    check_limits(order, 0)?;
    check_limits(order, pairs(parts) * checked_order(compositions(total.saturating_sub(1), parts))?)?;
    // Within the limits a coordinate fits in a byte and a point in a word, whose order is the points' own.
    let unit = |i: usize| 1u64 << (8 * (n - i));
    let (mut codes, mut weights) = (Vec::new(), Vec::new());
    for point in simplex_points(n) {
        codes.push(point.iter().enumerate().map(|(i, &x)| x as u64 * unit(i)).sum::<u64>());
        weights.push(if point.contains(&(n * n)) { corner_weight } else { 1 });
    }
    let codes = &codes;
    let edges = (0..=n).flat_map(|from| (0..from).map(move |to| (from, to))).flat_map(|(from, to)| {
        // Moving one unit keeps the order of the points, so one scan finds all the images.
        let mut image = 0;
        (0..codes.len()).filter(move |&v| codes[v] & (0xff * unit(from)) != 0).map(move |v| {
            while codes[image] != codes[v] - unit(from) + unit(to) {
                image += 1;
            }
            (v, image)
        })
    });
    Graph::from_edges(codes.len(), edges)?.with_weights(weights)
}

/// A labelled tree, each as likely as any other, decoded from a random Prüfer sequence.
pub(crate) fn random_tree(order: usize, seed: u64) -> Result<Graph> {
    check_limits(order as u128, 0)?;
    if order < 2 {
        return empty(order);
    }
    let sequence = || {
        let mut random = Random::new(seed);
        (2..order).map(move |_| random.below(order))
    };
    let mut children = vec![0u32; order];
    sequence().for_each(|v| children[v] += 1);
    let (mut scan, mut freed) = (0, None);
    let edges = sequence().chain([order - 1]).map(move |parent| {
        let leaf = freed.take().unwrap_or_else(|| {
            while children[scan] != 0 {
                scan += 1;
            }
            scan += 1;
            scan - 1
        });
        children[parent] = children[parent].saturating_sub(1);
        freed = (children[parent] == 0 && parent < scan).then_some(parent);
        (leaf, parent)
    });
    Graph::from_edges(order, edges)
}

/// Each pair is an edge with probability `numerator / denominator`.
///
/// The gaps between edges are drawn, so the time is linear in the size. The arithmetic is in fixed
/// point, so a seed gives the same graph on every machine.
pub(crate) fn random(order: usize, (numerator, denominator): (i64, i64), seed: u64) -> Result<Graph> {
    if denominator < 1 || !(0..=denominator).contains(&numerator) {
        return Err(Error::refused("the probability of an edge must be between 0 and 1")
            .with_hint("write it like 0.3 or 1/3"));
    }
    check_limits(order as u128, 0)?;
    let (numerator, denominator) = (numerator as u128, denominator as u128);
    check_limits(0, pairs(order as u128) * numerator / denominator)?;
    if numerator == 0 {
        return empty(order);
    }
    // `misses[i] / 2^64` is the chance that `2^i` pairs in a row are not edges.
    let miss = ((denominator - numerator) << 64) / denominator;
    let misses: Vec<u128> =
        std::iter::successors(Some(miss), |&m| Some((m * m) >> 64)).take(56).take_while(|&m| m > 0).collect();
    let mut random = Random::new(seed);
    let (mut u, mut v) = (0u64, 1u64);
    let edges = std::iter::from_fn(|| {
        let (draw, mut chance) = (u128::from(random.word()), 1u128 << 64);
        for (i, &miss) in misses.iter().enumerate().rev() {
            if (chance * miss) >> 64 > draw {
                chance = (chance * miss) >> 64;
                u += 1 << i;
            }
        }
        while u >= v && v < order as u64 {
            u -= v;
            v += 1;
        }
        u += 1;
        (v < order as u64).then(|| (u as usize - 1, v as usize))
    });
    Graph::from_edges(order, edges)
}
