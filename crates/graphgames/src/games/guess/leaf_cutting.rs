//! Cutting off leaves, in linear time on any graph or digraph.
//!
//! The split graph has a node for "A is on v" and one for "B is on v", and an edge for each world.
//! The worlds that a player thinks possible, while nobody has spoken, are the edges left at the node
//! that they see. So they speak exactly when that node is a leaf, and silence cuts the leaf off.
//! Whoever speaks first has nothing more to tell, so the other player learns at the next chance or
//! never: at the next chance exactly if only one leaf was cut from the node that they see at that time.

use super::{Guess, Guesser, Time, Transcript, World};

fn node(world: World, player: Guesser) -> usize {
    2 * world[player as usize] as usize + player as usize
}

/// When each node of the split graph is cut, and from which neighbour.
pub(crate) struct LeafCutting {
    /// Zero for a node that is never cut.
    cut_at: Vec<Time>,
    /// The exclusive-or of a node's remaining neighbours, which for a leaf is its one neighbour.
    stem: Vec<u32>,
    /// When the last world is guessed, if all are.
    pub(crate) worst: Option<Time>,
}

impl LeafCutting {
    pub(crate) fn new(game: &Guess) -> Self {
        let nodes = 2 * game.graph.order();
        let (mut degree, mut stem, mut cut_at) = (vec![0u32; nodes], vec![0u32; nodes], vec![0; nodes]);
        for world in game.worlds() {
            let [a, b] = Guesser::BOTH.map(|player| node(world, player));
            for (end, other) in [(a, b), (b, a)] {
                degree[end] += 1;
                stem[end] ^= other as u32;
            }
        }
        // `waiting[p]` holds the leaves that stand for the vertex of player p, which the other sees.
        let mut waiting = [0, 1]
            .map(|p| (p..nodes as u32).step_by(2).filter(|&x| degree[x as usize] == 1).collect::<Vec<_>>());
        let (mut time, mut last_cut, mut leaves) = (0, 0, Vec::new());
        while waiting.iter().any(|side| !side.is_empty()) {
            time += 1;
            for speaker in Guesser::BOTH.into_iter().filter(|&player| game.speak.allows(player, time)) {
                let seen = waiting[speaker.other() as usize].drain(..);
                leaves.extend(seen.filter(|&x| degree[x as usize] == 1));
            }
            for &leaf in &leaves {
                (cut_at[leaf as usize], degree[leaf as usize], last_cut) = (time, 0, time);
            }
            for leaf in leaves.drain(..) {
                let next = stem[leaf as usize] as usize;
                if cut_at[next] == 0 {
                    degree[next] -= 1;
                    stem[next] ^= leaf;
                    if degree[next] == 1 {
                        waiting[next % 2].push(next as u32);
                    }
                }
            }
        }
        Self { cut_at, stem, worst: degree.iter().all(|&left| left == 0).then_some(last_cut) }
    }

    /// When `player` speaks in `world`, if the other has not spoken before. These are the direction
    /// and the label that Theorem 2.3 gives to an edge.
    pub(crate) fn label(&self, world: World, player: Guesser) -> Option<Time> {
        let seen = node(world, player.other());
        Some(self.cut_at[seen]).filter(|&time| time > 0 && self.stem[seen] as usize == node(world, player))
    }

    /// When a vertex is first named in `world`.
    pub(crate) fn first(&self, world: World) -> Option<Time> {
        self.label(world, Guesser::A).or(self.label(world, Guesser::B))
    }

    /// All that is said in `world`. It takes one pass over the nodes.
    pub(crate) fn transcript(&self, world: World) -> Transcript {
        let named = Guesser::BOTH.map(|player| {
            self.label(world, player).or_else(|| {
                let (time, seen) = (self.label(world, player.other())?, node(world, player.other()) as u32);
                let alike = self.cut_at.iter().zip(&self.stem).filter(|&cut| cut == (&time, &seen));
                (alike.count() == 1).then_some(time + 1)
            })
        });
        Transcript { named, cycle: [None; 2] }
    }
}
