//! One Maker-Breaker game on one graph.

use super::{MakerBreaker, Objective, Side};
use crate::engine::{Context, GenericInstance, Instance, Rules, Solver};
use crate::error::Result;
use crate::value::Value;

pub(crate) struct MakerBreakerInstance {
    pub(crate) game: MakerBreaker,
    plain: GenericInstance<MakerBreaker>,
}

impl MakerBreakerInstance {
    pub(crate) fn new(game: MakerBreaker) -> Self {
        Self { plain: GenericInstance { game: game.clone(), order: game.board.size() }, game }
    }
}

impl Instance for MakerBreakerInstance {
    fn rules(&self) -> Option<&dyn Rules> {
        Some(&self.game)
    }

    fn solver<'a>(&'a self, context: &'a Context<'a>) -> Result<Box<dyn Solver + 'a>> {
        self.plain.solver(context)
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
}
