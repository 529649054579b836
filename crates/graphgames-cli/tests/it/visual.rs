//! `draw` and `play`.
