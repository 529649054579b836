//! Trees: a path on a line, a caterpillar along its spine, and any other hanging from its centre.

use super::{scatter, walk};
use crate::draw::geometry::{Frame, Point, point};
use crate::graph::Graph;

/// A longer path winds back and forth.
const LONGEST_LINE: usize = 24;
/// The least distance between two vertices on one level.
const GAP: f64 = 0.9;

pub(super) fn layout(graph: &Graph) -> Option<Vec<Point>> {
    graph.is_tree().then(|| path(graph).or_else(|| caterpillar(graph)).unwrap_or_else(|| hanging(graph)))
}

fn path(tree: &Graph) -> Option<Vec<Point>> {
    let order = tree.order();
    let line = walk(tree, (0..order).find(|&v| tree.degree(v) < 2)?, |_| true);
    let width = if order <= LONGEST_LINE { order } else { (2 * order).isqrt().max(10) };
    let place = |(i, &v): (usize, &usize)| {
        let (row, step) = (i / width, i % width);
        (v, point(if row % 2 == 0 { step } else { width - 1 - step } as f64, row as f64))
    };
    (line.len() == order).then(|| scatter(order, line.iter().enumerate().map(place)))
}

/// A tree whose inner vertices form a path of four or more, each with leaves.
fn caterpillar(tree: &Graph) -> Option<Vec<Point>> {
    let inner = |v: usize| tree.degree(v) > 1;
    let end =
        (0..tree.order()).find(|&v| inner(v) && tree.neighbors(v).filter(|&u| inner(u)).count() == 1)?;
    let spine = walk(tree, end, inner);
    let (mut placed, mut left) = (Vec::new(), 0.0);
    for &v in &spine {
        let leaves: Vec<usize> = tree.neighbors(v).filter(|&u| !inner(u)).collect();
        if leaves.is_empty() {
            return None;
        }
        let width = (leaves.len() - 1) as f64 * GAP;
        placed.push((v, point(left + width / 2.0, 0.0)));
        placed.extend(leaves.iter().enumerate().map(|(i, &u)| (u, point(left + i as f64 * GAP, 1.2))));
        left += width + 1.1;
    }
    (spine.len() > 3 && placed.len() == tree.order()).then(|| scatter(tree.order(), placed))
}

/// Reingold and Tilford's tidy drawing: subtrees are pushed together until their outlines meet, and a
/// parent stands midway above its children.
fn hanging(tree: &Graph) -> Vec<Point> {
    let order = tree.order();
    let farthest = |v: usize| tree.breadth_first([v]).1[order - 1] as usize;
    let (one, other) = (tree.distances_from(farthest(0)), tree.distances_from(farthest(farthest(0))));
    let root = (0..order).min_by_key(|&v| one[v].max(other[v])).unwrap_or(0);
    let (depth, downwards) = tree.breadth_first([root]);
    let children = |v: usize| {
        let depth = &depth;
        tree.neighbors(v).filter(move |&u| depth[u] > depth[v])
    };
    // The leftmost and rightmost place on each level of a subtree, relative to its root.
    let mut outlines: Vec<Vec<(f64, f64)>> = vec![Vec::new(); order];
    let mut offset = vec![0.0; order];
    for v in downwards.iter().rev().map(|&v| v as usize) {
        let (mut joint, mut last): (Vec<(f64, f64)>, f64) = (Vec::new(), 0.0);
        for child in children(v) {
            let outline = std::mem::take(&mut outlines[child]);
            last = joint.iter().zip(&outline).map(|(old, new)| old.1 + GAP - new.0).fold(0.0, f64::max);
            offset[child] = last;
            for (level, &(low, high)) in outline.iter().enumerate() {
                match joint.get_mut(level) {
                    Some(known) => known.1 = high + last,
                    None => joint.push((low + last, high + last)),
                }
            }
        }
        children(v).for_each(|child| offset[child] -= last / 2.0);
        let centred = joint.iter().map(|&(low, high)| (low - last / 2.0, high - last / 2.0));
        outlines[v] = std::iter::once((0.0, 0.0)).chain(centred).collect();
    }
    let mut points = vec![Point::default(); order];
    for v in downwards.iter().map(|&v| v as usize) {
        children(v).for_each(|child| points[child] = points[v] + point(offset[child], 1.0));
    }
    // Levels draw apart in a wide tree, or its edges would lie flat.
    let size = Frame::around(points.iter().copied()).size();
    let level = (size.x / size.y / 3.5).max(1.05);
    points.iter().map(|p| point(p.x, p.y * level)).collect()
}
