//! The distance game and `last_move`.

mod proof;
mod rules;
mod scene;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use rules::{Objective, Path, PathGame};

use crate::engine::{Context, Instance, Rules, Solver, at_width};
use crate::error::Result;
use crate::value::Value;

impl Instance for PathGame {
    fn rules(&self) -> Option<&dyn Rules> {
        Some(self)
    }

    fn solver<'a>(&'a self, context: &'a Context<'a>) -> Result<Box<dyn Solver + 'a>> {
        Ok(at_width!(context, self.graph.order(), |W| Box::new(solver::PathSolver::<W>::new(self, context))))
    }

    fn value(&self, score: i64) -> Value {
        match self.objective {
            Objective::Distance => Value::Integer(score),
            Objective::LastMove => Value::word(if score > 0 { "first" } else { "second" }),
        }
    }
}
