//! An exact solver and research workbench for games on graphs.
#![allow(dead_code, unused_imports, unused_macros, unreachable_pub)]

mod catalogue;
mod draw;
mod engine;
mod error;
mod format;
mod games;
mod graph;
mod language;
mod papers;
mod refute;
mod scene;
mod strategies;
mod sweep;
#[cfg(test)]
mod testing;
mod text;
mod value;

pub use catalogue::*;
pub use draw::*;
pub use engine::*;
pub use error::{Error, ErrorKind, Result};
pub use format::*;
pub use graph::*;
pub use language::*;
pub use papers::*;
pub use refute::*;
pub use scene::*;
pub use sweep::*;
pub use value::Value;
