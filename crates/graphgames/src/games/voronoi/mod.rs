//! The voronoi game.

mod proof;
pub(crate) mod rules;
mod scene;
mod search;

pub(crate) use rules::Voronoi;

use crate::engine::{Context, Instance, Meter, Rules, Solver};
use crate::error::Result;

impl Instance for Voronoi {
    fn rules(&self) -> Option<&dyn Rules> {
        Some(self)
    }

    fn solver<'a>(&'a self, context: &'a Context<'a>) -> Result<Box<dyn Solver + 'a>> {
        context.width(self.graph.order())?;
        Ok(Box::new(search::Search { game: self, meter: Meter::new(context), known: Default::default() }))
    }
}
