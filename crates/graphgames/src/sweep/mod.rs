//! Running an expression over many graphs.
