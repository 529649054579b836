//! Tests through the public API alone.

mod own_game;
