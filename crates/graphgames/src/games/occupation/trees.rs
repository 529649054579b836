//! The game on a tree, in linear time.
//!
//! Whatever Black takes first, White takes the neighbour in the heaviest branch, which cuts Black off from
//! all of it; and White can do no better, being confined to one branch. So Black takes a weighted centroid,
//! the vertex whose heaviest branch is lightest. Later on the players meet only on the one path between
//! them, where each vertex brings all that hangs on it, so each hurries along it and they split it.

use super::rules::{BLACK, Occupation, Position};
use crate::engine::{Bounds, Game, Move, Shortcut};
use crate::error::Result;
use crate::graph::Graph;

/// The value of any position and best play from it, if the graph is a tree.
pub(super) fn shortcut(game: &Occupation, moves: &[Move], with_line: bool) -> Result<Option<Shortcut>> {
    let graph = &*game.graph;
    // The graph is known to be connected.
    if graph.size() + 1 != graph.order() {
        return Ok(None);
    }
    let mut line = moves.to_vec();
    if line.is_empty() {
        line.push(Rooted::at(graph, 0).centroid(graph));
    }
    let rooted = Rooted::at(graph, line[0]);
    if line.len() == 1 {
        line.extend(graph.neighbors(line[0]).max_by_key(|&v| rooted.nodes[v].weight));
    }
    let mut position = game.start()?;
    for &pick in &line {
        game.play(&mut position, pick)?;
    }
    let mut score = graph.total_weight();
    if let Some(&white) = line.get(1) {
        score -= rooted.nodes[rooted.split_path(game, white, &mut position, &mut line)?].weight;
    }
    let line = with_line.then(|| {
        line.drain(..moves.len());
        rooted.fill_in(position, &mut line);
        line
    });
    Ok(Some(Shortcut { method: "tree centroid", bounds: Bounds::exact(score), line }))
}

#[derive(Clone, Copy)]
struct Node {
    /// The weight of the subtree.
    weight: i64,
    /// The exclusive or of the neighbours that have not been cut off, which in the end is the parent.
    parent: u32,
    uncut: u32,
}

struct Rooted {
    nodes: Vec<Node>,
    /// All but the root, each before its parent.
    leaves_first: Vec<u32>,
    root: usize,
}

impl Rooted {
    /// Cuts off leaves until only the root is left. That jumps about in memory far less than a search does.
    fn at(graph: &Graph, root: usize) -> Self {
        let node = |v| Node {
            weight: graph.weight(v),
            parent: graph.neighbors(v).fold(0, |all, u| all ^ u as u32),
            uncut: graph.degree(v) as u32,
        };
        let mut nodes: Vec<_> = (0..graph.order()).map(node).collect();
        let mut leaves_first = Vec::with_capacity(graph.order());
        leaves_first
            .extend((0..graph.order()).filter(|&v| v != root && nodes[v].uncut == 1).map(|v| v as u32));
        for next in 0..graph.order() - 1 {
            let leaf = leaves_first[next];
            let Node { weight, parent, .. } = nodes[leaf as usize];
            let above = &mut nodes[parent as usize];
            *above =
                Node { weight: above.weight + weight, parent: above.parent ^ leaf, uncut: above.uncut - 1 };
            if above.uncut == 1 && parent as usize != root {
                leaves_first.push(parent);
            }
        }
        Self { nodes, leaves_first, root }
    }

    /// A vertex with no branch of more than half the weight. Any other has a branch that holds this one
    /// and all its other branches, which is at least half.
    fn centroid(&self, graph: &Graph) -> usize {
        let half = self.nodes[self.root].weight / 2;
        let above_half = (0..graph.order()).filter(|&v| self.nodes[v].weight > half);
        above_half.min_by_key(|&v| self.nodes[v].weight).unwrap_or(self.root)
    }

    /// Plays along the path from Black's root to `white` until it is taken. Returns White's end of it.
    fn split_path(
        &self,
        game: &Occupation,
        white: usize,
        position: &mut Position,
        line: &mut Vec<Move>,
    ) -> Result<usize> {
        let (mut end, mut path) = (white, Vec::new());
        let mut v = white;
        while position.owner[v] != Some(BLACK) {
            if position.owner[v].is_some() {
                end = v
            } else {
                path.push(v)
            }
            v = self.nodes[v].parent as usize;
        }
        let mut path = path.into_iter();
        while let Some(pick) = if position.turn == BLACK { path.next_back() } else { path.next() } {
            if position.turn != BLACK {
                end = pick;
            }
            game.play(position, pick)?;
            line.push(pick);
        }
        Ok(end)
    }

    /// Ends a game in which the path has been split. Each free vertex then goes to the owner of its parent.
    fn fill_in(self, mut position: Position, line: &mut Vec<Move>) {
        let mut shares = [Vec::new(), Vec::new()];
        for &v in self.leaves_first.iter().rev() {
            if position.owner[v as usize].is_none() {
                let owner = position.owner[self.nodes[v as usize].parent as usize];
                position.owner[v as usize] = owner;
                shares[usize::from(owner != Some(position.turn))].push(v);
            }
        }
        drop(self);
        line.reserve_exact(shares[0].len() + shares[1].len());
        for round in 0..shares[0].len().max(shares[1].len()) {
            line.extend(shares.iter().filter_map(|share| share.get(round)).map(|&v| v as usize));
        }
    }
}
