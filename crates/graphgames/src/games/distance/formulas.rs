//! The paper's proved values, for the position before the first move, and the play that their proofs give.
//!
//! Each class is recognised from the graph, and a count of its edges turns most graphs away at once.

use super::PathGame;
use crate::engine::{Move, Player};
use crate::graph::Graph;

/// A grid of two or three rows with this many vertices at most is searched for a line, as that takes a moment.
pub(super) const SEARCHED_FOR_LINE: usize = 100;

/// A value with the result that gives it.
pub(super) struct Formula {
    pub(super) name: &'static str,
    pub(super) score: i64,
    /// How to play, if the proof tells best play for both sides.
    pub(super) play: Option<Play>,
}

/// A rule for a whole game. Where the value is 1, every move of Max is as good as another.
pub(super) enum Play {
    /// From this source, Min steps to its non-neighbours where possible, and Max to its neighbours.
    UseUp(usize),
    /// Both keep to this path, which has every vertex.
    Along(Vec<Move>),
}

pub(super) fn recognise(game: &PathGame) -> Option<Formula> {
    let (graph, first) = (&*game.graph, game.first);
    cycle(graph)
        .or_else(|| dense(graph))
        .or_else(|| multipartite(graph, first))
        .or_else(|| narrow_grid(graph, first))
}

/// The value 1, which Min reaches by using up the vertices that are not next to `source`.
fn used_up(name: &'static str, source: usize) -> Formula {
    Formula { name, score: 1, play: Some(Play::UseUp(source)) }
}

/// Observation 3(b). The path has no choice but to go round.
fn cycle(graph: &Graph) -> Option<Formula> {
    let order = graph.order();
    (graph.size() == order && (0..order).all(|v| graph.degree(v) == 2) && graph.is_connected())
        .then(|| used_up("cycle formula", 0))
}

/// Theorem 5, which needs an edge.
fn dense(graph: &Graph) -> Option<Formula> {
    let order = graph.order();
    (order > 1 && (0..order).all(|v| 5 * graph.degree(v) >= 4 * order - 4))
        .then(|| used_up("dense graph theorem", 0))
}

/// Observations 3(c) and 4.
fn multipartite(graph: &Graph, first: Player) -> Option<Formula> {
    const NAME: &str = "complete multipartite formula";
    let parts = partite_sets(graph)?;
    let &(largest, most) = parts.iter().max_by_key(|&&(_, size)| size)?;
    let &(smallest, _) = parts.iter().min_by_key(|&&(_, size)| size)?;
    let ends_far = 2 * most > graph.order() || (2 * most == graph.order() && parts.len() > 2);
    Some(match first {
        Player::Min => used_up(NAME, smallest),
        // Min uses up the source's set as fast as can be, and Max keeps out of it.
        Player::Max if ends_far => Formula { score: 2, ..used_up(NAME, largest) },
        Player::Max => used_up(NAME, largest),
    })
}

/// The least vertex and the size of each partite set, if the graph is complete multipartite with an edge.
fn partite_sets(graph: &Graph) -> Option<Vec<(usize, usize)>> {
    let order = graph.order();
    let mut parts = Vec::new();
    for v in 0..order {
        // Non-neighbours share a set, so they have the same neighbours as the least of them.
        let least = graph.neighbors(v).enumerate().position(|(i, u)| i != u).unwrap_or(graph.degree(v));
        if graph.degree(least) != graph.degree(v) || !graph.neighbors(least).eq(graph.neighbors(v)) {
            return None;
        }
        if least == v {
            // Each set is joined to all the others, which bounds the work done on any other graph.
            if parts.iter().any(|&(other, _)| !graph.has_edge(v, other)) {
                return None;
            }
            parts.push((v, order - graph.degree(v)));
        }
    }
    (parts.len() > 1).then_some(parts)
}

/// Theorems 6 to 9.
fn narrow_grid(graph: &Graph, first: Player) -> Option<Formula> {
    let (order, size) = (graph.order(), graph.size());
    if (2 * size + 4 != 3 * order && 3 * size + 9 != 5 * order) || (0..order).any(|v| graph.degree(v) > 4) {
        return None;
    }
    let grid = graph.as_grid()?;
    let (name, score) = match (grid.rows, grid.cols % 2, first) {
        (2, _, Player::Max) => {
            let (top, bottom) = grid.vertices.split_at(grid.cols);
            let round = top.iter().chain(bottom.iter().rev()).copied().collect();
            return Some(Formula { name: "two-row grid theorem", score: 1, play: Some(Play::Along(round)) });
        }
        (2, _, Player::Min) => ("two-row grid theorem", 2 * (grid.cols / 4) + 1),
        (3, 0, _) => ("three-row grid theorem", 1),
        (3, _, Player::Max) => ("three-row grid theorem", grid.cols + 1),
        (3, _, Player::Min) => ("three-row grid theorem", 2),
        _ => return None,
    };
    Some(Formula { name, score: score as i64, play: None })
}

impl Play {
    pub(super) fn line(self, game: &PathGame) -> Vec<Move> {
        let graph = &*game.graph;
        let source = match self {
            Self::Along(line) => return line,
            Self::UseUp(source) => source,
        };
        let (mut visited, mut near) = (vec![false; graph.order()], vec![false; graph.order()]);
        graph.neighbors(source).for_each(|v| near[v] = true);
        let (mut line, mut next) = (Vec::new(), Some(source));
        while let Some(end) = next {
            visited[end] = true;
            line.push(end);
            let minimising = game.mover(line.len()) == Player::Min;
            next = graph.neighbors(end).filter(|&v| !visited[v]).min_by_key(|&v| near[v] == minimising);
        }
        line
    }
}
