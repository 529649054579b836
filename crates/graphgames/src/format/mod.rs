//! Reading and writing graphs: one file for each format.

use crate::graph::Graph;

/// A graph on one line: graph6, or sparse6 where that would be very long, or digraph6.
pub(crate) fn one_line(_graph: &Graph) -> String {
    String::new()
}
