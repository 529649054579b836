//! The occupation game of Shapovalov.
