//! The sources of graphs that Python can name.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use graphgames::Input;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::errors::{call_back, exception};
use crate::graph::Graph;

/// Reads `(kind, what)`, as `graphgames._inputs` makes it.
pub(crate) fn input((kind, what): (String, Bound<'_, PyAny>)) -> PyResult<Input> {
    Ok(match kind.as_str() {
        "argument" => Input::argument(what.extract::<String>()?),
        "path" => Input::path(what.extract::<PathBuf>()?),
        "program" => program(&what.extract::<Vec<String>>()?)?,
        _ => {
            let items = what.try_iter()?.unbind();
            Input::named_graphs(std::iter::from_fn(move || next_graph(&items).transpose()))
        }
    })
}

/// An item is a graph6 string, or a name and a graph.
fn next_graph(
    items: &Py<PyIterator>,
) -> graphgames::Result<Option<(Option<String>, Arc<graphgames::Graph>)>> {
    let item = call_back(|py| {
        let Some(item) = items.bind(py).clone().next().transpose()? else { return Ok(None) };
        if let Ok(line) = item.extract::<String>() {
            return Ok(Some(
                graphgames::Graph::from_graph6(&line).map(|graph| (Some(line), Arc::new(graph))),
            ));
        }
        let (name, graph): (Option<String>, Bound<'_, Graph>) = item.extract()?;
        Ok(Some(Ok((name, graph.get().0.clone()))))
    });
    item?.transpose()
}

fn program(command: &[String]) -> PyResult<Input> {
    let [program, arguments @ ..] = command else {
        return Err(exception("UsageError", "no program is named".into()));
    };
    let started = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let child = started.map_err(|error| exception("FileError", format!("{program}: {error}")))?;
    Ok(Input::reader(format!("geng {}", arguments.join(" ")), Output(child)))
}

/// A program's output. If the program fails, that is an error and not the end of the graphs.
struct Output(Child);

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.stdout.as_mut().map_or(Ok(0), |output| output.read(buffer))?;
        if count > 0 || buffer.is_empty() {
            return Ok(count);
        }
        let complaint = self.0.stderr.take().map_or(Ok(String::new()), io::read_to_string)?;
        match self.0.wait()? {
            status if status.success() => Ok(0),
            status => Err(io::Error::other(format!(
                "it ended with {status}: {}",
                complaint.trim().lines().next().unwrap_or("")
            ))),
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
