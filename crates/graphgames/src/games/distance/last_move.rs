//! `last_move` by matching (Fraenkel, Scheinerman and Ullman; the paper cites it as an exercise in West).
//!
//! Let a maximum matching of the free vertices and the end of the path miss the end. Then every step
//! is to a matched vertex, or the path would augment the matching, and its mate is a reply. If instead
//! every maximum matching covers the end, a step to its mate leaves the opponent in that position.
//! So the first player wins exactly if the graph, connected or not, has no perfect matching.

use super::PathGame;
use crate::engine::{Move, Player};
use crate::graph::{Graph, UNMATCHED};

/// The score after `moves` and, if wanted, best play from there.
pub(super) fn solve(game: &PathGame, moves: &[Move], with_line: bool) -> (i64, Option<Vec<Move>>) {
    let graph = &*game.graph;
    let mut visited = vec![false; graph.order()];
    moves.iter().for_each(|&v| visited[v] = true);
    let (mates, mover_wins, opening) = match moves.last() {
        None => {
            let mates = graph.maximum_matching();
            let missed = mates.iter().position(|&mate| mate == UNMATCHED);
            (mates, missed.is_some(), missed.or(Some(0)))
        }
        Some(&end) => {
            let without = matching_within(graph, |v| !visited[v]);
            let with = matching_within(graph, |v| !visited[v] || v == end);
            let size = |mates: &[u32]| mates.iter().filter(|&&mate| mate != UNMATCHED).count();
            if size(&with) > size(&without) { (with, true, None) } else { (without, false, None) }
        }
    };
    let score = i64::from(mover_wins == (game.mover(moves.len()) == Player::Max));
    let line = with_line.then(|| {
        let mut line = Vec::from_iter(opening);
        while let Some(&end) = line.last().or(moves.last()) {
            visited[end] = true;
            // Only the winner ever finds the mate free. The loser's steps all lose alike.
            let mate = Some(mates[end] as usize).filter(|&mate| mates[end] != UNMATCHED && !visited[mate]);
            let Some(step) = mate.or_else(|| graph.neighbors(end).find(|&v| !visited[v])) else { break };
            line.push(step);
        }
        line
    });
    (score, line)
}

/// A maximum matching of the vertices that are `kept`, in the graph's own numbering.
fn matching_within(graph: &Graph, kept: impl Fn(usize) -> bool) -> Vec<u32> {
    let old: Vec<_> = (0..graph.order()).filter(|&v| kept(v)).collect();
    let mut mates = vec![UNMATCHED; graph.order()];
    for (&v, mate) in old.iter().zip(graph.induced(&old).maximum_matching()) {
        if mate != UNMATCHED {
            mates[v] = old[mate as usize] as u32;
        }
    }
    mates
}
