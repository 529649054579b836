//! `refute`, `reproduce` and `list strategies`.
