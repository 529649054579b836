//! Graphs, digraphs and hypergraphs, and what can be worked out from one without playing on it.

mod adjacency;
mod bits;
mod cliques;
pub(crate) mod families;
pub(crate) mod hypergraphs;
mod labels;
mod matching;
pub(crate) mod operations;
mod random;
mod structure;
mod traverse;
mod vertex_set;

pub(crate) use adjacency::Adjacency;
pub(crate) use matching::UNMATCHED;
pub(crate) use random::Random;
pub use structure::{Graph, GraphKind};
pub(crate) use structure::{MAX_ORDER, MAX_SIZE, check_limits};
pub(crate) use traverse::UNREACHABLE;
pub(crate) use vertex_set::VertexSet;
