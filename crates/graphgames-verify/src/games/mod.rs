//! The rules of each game, written again from its definition.

pub(crate) mod distance;
pub(crate) mod guess;
pub(crate) mod maker_breaker;
pub(crate) mod occupation;
pub(crate) mod voronoi;
pub(crate) mod winning_sets;
