//! One Maker-Breaker game on one graph.

use super::{MakerBreaker, Objective, Side, search, theorems};
use crate::engine::{Bounds, Context, Instance, MAX_BOARD, Move, Rules, Shortcut, Solver, name_move};
use crate::error::Result;
use crate::value::Value;

pub(crate) struct MakerBreakerInstance {
    pub(crate) game: MakerBreaker,
}

impl MakerBreakerInstance {
    pub(crate) fn new(game: MakerBreaker) -> Self {
        Self { game }
    }
}

impl Instance for MakerBreakerInstance {
    fn rules(&self) -> Option<&dyn Rules> {
        Some(&self.game)
    }

    fn solver<'a>(&'a self, context: &'a Context<'a>) -> Result<Box<dyn Solver + 'a>> {
        search::solver(&self.game, context)
    }

    fn value(&self, score: i64) -> Value {
        match self.game.objective {
            Objective::Winner => {
                Value::word(self.game.names.of(if score > 0 { Side::Maker } else { Side::Breaker }))
            }
            Objective::Turns(_) if score >= self.game.forever() => Value::Inf,
            Objective::Turns(_) => Value::Integer(score),
        }
    }

    /// A board too large to search is settled by its threshold, where a theorem gives that.
    fn shortcut(&self, moves: &[Move], _with_line: bool, context: &Context<'_>) -> Result<Option<Shortcut>> {
        let MakerBreaker {
            ref board, maker_bias: 1, breaker_bias, first, objective: Objective::Winner, ..
        } = self.game
        else {
            return Ok(None);
        };
        if board.size() <= MAX_BOARD || !moves.is_empty() {
            return Ok(None);
        }
        let bias = breaker_bias.min(board.size());
        Ok(theorems::threshold(&board.graph, &board.kind, first, Some(bias), context).map(|threshold| {
            let maker_wins = threshold.bounds.decides(bias as i64 + 1);
            Shortcut {
                bounds: maker_wins.map_or(Bounds::new(0, 1), |wins| Bounds::exact(wins.into())),
                ..threshold
            }
        }))
    }

    /// The pairing that proves Breaker's win, and the picks that she makes before she keeps to it.
    fn remarks(
        &self,
        moves: &[Move],
        score: i64,
        context: &Context<'_>,
    ) -> Result<Vec<(&'static str, Value)>> {
        let game = &self.game;
        if game.objective != Objective::Winner || score > 0 || game.board.size() > MAX_BOARD {
            return Ok(Vec::new());
        }
        let Some(pairing) =
            search::pairing(game, moves, context)?.filter(|pairing| !pairing.groups.is_empty())
        else {
            return Ok(Vec::new());
        };
        let named = |picks: &[Move]| {
            Value::List(picks.iter().map(|&pick| name_move(game, &game.board.graph, pick)).collect())
        };
        let mut remarks =
            vec![("pairing", Value::List(pairing.groups.iter().map(|group| named(group)).collect()))];
        if !pairing.opening.is_empty() {
            remarks.insert(0, ("opening", named(&pairing.opening)));
        }
        Ok(remarks)
    }
}
