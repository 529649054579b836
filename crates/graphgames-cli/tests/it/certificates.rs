//! `solve --certificate` and `verify`.
