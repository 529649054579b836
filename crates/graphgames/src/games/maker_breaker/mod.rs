//! Biased Maker-Breaker games.

mod board;
mod instance;
mod proof;
mod rules;
mod scene;
mod sets;
mod threshold;

pub(crate) use board::Board;
pub(crate) use instance::MakerBreakerInstance;
pub(crate) use rules::{MakerBreaker, Names, Objective, Position, Side};
pub(crate) use sets::Sets;
pub(crate) use threshold::Threshold;
