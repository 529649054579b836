//! A position as plain data for a picture.

/// A game whose positions can be pictured.
pub(crate) trait Depict {}
