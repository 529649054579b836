//! The native part of the Python package. It is private: `python/graphgames` is the interface.
//!
//! Results cross as the JSON and the text that the command line prints, so both say the same.

mod errors;
mod graph;
mod input;
mod position;
mod registry;
mod request;
mod sweep;
mod waiting;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| graphgames_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<graph::Graph>()?;
    module.add_class::<position::Position>()?;
    module.add_class::<position::Picture>()?;
    module.add_class::<registry::Catalogue>()?;
    module.add_class::<sweep::Finding>()?;
    module.add_class::<sweep::Report>()?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::run, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::merge, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::refute, module)?)?;
    module.add_function(wrap_pyfunction!(position::verify, module)?)
}
