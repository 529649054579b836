//! Biased Maker-Breaker games.
