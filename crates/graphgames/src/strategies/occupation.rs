//! White's strategy in Section 4 of Shapovalov's "Occupation games on graphs".

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Plan, Setup, Turn};
use crate::engine::{Halt, Move, Player};
use crate::graph::Graph;

/// `simplex(n)`, whatever its numbering.
struct Simplex {
    n: usize,
    /// The distance from each corner to each vertex, which is n² less the vertex's coordinate.
    distance: Vec<Vec<u32>>,
}

impl Simplex {
    fn recognise(graph: &Graph) -> Option<Self> {
        let n = (0..graph.order()).map(|v| graph.degree(v)).min().filter(|n| (1..8).contains(n))?;
        let corners: Vec<_> = (0..graph.order()).filter(|&v| graph.degree(v) == n).collect();
        let points = (1..=n).fold(1, |count, i| count * (n * n + i) / i);
        if corners.len() != n + 1 || graph.order() != points || !graph.is_connected() {
            return None;
        }
        let distance: Vec<_> = corners.into_iter().map(|corner| graph.distances_from(corner)).collect();
        let (side, mut seen) = ((n * n) as u32, FxHashSet::default());
        // Distinct points differ by at most 1 in each coordinate along an edge, so the edges that move one
        // unit are all there if their number is right.
        let fits = (0..graph.order()).all(|v| {
            let point: Option<Vec<_>> = distance.iter().map(|from| side.checked_sub(from[v])).collect();
            point.is_some_and(|point| {
                point.iter().sum::<u32>() == side
                    && graph.degree(v) == n * point.iter().filter(|&&x| x > 0).count()
                    && graph
                        .neighbors(v)
                        .all(|u| distance.iter().filter(|from| from[u] != from[v]).count() == 2)
                    && seen.insert(point)
            })
        });
        fits.then_some(Self { n, distance })
    }

    /// Whether `reply` gives up n of one coordinate of `opening` and gains 1 in each of the others.
    fn answers(&self, opening: Move, reply: Move) -> bool {
        self.distance.iter().filter(|from| from[reply] + 1 == from[opening]).count() == self.n
    }

    /// The corners to which White's first vertex is nearer than Black's.
    fn claimed(&self, turn: &Turn<'_>) -> impl Iterator<Item = usize> {
        let ahead = |from: &[u32]| matches!(turn.moves, &[black, white, ..] if from[white] < from[black]);
        (0..=self.n).filter(move |&corner| ahead(&self.distance[corner]))
    }

    /// A claimed corner that White does not hold and to which Black has just come nearer, with White's
    /// distance from it.
    fn threatened(&self, turn: &Turn<'_>) -> Option<(usize, u32)> {
        let (&last, before) = turn.moves.split_last().filter(|_| turn.movers.last() == Some(&Player::Max))?;
        self.claimed(turn).find_map(|corner| {
            let from = &self.distance[corner];
            let nearest = |player| {
                before
                    .iter()
                    .zip(turn.movers)
                    .filter(|&(_, &mover)| mover == player)
                    .map(|(&v, _)| from[v])
                    .min()
            };
            let nearer = from[last] < nearest(Player::Max)?;
            Some((corner, nearer.then(|| nearest(Player::Min)).flatten().filter(|&white| white > 0)?))
        })
    }
}

/// White starts nearer to n of the corners, and whenever Black steps towards one of them, so does White.
pub(super) fn stay_ahead(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let simplex = Rc::new(Simplex::recognise(setup.graph).ok_or_else(|| setup.refuse("simplex(n)"))?);
    let known = simplex.clone();
    let wanted = move |turn: &Turn<'_>| match (turn.moves, simplex.threatened(turn)) {
        (&[opening], _) => turn.legal_where(|v| simplex.answers(opening, v)),
        (_, Some((corner, white))) => turn.legal_where(|v| simplex.distance[corner][v] < white),
        _ => Vec::new(),
    };
    let memory = move |turn: &Turn<'_>| {
        let threat = known.threatened(turn).map_or(usize::MAX, |(corner, _)| corner);
        known.claimed(turn).chain([threat]).collect()
    };
    Ok(Plan::preferring(wanted).remembering(memory))
}
