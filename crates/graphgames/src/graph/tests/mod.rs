//! Tests of the graph algorithms against their definitions, and against counts from other tools.

mod enumeration;
mod families;
mod hypergraphs;
mod matching;
mod product;
