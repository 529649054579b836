//! Writing certificates.

/// A game whose values can be certified.
pub(crate) trait Certify {}
