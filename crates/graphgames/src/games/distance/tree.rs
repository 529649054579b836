//! The linear algorithm for trees (Section 5.1 of the paper), which serves for forests too.
//!
//! In a tree the distance between the ends is the length of the path, and the path never turns back.
//! So a vertex is worth one more than the best of its onward neighbours. One pass from the leaves gives
//! that for the subtrees. A pass from the roots gives it for the way up, from the best two at each vertex.

use super::PathGame;
use crate::engine::{Move, Player};
use crate::graph::Graph;

const NONE: u32 = u32::MAX;

/// The steps still to come under best play, if Max is to move and if Min is.
type Lengths = [u32; 2];

/// A forest in breadth-first order, in which the children of a vertex are consecutive.
struct Rooted {
    vertices: Vec<u32>,
    /// The place of each vertex's parent, by place.
    parents: Vec<u32>,
}

impl Rooted {
    /// The components of `roots`, or `None` if one has a cycle.
    fn new(graph: &Graph, roots: impl Iterator<Item = usize>) -> Option<Self> {
        let mut seen = vec![false; graph.order()];
        let (mut vertices, mut parents) =
            (Vec::with_capacity(graph.order()), Vec::with_capacity(graph.order()));
        for root in roots {
            if std::mem::replace(&mut seen[root], true) {
                continue;
            }
            let mut place = vertices.len();
            vertices.push(root as u32);
            parents.push(NONE);
            while let Some(&v) = vertices.get(place) {
                let mut met_again = 0;
                for u in graph.neighbors(v as usize) {
                    if std::mem::replace(&mut seen[u], true) {
                        met_again += 1;
                    } else {
                        vertices.push(u as u32);
                        parents.push(place as u32);
                    }
                }
                if met_again > 1 {
                    return None;
                }
                place += 1;
            }
        }
        Some(Self { vertices, parents })
    }

    /// What each vertex is worth if the path has to go on downwards, by place.
    fn downwards(&self) -> Vec<Lengths> {
        let mut lengths = vec![[0; 2]; self.vertices.len()];
        for (child, &parent) in self.parents.iter().enumerate().rev().filter(|&(_, &parent)| parent != NONE) {
            lengths[parent as usize] = better(lengths[parent as usize], step_to(lengths[child]));
        }
        lengths
    }

    /// The vertex that is the best source for `first`, with its score.
    fn best_source(&self, first: Player) -> (usize, u32) {
        let down = self.downwards();
        // What the step up from each vertex is worth, which is nothing at a root.
        let mut up = vec![[0; 2]; down.len()];
        let mut start = 0;
        for family in self.parents.chunk_by(|a, b| a == b) {
            let children = start..start + family.len();
            start = children.end;
            let Some(&above) = up.get(family[0] as usize) else { continue };
            // The best option at the parent among those before a child, and then among those after it.
            let mut others = above;
            for child in children.clone() {
                up[child] = others;
                others = better(others, step_to(down[child]));
            }
            others = [0; 2];
            for child in children.rev() {
                up[child] = step_to(better(up[child], others));
                others = better(others, step_to(down[child]));
            }
        }
        let score = |place: usize| better(up[place], down[place])[index(first.opponent())];
        let scores = self.vertices.iter().enumerate().map(|(place, &v)| (v as usize, score(place)));
        let best = scores.min_by_key(|&(v, score)| (if first == Player::Max { !score } else { score }, v));
        best.unwrap_or((0, 0))
    }
}

fn index(player: Player) -> usize {
    usize::from(player == Player::Min)
}

/// What it is worth to each player to step to a vertex, where the other is then to move.
fn step_to([max, min]: Lengths) -> Lengths {
    [min + 1, max + 1]
}

/// Each player's choice between two options, where 0 stands for no option.
fn better(a: Lengths, b: Lengths) -> Lengths {
    [a[0].max(b[0]), if a[1] == 0 || b[1] == 0 { a[1] + b[1] } else { a[1].min(b[1]) }]
}

/// The score after `moves` and, if wanted, best play from there. `None` unless the graph is a forest,
/// or the component of the source is a tree.
pub(super) fn solve(game: &PathGame, moves: &[Move], with_line: bool) -> Option<(i64, Option<Vec<Move>>)> {
    let graph = &*game.graph;
    if graph.size() >= graph.order() {
        return None;
    }
    let source = match moves.first() {
        Some(&source) => source,
        None => {
            let (source, score) = Rooted::new(graph, 0..graph.order())?.best_source(game.first);
            if !with_line {
                return Some((score.into(), None));
            }
            source
        }
    };
    let tree = Rooted::new(graph, std::iter::once(source))?;
    let down = tree.downwards();
    let children = |place: usize| {
        let before =
            |parent: usize| 1 + tree.parents[1..].partition_point(|&other| (other as usize) < parent);
        before(place)..before(place + 1)
    };
    let mut place = 0;
    for &pick in moves.iter().skip(1) {
        place = children(place).find(|&child| tree.vertices[child] as usize == pick)?;
    }
    let mut picks = moves.len().max(1);
    let score = (picks - 1) as i64 + i64::from(down[place][index(game.mover(picks))]);
    let line = with_line.then(|| {
        let mut line = if moves.is_empty() { vec![source] } else { Vec::new() };
        // The children of later places come later, so one scan of the places finds every step.
        for child in place + 1..down.len() {
            let mover = index(game.mover(picks));
            if tree.parents[child] as usize == place && step_to(down[child])[mover] == down[place][mover] {
                line.push(tree.vertices[child] as usize);
                (place, picks) = (child, picks + 1);
            }
        }
        line
    });
    Some((score, line))
}
