//! A stream of graphs from a file or a pipe.

use std::io::Read;
use std::sync::Arc;

use super::batch::Batch;
use super::decode::Text;
use super::input::Input;
use super::names::Format;
use super::warnings::Warnings;
use super::{nauty, sparse6};
use crate::engine::Options;
use crate::error::{Error, Result};

/// A batch ends once it has this many bytes, so that long lines do not pile up.
const BATCH_BYTES: usize = 1 << 20;

/// Reads graphs in batches, in constant memory.
pub(crate) struct Reader {
    input: Input<'static>,
    format: Format,
    source: Arc<Warnings>,
    /// The last line of the batch before, which an incremental sparse6 line builds on.
    previous: Vec<u8>,
}

impl Reader {
    /// Finds the packing, the encoding and, unless it is given, the format. `name` is for that and for messages.
    pub(crate) fn open(
        input: Box<dyn Read + Send>,
        name: &str,
        format: Option<Format>,
        options: &Options,
    ) -> Result<Self> {
        let source = Arc::new(Warnings::new(name, options));
        let input = Input::new(Text::new(input, source.clone()).map_err(|error| error.at(name))?);
        let format = format.or(Format::from_file_name(name)).unwrap_or(Format::Graph6);
        if !format.is_one_line() {
            return Err(Error::usage(format!("{format} cannot be read")).at(name));
        }
        Ok(Self { input, format, source, previous: Vec::new() })
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// From 1 to `most` graphs, or `None` at the end. It waits only for the first of them, so where
    /// batches end depends on how the input arrives. An error has its place, and ends the input.
    pub(crate) fn next_batch(&mut self, most: usize) -> Result<Option<Batch>> {
        let mut batch = Batch::new(self.source.clone());
        while batch.len() == 0
            || batch.len() < most && batch.byte_count() < BATCH_BYTES && self.input.has_line()
        {
            let Some((number, line)) = self.input.line().map_err(|error| error.at(&self.source.name))? else {
                break;
            };
            let body = nauty::body(line);
            match &line[body.clone()] {
                [] => {}
                text @ [b';', changes @ ..] => {
                    let whole = sparse6::apply(batch.last_text().unwrap_or(&self.previous), changes);
                    batch.push_line(number, body.start, whole.as_deref().unwrap_or(text));
                }
                text => batch.push_line(number, body.start, text),
            }
        }
        if let Some(last) = batch.last_text() {
            last.clone_into(&mut self.previous);
        }
        Ok((batch.len() > 0).then_some(batch))
    }
}
