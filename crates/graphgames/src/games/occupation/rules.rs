//! The occupation game, as in Shapovalov, "Occupation games on graphs in which the second player takes
//! almost all vertices".
//!
//! Black and then White take any free vertex of a connected graph. From then on they take turns to add
//! a free neighbour of their own vertices, and a player who has none passes. The score is Black's weight.

use std::sync::Arc;

use crate::engine::{Game, Move, Player};
use crate::error::{Error, Result};
use crate::graph::Graph;

pub(crate) const BLACK: Player = Player::Max;
pub(crate) const WHITE: Player = Player::Min;

/// The game on one connected graph.
pub(crate) struct Occupation {
    pub(crate) graph: Arc<Graph>,
}

impl Occupation {
    pub(crate) fn new(graph: &Arc<Graph>) -> Result<Self> {
        if !graph.is_connected() {
            return Err(Error::refused("`occupation` is played on a connected graph, and this one is not")
                .with_hint("leave such graphs out with --where is_connected"));
        }
        Ok(Self { graph: graph.clone() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) owner: Vec<Option<Player>>,
    pub(crate) turn: Player,
    /// Black's and White's, each absent until that player's first move.
    frontiers: [Option<Frontier>; 2],
}

/// The free neighbours of one player's vertices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Frontier {
    members: Vec<bool>,
    size: usize,
}

impl Frontier {
    fn set(&mut self, v: usize, member: bool) {
        self.size = self.size + usize::from(member) - usize::from(self.members[v]);
        self.members[v] = member;
    }
}

impl Position {
    /// Whether `player` could take `v`, were it their turn.
    pub(crate) fn may_take(&self, player: Player, v: usize) -> bool {
        match &self.frontiers[player as usize] {
            Some(frontier) => frontier.members[v],
            None => self.owner[v].is_none(),
        }
    }

    fn must_pass(&self, player: Player) -> bool {
        self.frontiers[player as usize].as_ref().is_some_and(|frontier| frontier.size == 0)
    }
}

impl Game for Occupation {
    type Position = Position;

    fn start(&self) -> Result<Position> {
        Ok(Position { owner: vec![None; self.graph.order()], turn: BLACK, frontiers: [None, None] })
    }

    fn turn(&self, position: &Position) -> Result<Player> {
        Ok(position.turn)
    }

    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        Ok((0..self.graph.order()).filter(|&v| position.may_take(position.turn, v)).collect())
    }

    fn play(&self, position: &mut Position, pick: Move) -> Result<()> {
        let mover = position.turn;
        position.owner[pick] = Some(mover);
        for frontier in position.frontiers.iter_mut().flatten() {
            frontier.set(pick, false);
        }
        let frontier = position.frontiers[mover as usize]
            .get_or_insert_with(|| Frontier { members: vec![false; self.graph.order()], size: 0 });
        for v in self.graph.neighbors(pick).filter(|&v| position.owner[v].is_none()) {
            frontier.set(v, true);
        }
        if !position.must_pass(mover.opponent()) {
            position.turn = mover.opponent();
        }
        Ok(())
    }

    fn score(&self, position: &Position) -> Result<i64> {
        let black = (0..self.graph.order()).filter(|&v| position.owner[v] == Some(BLACK));
        Ok(black.map(|v| self.graph.weight(v)).sum())
    }

    fn player_name(&self, player: Player) -> &str {
        if player == BLACK { "black" } else { "white" }
    }
}
