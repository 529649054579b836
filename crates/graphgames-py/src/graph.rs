//! Graphs, and the Python objects that they were made from.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use graphgames::{GraphKind, Value};
use pyo3::prelude::*;

use crate::errors::raise;

/// What each graph that was made in Python came from, by its address, for as long as it lives.
/// A `Weak` keeps its address from being used again.
struct Origins {
    by_address: BTreeMap<usize, (Weak<graphgames::Graph>, Arc<Py<PyAny>>)>,
    /// The size at which to look for graphs that have gone.
    sweep_at: usize,
}

static ORIGINS: Mutex<Origins> = Mutex::new(Origins { by_address: BTreeMap::new(), sweep_at: 0 });

#[pyclass(frozen, module = "graphgames._native")]
pub(crate) struct Graph(pub(crate) Arc<graphgames::Graph>);

#[pymethods]
impl Graph {
    /// `rows` are edges, arcs or sets, by the numbers of their vertices.
    #[new]
    fn new(
        kind: &str,
        order: usize,
        rows: Vec<Vec<usize>>,
        labels: Option<Vec<String>>,
        weights: Option<Vec<i64>>,
        origin: Py<PyAny>,
    ) -> PyResult<Self> {
        let pairs = rows.iter().filter_map(|row| Some((*row.first()?, *row.get(1)?)));
        let mut graph = match kind {
            "graph" => graphgames::Graph::from_edges(order, pairs),
            "digraph" => graphgames::Graph::from_arcs(order, pairs),
            _ => graphgames::Graph::from_sets(order, rows),
        };
        if let Some(labels) = labels {
            graph = graph.and_then(|graph| graph.with_labels(labels));
        }
        if let Some(weights) = weights {
            graph = graph.and_then(|graph| graph.with_weights(weights));
        }
        let graph = Arc::new(graph.map_err(raise)?);
        let mut origins = ORIGINS.lock().unwrap_or_else(PoisonError::into_inner);
        origins.by_address.insert(Arc::as_ptr(&graph).addr(), (Arc::downgrade(&graph), Arc::new(origin)));
        let mut gone = Vec::new();
        if origins.by_address.len() >= origins.sweep_at {
            gone.extend(origins.by_address.extract_if(.., |_, (graph, _)| graph.strong_count() == 0));
            origins.sweep_at = 2 * origins.by_address.len() + 1;
        }
        // Dropping a Python object can run any code, so the lock goes first.
        drop(origins);
        drop(gone);
        Ok(Self(graph))
    }

    /// What was given as its origin, if it was made in Python.
    fn origin(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        let origins = ORIGINS.lock().unwrap_or_else(PoisonError::into_inner);
        origins.by_address.get(&self.address()).map(|(_, origin)| origin.clone_ref(py))
    }

    /// The same for every handle on one graph, while it lives.
    fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn kind(&self) -> &'static str {
        match self.0.kind() {
            GraphKind::Undirected => "graph",
            GraphKind::Directed => "digraph",
            _ => "hypergraph",
        }
    }

    fn rows(&self) -> Vec<Vec<usize>> {
        self.0.edges().map(|(u, v)| vec![u, v]).chain(self.0.sets().map(Iterator::collect)).collect()
    }

    fn labels(&self) -> Vec<String> {
        (0..self.0.order()).map(|v| self.0.label(v).into_owned()).collect()
    }

    fn weights(&self) -> Vec<i64> {
        (0..self.0.order()).map(|v| self.0.weight(v)).collect()
    }

    /// graph6, or an expression if that cannot hold it.
    fn text(&self) -> String {
        Value::Graph(self.0.clone()).to_string()
    }
}
