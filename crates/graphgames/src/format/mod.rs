//! Reading and writing graphs: one file for each format.
//!
//! Bytes pass through `decode` (gzip, encodings) and `input` (lines, look-ahead) to `detect`, and then to
//! a format's parser. `Reader` and `Writer` are the two ends that the rest of the crate uses.

mod batch;
mod decode;
mod graph6;
mod input;
mod names;
mod nauty;
mod reader;
mod sparse6;
mod warnings;
mod writer;

pub(crate) use batch::Batch;
pub use names::Format;
pub(crate) use nauty::{one_line, parse_line};
pub(crate) use reader::Reader;
pub(crate) use writer::Writer;
