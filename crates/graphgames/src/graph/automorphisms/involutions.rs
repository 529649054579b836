//! Automorphisms that swap the vertices in pairs, which is what a mirror strategy needs.
//!
//! Two partitions are refined side by side, and the map takes each cell of the first to the same cell of
//! the second. To pair `v` with `w`, the first singles out `v` and then `w`, and the second `w` and then `v`.

use super::network::{Candidate, Network};
use super::partition::Partition;
use crate::graph::{Effort, GaveUp};

/// A vertex with the partners that are still to be tried for it.
struct Choice {
    cell: usize,
    mark: usize,
    vertex: u32,
    partners: Vec<u32>,
}

/// Adds involutions without a fixed point to `found`, until there are `most`.
pub(super) fn find(
    network: &Network,
    most: usize,
    found: &mut Vec<Vec<usize>>,
    effort: &mut Effort<'_>,
) -> Result<(), GaveUp> {
    let mut left = Partition::new(network, effort)?;
    if (0..network.points).any(|v| left.span(left.cell_of[v] as usize).len() % 2 == 1) {
        return Ok(());
    }
    let (mut right, mut candidate) = (left.clone(), Candidate::new(network));
    let mut path: Vec<Choice> = Vec::new();
    while found.len() < most {
        if let Some(cell) = left.first_open_cell(path.last().map_or(0, |choice| choice.cell)) {
            let partners = right.row[right.span(cell)].to_vec();
            effort.spend(partners.len())?;
            path.push(Choice { cell, mark: left.mark(), vertex: left.row[cell], partners });
        } else {
            let mut steps = 0;
            let moves =
                candidate.try_map(left.row.iter().copied().zip(right.row.iter().copied()), &mut steps);
            let image = moves.map(|moves| super::expand(network.points, &moves));
            found.extend(
                image.filter(|image| (0..image.len()).all(|v| image[v] != v && image[image[v]] == v)),
            );
            effort.spend(steps)?;
        }
        loop {
            let Some(choice) = path.last_mut() else { return Ok(()) };
            left.undo(choice.mark);
            right.undo(choice.mark);
            let Some(partner) = choice.partners.pop() else {
                path.pop();
                continue;
            };
            if partner != choice.vertex
                && send(&mut left, &mut right, (choice.vertex, partner), network.points, effort)?
                && send(&mut left, &mut right, (partner, choice.vertex), network.points, effort)?
            {
                break;
            }
        }
    }
    Ok(())
}

/// Makes the map take `v` to `image`. Returns false if no involution without a fixed point is then left.
fn send(
    left: &mut Partition<'_>,
    right: &mut Partition<'_>,
    (v, image): (u32, u32),
    points: usize,
    effort: &mut Effort<'_>,
) -> Result<bool, GaveUp> {
    if left.cell_of[v as usize] != right.cell_of[image as usize] {
        return Ok(false);
    }
    let (mark, mut trace) = (left.mark(), Vec::new());
    left.single_out(v, effort, |step| {
        trace.push(step);
        true
    })?;
    let mut trace = trace.into_iter();
    let can_swap = |u: usize, w: usize, right: &Partition<'_>| u != w && left.cell_of[w] == right.cell_of[u];
    Ok(right.single_out(image, effort, |step| trace.next() == Some(step))?
        && left.mark() == right.mark()
        && left
            .singled_since(mark)
            .all(|at| at >= points || can_swap(left.row[at] as usize, right.row[at] as usize, right)))
}
