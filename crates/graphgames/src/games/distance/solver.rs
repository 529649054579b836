//! Threshold search on the free component next to the end of the path.

use super::{Objective, PathGame};
use crate::engine::{Bounds, Context, Halt, Meter, Move, Player, Solver, Stopped, Table};
use crate::error::Result;
use crate::graph::{Adjacency, UNREACHABLE, VertexSet};

pub(super) struct PathSolver<'a, const W: usize> {
    game: &'a PathGame,
    adjacency: Adjacency<W>,
    meter: Meter<'a>,
    table: Table<'a, [VertexSet<W>; 3]>,
}

impl<'a, const W: usize> PathSolver<'a, W> {
    pub(super) fn new(game: &'a PathGame, context: &'a Context<'a>) -> Self {
        Self {
            game,
            adjacency: Adjacency::new(&game.graph),
            meter: Meter::new(context),
            table: Table::new(context),
        }
    }

    /// `mine` and `theirs` are where each player wins if the path ends with their move.
    fn mover_wins(
        &mut self,
        end: usize,
        free: VertexSet<W>,
        mine: VertexSet<W>,
        theirs: VertexSet<W>,
    ) -> Result<bool, Stopped> {
        let steps = self.adjacency.neighbors(end) & free;
        if steps.is_empty() {
            return Ok(!theirs.contains(end));
        }
        let free = self.adjacency.fill(steps, free);
        let key = [free, mine & free, theirs & free];
        if key[1] ^ key[2] == free && (key[1].is_empty() || key[2].is_empty()) {
            return Ok(key[2].is_empty());
        }
        if let Some(known) = self.table.get(&key, end as u16) {
            return Ok(known == 1);
        }
        self.meter.tick()?;
        let before = self.meter.nodes();
        let mut wins = false;
        for step in steps {
            wins = wins || !self.mover_wins(step, free.without(step), theirs, mine)?;
        }
        self.table.put(&key, end as u16, wins.into(), self.meter.nodes() - before);
        Ok(wins)
    }

    fn reaches(&mut self, moves: &[Move], target: i64) -> Result<bool, Stopped> {
        let all = self.adjacency.vertices();
        let maximising = self.game.mover(moves.len()) == Player::Max;
        let Some(&end) = moves.last() else {
            for source in all {
                if self.reaches(&[source], target)? == maximising {
                    return Ok(maximising);
                }
            }
            return Ok(!maximising);
        };
        let distance = self.game.graph.distances_from(moves[0]);
        let far: VertexSet<W> = all.into_iter().filter(|&v| i64::from(distance[v]) >= target).collect();
        let (mine, theirs) = match self.game.objective {
            Objective::LastMove => (all, all),
            Objective::Distance if maximising => (far, all - far),
            Objective::Distance => (all - far, far),
        };
        Ok(self.mover_wins(end, all - moves.iter().copied().collect(), mine, theirs)? == maximising)
    }
}

impl<const W: usize> Solver for PathSolver<'_, W> {
    fn bounds(&mut self, _moves: &[Move]) -> Result<Bounds> {
        let most = if self.game.objective == Objective::LastMove { 1 } else { self.adjacency.order() - 1 };
        Ok(Bounds::new(0, most as i64))
    }

    fn probe(&mut self, moves: &[Move], target: i64, budget: u64) -> Result<Bounds, Halt> {
        self.meter.allow(budget);
        Ok(Bounds::from_answer(target, self.reaches(moves, target)?))
    }
}
