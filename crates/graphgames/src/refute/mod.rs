//! A strategy against every opponent.
