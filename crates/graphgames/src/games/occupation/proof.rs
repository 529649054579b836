//! Certificates for the occupation game. Positions are shared by what is still contested.

use super::Occupation;
use crate::engine::proof::{Evidence, Goal, Key, Pool, Task, Tree, lemma_word, marks, write_at_width};
use crate::engine::{Bounds, Certify, Halt, Move, Player};
use crate::error::Result;
use crate::graph::{Adjacency, Graph, VertexSet};

impl Certify for Occupation {
    fn evidence(&self) -> Result<Evidence> {
        Ok(Evidence::Strategies(Bounds::UNKNOWN))
    }

    fn prove(&self, task: Task<'_, '_>) -> Result<(), Halt> {
        write_at_width!(task, self.graph.order(), OccupationTree::new(&self.graph))
    }
}

struct OccupationTree<'a, const W: usize> {
    graph: &'a Graph,
    adjacency: Adjacency<W>,
}

/// Arrays hold Black's and then White's.
struct Position<const W: usize> {
    owned: [VertexSet<W>; 2],
    frontier: [VertexSet<W>; 2],
    mover: usize,
    contested: VertexSet<W>,
    /// The weight that Black owns, or alone can reach.
    banked: i64,
}

impl<'a, const W: usize> OccupationTree<'a, W> {
    fn new(graph: &'a Graph) -> Self {
        Self { graph, adjacency: Adjacency::new(graph) }
    }

    fn weight(&self, set: VertexSet<W>) -> i64 {
        self.graph.weights().map_or(set.len() as i64, |weights| set.into_iter().map(|v| weights[v]).sum())
    }

    fn position(&self, owned: [VertexSet<W>; 2], next: usize) -> Position<W> {
        let free = self.adjacency.vertices() - owned[0] - owned[1];
        let frontier = owned.map(|own| if own.is_empty() { free } else { self.adjacency.spread(own) & free });
        let [black, white] = frontier.map(|frontier| self.adjacency.fill(frontier, free));
        let mover = if frontier[next].is_empty() { 1 - next } else { next };
        Position {
            owned,
            frontier,
            mover,
            contested: black & white,
            banked: self.weight(owned[0] | (black - white)),
        }
    }

    /// Gates for the waiting player, and what the mover can reach on this side of them.
    fn gates(&self, position: &Position<W>) -> (VertexSet<W>, VertexSet<W>) {
        let Position { frontier, mover, contested, .. } = *position;
        let mut gates = (frontier[1 - mover] - frontier[mover]) & contested;
        loop {
            let near = self.adjacency.fill(frontier[mover] & contested, contested - gates);
            let before = gates;
            for v in near & self.adjacency.spread(gates) {
                let touched = self.adjacency.neighbors(v) & gates;
                gates -= touched.into_iter().skip(1).collect();
            }
            if gates == before {
                return (gates, near);
            }
        }
    }
}

impl<const W: usize> Tree<W, 4> for OccupationTree<'_, W> {
    type Position = Position<W>;

    fn start(&self) -> Position<W> {
        self.position([VertexSet::EMPTY; 2], 0)
    }

    fn play(&self, position: &Position<W>, pick: Move) -> Position<W> {
        let mut owned = position.owned;
        owned[position.mover] |= VertexSet::single(pick);
        self.position(owned, 1 - position.mover)
    }

    fn mover(&self, position: &Position<W>) -> Player {
        [Player::Max, Player::Min][position.mover]
    }

    fn replies(&self, position: &Position<W>) -> VertexSet<W> {
        let moves = position.frontier[position.mover];
        if position.contested.is_empty() { moves } else { moves & position.contested }
    }

    fn score(&self, position: &Position<W>) -> i64 {
        position.banked
    }

    fn key(&self, position: &Position<W>) -> (Key<W, 4>, i64) {
        let Position { owned, frontier: [black, white], mover, contested, banked } = *position;
        let started = owned.iter().filter(|own| !own.is_empty()).count();
        ([marks(2 * started + mover, [None; 2]), contested, black & contested, white & contested], banked)
    }

    fn largest_score(&self) -> i64 {
        self.graph.total_weight()
    }

    fn symmetries(&self, fixed: Option<Move>) -> Pool {
        Pool::of(self.graph, fixed)
    }

    fn lemma(&self, position: &Position<W>, goal: Goal) -> Option<String> {
        let (banked, at_stake) = (position.banked, self.weight(position.contested));
        if goal.is_met(Bounds::new(banked, banked + at_stake)) {
            return Some("count".to_owned());
        }
        if self.mover(position) == goal.prover || position.owned[1].is_empty() {
            return None;
        }
        let (gates, near) = self.gates(position);
        let movers_best = if position.mover == 0 { self.weight(near) } else { at_stake - self.weight(near) };
        goal.is_met(Bounds::exact(banked + movers_best)).then(|| lemma_word("gates", [gates]))
    }

    /// By how far the mover leads a breadth-first race after the move.
    fn order(&self, position: &Position<W>, _: Goal, moves: &mut [Move]) {
        moves.sort_by_cached_key(|&pick| {
            let after = self.play(position, pick);
            let (mut fronts, mut free, mut lead) =
                (after.frontier.map(|f| f & after.contested), after.contested, 0);
            while !(fronts[0] | fronts[1]).is_empty() {
                lead += self.weight(fronts[0]) - self.weight(fronts[1]);
                free -= fronts[0] | fronts[1];
                fronts = fronts.map(|front| self.adjacency.spread(front) & free);
            }
            let for_black =
                i128::from(lead) + 2 * i128::from(after.banked) + i128::from(self.weight(after.contested));
            if position.mover == 0 { -for_black } else { for_black }
        });
    }
}
