//! Games and invariants that are written in Python.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use graphgames::{Arguments, Entry, Error, ErrorKind, Game, Move, Player, Result, Value};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::errors::{call_back, raise};
use crate::graph::Graph;

/// The built-in names and those that have been registered. It never changes.
#[pyclass(frozen, module = "graphgames._native")]
pub(crate) struct Catalogue(pub(crate) graphgames::Catalogue);

#[pymethods]
impl Catalogue {
    #[new]
    fn new() -> Self {
        Self(graphgames::Catalogue::new())
    }

    fn names(&self) -> Vec<&str> {
        self.0.entries().map(Entry::name).collect()
    }

    /// A catalogue with one more entry. `code(graph, arguments)` gives the rules on a graph, or the value.
    fn with_entry(
        &self,
        name: &str,
        is_game: bool,
        code: Py<PyAny>,
        defaults: Vec<(String, Bound<'_, PyAny>)>,
        version: u64,
    ) -> PyResult<Self> {
        let names: Vec<String> = defaults.iter().map(|(name, _)| name.clone()).collect();
        let call = move |py: Python<'_>, graph: &Arc<graphgames::Graph>, arguments: Arguments<'_>| {
            let values = PyDict::new(py);
            for name in &names {
                match arguments.get(name) {
                    Some(Value::Integer(number)) => values.set_item(name, number)?,
                    Some(Value::Bool(truth)) => values.set_item(name, truth)?,
                    other => values.set_item(name, other.map(Value::to_string))?,
                }
            }
            code.call1(py, (Graph(graph.clone()), values))
        };
        let mut entry = if is_game {
            Entry::game(name, move |graph, arguments| {
                call_back(|py| PythonGame::new(call(py, graph, arguments)?.bind(py)))
            })
        } else {
            Entry::invariant(name, move |graph, arguments| {
                call_back(|py| value(call(py, graph, arguments)?.bind(py)))
            })
        };
        for (name, default) in &defaults {
            entry = entry.argument(name, value(default)?);
        }
        let mut catalogue = self.0.clone();
        catalogue.add(entry.version(version)).map_err(raise)?;
        Ok(Self(catalogue))
    }
}

/// Reads what `graphgames._registry.plain` gives: a bool, an int, a fraction as a pair, `None` for `inf`, or text.
fn value(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(if let Ok(truth) = object.cast::<PyBool>() {
        Value::Bool(truth.is_true())
    } else if object.is_none() {
        Value::Inf
    } else if let Ok(text) = object.extract() {
        Value::Text(text)
    } else if let Ok((numerator, denominator)) = object.extract() {
        Value::Fraction(numerator, denominator)
    } else {
        Value::Integer(object.extract()?)
    })
}

/// A `graphgames._registry.Rules`, whose moves are numbers and whose turn is whether Max moves.
struct PythonGame {
    rules: Py<PyAny>,
    players: (String, String),
    order: usize,
}

#[derive(Clone)]
struct PythonPosition {
    object: Arc<Py<PyAny>>,
    hash: isize,
}

impl PythonPosition {
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: Arc::new(object.unbind()) })
    }
}

impl PartialEq for PythonPosition {
    /// Positions that cannot be compared count as different, which only costs a second search.
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && call_back(|py| self.object.bind(py).eq(&*other.object)).unwrap_or(false)
    }
}

impl Eq for PythonPosition {}

impl Hash for PythonPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PythonGame {
    fn new(rules: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (players, order) = (rules.getattr("players")?.extract()?, rules.getattr("order")?.extract()?);
        Ok(Self { rules: rules.clone().unbind(), players, order })
    }

    fn ask<T: for<'py> FromPyObjectOwned<'py>>(&self, method: &str, position: &PythonPosition) -> Result<T> {
        call_back(|py| {
            self.rules.bind(py).call_method1(method, (&*position.object,))?.extract().map_err(Into::into)
        })
    }
}

impl Game for PythonGame {
    type Position = PythonPosition;

    fn start(&self) -> Result<PythonPosition> {
        call_back(|py| PythonPosition::new(self.rules.bind(py).call_method0("start")?))
    }

    fn turn(&self, position: &PythonPosition) -> Result<Player> {
        Ok(if self.ask("turn", position)? { Player::Max } else { Player::Min })
    }

    fn moves(&self, position: &PythonPosition) -> Result<Vec<Move>> {
        self.ask("moves", position)
    }

    fn play(&self, position: &mut PythonPosition, pick: Move) -> Result<()> {
        *position = call_back(|py| {
            PythonPosition::new(self.rules.bind(py).call_method1("play", (&*position.object, pick))?)
        })?;
        Ok(())
    }

    fn score(&self, position: &PythonPosition) -> Result<i64> {
        let score: i128 = self.ask("score", position)?;
        i64::try_from(score).map_err(|_| {
            Error::new(ErrorKind::Arithmetic, format!("the score {score} does not fit in 63 bits"))
        })
    }

    fn player_name(&self, player: Player) -> &str {
        if player == Player::Max { &self.players.0 } else { &self.players.1 }
    }

    fn move_name(&self, pick: Move) -> Option<Value> {
        let name = || call_back(|py| self.rules.bind(py).call_method1("name", (pick,))?.extract()).ok();
        (pick >= self.order).then(name).flatten().map(Value::Text)
    }
}
