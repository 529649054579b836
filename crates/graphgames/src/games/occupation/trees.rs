//! The game on a tree, in linear time.
//!
//! Whatever Black takes first, White takes the neighbour in the heaviest branch, which cuts Black off from
//! all of it; and White can do no better, being confined to one branch. So Black takes a weighted centroid,
//! the vertex whose heaviest branch is lightest. Later on the players meet only on the one path between
//! them, where each vertex brings all that hangs on it, so each hurries along it and they split it.

use super::rules::{BLACK, Occupation, Position};
use crate::engine::{Bounds, Game, Move, Player, Shortcut};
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
        line.extend(graph.neighbors(line[0]).max_by_key(|&v| rooted.weights[v]));
    }
    let mut position = game.start()?;
    for &pick in &line {
        game.play(&mut position, pick)?;
    }
    let mut score = graph.total_weight();
    if let Some(&white) = line.get(1) {
        score -= rooted.weights[rooted.split_path(game, white, &mut position, &mut line)?];
    }
    drop(rooted);
    if with_line {
        fill_in(game, &mut position, &mut line)?;
    }
    let line = with_line.then(|| {
        line.drain(..moves.len());
        line
    });
    Ok(Some(Shortcut { method: "tree centroid", bounds: Bounds::exact(score), line }))
}

struct Rooted {
    /// The root is its own parent.
    parents: Vec<u32>,
    /// The weight of each vertex's subtree.
    weights: Vec<i64>,
    root: usize,
}

impl Rooted {
    fn at(graph: &Graph, root: usize) -> Self {
        let mut parents = vec![root as u32; graph.order()];
        let mut reached = Vec::with_capacity(graph.order());
        reached.push(root as u32);
        for next in 0..graph.order() {
            let v = reached[next];
            let parent = parents[v as usize] as usize;
            for child in graph.neighbors(v as usize).filter(|&u| u != parent) {
                parents[child] = v;
                reached.push(child as u32);
            }
        }
        let mut weights: Vec<i64> = (0..graph.order()).map(|v| graph.weight(v)).collect();
        for &v in reached[1..].iter().rev() {
            weights[parents[v as usize] as usize] += weights[v as usize];
        }
        Self { parents, weights, root }
    }

    /// A vertex with no branch of more than half the weight. Any other has a branch that holds this one
    /// and all its other branches, which is at least half.
    fn centroid(&self, graph: &Graph) -> usize {
        let half = self.weights[self.root] / 2;
        let above_half = (0..graph.order()).filter(|&v| self.weights[v] > half);
        above_half.min_by_key(|&v| self.weights[v]).unwrap_or(self.root)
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
            v = self.parents[v] as usize;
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
}

/// Ends a game in which the players can no longer meet, so that any legal move is as good as another.
fn fill_in(game: &Occupation, position: &mut Position, line: &mut Vec<Move>) -> Result<()> {
    let graph = &*game.graph;
    let frontier = |player| (0..graph.order()).filter(|&v| position.may_take(player, v)).collect::<Vec<_>>();
    let mut frontiers = [Player::Max, Player::Min].map(frontier);
    line.reserve_exact(graph.order() - line.len());
    while let Some(pick) = frontiers[position.turn as usize].pop() {
        let opened = graph.neighbors(pick).filter(|&v| position.owner[v].is_none());
        frontiers[position.turn as usize].extend(opened);
        game.play(position, pick)?;
        line.push(pick);
    }
    Ok(())
}
