//! A stream of graphs to a file or a pipe.

use std::io::Write;

use super::input::MAX_LINE;
use super::names::Format;
use super::warnings::{Topic, Warnings};
use super::{graph6, sparse6};
use crate::engine::Options;
use crate::error::{Error, Result};
use crate::graph::Graph;

/// Refuses a graph that the format cannot hold.
pub(super) fn check_fit(format: Format, graph: &Graph) -> Result<()> {
    let kind = graph.kind();
    if !format.holds(kind) {
        return Err(Error::refused(format!("the format `{format}` cannot hold a {}", kind.noun()))
            .with_hint(format!("use one of {}", Format::list(|other| other.holds(kind)))));
    }
    if matches!(format, Format::Graph6 | Format::Digraph6)
        && !graph6::fits(graph.order(), format == Format::Digraph6)
    {
        let message = format!("{} vertices take more than {} MiB in {format}", graph.order(), MAX_LINE >> 20);
        return Err(Error::too_large(message).with_hint("use sparse6, or a list of edges or arcs"));
    }
    Ok(())
}

/// Writes graphs in one format. Each graph has reached `out` when [`Writer::write`] returns.
pub(crate) struct Writer<W: Write> {
    out: W,
    format: Format,
    warnings: Warnings,
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub(crate) fn new(out: W, format: Format, options: &Options) -> Self {
        Self { out, format, warnings: Warnings::new(format.name(), options), line: Vec::new() }
    }

    /// Writes a graph, with one warning for the stream if labels or weights are lost. A graph that the
    /// format cannot hold is refused before any of it is written.
    pub(crate) fn write(&mut self, graph: &Graph) -> Result<()> {
        check_fit(self.format, graph)?;
        if graph.has_labels() {
            self.warnings.once(Topic::Labels, || "the labels are lost".into());
        }
        if graph.weights().is_some() {
            self.warnings.once(Topic::Weights, || "the weights are lost".into());
        }
        self.line.clear();
        match self.format {
            Format::Graph6 => graph6::write(graph, &mut self.line),
            Format::Sparse6 => sparse6::write(graph, &mut self.line),
            Format::Digraph6 => graph6::write_directed(graph, &mut self.line),
            format => return Err(Error::usage(format!("{format} cannot be written"))),
        }
        self.line.push(b'\n');
        Ok(self.out.write_all(&self.line)?)
    }

    /// Closes the document, flushes it and gives `out` back.
    pub(crate) fn finish(mut self) -> Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}
