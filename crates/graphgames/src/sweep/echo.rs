//! Writing graphs back as they were read.

use std::io::Write;

use super::Case;
use crate::engine::Options;
use crate::error::Result;
use crate::format::{Format, Writer, one_line};
use crate::graph::GraphKind;

/// Writes the graphs of cases so that they can be read again: each in the format that it was read in,
/// and a line of graph6, sparse6 or digraph6 unchanged.
///
/// A generated graph is written as graph6, or as node-link JSON if it has labels or weights, or as
/// GraphML if it is a hypergraph. A graph that comes several times running, under different values of
/// the bound names, is written once.
pub struct CaseWriter<W: Write> {
    /// One of `plain` and `document` holds the stream.
    plain: Option<W>,
    document: Option<(Format, Writer<W>)>,
    options: Options,
    last: Option<(usize, u64, String)>,
}

impl<W: Write> CaseWriter<W> {
    /// Writes to `out`, and sends any warning to the listener in `options`.
    pub fn new(out: W, options: &Options) -> Self {
        Self { plain: Some(out), document: None, options: options.clone(), last: None }
    }

    /// Writes the graph of `case`.
    pub fn write(&mut self, case: &Case) -> Result<()> {
        let identity = Some((case.input, case.position, case.name.clone()));
        if std::mem::replace(&mut self.last, identity) == self.last {
            return Ok(());
        }
        let graph = &case.graph;
        let format = match case.format {
            Some(format) => format,
            None if graph.kind() == GraphKind::Hypergraph => Format::GraphMl,
            None if graph.has_labels() || graph.weights().is_some() => Format::Json,
            None => Format::Graph6,
        };
        if self.document.as_ref().is_some_and(|(open, _)| *open != format) {
            self.close_document()?;
        }
        if let Some(out) = self.plain.take_if(|_| !format.is_one_line()) {
            self.document = Some((format, Writer::new(out, format, &self.options)));
        }
        match (&mut self.plain, &mut self.document) {
            (Some(out), _) if case.format.is_some() => writeln!(out, "{}", case.name)?,
            (Some(out), _) => writeln!(out, "{}", one_line(graph))?,
            (None, Some((_, writer))) => writer.write(graph).map_err(|error| error.at(case))?,
            (None, None) => return Err(std::io::Error::other("an earlier write failed").into()),
        }
        Ok(())
    }

    fn close_document(&mut self) -> Result<()> {
        if let Some((_, writer)) = self.document.take() {
            self.plain = Some(writer.finish()?);
        }
        Ok(())
    }

    /// Ends the last document, and flushes the stream.
    pub fn finish(mut self) -> Result<()> {
        self.close_document()?;
        Ok(self.plain.as_mut().map_or(Ok(()), Write::flush)?)
    }
}
