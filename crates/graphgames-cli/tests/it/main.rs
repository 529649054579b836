//! Tests that run the real binary.
#![cfg(unix)]

mod certificates;
mod docs;
mod papers;
mod shell;
mod visual;
